/* A JSON document that remembers where each of its values was written. */
#ifndef TC_JSON_PLACES_H
#define TC_JSON_PLACES_H

#include "base/json/json.h"

typedef struct {
    const json_t *value;
    tc_json_place place; /* the column counts characters */
} tc_json_placed;

/* Start it as {0}. */
typedef struct {
    json_t *root;
    tc_json_placed *items;
    size_t count, cap;
    bool failed;
} tc_json_places;

/* As tc_json_parse, but the message begins with line and column. Free `out` even on failure. */
tc_status tc_json_places_parse(tc_json_places *out, tc_str text, unsigned flags, tc_error *err);

/* For readers of other syntaxes: set `root`, add the place of each value, and finish. */
void tc_json_places_add(tc_json_places *places, const json_t *value, tc_json_place place);
tc_status tc_json_places_finish(tc_json_places *places, tc_error *err);

/* All zero for true, false and null, which jansson shares, and for a value from elsewhere. */
tc_json_place tc_json_places_find(const tc_json_places *places, const json_t *value);

void tc_json_places_free(tc_json_places *places);

/* Moves a place forward to a later offset of the same text. Start it as {0, 1, 1}. */
void tc_json_place_advance(tc_json_place *place, tc_str text, size_t offset);

#endif
