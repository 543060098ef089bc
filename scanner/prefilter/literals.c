#include "scanner/prefilter/literals.h"

#include <endian.h>
#include <hs/hs.h>
#include <stdlib.h>

#include "base/arena.h"
#include "base/array.h"
#include "scanner/text/ascii.h"
#include "scanner/text/lanes.h"

enum {
    KEY_BYTES = 8, /* of a word's start that are compared */
    HASHED_BYTES = 3,
    FEWEST_INNER = 128,
    BUCKET_BITS = 13,
    BUCKETS = 1 << BUCKET_BITS,
    BLOCK = 64,         /* bytes whose word starts fit in one number */
    CHUNK = 512,        /* bytes whose words are listed, and then looked up */
    MAX_HITS = 1 << 20, /* to bound memory */
};

/* A word's first bytes in lower case, lowest first, with 0 for anything but a letter or digit. */
typedef struct {
    uint64_t key, mask;
    uint32_t id;
} word_start;

struct tc_literals {
    bool is_used[BUCKETS];
    uint32_t buckets[BUCKETS + 1]; /* where each begins in `starts` */
    word_start *starts;
    tc_literal *inner; /* by Vectorscan's id; only their texts' lengths are still good */
    hs_database_t *database;
    tc_arena arena;
};

typedef struct {
    tc_literal_hit *items;
    size_t count, cap;
} hit_list;

struct tc_literal_search {
    const tc_literals *literals;
    hs_scratch_t *scratch;
    tc_str text;
    hit_list hits, inner_hits;
};

static inline size_t bucket_of(uint64_t key)
{
    return ((uint32_t)key << (32 - 8 * HASHED_BYTES)) * 0x9E3779B1U >> (32 - BUCKET_BITS);
}

static bool as_word_start(word_start *out, const tc_literal *literal)
{
    size_t len = literal->text.len + (literal->edges & TC_EDGE_RIGHT ? 1 : 0);

    if (!(literal->edges & TC_EDGE_LEFT) || !tc_is_alnum(*literal->text.ptr) || len < HASHED_BYTES)
        return false;
    *out = (word_start){.id = literal->id};
    for (size_t i = 0; i < len && i < KEY_BYTES; i++) {
        if (i < literal->text.len && tc_is_alnum(literal->text.ptr[i]))
            out->key |= (uint64_t)literal->text.ptr[i] << 8 * i;
        out->mask |= (uint64_t)0xFF << 8 * i;
    }
    return true;
}

/* Returns how many literals are left for Vectorscan. */
static size_t fill_table(tc_literals *literals, const tc_literal *list, size_t count)
{
    size_t inner_count = 0;
    word_start start;

    for (size_t i = 0; i < count; i++) {
        if (as_word_start(&start, &list[i]))
            literals->buckets[bucket_of(start.key)]++;
        else
            literals->inner[inner_count++] = list[i];
    }
    for (size_t i = 0; i < BUCKETS; i++)
        literals->is_used[i] = literals->buckets[i] > 0;
    for (size_t i = 1; i <= BUCKETS; i++)
        literals->buckets[i] += literals->buckets[i - 1];
    for (size_t i = 0; i < count; i++)
        if (as_word_start(&start, &list[i]))
            literals->starts[--literals->buckets[bucket_of(start.key)]] = start;
    return inner_count;
}

/*
 * Vectorscan 5.4.9 has special engines for a few literals, and on some processors they miss
 * matches. A short list is padded with bytes that UTF-8 never holds, to get its general engine.
 */
