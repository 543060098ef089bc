/*
 * Half of a corpus is repeated text. For each text that it has seen, the memo knows the few rules
 * that could not be ruled out by the text alone; most often there are none.
 */
#ifndef TC_MEMO_H
#define TC_MEMO_H

#include "base/map.h"
#include "scanner/rules.h"

/* Start it as {0}. It forgets everything when it is full, or when memory runs out. */
typedef struct {
    tc_map texts;    /* to a place in `notes` */
    uint16_t *notes; /* each: the plan, a count, that many rules */
    size_t note_count, note_cap, bytes;
    tc_map_entry *pending;
} tc_memo;

/* On a hit, lends the rules to run again. After a miss, tell the memo before asking it again. */
bool tc_memo_recall(tc_plan *out, tc_memo *memo, tc_str text, uint16_t plan);
void tc_memo_tell(tc_memo *memo, uint16_t plan, tc_plan undecided);
void tc_memo_free(tc_memo *memo);

#endif
