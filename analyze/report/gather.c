#include <stdlib.h>

#include "analyze/report/report.h"
#include "base/array.h"
#include "store/result.h"
#include "store/verification.h"

static tc_pass pass_over(const tc_overview *report, const tc_snapshot *snapshot)
{
    tc_pass pass = {report->input.scope};

    pass.scope.snapshot = snapshot;
    return pass;
}

static tc_status measure(tc_overview *report, const tc_snapshot *snapshot, tc_error *err)
{
    const tc_overview_input *input = &report->input;
    const tc_rates_options options = {.fail_on = input->stamp.fail_on, .labels = &report->labels};
    tc_overview_snapshot *row = &report->snapshots[report->snapshot_count++];
    tc_pass pass = pass_over(report, snapshot);
    tc_gates before, after;
    tc_status status;

    tc_rates_join(&row->rates, &pass, input->detector, options);
    tc_selection_join(&report->findings, &pass, input->detector);
    tc_gates_join(&before, &pass, input->before);
    tc_gates_join(&after, &pass, input->after);
    tc_vocab_join(&row->vocab, &pass, report->lexicon);
    tc_reproduce_join(&report->reproduction, &pass, &row->vocab);
    status = tc_pass_run(&pass, err);
    row->before = tc_gates_rate(&before, options.fail_on);
    row->after = tc_gates_rate(&after, options.fail_on);
    tc_gates_free(&before);
    tc_gates_free(&after);
    return status;
}

static void free_row(tc_overview_snapshot *row)
{
    tc_rates_free(&row->rates);
    tc_vocab_free(&row->vocab);
}

static bool holds_only_attacks(const tc_rates *rates)
{
    return rates->subjects == 0 && rates->gates.set_aside > 0 &&
           rates->snapshot->unit == TC_UNIT_SERVER;
}

/* A set of attacks has a recall and no gate rate, so it keeps its row only if there is no other. */
static tc_status gather_attacks(tc_overview *report, tc_error *err)
{
    const tc_overview_input *input = &report->input;
    size_t kept = 0;

    for (size_t i = 0; i < report->snapshot_count; i++) {
        tc_overview_snapshot *row = &report->snapshots[i];
        const bool is_set = holds_only_attacks(&row->rates);

        if (is_set)
            report->sets[report->set_count++] = *row->rates.snapshot;
        if (is_set && report->set_count < report->snapshot_count)
            free_row(row);
        else
            report->snapshots[kept++] = *row;
    }
    report->snapshot_count = kept;

    const tc_attacks stored = {input->scope.store,
                               {.items = report->sets, .count = report->set_count}};

    report->recall = (tc_recall){input->detector, input->stamp.fail_on};
    return tc_recall_measure(&report->recall, input->attacks->store ? input->attacks : &stored,
                             input->scope.split, input->scope.threads, err);
}

static tc_status add_point(tc_overview *report, tc_overview_series *series,
                           const tc_snapshot *snapshot, tc_error *err)
{
    tc_overview_point *point = &series->points[series->count++];
    tc_pass pass = pass_over(report, snapshot);
    tc_gates gates;
    tc_status status;

    point->snapshot = snapshot;
    for (size_t i = 0; i < report->snapshot_count; i++) {
        if (report->snapshots[i].rates.snapshot->id == snapshot->id) {
            point->gated = report->snapshots[i].rates.gated;
            return TC_OK;
        }
    }
    tc_gates_join(&gates, &pass, report->input.detector);
    status = tc_pass_run(&pass, err);
    point->gated = tc_gates_rate(&gates, report->input.stamp.fail_on);
    tc_gates_free(&gates);
    return status;
}

static bool is_wanted(const tc_overview *report, const char *series)
{
    for (size_t i = 0; i < report->snapshot_count; i++) {
        if (strcmp(report->snapshots[i].rates.snapshot->series, series) == 0)
            return true;
    }
    return false;
}

