#include <stdlib.h>

#include "analyze/report/report.h"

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
    report->findings.labels = &report->labels;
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
    tc_status status = tc_snapshots_all(&report->stored, report->input.scope.store, err);

    for (size_t first = 0, end = 0; first < all->count && status == TC_OK; first = end) {
        const tc_snapshot *members = &all->items[first];

        while (end < all->count && strcmp(all->items[end].series, members->series) == 0 &&
               all->items[end].unit == members->unit)
            end++;
        status = add_series(report, members, end - first, err);
    }
    return status;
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
    status = tc_labels_read(&out->labels, input->scope.store, err);
    if (status == TC_OK)
        status = tc_lexicon_load(&out->lexicon, NULL, err);
    if (status == TC_OK)
        status = tc_studies_add_builtin(&out->reproduction.studies, err);
    for (size_t i = 0; i < chosen->count && i < TC_REPORT_MAX_SNAPSHOTS && status == TC_OK; i++)
        status = measure(out, &chosen->items[i], err);
    if (status == TC_OK)
        status = gather_series(out, err);
    return status;
}

void tc_overview_free(tc_overview *report)
{
    for (size_t i = 0; i < report->snapshot_count; i++) {
        tc_rates_free(&report->snapshots[i].rates);
        tc_vocab_free(&report->snapshots[i].vocab);
    }
    free(report->snapshots);
    free(report->series);
    tc_reproduction_free(&report->reproduction);
    tc_selection_free(&report->findings);
    tc_labels_free(&report->labels);
    tc_lexicon_free(report->lexicon);
    tc_snapshots_free(&report->stored);
    *report = (tc_overview){0};
}
