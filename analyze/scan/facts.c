#include "analyze/scan/facts.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/json/json.h"
#include "store/observation.h"

json_t *tc_facts_push(json_t *facts, const char *kind, tc_str text)
{
    return tc_json_push(facts, json_pack("{s:s, s:o}", "name", kind, "description",
                                         tc_json_string(text.len > 0 ? text : TC_STR("-"))));
}

static tc_status keep(const tc_subject *subject, const tc_findings *findings, void *context,
                      tc_error *err)
{
    tc_findings *out = context;
    tc_status status = TC_OK;

    (void)subject;
    for (size_t i = 0; i < findings->count && status == TC_OK; i++) {
        const tc_finding *found = &findings->items[i];
        const tc_finding kept = {.code = found->code,
                                 .message = tc_arena_text(&out->arena, found->message),
                                 .rule = tc_arena_text(&out->arena, found->rule),
                                 .severity = found->severity,
                                 .score = found->score,
                                 .tool = found->tool,
                                 .start = found->start,
                                 .end = found->end};

        if (found->tool != TC_NO_TOOL && !tc_str_is(found->location, "name"))
            status = tc_findings_add(out, &kept, err);
    }
    for (size_t i = 0; i < findings->unscanned_count && status == TC_OK; i++) {
        const tc_unscanned *miss = &findings->unscanned[i];
        const tc_unscanned kept = {miss->code, tc_arena_text(&out->arena, miss->reason),
                                   miss->tool};

        status = tc_findings_add_unscanned(out, &kept, err);
    }
    return out->arena.failed ? tc_fail_memory(err) : status;
}

/* Detectors read a store, so the facts become a snapshot of one server. */
static tc_status store_facts(tc_snapshots *out, tc_store *store, const json_t *facts, tc_error *err)
{
    const tc_observation observation = {.name = "configuration", .tools = facts};
    char name[sizeof "-9223372036854775808"];
    int64_t id = 0;
    tc_status status = tc_snapshot_begin(&id, store, &(tc_snapshot_spec){.source = "facts"}, err);

    if (status == TC_OK)
        status = tc_observation_add(NULL, store, id, &observation, err);
    if (status == TC_OK)
        status = tc_snapshot_finish(store, id, NULL, NULL, err);
    if (status == TC_OK)
        status = tc_store_commit(store, err);
    (void)snprintf(name, sizeof name, "%" PRId64, id);
    return status == TC_OK ? tc_snapshots_choose(out, store, &(const char *){name}, 1, err)
                           : status;
}

tc_status tc_facts_judge(tc_findings *out, json_t *facts, tc_detector *detector, tc_scope scope,
                         tc_error *err)
{
    tc_snapshots stored = {0};
    tc_status status = facts ? TC_OK : tc_fail_memory(err);

    if (json_array_size(facts) > 0 &&
        (status = store_facts(&stored, scope.store, facts, err)) == TC_OK) {
        scope.snapshot = stored.items;
        status = tc_detect(&scope, &(tc_detection){{detector}, keep, out}, err);
    }
    tc_snapshots_free(&stored);
    json_decref(facts);
    return status;
}
