/*
 * A step of the build: adds our tuning to the base model, rounds the matrices to bytes, and writes
 * the struct of scanner/learned/weights.h to standard output.
 *
 *   merge BASE.safetensors vocab.txt TUNING.safetensors
 */
#include <err.h>
#include <jansson.h>
#include <math.h>
#include <openssl/sha.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "scanner/learned/weights.h"

enum { NAME_BYTES = 128, BASE_POSITIONS = 512, BASE_TYPES = 2 };

/* A safetensors file: the length of a JSON header in 8 bytes, the header, and the data. */
typedef struct {
    const char *path;
    json_t *header;
    const char *data;
    size_t size;
} tensors;

/* A TC_MATRIX of any size. */
typedef struct {
    size_t inputs, outputs;
    float *scale, *sum, *bias;
    int8_t *weight;
} matrix;

#define MATRIX(m)                                                                              \
    ((matrix){sizeof(m).weight / sizeof(m).weight[0], sizeof(m).weight[0], (m).scale, (m).sum, \
              (m).bias, (int8_t *)(m).weight})

static tensors base, tuning;
static tc_weights weights;

static const char *map_file(size_t *size, const char *path)
{
    FILE *file = fopen(path, "rb");
    struct stat facts;

    if (!file || fstat(fileno(file), &facts) != 0)
        err(1, "%s", path);
    *size = (size_t)facts.st_size;

    const char *bytes = mmap(NULL, *size, PROT_READ, MAP_PRIVATE, fileno(file), 0);

    if (bytes == MAP_FAILED || fclose(file) != 0)
        err(1, "%s", path);
    return bytes;
}

static tensors open_tensors(const char *path)
{
    size_t size;
    const char *bytes = map_file(&size, path);
    uint64_t len = 0;
    json_t *header = NULL;

    if (size >= sizeof len)
        memcpy(&len, bytes, sizeof len);
    if (len == 0 || len > size - sizeof len ||
        !(header = json_loadb(bytes + sizeof len, len, 0, NULL)))
        errx(1, "%s is not a safetensors file", path);
    return (tensors){path, header, bytes + sizeof len + len, size - sizeof len - len};
}

/* Lends the name until the next call. */
__attribute__((format(printf, 1, 2))) static const char *named(const char *format, ...)
{
    static char name[NAME_BYTES];
    va_list args;

    va_start(args, format);
    (void)vsnprintf(name, sizeof name, format, args);
    va_end(args);
    return name;
}

static size_t offset_of(const tensors *from, const char *name, size_t which)
{
    const json_t *offsets = json_object_get(json_object_get(from->header, name), "data_offsets");

    return (size_t)json_integer_value(json_array_get(offsets, which));
}

/* 0 if there is no such tensor. */
static size_t count_of(const tensors *from, const char *name)
{
    return (offset_of(from, name, 1) - offset_of(from, name, 0)) / sizeof(float);
}

static void copy(float *out, const tensors *from, const char *name, size_t count)
{
    const json_t *type = json_object_get(json_object_get(from->header, name), "dtype");
    size_t start = offset_of(from, name, 0), end = offset_of(from, name, 1);

    if (!json_is_string(type) || strcmp(json_string_value(type), "F32") != 0 || start > end ||
        end > from->size || end - start != count * sizeof *out)
        errx(1, "%s: %s must hold %zu floats, as scanner/learned/weights.h says", from->path, name,
             count);
    memcpy(out, from->data + start, end - start);
    for (size_t i = 0; i < count; i++)
        if (!isfinite(out[i]))
            errx(1, "%s: %s holds a value that is no number", from->path, name);
}

static float *load(const tensors *from, const char *name, size_t count)
{
    float *values = calloc(count, sizeof *values);

    if (!values)
        err(1, "%s", name);
    copy(values, from, name, count);
    return values;
}

