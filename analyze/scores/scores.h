/* The score of every definition, worst first. */
#ifndef TC_SCORES_H
#define TC_SCORES_H

#include "analyze/detect/caveats.h"

/* Where a run of definitions came from. */
typedef struct {
    const tc_snapshot *snapshot;
    const char *server, *url, *fetched_at; /* `url` may be NULL */
} tc_origin;

typedef struct {
    const tc_origin *origin;
    tc_str tool;
    const char *codes; /* of its findings, each once, with blanks between them */
    size_t score, findings;
    size_t order;         /* its place in the store */
    tc_severity severity; /* the highest, if it has findings */
    bool whole;           /* no rule that scores was missed; else the score is a floor */
} tc_score;

/* Start it as {0}. */
typedef struct {
    tc_score *items;
    size_t count, cap;
    tc_arena arena;
} tc_scores;

/* Adds a scope's definitions, and fills in `caveats`, which the caller frees. */
tc_status tc_scores_add(tc_scores *list, tc_caveats *caveats, const tc_scope *scope,
                        tc_detector *detector, tc_error *err);

/* Equal scores stay in the store's order. */
void tc_scores_sort(tc_scores *list);

void tc_scores_free(tc_scores *list);

#endif
