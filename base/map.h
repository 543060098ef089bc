/*
 * A hash table from byte strings to a number: a set, a counter, or an index into an array of the
 * caller's. Start it as {0}. Keys are copied, and `entries` lists them in order of arrival.
 */
#ifndef TC_MAP_H
#define TC_MAP_H

#include <stdint.h>

#include "base/arena.h"

typedef struct {
    tc_str key; /* terminated, and stable until the map is cleared or freed */
    size_t value;
    uint64_t hash;
} tc_map_entry;

typedef struct {
    tc_map_entry *entries;
    size_t count, cap;
    uint32_t *slots;
    size_t slot_count;
    tc_arena keys;
} tc_map;

/* An entry's address is valid until the next tc_map_put. */
tc_map_entry *tc_map_find(const tc_map *map, tc_str key);

/* Finds the key or adds it with value 0; NULL when memory runs out. `added` may be NULL. */
tc_map_entry *tc_map_put(tc_map *map, tc_str key, bool *added);

/* Puts the key with this value; false when memory runs out. */
bool tc_map_set(tc_map *map, tc_str key, size_t value);

void tc_map_clear(tc_map *map);
void tc_map_free(tc_map *map);

#endif
