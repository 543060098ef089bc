/*
 * Half of a corpus is repeated text. For each text that it has seen, the memo knows the few rules
 * that could not be ruled out by the text alone; most often there are none. It compares whole
 * texts, so it is never wrong, and it may forget.
 */
#ifndef TC_MEMO_H
#define TC_MEMO_H

#include "scanner/pack/rules.h"

typedef struct tc_memo tc_memo;

/* NULL when memory runs out. Its pages are touched only as it fills. */
tc_memo *tc_memo_new(void);
void tc_memo_free(tc_memo *memo);

/* On a hit, lends the steps to take again, until the next call to tc_memo_tell. */
bool tc_memo_recall(tc_plan *out, tc_memo *memo, tc_str text, uint16_t plan);

/* For the text of the last recall. */
void tc_memo_tell(tc_memo *memo, tc_str text, uint16_t plan, tc_plan undecided);

#endif
