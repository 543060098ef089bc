#include "analyze/rules/show_trial.h"

#include "analyze/detect/show_caveats.h"
#include "analyze/stats/show.h"

static void put_snapshots(const tc_page *page, const tc_trial *trial)
{
    tc_table table = {.columns = "`snapshot|unit|>tools|>findings|>hit|share (95% interval)"};

    tc_page_heading(page, "Corpus");
    for (size_t i = 0; i < trial->count; i++) {
        const tc_trial_snapshot *result = &trial->snapshots[i];
        const size_t counts[] = {result->tools, result->findings};

        tc_table_snapshot(&table, result->snapshot);
        tc_table_text(&table, tc_unit_name(result->snapshot->unit));
        for (size_t j = 0; j < TC_COUNT(counts); j++) {
            tc_buf *cell = tc_table_cell(&table, TC_TINT_NONE);

            if (!tc_rate_is_refused(&result->hit))
                tc_put_count(cell, counts[j]);
        }
        tc_table_rate(&table, &result->hit);
    }
    tc_page_table(page, &table);
    for (size_t i = 0; i < trial->count; i++) {
        tc_caveats rest = trial->snapshots[i].caveats;

        /* With one rule, the refusal has said that it was left out. */
        rest.left_out_count = 0;
        tc_page_caveats(page, trial->snapshots[i].snapshot, NULL, &rest);
    }
}

void tc_page_trial(const tc_page *page, const tc_trial *trial, const tc_recall *recall)
{
    if (trial->count > 0)
        put_snapshots(page, trial);
    if (trial->phrases.count > 0) {
        tc_page_heading(page, trial->count > 1 ? "Matches (each server or file counted once)"
                                               : "Matches");
        tc_page_phrases(page, 0, &trial->phrases, SIZE_MAX);
    }
    if (recall) {
        tc_page_break(page);
        tc_page_recall(page, recall, 0);
    }
}

json_t *tc_trial_json(json_t *object, const tc_trial *trial, const tc_recall *recall)
{
    json_t *snapshots = json_array();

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
    return tc_json_with(object, "attacks",
                        recall ? tc_recall_json(json_object(), recall) : json_null());
}
