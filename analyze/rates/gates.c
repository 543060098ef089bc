#include "analyze/rates/gates.h"

/* A standing has a bit for each severity that gates, and this one if some text was not scanned. */
enum { INCOMPLETE = 1 << (TC_CRITICAL + 1) };

tc_standing tc_standing_of(const tc_findings *findings)
{
    tc_standing standing = 0;

    for (tc_severity severity = TC_INFO; severity <= TC_CRITICAL; severity++) {
        tc_gate gate = tc_gate_of(findings, severity);

        if (gate != TC_GATE_GATED)
            return gate == TC_GATE_INCOMPLETE ? standing | INCOMPLETE : standing;
        standing |= 1U << severity;
    }
    return standing;
}

tc_gate tc_standing_at(tc_standing standing, tc_severity fail_on)
{
    if (standing & 1U << fail_on)
        return TC_GATE_GATED;
    return standing & INCOMPLETE ? TC_GATE_INCOMPLETE : TC_GATE_PASSED;
}

tc_status tc_standings_add(tc_map *standings, tc_str key, tc_standing standing, tc_error *err)
{
    tc_map_entry *entry = tc_map_put(standings, key, NULL);

    if (!entry)
        return tc_fail_memory(err);
    entry->value |= standing;
    return TC_OK;
}

tc_cluster tc_standings_count(const tc_map *standings, tc_severity fail_on)
{
    tc_cluster gated = {0};

    for (size_t i = 0; i < standings->count; i++) {
        tc_gate gate = tc_standing_at(standings->entries[i].value, fail_on);

        gated.count += gate == TC_GATE_GATED;
        gated.of += gate != TC_GATE_INCOMPLETE;
    }
    return gated;
}

typedef struct {
    tc_gates *gates;
    const tc_pass *pass;
} tally;

static tc_status visit(const tc_subject *subject, const tc_findings *findings, void *context,
                       tc_error *err)
{
    tc_gates *gates = ((tally *)context)->gates;

    if (!findings)
        return TC_OK;
    tc_caveats_add(&gates->caveats, subject, findings);
    return tc_standings_add(&gates->subjects, tc_str_of(subject->name), tc_standing_of(findings),
                            err);
}

static tc_status end(void *context, tc_status status, tc_error *err)
{
    const tally *t = context;
    tc_gates *gates = t->gates;

    gates->set_aside = t->pass->set_aside;
    return status == TC_OK
               ? tc_caveats_finish(&gates->caveats, gates->snapshot, gates->detector, err)
               : status;
}

void tc_gates_join(tc_gates *out, tc_pass *pass, tc_detector *detector)
{
    tally *t = tc_arena_alloc(&pass->arena, sizeof *t);

    *out = (tc_gates){pass->scope.snapshot, detector};
    if (!t)
        return;
    *t = (tally){out, pass};
    tc_pass_detect(pass, (tc_detection){{detector}, visit, t}, end);
}

void tc_gates_free(tc_gates *gates)
{
    tc_map_free(&gates->subjects);
    tc_caveats_free(&gates->caveats);
}

tc_rate tc_gate_rate(size_t gated, size_t decided, const char *unit, const tc_snapshot *snapshot,
                     const tc_detector *detector, tc_severity fail_on)
{
    tc_rate rate = tc_rate_of_findings(tc_rate_of(gated, decided, unit), snapshot);
    bool some_ran = false;
    tc_fields lacking = 0;

    for (size_t i = 0; i < detector->rule_count; i++) {
        const tc_rule_info *rule = &detector->rules[i];

        if (rule->severity < fail_on)
            continue;
        lacking |= tc_fields_lacking(snapshot, rule->needs);
        some_ran |= !tc_fields_lacking(snapshot, rule->needs);
    }
    if (lacking || tc_fields_lacking(snapshot, detector->reads))
        rate.bound = TC_BOUND_FLOOR;
    /* An external scanner may have run rules that it never named. */
    return some_ran || detector->external ? rate : tc_rate_needing(rate, snapshot, lacking);
}

tc_rate tc_gates_rate_over(const tc_gates *gates, const tc_map *standings, const char *unit,
                           tc_severity fail_on)
{
    tc_cluster gated = tc_standings_count(standings, fail_on);
    tc_rate rate =
        tc_gate_rate(gated.count, gated.of, unit, gates->snapshot, gates->detector, fail_on);

    if (gates->caveats.partly_unknown)
        rate.bound = TC_BOUND_FLOOR;
    if (gated.of == 0 && standings->count)
        return tc_rate_refusal("no %s could be scanned in full", unit);
    if (gated.of == 0 && gates->set_aside)
        return tc_rate_refusal("all that was read is set aside as attacks or tests");
    return rate;
}

tc_rate tc_gates_rate(const tc_gates *gates, tc_severity fail_on)
{
    return tc_gates_rate_over(gates, &gates->subjects, tc_unit_name(gates->snapshot->unit),
                              fail_on);
}
