#include "base/map.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/hash.h"

/* The slot that holds the key, or the empty one where it belongs. A slot is an index plus one. */
static uint32_t *find_slot(const tc_map *map, tc_str key, uint64_t hash)
{
    size_t mask = map->slot_count - 1;
    /* The table's address is random, so a server cannot choose names that all start at one slot. */
    uint64_t start = (hash ^ (uintptr_t)map->slots) * 0x9e3779b97f4a7c15U >> 32;

    for (size_t at = (size_t)start & mask;; at = (at + 1) & mask) {
        uint32_t *slot = &map->slots[at];

        if (*slot == 0)
            return slot;
        if (map->entries[*slot - 1].hash == hash && tc_str_equal(map->entries[*slot - 1].key, key))
            return slot;
    }
}

static bool grow_slots(tc_map *map)
{
    size_t count = map->slot_count ? 2 * map->slot_count : 16;
    uint32_t *slots = count <= UINT32_MAX ? calloc(count, sizeof *slots) : NULL;

    if (!slots)
        return false;
    free(map->slots);
    map->slots = slots;
    map->slot_count = count;
    for (size_t i = 0; i < map->count; i++)
        *find_slot(map, map->entries[i].key, map->entries[i].hash) = (uint32_t)i + 1;
    return true;
}

tc_map_entry *tc_map_find(const tc_map *map, tc_str key)
{
    uint32_t slot = map->count ? *find_slot(map, key, tc_hash64(key)) : 0;

    return slot ? &map->entries[slot - 1] : NULL;
}

tc_map_entry *tc_map_put(tc_map *map, tc_str key, bool *added)
{
    uint64_t hash = tc_hash64(key);
    uint32_t *slot;

    if (2 * map->count >= map->slot_count && !grow_slots(map))
        return NULL;
    slot = find_slot(map, key, hash);
    if (added)
        *added = *slot == 0;
    if (*slot == 0) {
        key = tc_arena_str(&map->keys, key);
        if (map->keys.failed || !TC_RESERVE(map->entries, map->cap, map->count + 1))
            return NULL;
        map->entries[map->count++] = (tc_map_entry){.key = key, .hash = hash};
        *slot = (uint32_t)map->count;
    }
    return &map->entries[*slot - 1];
}

bool tc_map_set(tc_map *map, tc_str key, size_t value)
{
    tc_map_entry *entry = tc_map_put(map, key, NULL);

    if (entry)
        entry->value = value;
    return entry != NULL;
}

void tc_map_clear(tc_map *map)
{
    /* Wiping a table that was once large would make every later small use slow. */
    if (map->slot_count > 16 * map->count + 256) {
        tc_map_free(map);
        return;
    }
    if (map->slots)
        memset(map->slots, 0, map->slot_count * sizeof *map->slots);
    map->count = 0;
    tc_arena_reset(&map->keys);
}

void tc_map_free(tc_map *map)
{
    free(map->entries);
    free(map->slots);
    tc_arena_free(&map->keys);
    *map = (tc_map){0};
}
