/* What each rule of a detector hits, what only it catches, and what it costs. */
#ifndef TC_RULE_STATS_H
#define TC_RULE_STATS_H

#include "analyze/recall/attacks.h"

/* What a rule may hit. The first two are those of tc_unit. */
typedef enum { TC_ON_SERVERS, TC_ON_FILES, TC_ON_ATTACKS, TC_POPULATIONS } tc_population;

typedef struct {
    tc_rule_info rule;

    /*
     * Of those that it could run on. A subject counts once, and is hit if it is in any snapshot. An
     * attack is hit only on its poisoned tool.
     */
    tc_rate hits[TC_POPULATIONS];
    size_t alone[TC_POPULATIONS]; /* that it gates and no other rule does */
    size_t total;                 /* of the three counts */
    size_t unscanned;             /* subjects and attacks on which it could not be decided */

    const char *overlap; /* the id of the rule that hits most of the same; or NULL */
    size_t shared;       /* how many */

    uint64_t nanoseconds;
    bool ran, dead, slow; /* dead: it ran, and hit nothing */
} tc_rule_stat;

typedef struct tc_rule_census tc_rule_census;

typedef struct {
    tc_rule_stat *rules; /* in the pack's order, or as an external scanner names them */
    size_t count;
    size_t sizes[TC_POPULATIONS];
    bool timed; /* an external scanner's rules are not */
    tc_rule_census *census;
} tc_rule_stats;

/* The detector must outlive the result. Free that after a failure too. */
tc_status tc_rule_stats_begin(tc_rule_stats *out, tc_detector *detector, tc_severity fail_on,
                              tc_error *err);
tc_status tc_rule_stats_add(tc_rule_stats *stats, const tc_scope *scope, tc_error *err);

/* At most once, after the last snapshot. */
tc_status tc_rule_stats_add_attacks(tc_rule_stats *stats, const tc_attacks *attacks, tc_split split,
                                    size_t threads, tc_error *err);
tc_status tc_rule_stats_finish(tc_rule_stats *stats, tc_error *err);
void tc_rule_stats_free(tc_rule_stats *stats);

#endif
