/*
 * Choosing a few examples from many hits. Hits are grouped by the phrase that matched, and the
 * choice is spread over phrases and publishers, so that one prolific author cannot fill the page.
 */
#ifndef TC_PHRASES_H
#define TC_PHRASES_H

#include "analyze/detect/hit.h"
#include "base/buf.h"
#include "base/map.h"

enum { TC_EXAMPLES_A_PHRASE = 5, TC_EXAMPLES_A_PUBLISHER = 2 };

typedef struct {
    tc_hit hit;
    bool decisive; /* it changed what the gate makes of its subject; these are chosen first */
    bool chosen;
} tc_phrase_example;

typedef struct {
    tc_str text; /* the match, in lower case, with single blanks, and cut if it is long */
    size_t hits, decisive_hits;
    tc_phrase_example *examples; /* from as many publishers */
    size_t example_count;
} tc_phrase;

/* Start it as {0}. */
typedef struct {
    tc_phrase *items;
    size_t count, cap;
    size_t hits;

    size_t illustrated; /* phrases that have examples */
    tc_map index;
    tc_buf key;
    tc_arena arena;
} tc_phrases;

/* Copies what it keeps of the hit. */
tc_status tc_phrases_add(tc_phrases *phrases, tc_hit hit, bool decisive, tc_error *err);

/*
 * Keeps at most `limit` examples, and only the phrases that they show: decisive ones first, then
 * the commonest. Nothing may be added afterwards.
 */
tc_status tc_phrases_choose(tc_phrases *phrases, size_t limit, tc_error *err);

/* The hits that no example shows. */
size_t tc_phrases_left_out(const tc_phrases *phrases);

void tc_phrases_free(tc_phrases *phrases);

#endif
