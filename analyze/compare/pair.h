/*
 * Scanning with two detectors without doing the same work twice. A code's findings depend only on
 * the rules that have that code. So where two packs agree on those, the old pack's findings serve
 * for both, and of the new pack only the other rules run.
 */
#ifndef TC_COMPARE_PAIR_H
#define TC_COMPARE_PAIR_H

#include "analyze/detect/detector.h"
#include "base/map.h"

/* Indexes of what each detector has. */
enum { TC_BEFORE, TC_AFTER, TC_BOTH };

/* Start it as {0}. */
typedef struct {
    tc_detector *running[TC_BOTH]; /* for a pass to scan with; the second may be NULL */

    tc_detector *changed; /* the rules of the new pack that must run, if that is not all */
    tc_map shared;        /* codes */
    tc_findings both[TC_BOTH];
} tc_pair;

/* The detectors must outlive the pair. With `no_prefilter`, both run in full. */
tc_status tc_pair_open(tc_pair *pair, tc_detector *before, tc_detector *after, tc_error *err);

/* Replaces what a pass found with the whole findings of both sides, lent until the next call. */
tc_status tc_pair_complete(const tc_findings **findings, tc_pair *pair, tc_error *err);

void tc_pair_free(tc_pair *pair);

#endif
