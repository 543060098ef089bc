/* A tool with its verdict in words, as a row that outlasts the sweep. */
#ifndef TC_MONEY_JUDGED_H
#define TC_MONEY_JUDGED_H

#include "analyze/money/job.h"

#define TC_JUDGED_COLUMNS "source,server,tool,moves_money,kind,reason"

/* Whether "no" would claim too much: the tool could not be understood, or was read only in part. */
bool tc_is_unjudged(const tc_subject *subject, size_t tool, const tc_money_verdict *verdict);

/* A new object with those keys and `answer`, for a tool of the snapshot that the job is walking. */
json_t *tc_judged_json(const tc_money_job *job, const tc_subject *subject, size_t tool,
                       const tc_money_verdict *verdict);

/* The prose of one such row. */
void tc_show_judged(tc_doc *doc, const json_t *row);

#endif