static tc_status compile_inner(tc_literals *literals, size_t real_count, tc_error *err)
{
    size_t count = real_count < FEWEST_INNER ? FEWEST_INNER : real_count;
    const char **texts = tc_arena_alloc(&literals->arena, count * sizeof *texts);
    size_t *lengths = tc_arena_alloc(&literals->arena, count * sizeof *lengths);
    unsigned *flags = tc_arena_alloc(&literals->arena, count * sizeof *flags);
    unsigned *ids = tc_arena_alloc(&literals->arena, count * sizeof *ids);
    hs_compile_error_t *why = NULL;
    char decoys[FEWEST_INNER][4];

    if (!texts || !lengths || !flags || !ids)
        return tc_fail_memory(err);
    for (unsigned i = 0; i < count; i++) {
        if (i >= real_count)
            memcpy(decoys[i], (unsigned char[]){0xFF, (unsigned char)(0x80 | i), 0xFE, 0xFF},
                   sizeof *decoys);
        texts[i] = i < real_count ? literals->inner[i].text.ptr : decoys[i];
        lengths[i] = i < real_count ? literals->inner[i].text.len : sizeof *decoys;
        flags[i] = HS_FLAG_CASELESS;
        ids[i] = i < real_count ? i : 0; /* a false hit only opens a gate */
    }
    if (hs_compile_lit_multi(texts, flags, ids, lengths, (unsigned)count, HS_MODE_BLOCK, NULL,
                             &literals->database, &why) == HS_SUCCESS)
        return TC_OK;
    tc_error_set(err, "cannot build the prefilter: %s", why ? why->message : "no reason given");
    hs_free_compile_error(why);
    return TC_ELIMIT;
}

tc_status tc_literals_compile(tc_literals **out, const tc_literal *list, size_t count,
                              tc_error *err)
{
    tc_literals *literals = calloc(1, sizeof *literals);
    tc_status status = TC_OK;

    if (!literals ||
        !(literals->starts =
              tc_arena_alloc(&literals->arena, (count + 1) * sizeof *literals->starts)) ||
        !(literals->inner =
              tc_arena_alloc(&literals->arena, (count + 1) * sizeof *literals->inner))) {
        tc_literals_free(literals);
        return tc_fail_memory(err);
    }

    size_t inner_count = fill_table(literals, list, count);

    if (inner_count > 0)
        status = compile_inner(literals, inner_count, err);
    if (status == TC_OK)
        *out = literals;
    else
        tc_literals_free(literals);
    return status;
}

void tc_literals_free(tc_literals *literals)
{
    if (!literals)
        return;
    hs_free_database(literals->database);
    tc_arena_free(&literals->arena);
    free(literals);
}

tc_literal_search *tc_literal_search_new(const tc_literals *literals)
{
    tc_literal_search *search = calloc(1, sizeof *search);

    if (!search || (literals->database &&
                    hs_alloc_scratch(literals->database, &search->scratch) != HS_SUCCESS)) {
        free(search);
        return NULL;
    }
    search->literals = literals;
    return search;
}

void tc_literal_search_free(tc_literal_search *search)
{
    if (!search)
        return;
    hs_free_scratch(search->scratch);
    free(search->hits.items);
    free(search->inner_hits.items);
    free(search);
}

static inline bool make_room(hit_list *list, size_t extra)
{
    return list->count < MAX_HITS && TC_RESERVE(list->items, list->cap, list->count + extra);
}

static inline bool look_up(tc_literal_search *search, uint64_t key, uint32_t at)
{
    const tc_literals *literals = search->literals;
    const uint32_t *bucket = &literals->buckets[bucket_of(key)];
    size_t count = search->hits.count;

    if (!make_room(&search->hits, bucket[1] - bucket[0]))
        return false;
    for (const word_start *start = literals->starts + bucket[0],
                          *end = literals->starts + bucket[1];
         start < end; start++) {
        search->hits.items[count] = (tc_literal_hit){start->id, at};
        count += (key & start->mask) == start->key;
    }
    search->hits.count = count;
    return true;
}

/* Letters in lower case, digits as they are, and 0 for the rest. */
static inline tc_lanes key_lanes(tc_lanes byte)
{
    tc_lanes lower = byte | ' ';

    return lower & (((lower >= 'a') & (lower <= 'z')) | ((byte >= '0') & (byte <= '9')));
}

static inline uint64_t key_at(const char *keys)
{
    uint64_t key;

    memcpy(&key, keys, sizeof key);
    return le64toh(key);
}