/* Writes every `stride` bytes, and returns what one step is worth. */
static float round_to_bytes(int8_t *out, size_t stride, const float *values, size_t count, int most)
{
    float largest = 0;

    for (size_t i = 0; i < count; i++)
        largest = fmaxf(largest, fabsf(values[i]));

    float scale = largest > 0 ? largest / (float)most : 1;

    for (size_t i = 0; i < count; i++)
        out[i * stride] = (int8_t)lroundf(values[i] / scale);
    return scale;
}

/* LoRA: adds the product of two thin matrices, if the tuning has them for this one. */
static void add_tuning(float *values, size_t rows, size_t columns, const char *name)
{
    size_t rank = count_of(&tuning, named("%s.weight.up", name)) / rows;

    if (rank == 0)
        return;

    float *up = load(&tuning, named("%s.weight.up", name), rows * rank);
    float *down = load(&tuning, named("%s.weight.down", name), rank * columns);

    for (size_t row = 0; row < rows; row++)
        for (size_t r = 0; r < rank; r++)
            for (size_t column = 0; column < columns; column++)
                values[row * columns + column] += up[row * rank + r] * down[r * columns + column];
    free(up);
    free(down);
}

/* Fills `count` of the matrix's outputs, from the `first`. */
static void fill_part(matrix m, size_t first, size_t count, const tensors *from, const char *part)
{
    char name[NAME_BYTES];

    (void)snprintf(name, sizeof name, "%s", part);

    float *values = load(from, named("%s.weight", name), count * m.inputs);

    add_tuning(values, count, m.inputs, name);
    copy(m.bias + first, from, named("%s.bias", name), count);
    for (size_t j = first; j < first + count; j++) {
        m.scale[j] = round_to_bytes(m.weight + j, m.outputs, values + (j - first) * m.inputs,
                                    m.inputs, TC_LARGEST_WEIGHT);
        for (size_t i = 0; i < m.inputs; i++)
            m.sum[j] += (float)m.weight[i * m.outputs + j];
    }
    free(values);
}

static void fill_matrix(matrix m, const tensors *from, const char *name)
{
    fill_part(m, 0, m.outputs, from, name);
}

static void fill_layer(tc_layer *layer, size_t n)
{
    static const char *const parts[] = {"query", "key", "value"};
    tc_norm *const norms[] = {&layer->attended_norm, &layer->narrow_norm};

    for (size_t i = 0; i < 3; i++)
        fill_part(MATRIX(layer->attend), i * TC_WIDTH, TC_WIDTH, &base,
                  named("encoder.layer.%zu.attention.self.%s", n, parts[i]));
    fill_matrix(MATRIX(layer->attended), &base,
                named("encoder.layer.%zu.attention.output.dense", n));
    fill_matrix(MATRIX(layer->widen), &base, named("encoder.layer.%zu.intermediate.dense", n));
    fill_matrix(MATRIX(layer->narrow), &base, named("encoder.layer.%zu.output.dense", n));
    for (size_t i = 0; i < 2; i++) {
        const char *block = i == 0 ? "attention.output" : "output";

        copy(norms[i]->gain, &base, named("encoder.layer.%zu.%s.LayerNorm.weight", n, block),
             TC_WIDTH);
        copy(norms[i]->bias, &base, named("encoder.layer.%zu.%s.LayerNorm.bias", n, block),
             TC_WIDTH);
    }
}

