/* Drift as JSON. The lists are streamed, an item a line, because everything may have changed. */
#include <stdlib.h>

#include "analyze/detect/show_hit.h"
#include "analyze/detect/stamp.h"
#include "analyze/drift/edits.h"
#include "analyze/drift/show.h"
#include "base/json/json.h"
#include "scanner/definition/fields.h"

typedef struct {
    const tc_drift_view *view;
    size_t members, items;
    tc_edits edits;
} document;

static void put_key(document *doc, const char *key)
{
    tc_buf_printf(doc->view->out, "%s\n  \"%s\": ", doc->members++ ? "," : "{", key);
}

static void put_head(document *doc, json_t *stamp)
{
    const char *key;
    json_t *value;

    doc->view->out->failed |= !stamp;
    json_object_foreach(stamp, key, value) {
        put_key(doc, key);
        tc_json_write(doc->view->out, value, TC_JSON_INERT);
    }
    json_decref(stamp);
}

static void begin_list(document *doc, const char *key)
{
    put_key(doc, key);
    tc_buf_putc(doc->view->out, '[');
    doc->items = 0;
}

static tc_status put_item(document *doc, json_t *item, tc_error *err)
{
    tc_buf *out = doc->view->out;

    out->failed |= !item;
    tc_buf_puts(out, doc->items++ ? ",\n    " : "\n    ");
    tc_json_write(out, item, TC_JSON_INERT);
    json_decref(item);
    return doc->view->drain(doc->view->context, err);
}

static void end_list(const document *doc)
{
    tc_buf_puts(doc->view->out, doc->items ? "\n  ]" : "]");
}

static void end_document(document *doc)
{
    tc_buf_puts(doc->view->out, "\n}\n");
    tc_edits_free(&doc->edits);
}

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
                json_pack("{s:s, s:o, s:o, s:s}", "hint", tc_hint_name(i), "before",
                          hint_json(&change->before, bit), "after", hint_json(&change->after, bit),
                          "effect", change->hints_loosened & bit ? "may_do_more" : "claims_safer"));
    }
    return list;
}

static json_t *edits_json(const tc_edits *edits)
{
    json_t *list = json_array();

    for (size_t i = 0; i < edits->count; i++) {
        const tc_edit *edit = &edits->items[i];

        list = tc_json_push(
            list, json_pack("{s:o, s:o, s:o}", "location", tc_json_string(edit->location), "before",
                            tc_json_string(edit->before), "after", tc_json_string(edit->after)));
    }
    return list;
}

static json_t *change_json(const tc_change *change, const tc_edits *edits)
{
    json_t *fields = json_array();
    json_t *item = json_object();

    for (size_t i = 0; i < change->field_count; i++)
        fields = tc_json_push(fields, tc_json_text(change->fields[i]));
    item = tc_json_with(item, "source", tc_json_text(change->after.snapshot->source));
    item = tc_json_with(item, "server", tc_json_text(change->server));
    item = tc_json_with(item, "tool", tc_json_string_or_empty(change->tool));
    item = tc_json_with(item, "change", tc_json_text(tc_change_kind_name(change->kind)));
    item = tc_json_with(item, "fields", fields);
    item = tc_json_with(item, "old", id_json(change->before.snapshot));
    item = tc_json_with(item, "new", id_json(change->after.snapshot));
    item = tc_json_with(item, "source_url", tc_json_text(change->url));
    item = tc_json_with(item, "edits", edits_json(edits));
    item = tc_json_with(item, "findings", gains_json(change));
    item = tc_json_with(item, "hints", hints_json(change));
    return tc_json_with(item, "money",
                        change->money
                            ? json_pack("{s:s, s:o}", "kind", tc_money_kind_name(change->money),
                                        "reason", tc_json_text(change->money_reason))
                            : json_null());
}

static tc_status put_changes(document *doc, const tc_drift *drift, tc_drift_section section,
                             tc_error *err)
{
    tc_status status = TC_OK;

    for (size_t i = 0; status == TC_OK && i < drift->change_count; i++) {
        const tc_change *change = &drift->changes[i];

        if (!tc_change_is_in(change, section))
            continue;
        status = tc_change_edits(&doc->edits, doc->view->store, change, err);
        if (status == TC_OK)
            status = put_item(doc, change_json(change, &doc->edits), err);
    }
    return status;
}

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

static tc_status put_lists(document *doc, const tc_drift *drifts, size_t count, tc_error *err)
{
    tc_status status = TC_OK;

    for (size_t list = 0; list < TC_COUNT(lists); list++) {
        begin_list(doc, lists[list].key);
        for (size_t i = 0; status == TC_OK && i < count; i++)
            status = put_changes(doc, &drifts[i], lists[list].section, err);
        end_list(doc);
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

static tc_status put_presences(document *doc, const tc_drift *drift, tc_error *err)
{
    tc_status status = TC_OK;

    for (size_t i = 0; status == TC_OK && i < drift->presence_count; i++) {
        const tc_presence *presence = &drift->presences[i];

        status = put_item(doc,
                          json_pack("{s:o, s:o, s:s, s:s, s:o, s:o}", "source",
                                    tc_json_text(drift->after->source), "server",
                                    tc_json_text(presence->server), "status",
                                    tc_presence_name(presence->kind), "outcome",
                                    tc_outcome_name(presence->outcome), "old",
                                    id_json(drift->before), "new", id_json(drift->after)),
                          err);
    }
    return status;
}

tc_status tc_put_drift_json(const tc_drift_view *view, json_t *stamp, const tc_drift *drifts,
                            size_t count, tc_error *err)
{
    document doc = {.view = view};
    tc_status status = TC_OK;

    put_head(&doc, stamp);
    begin_list(&doc, "comparisons");
    for (size_t i = 0; status == TC_OK && i < count; i++)
        status = put_item(&doc, comparison_json(&drifts[i]), err);
    end_list(&doc);
    if (status == TC_OK)
        status = put_lists(&doc, drifts, count, err);
    begin_list(&doc, "servers");
    for (size_t i = 0; status == TC_OK && i < count; i++)
        status = put_presences(&doc, &drifts[i], err);
    end_list(&doc);
    end_document(&doc);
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

tc_status tc_put_history_json(const tc_drift_view *view, json_t *stamp, const tc_history *history,
                              tc_error *err)
{
    document doc = {.view = view};
    tc_drift *drifts = calloc(history->count + 1, sizeof *drifts); /* lent by the steps */
    tc_status status = drifts ? TC_OK : tc_fail_memory(err);

    put_head(&doc, tc_json_with(stamp, "server", tc_json_text(history->server)));
    begin_list(&doc, "timeline");
    for (size_t i = 0; status == TC_OK && i < history->count; i++) {
        drifts[i] = history->steps[i].drift;
        status = put_item(&doc, step_json(&history->steps[i]), err);
    }
    end_list(&doc);
    if (status == TC_OK)
        status = put_lists(&doc, drifts, history->count, err);
    end_document(&doc);
    free(drifts);
    return status;
}
