/* Whether a change is within what its maintainers allow. */
#ifndef TC_COMPARE_BUDGET_H
#define TC_COMPARE_BUDGET_H

#include "analyze/compare/compare.h"

/* A later one outranks an earlier one. */
typedef enum { TC_PASSED, TC_UNMEASURED, TC_FAILED } tc_result;

/* "passed", "unmeasured" and "failed". */
const char *tc_result_name(tc_result result);

typedef enum {
    TC_MAX_NEW_GATED,    /* subjects, in each snapshot */
    TC_MAX_GATE_RATE,    /* a fraction, in each snapshot */
    TC_MAX_LOST_ATTACKS, /* over all sets */
    TC_BUDGET_KINDS
} tc_budget_kind;

/* As on the command line: "max-new-gated". */
const char *tc_budget_name(tc_budget_kind kind);

typedef struct {
    bool set;
    double limit;

    tc_result result;
    const char *why;          /* it is unmeasured; else NULL */
    bool measured;            /* somewhere, so that the next two hold */
    double worst;             /* the highest value found */
    const tc_snapshot *where; /* that was; NULL for attacks */
} tc_budget;

/* Fill in `set` and `limit` of each budget, and the rest with zero. */
typedef struct {
    tc_budget budgets[TC_BUDGET_KINDS];
    bool empty;              /* no subject was scanned */
    size_t unmeasured_rules; /* changed rules that could run in no snapshot */
    tc_result result;
} tc_judgement;

void tc_judge(tc_judgement *judgement, const tc_comparison *comparison);

#endif
