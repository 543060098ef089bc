/* Comparing two detectors on one snapshot. */
#include "analyze/compare/compare.h"
#include "analyze/rates/rates.h"
#include "analyze/stats/significance.h"
#include "base/array.h"

typedef struct {
    tc_comparison *comparison;
    tc_snapshot_change *change;
    tc_map code_index;
    size_t gated[TC_BOTH], decided[TC_BOTH];

    /* The subject in hand. */
    const tc_subject *subject;
    tc_gate gates[TC_BOTH];
} pass;

/* NULL when memory runs out. */
static tc_code_change *code_of(pass *p, const char *code)
{
    tc_snapshot_change *change = p->change;
    tc_map_entry *entry = NULL;
    bool is_new = false;

    if (TC_RESERVE(change->codes, change->code_cap, change->code_count + 1))
        entry = tc_map_put(&p->code_index, tc_str_of(code), &is_new);
    if (!entry)
        return NULL;
    if (is_new) {
        entry->value = change->code_count++;
        change->codes[entry->value] = (tc_code_change){.code = code};
    }
    return &change->codes[entry->value];
}

static bool moves_gate(const pass *p, tc_change_kind kind, tc_severity is, tc_severity was)
{
    tc_gate before = p->gates[TC_BEFORE], after = p->gates[TC_AFTER];

    if (before == TC_GATE_PASSED && after == TC_GATE_GATED)
        return kind != TC_REMOVED && is >= p->comparison->fail_on;
    if (before == TC_GATE_GATED && after == TC_GATE_PASSED)
        return kind != TC_ADDED && was >= p->comparison->fail_on;
    return false;
}

static tc_status add_difference(tc_change_kind kind, const tc_finding *finding, tc_severity was,
                                void *context, tc_error *err)
{
    pass *p = context;
    tc_code_change *code = code_of(p, finding->code);

    if (!code)
        return tc_fail_memory(err);
    code->raised += finding->severity > was;
    return tc_phrases_add(&code->findings[kind],
                          tc_hit_of(p->change->snapshot, p->subject, finding),
                          moves_gate(p, kind, finding->severity, was), err);
}

/* Adds the subject in hand to a snapshot's list and, unless it is NULL, to the set for all. */
static tc_status add_name(pass *p, tc_names *names, tc_map *total, tc_error *err)
{
    tc_arena *arena = &p->comparison->arena;
    const char *name = tc_arena_text(arena, p->subject->name);

    if (arena->failed || !TC_RESERVE(names->items, names->cap, names->count + 1) ||
        (total && !tc_map_put(total, tc_str_of(name), NULL)))
        return tc_fail_memory(err);
    names->items[names->count++] = name;
    return TC_OK;
}

static tc_status count_move(pass *p, tc_error *err)
{
    tc_snapshot_change *change = p->change;
    tc_change_total *total = &p->comparison->totals[change->snapshot->unit];
    tc_gate before = p->gates[TC_BEFORE], after = p->gates[TC_AFTER];

    change->paired += before != TC_GATE_INCOMPLETE && after != TC_GATE_INCOMPLETE;
    if (before == after)
        return TC_OK;
    change->newly_undecided += after == TC_GATE_INCOMPLETE;
    if (before == TC_GATE_PASSED && after == TC_GATE_GATED)
        return add_name(p, &change->newly_gated, &total->newly_gated, err);
    if (before == TC_GATE_GATED && after == TC_GATE_PASSED)
        return add_name(p, &change->no_longer_gated, &total->no_longer_gated, err);
    if (before != TC_GATE_GATED && after != TC_GATE_PASSED)
        return add_name(p, &change->perhaps_gated, NULL, err);
    return TC_OK;
}

static tc_status visit(const tc_subject *subject, const tc_findings *findings, void *context,
                       tc_error *err)
{
    pass *p = context;
    tc_status status;

    if (!findings) {
        p->change->failed += subject->outcome != TC_OUTCOME_NO_TOOLS;
        return TC_OK;
    }
    p->subject = subject;
    for (size_t side = 0; side < TC_BOTH; side++) {
        tc_gate gate = tc_gate_of(&findings[side], p->comparison->fail_on);

        tc_caveats_add(&p->change->caveats[side], subject, &findings[side]);
        p->gates[side] = gate;
        p->gated[side] += gate == TC_GATE_GATED;
        p->decided[side] += gate != TC_GATE_INCOMPLETE;
        p->change->undecided[side] += gate == TC_GATE_INCOMPLETE;
    }
    if ((status = count_move(p, err)) != TC_OK)
        return status;
    return tc_findings_diff(&findings[TC_BEFORE], &findings[TC_AFTER], add_difference, p, err);
}

static int by_code(const void *left, const void *right)
{
    return strcmp(((const tc_code_change *)left)->code, ((const tc_code_change *)right)->code);
}

static tc_status finish(const pass *p, tc_error *err)
{
    tc_comparison *comparison = p->comparison;
    tc_snapshot_change *change = p->change;
    const tc_snapshot *snapshot = change->snapshot;
    const char *unit = tc_unit_name(snapshot->unit);
    tc_status status = TC_OK;

    for (size_t side = 0; status == TC_OK && side < TC_BOTH; side++) {
        const tc_detector *detector = comparison->detectors[side];

        change->gated[side] = tc_gate_rate(p->gated[side], p->decided[side], unit, snapshot,
                                           detector, comparison->fail_on);
        if (change->caveats[side].partly_unknown)
            change->gated[side].bound = TC_BOUND_FLOOR;
        if (p->decided[side] == 0 && change->undecided[side] > 0)
            change->gated[side] = tc_rate_refusal("no %s could be scanned in full", unit);
        status = tc_caveats_finish(&change->caveats[side], snapshot, detector, err);
    }
    change->mcnemar_p = tc_mcnemar(change->newly_gated.count, change->no_longer_gated.count);
    comparison->totals[snapshot->unit].compared |= change->paired > 0;
    tc_sort(change->codes, change->code_count, sizeof *change->codes, by_code);
    for (size_t i = 0; i < change->code_count; i++)
        for (size_t kind = 0; status == TC_OK && kind < TC_CHANGE_KINDS; kind++)
            status = tc_phrases_choose(&change->codes[i].findings[kind], comparison->examples, err);
    return status;
}

tc_status tc_compare_snapshot(tc_comparison *comparison, const tc_scope *scope, tc_error *err)
{
    pass p = {.comparison = comparison};
    tc_detection detection = {
        .detectors = {comparison->detectors[TC_BEFORE], comparison->detectors[TC_AFTER]},
        .visit = visit,
        .context = &p,
    };
    tc_status status;

    if (!TC_RESERVE(comparison->snapshots, comparison->snapshot_cap,
                    comparison->snapshot_count + 1))
        return tc_fail_memory(err);
    p.change = &comparison->snapshots[comparison->snapshot_count++];
    p.change->snapshot = scope->snapshot;
    status = tc_detect(scope, &detection, err);
    tc_map_free(&p.code_index);
    return status == TC_OK ? finish(&p, err) : status;
}

bool tc_snapshot_change_is_paired(const tc_snapshot_change *change)
{
    return change->paired > 0 && !tc_rate_is_refused(&change->gated[TC_BEFORE]) &&
           !tc_rate_is_refused(&change->gated[TC_AFTER]);
}

size_t tc_snapshot_change_findings(const tc_snapshot_change *change, tc_change_kind kind)
{
    size_t count = 0;

    for (size_t i = 0; i < change->code_count; i++)
        count += change->codes[i].findings[kind].hits;
    return count;
}
