/* A small seeded generator (SplitMix64) that gives the same series on every machine. */
#ifndef TC_RANDOM_H
#define TC_RANDOM_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state; /* the seed, to begin with */
} tc_random;

static inline uint64_t tc_random_next(tc_random *random)
{
    uint64_t z = (random->state += 0x9e3779b97f4a7c15U);

    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
}

/* A number from 0 to bound - 1. The bound must fit in 32 bits. */
static inline size_t tc_random_below(tc_random *random, size_t bound)
{
    return (size_t)(((tc_random_next(random) >> 32) * (uint64_t)bound) >> 32);
}

#endif
