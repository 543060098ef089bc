/* Scoring the classifier against a file of labels. */
#ifndef TC_MONEY_ACCURACY_H
#define TC_MONEY_ACCURACY_H

#include "analyze/money/job.h"

enum { TC_MAX_MONEY_LABELS = 500000, TC_MAX_STRATA = 64 };

typedef enum { TC_MONEY_LABEL_NO, TC_MONEY_LABEL_YES, TC_MONEY_LABEL_UNCLEAR } tc_money_answer;

typedef struct {
    tc_money_answer answer;
    tc_money_kind kind, judged_kind; /* the label's, if it gives one, and the verdict's */
    size_t server, stratum;          /* places in those maps; stratum 0 is "none given" */
    bool found;
} tc_money_label;

/* Start it as {0}, and free it after a failure too. */
typedef struct {
    tc_money_label *labels;
    size_t label_count, label_cap;
    tc_map index, servers, strata;
} tc_accuracy;

/* JSON Lines with source, server and tool, or their id; label; and perhaps kind and stratum. */
tc_status tc_accuracy_read(tc_accuracy *accuracy, const char *path, tc_error *err);
void tc_accuracy_free(tc_accuracy *accuracy);

/* A label is scored once, in the first snapshot that has its tool. */
tc_status tc_job_accuracy(tc_money_job *job, tc_accuracy *accuracy, tc_error *err);

#endif
