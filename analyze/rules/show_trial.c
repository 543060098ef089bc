#include "analyze/rules/show.h"

#include "analyze/detect/show_caveats.h"
#include "analyze/detect/show_hit.h"
#include "analyze/detect/stamp.h"
#include "analyze/stats/show.h"

static void show_snapshots(tc_doc *doc, const tc_trial *trial)
{
    tc_buf_puts(tc_doc_heading(doc, 2), "Corpus");
    tc_doc_table(doc, "`snapshot|unit|>tools|>findings|>hit|share (95% interval)");
    for (size_t i = 0; i < trial->count; i++) {
        const tc_trial_snapshot *result = &trial->snapshots[i];
        const size_t counts[] = {result->tools, result->findings};

        tc_show_snapshot_cell(doc, result->snapshot);
        tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), tc_unit_name(result->snapshot->unit));
        for (size_t j = 0; j < TC_COUNT(counts); j++) {
            tc_buf *cell = tc_doc_cell(doc, TC_TINT_NONE);

            if (!tc_rate_is_refused(&result->hit))
                tc_put_count(cell, counts[j]);
        }
        tc_show_rate_cells(doc, &result->hit);
    }
    for (size_t i = 0; i < trial->count; i++) {
        tc_caveats rest = trial->snapshots[i].caveats;

        /* With one rule, the refusal has said that it was left out. */
        rest.left_out_count = 0;
        tc_show_caveats(doc, trial->snapshots[i].snapshot, NULL, &rest);
    }
}

static json_t *trial_json(const tc_trial *trial, const tc_recall *recall)
{
    json_t *object = json_object(), *snapshots = json_array();

    for (size_t i = 0; i < trial->count; i++) {
        const tc_trial_snapshot *result = &trial->snapshots[i];
        json_t *item =
            tc_json_with(tc_snapshot_json(result->snapshot), "hit", tc_rate_json(&result->hit));

        if (!tc_rate_is_refused(&result->hit)) {
            item = tc_json_with(item, "tools", tc_json_count(result->tools));
            item = tc_json_with(item, "findings", tc_json_count(result->findings));
        }
        snapshots = tc_json_push(snapshots, tc_json_with_caveats(item, &result->caveats));
    }
    object = tc_json_with(object, "snapshots", snapshots);
    object = tc_json_with(object, "phrases", tc_phrases_json(&trial->phrases));
    object = tc_json_with(object, "left_out", tc_json_count(tc_phrases_left_out(&trial->phrases)));
    return tc_json_with(object, "attacks", recall ? tc_recall_json(recall) : json_null());
}

void tc_show_trial(tc_doc *doc, const tc_trial *trial, const tc_recall *recall)
{
    tc_doc_merge(doc, trial_json(trial, recall));
    if (trial->count > 0)
        show_snapshots(doc, trial);
    if (trial->phrases.count > 0) {
        tc_buf_puts(tc_doc_heading(doc, 2),
                    trial->count > 1 ? "Matches (each server or file counted once)" : "Matches");
        tc_show_phrases(doc, 0, &trial->phrases, SIZE_MAX);
    }
    tc_doc_gap(doc);
    if (recall)
        tc_show_recall(doc, recall, 0);
}
