/*
 * Scores that have been worked out before, in this run or an earlier one. A key covers the weights
 * and the text, so a hit is the score that the model would give. Nothing here can fail: a file that
 * is missing, damaged or read-only costs time. Threads may share a cache, and processes its file.
 */
#ifndef TC_CACHE_H
#define TC_CACHE_H

#include <stdbool.h>
#include <stddef.h>

/* A file that holds this many scores forgets the older half when it is next opened. */
enum { TC_CACHE_MAX_SCORES = 1 << 21 };

typedef struct tc_cache tc_cache;

typedef struct {
    unsigned char bytes[16];
} tc_cache_key;

/* The file is read at the first lookup. With no path, scores last for the run. NULL: no memory. */
tc_cache *tc_cache_new(const char *path);

/* Saves what is new. */
void tc_cache_free(tc_cache *cache);

/* These accept NULL for a cache that holds nothing. */
bool tc_cache_find(float *score, tc_cache *cache, tc_cache_key key);
void tc_cache_add(tc_cache *cache, tc_cache_key key, float score);
size_t tc_cache_added(tc_cache *cache);

#endif