static void fill_encoder(const float *words)
{
    float *positions =
        load(&base, "embeddings.position_embeddings.weight", (size_t)BASE_POSITIONS * TC_WIDTH);
    float *types =
        load(&base, "embeddings.token_type_embeddings.weight", (size_t)BASE_TYPES * TC_WIDTH);
    float heads[TC_LAYERS][TC_WIDTH], biases[TC_LAYERS];

    for (size_t id = 0; id < TC_VOCABULARY; id++)
        weights.words[id].scale =
            round_to_bytes(weights.words[id].value, 1, words + id * TC_WIDTH, TC_WIDTH, INT8_MAX);
    for (size_t at = 0; at < TC_WINDOW_TOKENS; at++)
        for (size_t i = 0; i < TC_WIDTH; i++)
            weights.positions[at][i] = positions[at * TC_WIDTH + i] + types[i];
    copy(weights.norm.gain, &base, "embeddings.LayerNorm.weight", TC_WIDTH);
    copy(weights.norm.bias, &base, "embeddings.LayerNorm.bias", TC_WIDTH);
    copy((float *)heads, &tuning, "heads.weight", (size_t)TC_LAYERS * TC_WIDTH);
    copy(biases, &tuning, "heads.bias", TC_LAYERS);
    for (size_t n = 0; n < TC_LAYERS; n++) {
        fill_layer(&weights.layers[n], n);
        memcpy(weights.layers[n].head, heads[n], sizeof heads[n]);
        weights.layers[n].head_bias = biases[n];
    }
    copy(weights.floors, &tuning, "floors", TC_LAYERS);
    copy(&weights.mix, &tuning, "mix", 1);
    free(positions);
    free(types);
}

static void fill_screen(tc_screen *screen, const float *words)
{
    float *project = load(&tuning, "screen.project", (size_t)TC_SCREEN_WIDTH * TC_WIDTH);

    for (size_t id = 0; id < TC_VOCABULARY; id++) {
        float row[TC_SCREEN_WIDTH] = {0};

        for (size_t i = 0; i < TC_WIDTH; i++)
            for (size_t j = 0; j < TC_SCREEN_WIDTH; j++)
                row[j] += project[j * TC_WIDTH + i] * words[id * TC_WIDTH + i];
        screen->words[id].scale =
            round_to_bytes(screen->words[id].value, 1, row, TC_SCREEN_WIDTH, INT8_MAX);
    }
    fill_matrix(MATRIX(screen->filters), &tuning, "screen.conv");
    fill_matrix(MATRIX(screen->hidden), &tuning, "screen.hidden");
    copy(screen->head, &tuning, "screen.out.weight", TC_SCREEN_HIDDEN);
    copy(&screen->head_bias, &tuning, "screen.out.bias", 1);
    free(project);
}

static void fill_vocabulary(tc_vocabulary *vocabulary, const char *path)
{
    size_t size;
    const char *line = map_file(&size, path), *end = line + size;

    for (size_t id = 0; id < TC_VOCABULARY; id++) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));

        if (!newline || size > TC_SPELLING_BYTES)
            errx(1, "%s is not a vocabulary of %d pieces", path, TC_VOCABULARY);

        uint32_t len = (uint32_t)(newline - line);
        size_t slot = tc_vocabulary_slot(line, len);

        while (vocabulary->slots[slot])
            slot = (slot + 1) % TC_VOCABULARY_SLOTS;
        vocabulary->slots[slot] = (uint16_t)id;
        memcpy(vocabulary->spellings + vocabulary->starts[id], line, len);
        vocabulary->starts[id + 1] = vocabulary->starts[id] + len;
        vocabulary->longest = len > vocabulary->longest ? len : vocabulary->longest;
        line = newline + 1;
    }
}

int main(int argc, char **argv)
{
    unsigned char digest[SHA256_DIGEST_LENGTH];

    if (argc != 4)
        errx(1, "usage: merge BASE.safetensors vocab.txt TUNING.safetensors");
    base = open_tensors(argv[1]);
    tuning = open_tensors(argv[3]);

    float *words =
        load(&base, "embeddings.word_embeddings.weight", (size_t)TC_VOCABULARY * TC_WIDTH);

    weights.revision = TC_MODEL_REVISION;
    fill_vocabulary(&weights.vocabulary, argv[2]);
    fill_screen(&weights.screen, words);
    fill_encoder(words);
    free(words);
    SHA256((const unsigned char *)&weights, offsetof(tc_weights, digest), digest);
    for (size_t i = 0; i < sizeof digest; i++)
        (void)snprintf(weights.digest + 2 * i, 3, "%02x", digest[i]);
    if (fwrite(&weights, sizeof weights, 1, stdout) != 1 || fflush(stdout) != 0)
        err(1, "standard output");
    return 0;
}
