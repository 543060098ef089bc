#include "analyze/drift/show.h"

#include <stdlib.h>

#include "analyze/detect/show_hit.h"
#include "analyze/detect/stamp.h"
#include "analyze/drift/show_edit.h"

static json_t *id_json(const tc_snapshot *snapshot)
{
    return snapshot ? json_integer(snapshot->id) : json_null();
}

static json_t *gains_json(const tc_change *change)
{
    json_t *list = json_array();

    for (const tc_gain *gain = change->gains; gain; gain = gain->next) {
        json_t *item = tc_json_with(tc_hit_json(&gain->hit), "gates", json_boolean(gain->gates));

        list = tc_json_push(list, tc_json_with(item, "seen_in", id_json(gain->seen_in)));
    }
    return list;
}

static json_t *hint_json(const tc_version *version, unsigned bit)
{
    return version->hints_declared & bit ? json_boolean(version->hints_true & bit) : json_null();
}

static json_t *hints_json(const tc_change *change)
{
    json_t *list = json_array();

    for (unsigned i = 0; i < TC_HINT_COUNT; i++) {
        unsigned bit = 1U << i;

        if ((change->hints_loosened | change->hints_reassuring) & bit)
            list = tc_json_push(
                list,
                json_pack("{s:s, s:o, s:o, s:s}", "hint", tc_hint_names[i], "before",
                          hint_json(&change->before, bit), "after", hint_json(&change->after, bit),
                          "effect", change->hints_loosened & bit ? "may_do_more" : "claims_safer"));
    }
    return list;
}

static json_t *change_json(const tc_drift *drift, const tc_change *change)
{
    const tc_edit *edits = change->edit_count ? &drift->edits.items[change->first_edit] : NULL;
    json_t *fields = json_array();
    json_t *item = json_object();

    for (size_t i = 0; i < change->edit_count; i++)
        if (i == 0 || !tc_str_equal(edits[i].member, edits[i - 1].member))
            fields = tc_json_push(fields, tc_json_string(edits[i].member));
    item = tc_json_with(item, "source", tc_json_text(change->after.snapshot->source));
    item = tc_json_with(item, "server", tc_json_text(change->server));
    item = tc_json_with(item, "tool", tc_json_string_or_empty(change->tool));
    item = tc_json_with(item, "change", tc_json_text(tc_change_kind_name(change->kind)));
    item = tc_json_with(item, "fields", fields);
    item = tc_json_with(item, "old", id_json(change->before.snapshot));
    item = tc_json_with(item, "new", id_json(change->after.snapshot));
    item = tc_json_with(item, "source_url", tc_json_text(change->url));
    item = tc_json_with(item, "edits", tc_edits_json(edits, change->edit_count));
    item = tc_json_with(item, "findings", gains_json(change));
    item = tc_json_with(item, "first_read", json_boolean(change->basis == TC_AGAINST_NOTHING));
    item = tc_json_with(item, "unscanned", tc_json_text(change->unscanned));
    item = tc_json_with(item, "hints", hints_json(change));
    return tc_json_with(item, "money",
                        change->money
                            ? json_pack("{s:s, s:o}", "kind", tc_money_kind_name(change->money),
                                        "reason", tc_json_text(change->money_reason))
                            : json_null());
}

static tc_status show_lists(const tc_drift_view *view, const tc_drift *drifts, size_t count,
                            tc_error *err)
{
    static const struct {
        const char *key;
        tc_drift_section section;
    } lists[] = {
        {"regressions", TC_DRIFT_REGRESSIONS},
        {"unscanned", TC_DRIFT_UNSCANNED},
        {"returned", TC_DRIFT_RETURNED},
        {"permissive", TC_DRIFT_PERMISSIVE},
        {"money", TC_DRIFT_MONEY},
        {"changed", TC_DRIFT_CHANGED},
    };
    tc_status status = TC_OK;

    for (size_t list = 0; tc_doc_wants(view->doc, TC_VIEW_DATA) && list < TC_COUNT(lists); list++) {
        tc_doc_list(view->doc, lists[list].key, NULL);
        for (size_t j = 0; j < count; j++) {
            const tc_drift *drift = &drifts[j];

            for (size_t i = 0; status == TC_OK && i < drift->change_count; i++) {
                if (tc_change_is_in(&drift->changes[i], lists[list].section))
                    tc_doc_row(view->doc, change_json(drift, &drift->changes[i]));
                status = view->drain(view->context, err);
            }
        }
    }
    return status;
}