/* A long series keeps its first and last snapshots, and those evenly between. */
static tc_status add_series(tc_overview *report, const tc_snapshot *members, size_t count,
                            tc_error *err)
{
    const size_t kept = count < TC_REPORT_MAX_POINTS ? count : TC_REPORT_MAX_POINTS;
    tc_overview_series *series;
    tc_status status = TC_OK;

    if (count < 2 || !is_wanted(report, members->series))
        return TC_OK;
    if (report->series_count == TC_REPORT_MAX_SERIES) {
        report->series_left_out++;
        return TC_OK;
    }
    series = &report->series[report->series_count++];
    series->left_out = count - kept;
    for (size_t i = 0; i < kept && status == TC_OK; i++)
        status = add_point(report, series, &members[i * (count - 1) / (kept - 1)], err);
    return status;
}

/* Servers and files never share a line, even under one name. */
static tc_status gather_series(tc_overview *report, tc_error *err)
{
    const tc_snapshots *all = &report->stored;
    tc_status status = TC_OK;

    for (size_t first = 0, end = 0; first < all->count && status == TC_OK; first = end) {
        const tc_snapshot *members = &all->items[first];

        while (end < all->count && strcmp(all->items[end].series, members->series) == 0 &&
               all->items[end].unit == members->unit)
            end++;
        status = add_series(report, members, end - first, err);
    }
    return status;
}

tc_status tc_overview_open(tc_overview *out, tc_store *store, tc_error *err)
{
    tc_status status = tc_snapshots_all(&out->stored, store, err);

    return status == TC_OK ? tc_verifications_read(&out->verified, store, err) : status;
}

tc_status tc_overview_gather(tc_overview *out, const tc_overview_input *input, tc_error *err)
{
    const tc_snapshots *chosen = input->snapshots;
    tc_status status;

    out->input = *input;
    out->snapshots = calloc(TC_REPORT_MAX_SNAPSHOTS, sizeof *out->snapshots);
    out->series = calloc(TC_REPORT_MAX_SERIES, sizeof *out->series);
    if (!out->snapshots || !out->series)
        return tc_fail_memory(err);
    out->findings.labels = &out->labels;
    status = tc_labels_read(&out->labels, input->scope.store, err);
    if (status == TC_OK)
        status = tc_result_read(&out->bench, input->scope.store, "bench", err);
    if (status == TC_OK)
        status = tc_lexicon_load(&out->lexicon, NULL, err);
    if (status == TC_OK)
        status = tc_studies_add_builtin(&out->reproduction.studies, err);
    for (size_t i = 0; i < chosen->count && i < TC_REPORT_MAX_SNAPSHOTS && status == TC_OK; i++)
        status = measure(out, &chosen->items[i], err);
    if (status == TC_OK)
        status = gather_attacks(out, err);
    return status == TC_OK ? gather_series(out, err) : status;
}

/* A rate beats a refusal, real data invented data, and servers files, of which a project has many.
 */
static unsigned standing_of(const tc_rates *rates)
{
    return (unsigned)(4 * !tc_rate_is_refused(&rates->gated) + 2 * !rates->snapshot->invented +
                      (rates->snapshot->unit == TC_UNIT_SERVER));
}

const tc_overview_snapshot *tc_overview_main(const tc_overview *report)
{
    const tc_overview_snapshot *best = report->snapshots;

    for (const tc_overview_snapshot *it = best; it < report->snapshots + report->snapshot_count;
         it++) {
        const int order = TC_COMPARE(standing_of(&it->rates), standing_of(&best->rates));

        if (order > 0 || (order == 0 && it->rates.gated.of >= best->rates.gated.of))
            best = it;
    }
    return best;
}

void tc_overview_free(tc_overview *report)
{
    for (size_t i = 0; i < report->snapshot_count; i++)
        free_row(&report->snapshots[i]);
    tc_recall_free(&report->recall);
    json_decref(report->bench);
    json_decref(report->verified);
    free(report->snapshots);
    free(report->series);
    tc_reproduction_free(&report->reproduction);
    tc_selection_free(&report->findings);
    tc_labels_free(&report->labels);
    tc_lexicon_free(report->lexicon);
    tc_snapshots_free(&report->stored);
    *report = (tc_overview){0};
}
