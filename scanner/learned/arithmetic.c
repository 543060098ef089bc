/* Plain loops, in the shapes that a compiler turns into vector instructions. */
#include "scanner/learned/arithmetic.h"

#include <dnnl.h>
#include <math.h>
#include <string.h>

/* From the OpenMP runtime that oneDNN uses. Not every compiler comes with <omp.h>. */
int omp_get_max_threads(void);
void omp_set_num_threads(int count);

enum { LANES = 8, HEAD_WIDTH = TC_WIDTH / TC_HEADS };

static float larger(float a, float b)
{
    return a > b ? a : b;
}

static float smaller(float a, float b)
{
    return a < b ? a : b;
}

/* A value is about `least` + `step` * its byte. */
typedef struct {
    float least, step;
} range;

static range range_of(const float *values, size_t count)
{
    float least = values[0], most = values[0];

#pragma omp simd reduction(min : least) reduction(max : most)
    for (size_t i = 0; i < count; i++) {
        least = smaller(values[i], least);
        most = larger(values[i], most);
    }
    return (range){least, most > least ? (most - least) / UINT8_MAX : 1};
}

static void round_to_bytes(uint8_t *restrict out, const float *values, size_t count, range r)
{
    float steps = 1 / r.step;

    for (size_t i = 0; i < count; i++)
        out[i] = (uint8_t)(int)((values[i] - r.least) * steps + 0.5F);
}

static void restore(float *restrict out, const int32_t *sums, tc_matrix m, range r)
{
    for (size_t j = 0; j < m.outputs; j++)
        out[j] = m.scale[j] * (r.step * (float)sums[j] + r.least * m.sum[j]) + m.bias[j];
}

void tc_multiply(float *out, tc_multiplier *scratch, tc_matrix matrix, const float *in, size_t rows,
                 size_t stride)
{
    const dnnl_dim_t inputs = (dnnl_dim_t)matrix.inputs, outputs = (dnnl_dim_t)matrix.outputs;
    const int threads = omp_get_max_threads();
    range ranges[TC_WINDOW_TOKENS];

    for (size_t row = 0; row < rows; row++) {
        ranges[row] = range_of(in + row * stride, matrix.inputs);
        round_to_bytes(scratch->bytes + row * matrix.inputs, in + row * stride, matrix.inputs,
                       ranges[row]);
    }
    /* Threads are the caller's to start. The setting belongs to this thread alone. */
    omp_set_num_threads(1);
    scratch->failed |= dnnl_gemm_u8s8s32('N', 'N', 'F', (dnnl_dim_t)rows, outputs, inputs, 1,
                                         scratch->bytes, inputs, 0, matrix.weight, outputs, 0, 0,
                                         scratch->sums, outputs, &(int32_t){0}) != dnnl_success;
    omp_set_num_threads(threads);
    for (size_t row = 0; row < rows; row++)
        restore(out + row * matrix.outputs, scratch->sums + row * matrix.outputs, matrix,
                ranges[row]);
}

void tc_expand(float *restrict out, const int8_t *bytes, float scale, size_t count)
{
    for (size_t i = 0; i < count; i++)
        out[i] = scale * (float)bytes[i];
}

static float total(const float lanes[LANES])
{
    float sum = 0;

    for (size_t lane = 0; lane < LANES; lane++)
        sum += lanes[lane];
    return sum;
}

float tc_dot(const float *a, const float *b, size_t count)
{
    float lanes[LANES] = {0};

    for (size_t i = 0; i < count; i += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            lanes[lane] += a[i + lane] * b[i + lane];
    return total(lanes);
}

/* The normal distribution's tail is formula 26.2.19 of Abramowitz and Stegun: within 2e-7. */
void tc_gelu(float *values, size_t count)
{
    static const float terms[] = {0.0000053830F,
                                  0.0000488906F,
                                  0.0000380036F,
                                  0.0032776263F,
                                  0.0211410061F,
                                  0.0498673470F,
                                  1};

    for (size_t i = 0; i < count; i++) {
        float size = fabsf(values[i]), power = terms[0];

        for (size_t term = 1; term < sizeof terms / sizeof *terms; term++)
            power = power * size + terms[term];
        for (int squared = 0; squared < 4; squared++)
            power *= power;
        values[i] = 0.5F * (values[i] + size - size / power);
    }
}

void tc_pool_positive(float *restrict out, const float *in, size_t rows, size_t width)
{
    memset(out, 0, width * sizeof *out);
    for (size_t row = 0; row < rows; row++)
        for (size_t i = 0; i < width; i++)
            out[i] = larger(in[row * width + i], out[i]);
}

void tc_add_and_normalise(float *restrict values, const float *added, size_t rows,
                          const tc_norm *norm)
{
    for (; rows > 0; rows--, values += TC_WIDTH, added += TC_WIDTH) {
        float lanes[LANES] = {0};

        for (size_t i = 0; i < TC_WIDTH; i += LANES)
            for (size_t lane = 0; lane < LANES; lane++)
                lanes[lane] += values[i + lane] += added[i + lane];

        float mean = total(lanes) / TC_WIDTH;

        for (size_t i = 0; i < TC_WIDTH; i++)
            values[i] -= mean;

        float scale = 1 / sqrtf(tc_dot(values, values, TC_WIDTH) / TC_WIDTH + 1e-12F);

        for (size_t i = 0; i < TC_WIDTH; i++)
            values[i] = values[i] * scale * norm->gain[i] + norm->bias[i];
    }
}

/* Turns a head's logits into shares that add up to 1. */
static void soften(float *values, size_t count)
{
    float most = values[0], sum = 0;

    for (size_t i = 1; i < count; i++)
        most = larger(values[i], most);
    for (size_t i = 0; i < count; i++)
        sum += values[i] = expf((values[i] - most) / sqrtf(HEAD_WIDTH));
    for (size_t i = 0; i < count; i++)
        values[i] /= sum;
}

static void attend_head(float *restrict out, const float *queries, size_t rows)
{
    const size_t stride = 3 * (size_t)TC_WIDTH;
    const float *keys = queries + TC_WIDTH, *values = keys + TC_WIDTH;

    for (size_t row = 0; row < rows; row++) {
        float shares[TC_WINDOW_TOKENS] = {0}, mixed[HEAD_WIDTH] = {0};

        for (size_t other = 0; other < rows; other++)
            shares[other] = tc_dot(queries + row * stride, keys + other * stride, HEAD_WIDTH);
        soften(shares, rows);
        for (size_t other = 0; other < rows; other++)
#pragma omp simd
            for (size_t i = 0; i < HEAD_WIDTH; i++)
                mixed[i] += shares[other] * values[other * stride + i];
        memcpy(out + row * TC_WIDTH, mixed, sizeof mixed);
    }
}

void tc_attend(float *out, const float *in, size_t rows)
{
    for (size_t head = 0; head < TC_HEADS; head++)
        attend_head(out + head * HEAD_WIDTH, in + head * HEAD_WIDTH, rows);
}
