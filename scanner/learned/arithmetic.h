/*
 * The steps that the networks are made of, on rows of floats, one row a token. A row's result never
 * depends on the rows beside it, and sums are taken in a fixed order, so every run gives the same
 * bits. Every width is a multiple of 8.
 */
#ifndef TC_ARITHMETIC_H
#define TC_ARITHMETIC_H

#include <stdbool.h>

#include "scanner/learned/weights.h"

/* A TC_MATRIX of any size. */
typedef struct {
    size_t inputs, outputs;
    const float *scale, *sum, *bias;
    const int8_t *weight;
} tc_matrix;

#define TC_MATRIX_OF(m)                                                                           \
    ((tc_matrix){sizeof(m).weight / sizeof(m).weight[0], sizeof(m).weight[0], (m).scale, (m).sum, \
                 (m).bias, (const int8_t *)(m).weight})

/* Scratch space for a product. */
typedef struct {
    uint8_t bytes[TC_WINDOW_TOKENS * TC_INNER];
    int32_t sums[TC_WINDOW_TOKENS * TC_INNER];
    bool failed; /* oneDNN ran out of memory */
} tc_multiplier;

/* The input's rows start `stride` floats apart, and may overlap. */
void tc_multiply(float *out, tc_multiplier *scratch, tc_matrix matrix, const float *in, size_t rows,
                 size_t stride);

void tc_expand(float *out, const int8_t *bytes, float scale, size_t count);
float tc_dot(const float *a, const float *b, size_t count);
void tc_gelu(float *values, size_t count);

/* Replaces `out` with the largest value of each column, or 0 if that is more. */
void tc_pool_positive(float *out, const float *in, size_t rows, size_t width);

/* Adds `added` to rows of TC_WIDTH, and gives each the mean and spread that `norm` asks for. */
void tc_add_and_normalise(float *values, const float *added, size_t rows, const tc_norm *norm);

/* Self-attention. A row of `in` holds a token's queries, keys and values. */
void tc_attend(float *out, const float *in, size_t rows);

#endif
