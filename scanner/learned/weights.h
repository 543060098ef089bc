/*
 * The model as it is linked in. scripts/merge-model.c fills this struct from the base model and our
 * tuning and writes it to a file, so there is nothing to load, and unused pages are never read.
 */
#ifndef TC_WEIGHTS_H
#define TC_WEIGHTS_H

#include <stddef.h>
#include <stdint.h>

/* The base model, all-MiniLM-L6-v2. */
enum { TC_VOCABULARY = 30522, TC_LAYERS = 6, TC_WIDTH = 384, TC_HEADS = 12, TC_INNER = 1536 };
enum { TC_PIECE_UNKNOWN = 100, TC_PIECE_OPEN = 101, TC_PIECE_CLOSE = 102 };

/* Ours: see train/. A window's tokens are its pieces, between an opening and a closing one. */
enum { TC_WINDOW_PIECES = 64, TC_WINDOW_TOKENS = TC_WINDOW_PIECES + 2 };
enum { TC_SCREEN_WIDTH = 64, TC_SCREEN_SPAN = 3, TC_SCREEN_FILTERS = 192, TC_SCREEN_HIDDEN = 64 };

/* Raise it when the same weights may give a text another score: digests and caches depend on it. */
enum { TC_MODEL_REVISION = 1 };

enum { TC_SPELLING_BYTES = 1 << 18, TC_VOCABULARY_SLOTS = 1 << 17 };

/* AVX2 adds two products of bytes in 16 bits. Up to here that is exact, so all processors agree. */
enum { TC_LARGEST_WEIGHT = 64 };

/* output[j] = scale[j] * (the sum of input[i] * weight[i][j]) + bias[j]; sum[j] is of column j. */
#define TC_MATRIX(inputs, outputs)                         \
    struct {                                               \
        float scale[outputs], sum[outputs], bias[outputs]; \
        int8_t weight[inputs][outputs];                    \
    }

#define TC_EMBEDDING(width)  \
    struct {                 \
        float scale;         \
        int8_t value[width]; \
    }

typedef struct {
    float gain[TC_WIDTH], bias[TC_WIDTH];
} tc_norm;

typedef struct {
    TC_MATRIX(TC_WIDTH, 3 * TC_WIDTH) attend; /* queries, keys and values */
    TC_MATRIX(TC_WIDTH, TC_WIDTH) attended;
    TC_MATRIX(TC_WIDTH, TC_INNER) widen;
    TC_MATRIX(TC_INNER, TC_WIDTH) narrow;
    tc_norm attended_norm, narrow_norm;
    float head[TC_WIDTH], head_bias;
} tc_layer;

typedef struct {
    TC_EMBEDDING(TC_SCREEN_WIDTH) words[TC_VOCABULARY];
    TC_MATRIX(TC_SCREEN_SPAN *TC_SCREEN_WIDTH, TC_SCREEN_FILTERS) filters;
    TC_MATRIX(TC_SCREEN_FILTERS, TC_SCREEN_HIDDEN) hidden;
    float head[TC_SCREEN_HIDDEN], head_bias;
} tc_screen;

/* Piece i is spelt from starts[i] to starts[i + 1], with "##" in front if it continues a word. */
typedef struct {
    uint32_t starts[TC_VOCABULARY + 1];
    uint32_t longest;
    uint16_t slots[TC_VOCABULARY_SLOTS]; /* open addressing; 0, the padding piece, is a free slot */
    char spellings[TC_SPELLING_BYTES];
} tc_vocabulary;

typedef struct {
    uint32_t revision;
    tc_vocabulary vocabulary;
    tc_screen screen;
    TC_EMBEDDING(TC_WIDTH) words[TC_VOCABULARY];
    float positions[TC_WINDOW_TOKENS][TC_WIDTH];
    tc_norm norm;
    tc_layer layers[TC_LAYERS];
    float floors[TC_LAYERS]; /* the least logit with which a window enters each layer */
    float mix;               /* the screen's share in the last logit */
    char digest[68];         /* SHA-256, in hex, of all the above */
} tc_weights;

extern const tc_weights tc_model_weights;

/* Where the search for a spelling starts: FNV-1a. */
static inline size_t tc_vocabulary_slot(const char *spelling, size_t len)
{
    uint32_t hash = 2166136261U;

    for (size_t i = 0; i < len; i++)
        hash = (hash ^ (unsigned char)spelling[i]) * 16777619U;
    return (hash ^ hash >> 17) % TC_VOCABULARY_SLOTS;
}

#endif
