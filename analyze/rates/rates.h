/* The figures of `rates` for one snapshot. */
#ifndef TC_RATES_H
#define TC_RATES_H

#include "analyze/detect/hit.h"
#include "analyze/rates/gates.h"
#include "store/label.h"

typedef struct {
    tc_severity fail_on;
    bool by_repository;      /* where the subjects are files, count repositories */
    size_t samples;          /* hits to keep for each code */
    const tc_labels *labels; /* or NULL */
} tc_rates_options;

typedef struct {
    const char *code, *message;
    tc_severity severity; /* the highest among its rules */
    bool can_run;         /* some rule of the code had the fields that it needs */
    tc_fields lacking;    /* what its other rules needed */
    size_t findings, tools;
    tc_rate subjects; /* with a finding of this code, of those that it could judge */
    tc_hit *samples;
    size_t sample_count;
} tc_code_rate;

/* A figure that lies between two rates while findings are unread. */
typedef struct {
    tc_rate at_least, at_most;
} tc_rate_range;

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
    tc_rate annotated;      /* of the definitions whose annotations are known */

    size_t gating_findings, labelled_findings; /* the second: those labelled true or false */
    tc_rate_range false_alarms;                /* of the units of `gated` */
    tc_rate_range precision;                   /* gated units with a true finding, of the gated */

    tc_code_rate *codes; /* in order of code */
    size_t code_count;
    tc_arena arena;
} tc_rates;

/*
 * `out` is ready when the pass has run, and borrows from the snapshot and the detector. Free it
 * after a failure too.
 */
void tc_rates_join(tc_rates *out, tc_pass *pass, tc_detector *detector, tc_rates_options options);
void tc_rates_free(tc_rates *rates);

/* NULL when the detector has no such code. */
const tc_code_rate *tc_rates_code(const tc_rates *rates, const char *code);

#endif
