/* What a guard's list catches and misses in one snapshot. */
#ifndef TC_MONEY_GUARD_H
#define TC_MONEY_GUARD_H

#include "analyze/detect/walk.h"
#include "analyze/money/guard_list.h"
#include "analyze/money/judged.h"
#include "analyze/money/tally.h"
#include "analyze/stats/rate.h"

enum { TC_MAX_ADDITIONS = 10 };

typedef struct {
    const tc_snapshot *snapshot;
    size_t definitions, matched; /* the second: those that the list catches, rightly or not */
    tc_rate intercepted;         /* of the money tools */
    tc_rate fully_guarded;       /* of the subjects that have one */
    tc_rate harmless_share;      /* of the tools that the list catches */
    tc_judged_tools unguarded;
    tc_tally unguarded_names, harmless_names;

    /* The names to add, each with the tools that it catches beyond those before it. */
    tc_tally_row additions[TC_MAX_ADDITIONS];
    size_t addition_count;
} tc_guard_report;

/* The result borrows the snapshot. Free it after a failure too. */
tc_status tc_guard_check(tc_guard_report *out, const tc_scope *scope, const tc_lexicon *lexicon,
                         tc_guard_list *list, tc_error *err);
void tc_guard_report_free(tc_guard_report *report);

#endif
