/* The figures of `rates` for one snapshot. */
#ifndef TC_RATES_H
#define TC_RATES_H

#include "analyze/rates/breakdown.h"

/* A figure that lies between two rates while findings are unread. */
typedef struct {
    tc_rate at_least, at_most;
} tc_rate_range;

/* A subject whose name gives no publisher stands for itself. */
typedef struct {
    size_t count;
    const char *largest; /* NULL when no name gives a publisher, and both rates are refused */
    tc_rate share;       /* the largest one's, of the ok subjects */
    tc_rate gated;       /* those with a gated subject */
} tc_publishers;

typedef struct {
    const tc_snapshot *snapshot;
    const char *unit; /* "server", "file" or "repository" */

    /* Of the subjects in scope, in the snapshot's own unit. */
    size_t subjects, definitions, outcomes[TC_OUTCOME_COUNT];
    size_t distinct_lists; /* the other ok subjects are clones */
    tc_gates gates;

    size_t undecided;       /* units that could not be scanned in full and are not gated */
    tc_rate gated;          /* of the ok units, less those */
    tc_rate gated_distinct; /* the same over distinct tool lists */
    tc_publishers publishers;
    tc_rate annotated; /* of the definitions whose annotations are known */

    tc_breakdown by;
    tc_rate_range false_alarms; /* of the units of `gated` */
    tc_rate_range precision;    /* gated units with a true finding, of the gated */
} tc_rates;

/*
 * `out` is ready when the pass has run, and borrows from the snapshot and the detector. Free it
 * after a failure too.
 */
void tc_rates_join(tc_rates *out, tc_pass *pass, tc_detector *detector, tc_rates_options options);
void tc_rates_free(tc_rates *rates);

#endif