/* Lists the words that begin in a chunk and may be in the table. No word takes a branch. */
static size_t list_words(uint16_t *places, const tc_literals *literals, const char *keys,
                         size_t len, bool after_word)
{
    uint64_t carry = after_word;
    size_t count = 0;

    for (size_t at = 0; at < len; at += BLOCK) {
        uint64_t in_word = 0;

        for (size_t part = 0; part < BLOCK; part += TC_LANES)
            in_word |= (uint64_t)tc_lane_bits(tc_lanes_at(keys + at + part) != 0) << part;
        for (uint64_t starts = in_word & ~(in_word << 1 | carry); starts; starts &= starts - 1) {
            size_t place = at + (size_t)__builtin_ctzll(starts);

            places[count] = (uint16_t)place;
            count += literals->is_used[bucket_of(key_at(keys + place))];
        }
        carry = in_word >> (BLOCK - 1);
    }
    return count;
}

static bool find_word_starts(tc_literal_search *search, size_t from)
{
    const tc_str rest = tc_str_slice(search->text, from, from + CHUNK + KEY_BYTES);
    char keys[CHUNK + 2 * BLOCK];
    uint16_t places[CHUNK / 2 + 1];

    memcpy(keys, rest.ptr, rest.len);
    memset(keys + rest.len, 0, BLOCK + TC_LANES);
    for (size_t at = 0; at < rest.len; at += TC_LANES) {
        tc_lanes lanes = key_lanes(tc_lanes_at(keys + at));

        memcpy(keys + at, &lanes, sizeof lanes);
    }

    size_t count = list_words(places, search->literals, keys, rest.len < CHUNK ? rest.len : CHUNK,
                              from > 0 && tc_is_alnum(rest.ptr[-1]));

    for (size_t i = 0; i < count; i++)
        if (!look_up(search, key_at(keys + places[i]), (uint32_t)(from + places[i])))
            return false;
    return true;
}

static int note_inner_hit(unsigned id, unsigned long long from, unsigned long long end,
                          unsigned flags, void *context)
{
    tc_literal_search *search = context;
    const tc_literal *literal = &search->literals->inner[id];
    hit_list *list = &search->inner_hits;
    size_t start = end > literal->text.len ? (size_t)end - literal->text.len : 0;

    (void)from;
    (void)flags;
    if ((literal->edges & TC_EDGE_LEFT && start > 0 && tc_is_alnum(search->text.ptr[start - 1])) ||
        (literal->edges & TC_EDGE_RIGHT && end < search->text.len &&
         tc_is_alnum(search->text.ptr[end])))
        return 0;
    if (!make_room(list, 1))
        return 1;

    /* They come in order of their ends, which is nearly that of their starts. */
    size_t place = list->count++;

    for (; place > 0 && list->items[place - 1].at > start; place--)
        list->items[place] = list->items[place - 1];
    list->items[place] = (tc_literal_hit){literal->id, (uint32_t)start};
    return 0;
}

static bool merge_into(hit_list *list, const hit_list *other)
{
    size_t own = list->count, added = other->count;

    if (!make_room(list, added))
        return false;
    list->count += added;
    while (added > 0) {
        tc_literal_hit *slot = &list->items[own + added - 1];

        *slot = own > 0 && list->items[own - 1].at > other->items[added - 1].at
                    ? list->items[--own]
                    : other->items[--added];
    }
    return true;
}

bool tc_literals_find(const tc_literal_hit **hits, size_t *count, tc_literal_search *search,
                      tc_str text)
{
    const hs_database_t *database = search->literals->database;

    search->text = text;
    search->hits.count = search->inner_hits.count = 0;
    if (text.len > UINT32_MAX)
        return false;
    for (size_t from = 0; from < text.len; from += CHUNK)
        if (!find_word_starts(search, from))
            return false;
    if (database && hs_scan(database, text.ptr, (unsigned)text.len, 0, search->scratch,
                            note_inner_hit, search) != HS_SUCCESS)
        return false;
    if (!merge_into(&search->hits, &search->inner_hits))
        return false;
    *hits = search->hits.items;
    *count = search->hits.count;
    return true;
}
