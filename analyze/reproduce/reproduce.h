/*
 * Published figures beside ours:
 *
 *   tc_reproduction result = {0};
 *   tc_studies_add_builtin(&result.studies, err);
 *   tc_reproduce(&result, &scope, err);          once for each snapshot
 *   ...
 *   tc_reproduction_free(&result);
 */
#ifndef TC_REPRODUCE_H
#define TC_REPRODUCE_H

#include "analyze/money/vocab.h"
#include "analyze/reproduce/claims.h"
#include "analyze/stats/rate.h"
#include "scanner/money/lexicon.h"

typedef enum { TC_UNMEASURABLE, TC_CONSISTENT, TC_DIFFERS } tc_agreement;

/* "cannot be measured", "consistent" and "differs". */
const char *tc_agreement_name(tc_agreement agreement);

typedef struct {
    tc_agreement agreement;
    const char *why; /* it cannot be measured although we have a figure; else NULL */
    bool has_p;      /* Fisher's test applied; else the share was held against our interval */
    double p;
} tc_claim_verdict;

/* One claim on one snapshot. */
typedef struct {
    const tc_study *study;
    const tc_claim *claim;
    const tc_snapshot *snapshot;

    /* Like for like, or refused. For a count only `count` and `unit` are set, and `of` is 0. */
    tc_rate measured;
    tc_rate all_rules; /* for a gate rate that is not refused: with every rule and field */
    tc_claim_verdict verdicts[TC_EDITIONS]; /* for those that the claim gives */
} tc_replica;

/* Start it as {0}, and add all studies before the first snapshot. It borrows the snapshots. */
typedef struct {
    tc_studies studies;
    tc_replica *replicas; /* by snapshot, then by study and claim */
    size_t count, cap;
    tc_lexicon *lexicon; /* the built-in one, once a claim has needed it */
} tc_reproduction;

/* Measures every claim. All are refused on an invented snapshot. */
tc_status tc_reproduce(tc_reproduction *result, const tc_scope *scope, tc_error *err);

/* The same as a part of a pass, which the vocabulary has joined if some claim needs it. */
void tc_reproduce_join(tc_reproduction *result, tc_pass *pass, const tc_vocab *vocab);

/* Sets our rate against a stated one. `independent`: its units are, so Fisher's test holds. */
tc_claim_verdict tc_claim_judge(const tc_rate *ours, const tc_stated *stated, bool independent);

/* Whether any claim got a verdict of consistent or differs. */
bool tc_reproduction_has_verdict(const tc_reproduction *result);

void tc_reproduction_free(tc_reproduction *result);

#endif
