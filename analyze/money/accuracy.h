/* Scoring the classifier against a file of labels. */
#ifndef TC_MONEY_ACCURACY_H
#define TC_MONEY_ACCURACY_H

#include "analyze/detect/walk.h"
#include "analyze/money/judged.h"
#include "analyze/stats/rate.h"
#include "base/map.h"

enum { TC_MAX_MONEY_LABELS = 500000, TC_MAX_STRATA = 64 };

typedef enum { TC_MONEY_LABEL_NO, TC_MONEY_LABEL_YES, TC_MONEY_LABEL_UNCLEAR } tc_money_answer;

typedef struct {
    tc_money_answer answer;
    tc_money_kind kind, judged_kind; /* the label's, if it gives one, and the verdict's */
    size_t server, stratum;          /* places in those maps; stratum 0 is "none given" */
    bool found;
} tc_money_label;

/* The tools of one stratum, or of all, that were found and labelled yes or no. */
typedef struct {
    const char *stratum; /* NULL for all */
    size_t true_positives, false_positives, false_negatives, true_negatives;
    tc_rate precision, recall;
    tc_rate right_kind; /* of the true positives whose label has a kind */
} tc_money_score;

/* Start it as {0}: read, add each snapshot, finish. Free it after a failure too. */
typedef struct {
    tc_money_label *labels;
    size_t label_count, label_cap;
    tc_map index, servers, strata;
    tc_judged_tools mistakes;

    /* Set by tc_accuracy_finish. */
    size_t not_found, unclear;
    tc_money_score overall;
    tc_money_score *by_stratum;
    size_t stratum_count;
} tc_accuracy;

/* JSON Lines with source, server, tool, label and perhaps kind and stratum. */
tc_status tc_accuracy_read(tc_accuracy *accuracy, const char *path, tc_error *err);

/* A label is scored once, in the first snapshot that has its tool. The snapshot is borrowed. */
tc_status tc_accuracy_add(tc_accuracy *accuracy, const tc_scope *scope, const tc_lexicon *lexicon,
                          tc_error *err);
tc_status tc_accuracy_finish(tc_accuracy *accuracy, tc_error *err);
void tc_accuracy_free(tc_accuracy *accuracy);

#endif
