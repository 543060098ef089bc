/* Finding a definition, and a text of it, in the JSON document that it was read from. */
#ifndef TC_PLACER_H
#define TC_PLACER_H

#include "base/json/places.h"
#include "base/map.h"

/* Start it as {.document = ...}. The document must outlive it. */
typedef struct {
    const tc_json_places *document;
    struct tc_placed_tool *tools;
    size_t count, cap;
    tc_map by_name; /* to the first tool of that name not yet handed out, counted from 1 */
    bool indexed, failed;
} tc_placer;

/* The next definition of that name, in the document's order; NULL when there is none. */
const json_t *tc_placer_next_tool(tc_placer *placer, tc_str name);

/* Where the value at a finding's location starts; that of the definition if it is not found. */
tc_json_place tc_placer_place(const tc_placer *placer, const json_t *tool, tc_str location);

/* The same for a server's own text: its instructions, or the list that a prompt is in. */
tc_json_place tc_placer_own_text(const tc_placer *placer, tc_str location);

void tc_placer_free(tc_placer *placer);

#endif
