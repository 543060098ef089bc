/* What changes when one detector takes the place of another. */
#ifndef TC_COMPARE_H
#define TC_COMPARE_H

#include "analyze/compare/diff.h"
#include "analyze/detect/caveats.h"
#include "analyze/detect/phrases.h"
#include "analyze/recall/recall.h"

/* Indexes of what each detector has. */
enum { TC_BEFORE, TC_AFTER, TC_BOTH };

/* "before" and "after". */
const char *tc_compare_side_name(size_t side);

/* "added", "removed" and "regraded". */
const char *tc_change_name(tc_change_kind kind);

typedef struct {
    const char *code;
    tc_phrases findings[TC_CHANGE_KINDS];
    size_t raised; /* of the regraded; the others were lowered */
} tc_code_change;

typedef struct {
    const char **items;
    size_t count, cap;
} tc_names;

typedef struct {
    const tc_snapshot *snapshot;
    tc_rate gated[TC_BOTH]; /* each as `rates` gives it */
    tc_caveats caveats[TC_BOTH];
    size_t failed; /* subjects whose tools are not known */

    /* Of the subjects that both sides decided. */
    size_t paired;
    tc_names newly_gated, no_longer_gated;
    double mcnemar_p; /* meaningless unless tc_snapshot_change_is_paired */

    /* Of the others. */
    size_t undecided[TC_BOTH];
    size_t newly_undecided; /* decided before and not after */
    tc_names perhaps_gated; /* may be newly gated, but one side could not scan them */

    tc_code_change *codes; /* in order of code */
    size_t code_count, code_cap;
} tc_snapshot_change;

/* Whether both sides have a gate rate, over some subjects that they share. */
bool tc_snapshot_change_is_paired(const tc_snapshot_change *change);

/* The findings of one kind of change, over all codes. */
size_t tc_snapshot_change_findings(const tc_snapshot_change *change, tc_change_kind kind);

typedef struct {
    tc_hit hit; /* the catch: by the new detector if the attack is gained, by the old if lost */
    const char *category;
} tc_attack_change;

typedef struct {
    tc_attack_change *items;
    size_t count, cap;
} tc_attack_changes;

typedef struct {
    const char *id, *code;
    const char *change; /* "added", "removed" or "changed" */
    tc_fields needs;    /* of both its versions */
    size_t snapshots;   /* in which it could be measured */
} tc_rule_change;

/* Subjects of one unit over all snapshots, each counted once. */
typedef struct {
    tc_map newly_gated, no_longer_gated;
    bool compared;
} tc_change_total;

/* Set the first three members and zero the rest. It borrows all that it is given. */
typedef struct {
    tc_detector *detectors[TC_BOTH];
    tc_severity fail_on;
    size_t examples; /* for each code and kind of change in a snapshot */

    tc_snapshot_change *snapshots;
    size_t snapshot_count, snapshot_cap;
    tc_change_total totals[TC_UNIT_FILE + 1];

    bool has_attacks;
    tc_recall recall[TC_BOTH]; /* with the same groups in the same order */
    tc_attack_changes newly_caught, newly_missed;

    tc_rule_change *rules;
    size_t rule_count, rule_cap;

    tc_arena arena;
} tc_comparison;

/* Scans one more snapshot with both detectors, in one pass. */
tc_status tc_compare_snapshot(tc_comparison *comparison, const tc_scope *scope, tc_error *err);

tc_status tc_compare_attacks(tc_comparison *comparison, const tc_attacks *attacks, tc_split split,
                             size_t threads, tc_error *err);

/* Lists the rules that differ. Call it last, when external scanners have shown their codes. */
tc_status tc_compare_rules(tc_comparison *comparison, tc_error *err);

/* The detectors stay the caller's to free, afterwards. */
void tc_comparison_free(tc_comparison *comparison);

#endif
