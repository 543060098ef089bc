/* One run of `vocab`. Each view walks the job's snapshots and tells its result to the document. */
#ifndef TC_MONEY_JOB_H
#define TC_MONEY_JOB_H

#include "analyze/detect/stamp.h"
#include "analyze/money/sweep.h"
#include "analyze/money/vocab.h"

/* In the order of the exit statuses. */
typedef enum { TC_JOB_FINE, TC_JOB_INCOMPLETE, TC_JOB_UNGUARDED, TC_JOB_NO_DATA } tc_job_end;

typedef struct {
    tc_doc *doc;
    const tc_lexicon *lexicon;
    const tc_snapshots *snapshots;
    tc_scope scope; /* its snapshot is the one being walked */
    tc_stamp stamp;
    bool target; /* the snapshots are the user's own servers, and no sample of a population */

    /* Set by tc_job_measure_reach. */
    size_t gaps;
    tc_error first_gap;

    tc_job_end end;
} tc_money_job;

/* For a target: counts what of it was not read, and fails if nothing was. */
tc_status tc_job_measure_reach(tc_money_job *job, const char *name, tc_error *err);

/* Moves the scope to the next snapshot. False after the last, and then it starts again. */
bool tc_job_next(tc_money_job *job);

/* Measures the current snapshot. The job has no data unless one of them has definitions. */
tc_status tc_job_measure(tc_vocab *out, tc_money_job *job, tc_error *err);

/* Gives the stamp and opens the list. tc_job_close ends the prose. */
void tc_job_open(const tc_money_job *job, const char *key, const char *columns);
void tc_job_close(const tc_money_job *job);

/* The views. Those of labels and guards are beside their inputs. */
tc_status tc_job_figures(tc_money_job *job, tc_error *err);
tc_status tc_job_tools(tc_money_job *job, tc_error *err);
tc_status tc_job_names(tc_money_job *job, tc_error *err);
tc_status tc_job_union(tc_money_job *job, tc_error *err);
tc_status tc_job_policy(tc_money_job *job, tc_error *err);

/* A tool's whole definition and, if it moves money, its policy. The caller releases both. */
tc_status tc_job_policy_entry(json_t **entry, json_t **definition, const tc_money_job *job,
                              const tc_subject *subject, size_t tool,
                              const tc_money_verdict *verdict, tc_error *err);

#endif
