#include "analyze/rules/trial.h"

#include <stdlib.h>

#include "analyze/rates/rates.h"
#include "base/array.h"
#include "base/io/reader.h"
#include "base/json/json.h"

/* What the loader calls the pack that is made here. */
#define TRIAL_PACK "the pattern"

static json_t *rule_json(const tc_trial_rule *rule)
{
    json_t *made =
        json_pack("{s:s, s:s, s:s, s:s, s:[o], s:b, s:s*, s:s*}", "id", "rules-try", "code", "TRY",
                  "severity", "critical", "message", "The pattern matches.", "any",
                  tc_json_text(rule->pattern), "whole_words", !rule->substring, "scope",
                  rule->scope, "text", rule->text);
    json_t *reads;
    tc_str place;

    if (!rule->reads)
        return made;
    reads = json_array();
    for (tc_str rest = tc_str_of(rule->reads); tc_str_split(&rest, ',', &place);)
        reads = tc_json_push(reads, tc_json_string(tc_str_trim(place)));
    return tc_json_with(made, "reads", reads);
}

/* Extends the pack, for its words, and switches all of its rules off. */
static tc_status borrow_words(json_t **pack, const char *name, tc_error *err)
{
    tc_rules *rules = NULL;
    tc_status status = tc_rules_load(&rules, name, err);
    json_t *ids;

    if (status != TC_OK)
        return status;
    ids = json_array();
    for (size_t i = 0; i < tc_rules_count(rules); i++)
        ids = tc_json_push(ids, tc_json_text(tc_rules_at(rules, i)->id));
    *pack = tc_json_with(tc_json_with(*pack, "disable", ids), "extends", tc_json_text(name));
    tc_rules_free(rules);
    return TC_OK;
}

static tc_status read_pack(tc_buf *out, const char *path, void *pack, tc_error *err)
{
    if (strcmp(path, TRIAL_PACK) != 0)
        return tc_read_text(out, path, err);
    /* JSON is YAML, and its writer knows how to quote. */
    tc_json_write(out, pack, 0);
    return tc_buf_status(out, err);
}

tc_status tc_trial_detector(tc_detector **out, const tc_trial_rule *rule, tc_error *err)
{
    json_t *pack =
        json_pack("{s:o, s:[o]}", "name", tc_json_text(rule->pattern), "rules", rule_json(rule));
    tc_status status = rule->words ? borrow_words(&pack, rule->words, err) : TC_OK;
    tc_rules *rules = NULL;

    if (status == TC_OK && !pack)
        status = tc_fail_memory(err);
    if (status == TC_OK)
        status = tc_rules_load_with(&rules, TRIAL_PACK, &(tc_pack_reader){read_pack, pack}, err);
    json_decref(pack);
    return status == TC_OK ? tc_detector_of_pack(out, rules, err) : status;
}

typedef struct {
    tc_trial *trial;
    tc_trial_snapshot *result;
    size_t hit, decided;
} pass;

static tc_status visit(const tc_subject *subject, const tc_findings *findings, void *context,
                       tc_error *err)
{
    pass *p = context;
    tc_status status = TC_OK;
    bool is_new = false;

    if (!findings)
        return TC_OK;
    tc_caveats_add(&p->result->caveats, subject, findings);
    p->decided += tc_gate_of(findings, TC_INFO) != TC_GATE_INCOMPLETE;
    if (findings->count == 0)
        return TC_OK;
    p->hit++;
    p->result->findings += findings->count;
    if (!tc_map_put(&p->trial->hit_subjects, tc_str_of(subject->name), &is_new))
        return tc_fail_memory(err);
    for (size_t i = 0; status == TC_OK && i < findings->count; i++) {
        const tc_finding *finding = &findings->items[i];

        p->result->tools +=
            finding->tool != TC_NO_TOOL && (i == 0 || finding[-1].tool != finding->tool);
        if (is_new)
            status = tc_phrases_add(&p->trial->phrases,
                                    tc_hit_of(p->result->snapshot, subject, finding), false, err);
    }
    return status;
}

tc_status tc_trial_add(tc_trial *trial, const tc_scope *scope, tc_detector *detector, tc_error *err)
{
    const tc_snapshot *snapshot = scope->snapshot;
    pass p = {trial};
    tc_status status;

    if (!TC_RESERVE(trial->snapshots, trial->cap, trial->count + 1))
        return tc_fail_memory(err);
    p.result = &trial->snapshots[trial->count++];
    p.result->snapshot = snapshot;
    if ((status = tc_detect(scope, &(tc_detection){{detector}, visit, &p}, err)) != TC_OK)
        return status;
    p.result->hit =
        tc_gate_rate(p.hit, p.decided, tc_unit_name(snapshot->unit), snapshot, detector, TC_INFO);
    if (p.result->caveats.partly_unknown)
        p.result->hit.bound = TC_BOUND_FLOOR;
    return tc_caveats_finish(&p.result->caveats, snapshot, detector, err);
}

void tc_trial_free(tc_trial *trial)
{
    for (size_t i = 0; i < trial->count; i++)
        tc_caveats_free(&trial->snapshots[i].caveats);
    free(trial->snapshots);
    tc_phrases_free(&trial->phrases);
    tc_map_free(&trial->hit_subjects);
}
