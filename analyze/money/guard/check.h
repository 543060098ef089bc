/* What a guard's list or code catches and misses in one snapshot. */
#ifndef TC_MONEY_GUARD_H
#define TC_MONEY_GUARD_H

#include "analyze/money/guard/list.h"
#include "analyze/money/judged.h"

enum { TC_MAX_ADDITIONS = 10 };

/* Either a list or a command. */
typedef struct {
    tc_guard_list *list;
    const char *command;
} tc_guard;

typedef struct {
    size_t definitions, matched;  /* the second: those that the list catches, rightly or not */
    tc_rate intercepted;          /* of the money tools */
    tc_rate fully_guarded;        /* of the subjects that have one */
    tc_rate harmless_share;       /* of the tools that the list catches */
    json_t *unguarded, *unjudged; /* judged rows of tools that it lets through */
    tc_tally unguarded_names, harmless_names;

    /* The names to add, each with the tools that it catches beyond those before it. */
    tc_tally additions;
} tc_guard_report;

/* Checks the current snapshot. Free the result after a failure too. */
tc_status tc_guard_check(tc_guard_report *out, const tc_money_job *job, const tc_guard *guard,
                         tc_error *err);
void tc_guard_report_free(tc_guard_report *report);

/* Checks every snapshot. On a target it is a gate. */
tc_status tc_job_guard(tc_money_job *job, const tc_guard *guard, tc_error *err);

#endif
