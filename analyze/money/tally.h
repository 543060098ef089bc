/* Counting texts, and ranking them. */
#ifndef TC_MONEY_TALLY_H
#define TC_MONEY_TALLY_H

#include "base/json/json.h"
#include "base/map.h"

typedef struct {
    tc_str text;
    size_t count;
} tc_tally_row;

/* Start it as {0}. */
typedef struct {
    tc_map counts;
    tc_tally_row *rows; /* set by tc_tally_rank: the commonest first, then by text */
    size_t row_count;
} tc_tally;

/* The text is copied. */
tc_status tc_tally_add(tc_tally *tally, tc_str text, tc_error *err);

/* Call it once, after the last tc_tally_add. */
tc_status tc_tally_rank(tc_tally *tally, tc_error *err);

/* A new list of its first rows, each with the text under `key`, and `tools`. */
json_t *tc_tally_json(const tc_tally *tally, size_t most, const char *key);
void tc_tally_free(tc_tally *tally);

#endif