static json_t *comparison_json(const tc_drift *drift)
{
    json_t *item = json_object();

    item = tc_json_with(item, "old", tc_snapshot_json(drift->before));
    item = tc_json_with(item, "new", tc_snapshot_json(drift->after));
    item = tc_json_with(item, "compared", tc_json_count(drift->compared));
    item = tc_json_with(item, "changed", tc_json_count(drift->changed));
    item =
        tc_json_with(item, "changed_names_or_descriptions", tc_json_count(drift->changed_in_words));
    item = tc_json_with(item, "fields_not_compared",
                        tc_fields_to_json(drift->before->supplied ^ drift->after->supplied));
    return tc_json_with(item, "unconfirmed", json_boolean(drift->unconfirmed));
}

static json_t *presence_json(const tc_drift *drift, const tc_presence *presence)
{
    return json_pack("{s:o, s:o, s:s, s:s, s:o, s:o}", "source", tc_json_text(drift->after->source),
                     "server", tc_json_text(presence->server), "status",
                     tc_presence_name(presence->kind), "outcome",
                     tc_outcome_name(presence->outcome), "old", id_json(drift->before), "new",
                     id_json(drift->after));
}

tc_status tc_show_drifts(const tc_drift_view *view, const tc_drift *drifts, size_t count,
                         tc_error *err)
{
    tc_status status = TC_OK;

    tc_doc_list(view->doc, "comparisons", NULL);
    for (size_t i = 0; status == TC_OK && i < count; i++) {
        tc_doc_row(view->doc, comparison_json(&drifts[i]));
        status = tc_tell_drift(view, &drifts[i], err);
    }
    if (status == TC_OK)
        status = show_lists(view, drifts, count, err);
    tc_doc_list(view->doc, "servers", NULL);
    for (size_t j = 0; j < count; j++) {
        const tc_drift *drift = &drifts[j];

        for (size_t i = 0; i < drift->presence_count; i++)
            tc_doc_row(view->doc, presence_json(drift, &drift->presences[i]));
    }
    return status;
}

static json_t *step_json(const tc_history_step *step)
{
    bool has_count = step->listed && tc_outcome_is_read(step->outcome);
    json_t *item = tc_json_with(json_object(), "snapshot", tc_snapshot_json(step->snapshot));

    item = tc_json_with(item, "outcome",
                        tc_json_text(step->listed ? tc_outcome_name(step->outcome) : NULL));
    item = tc_json_with(item, "reason", tc_json_text(step->reason));
    item = tc_json_with(item, "fetched_at", tc_json_text(step->fetched_at));
    item = tc_json_with(item, "source_url", tc_json_text(step->url));
    item = tc_json_with(item, "tools", has_count ? tc_json_count(step->tools) : json_null());
    item = tc_json_with(item, "compared_with", id_json(step->drift.before));
    return tc_json_with(item, "changes",
                        step->drift.before ? tc_json_count(step->drift.change_count) : json_null());
}

tc_status tc_show_history(const tc_drift_view *view, const tc_history *history, tc_error *err)
{
    tc_drift *drifts = calloc(history->count + 1, sizeof *drifts); /* lent by the steps */
    tc_status status = drifts ? tc_tell_history(view, history, err) : tc_fail_memory(err);

    tc_doc_set(view->doc, "server", tc_json_text(history->server));
    tc_doc_list(view->doc, "timeline", NULL);
    for (size_t i = 0; drifts && i < history->count; i++) {
        drifts[i] = history->steps[i].drift;
        tc_doc_row(view->doc, step_json(&history->steps[i]));
    }
    if (status == TC_OK)
        status = show_lists(view, drifts, history->count, err);
    free(drifts);
    return status;
}
