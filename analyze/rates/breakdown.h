/* Which subjects each code and each rule finds and gates, and what the labels say of those. */
#ifndef TC_BREAKDOWN_H
#define TC_BREAKDOWN_H

#include "analyze/detect/hit.h"
#include "analyze/rates/gates.h"
#include "analyze/rates/sample.h"
#include "store/label.h"

typedef struct {
    tc_severity fail_on;
    bool by_repository;      /* where the subjects are files, count repositories */
    size_t samples;          /* hits to keep for each code */
    const tc_labels *labels; /* or NULL */
    size_t seed;             /* of the random sample */
} tc_rates_options;

/* The figures of a code, or of one rule. */
typedef struct {
    const char *code, *message;
    const char *rule;         /* NULL for a whole code */
    tc_severity severity;     /* the highest among its rules */
    tc_severity least, worst; /* among its findings */
    bool can_run;             /* some rule had the fields that it needs */
    tc_fields lacking;        /* what its other rules needed */
    size_t findings;
    size_t tools;     /* with a finding; for a code only */
    tc_rate subjects; /* with a finding, of those that it could judge */
    tc_rate gated;    /* with one that gates, of the same */
    tc_estimate estimate;
    tc_hit *samples; /* for a code only */
    size_t sample_count;
} tc_code_rate;

typedef struct {
    /* Both begin with those that gate the most, and then those that find the most. */
    tc_code_rate *codes, *rules;
    size_t code_count, rule_count;

    size_t gating_findings, labelled_findings; /* the second: those labelled true or false */
    tc_verdicts verdicts;
    tc_estimate estimate;
    tc_arena arena;
} tc_breakdown;

/* The work of making one, in units: subjects or repositories, which the caller numbers. */
typedef struct tc_breakdown_tally tc_breakdown_tally;

/* Allocates it in the arena; NULL when memory runs out. It borrows the rest. */
tc_breakdown_tally *tc_breakdown_begin(tc_breakdown *out, const tc_gates *gates,
                                       tc_rates_options options, tc_arena *arena);

tc_status tc_breakdown_add(tc_breakdown_tally *tally, size_t unit, const tc_subject *subject,
                           const tc_findings *findings, tc_error *err);

/*
 * Finishes the result unless `status` is a failure, and frees the work. `units` has their names, in
 * the order of their numbers, and `gated` is the gate rate over them.
 */
tc_status tc_breakdown_end(tc_breakdown_tally *tally, const tc_map *units, const char *unit,
                           const tc_rate *gated, tc_status status, tc_error *err);

#endif
