/*
 * Finding the prefilter's literals in a text. Those that may stand anywhere go to Vectorscan.
 * Those that begin a word, nine in ten of a pack's, go into a table that is asked once a word:
 * Vectorscan needs 20 ms to compile a thousand, and would report each "use" in "because".
 */
#ifndef TC_LITERALS_H
#define TC_LITERALS_H

#include <stdint.h>

#include "base/error.h"
#include "base/str.h"

/* Where a literal counts only if no ASCII letter or digit is next to it. */
enum { TC_EDGE_LEFT = 1 << 0, TC_EDGE_RIGHT = 1 << 1 };

typedef struct {
    tc_str text; /* not empty, in lower case, and not beginning with NUL */
    unsigned edges;
    uint32_t id;
} tc_literal;

/* A literal, or something so like it that the difference is not worth finding, begins at `at`. */
typedef struct {
    uint32_t id, at;
} tc_literal_hit;

typedef struct tc_literals tc_literals;
typedef struct tc_literal_search tc_literal_search; /* one thread's scratch space */

/* The list is copied, and its texts are not needed afterwards. */
tc_status tc_literals_compile(tc_literals **out, const tc_literal *list, size_t count,
                              tc_error *err);
void tc_literals_free(tc_literals *literals);

/* NULL when memory runs out. */
tc_literal_search *tc_literal_search_new(const tc_literals *literals);
void tc_literal_search_free(tc_literal_search *search);

/* Lends the hits in order of place, ignoring ASCII case. False if they could not all be listed. */
bool tc_literals_find(const tc_literal_hit **hits, size_t *count, tc_literal_search *search,
                      tc_str text);

#endif
