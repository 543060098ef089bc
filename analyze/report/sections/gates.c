/* The sections on the gate rate: by snapshot, over time, and before and after calibration. */
#include "analyze/detect/show_caveats.h"
#include "analyze/report/sections/chart.h"
#include "analyze/report/sections/sections.h"
#include "base/clock.h"

static void begin_row(tc_buf *out, const tc_snapshot *snapshot)
{
    tc_html(out, "<div class=row><div class=name>");
    tc_html_snapshot(out, snapshot);
    tc_html(out, "</div>");
}

static void put_caveats(tc_buf *out, const tc_caveats *caveats)
{
    tc_buf text = {0};
    tc_str line;

    tc_put_caveats(&text, caveats);
    for (tc_str rest = tc_buf_str(&text); tc_str_split(&rest, '\n', &line);) {
        tc_html(out, "<small>");
        tc_put_html_cut(out, line, TC_HTML_PROSE_BYTES);
        tc_html(out, "</small>");
    }
    tc_buf_free_into(&text, out);
}

static void put_false_alarms(tc_buf *out, const tc_rate_range *range)
{
    if (tc_rate_is_refused(&range->at_most) || range->at_most.count == 0) {
        tc_html_rate(out, &range->at_most);
        return;
    }
    tc_html(out, "<b>$n to $n</b> of $c <small>$p to $p at 95%; labels narrow it</small>",
            range->at_least.count, range->at_most.count, range->at_most.of, range->at_most.unit,
            range->at_least.interval.low, range->at_most.interval.high);
}

static void put_details(tc_buf *out, const tc_overview *report)
{
    tc_html(out,
            "<details><summary>Without clones, false alarms, and rules that did not run</summary>"
            "<table class='stack details'><thead><tr><th>Snapshot<th>Over distinct tool lists"
            "<th>False alarms<th>Left out<tbody>");
    for (size_t i = 0; i < report->snapshot_count; i++) {
        const tc_rates *rates = &report->snapshots[i].rates;

        tc_html(out, "<tr><th><bdi>$s</bdi><td class=lines data-label='Over distinct lists'>",
                rates->snapshot->label);
        tc_html_rate(out, &rates->gated_distinct);
        tc_html(out, "<td class=lines data-label='False alarms'>");
        put_false_alarms(out, &rates->false_alarms);
        if (!tc_rate_is_refused(&rates->by.estimate.false_alarms)) {
            tc_html(out, "by a labelled sample: ");
            tc_html_rate(out, &rates->by.estimate.false_alarms);
        }
        tc_html(out, "<td class=lines>");
        put_caveats(out, &rates->gates.caveats);
        if (rates->gates.set_aside > 0)
            tc_html(out, "<small>$n set aside as tests or attacks</small>", rates->gates.set_aside);
    }
    tc_html(out, "</table></details>\n");
}

static void put_warnings(tc_buf *out, const tc_rates *rates)
{
    if (rates->gates.caveats.unscanned > 0 || rates->undecided > 0)
        tc_html(out,
                "<p class=notice><bdi>$s</bdi>: $c could not be scanned in full, and counted "
                "neither as "
                "gated nor as clean. $t",
                rates->snapshot->label, rates->undecided, rates->unit,
                tc_buf_text(rates->gates.caveats.unscanned ? &rates->gates.caveats.first_unscanned
                                                           : &rates->gates.caveats.first_unread));
    if (rates->gates.caveats.unconfirmed)
        tc_html(out,
                "<p class=notice><bdi>$s</bdi>: the external scanner did not confirm its coverage.",
                rates->snapshot->label);
}

void tc_section_gates(tc_buf *out, const tc_overview *report)
{
    tc_axis axis = {0};

    tc_html(out,
            "<p class=lead>The share of readable servers or files in which the <code>$s</code> "
            "rules find "
            "something at or above $s, with its 95% interval. Gated is not the same as wrong. "
            "≥ marks a floor: the source lacks a field that some gating rule needs.</p>\n",
            report->input.detector->name, tc_severity_name(report->input.stamp.fail_on));
    for (size_t i = 0; i < report->snapshot_count; i++)
        tc_axis_cover(&axis, &report->snapshots[i].rates.gated);
    tc_axis_round(&axis);
    for (size_t i = 0; i < report->snapshot_count; i++) {
        const tc_rates *rates = &report->snapshots[i].rates;
        const bool refused = tc_rate_is_refused(&rates->gated);

        begin_row(out, rates->snapshot);
        if (!refused)
            tc_chart_strip(out, axis, &rates->gated, NULL);
        tc_html(out, "<div class='$s'>", refused ? "wide" : "figure tall");
        tc_html_linked_rate(out, &rates->gated,
                            (tc_behind){rates->snapshot, report->input.stamp.fail_on});
        tc_html(out, "</div></div>\n");
    }
    tc_chart_strip_axis(out, axis, "share gated");
    for (size_t i = 0; i < report->snapshot_count; i++)
        put_warnings(out, &report->snapshots[i].rates);
    put_details(out, report);
}

static void put_series(tc_buf *out, const tc_overview_series *series)
{
    const tc_snapshot *first = series->points[0].snapshot;
    tc_dated_rate dated[TC_REPORT_MAX_POINTS] = {0};
    bool comparable = true, plain = true;

    for (size_t i = 0; i < series->count; i++) {
        const tc_overview_point *point = &series->points[i];

        dated[i].rate = &point->gated;
        (void)tc_time_parse(&dated[i].time, tc_str_of(point->snapshot->taken_at));
        comparable = comparable && point->snapshot->supplied == first->supplied;
        plain = plain && point->snapshot->complete && !tc_rate_is_refused(&point->gated);
    }
    tc_html(out, "<div><h3><bdi>$s</bdi></h3>", first->series);
    tc_chart_time(out, dated, series->count,
                  first->unit == TC_UNIT_FILE ? "files gated" : "servers gated");
    if (!comparable)
        tc_html(out,
                "<p class=note>These snapshots supply different fields, so a change may come from "
                "what could be seen and not from the servers.</p>");
    if (series->left_out > 0)
        tc_html(out, "<p class=note>Left out: $c between those shown.</p>", series->left_out,
                "snapshot");
    tc_html(out, "<details$s><summary>$s</summary><table class=stack><tbody>", plain ? "" : " open",
            plain ? "The figures" : "The figures, some refused or incomplete");
    for (size_t i = 0; i < series->count; i++) {
        tc_html(out, "<tr><th>");
        tc_html_snapshot(out, series->points[i].snapshot);
        tc_html(out, "<td>");
        tc_html_rate(out, &series->points[i].gated);
    }
    tc_html(out, "</table></details></div>\n");
}

void tc_section_time(tc_buf *out, const tc_overview *report)
{
    if (report->series_count == 0)
        return;
    tc_html(
        out,
        "<p class=lead>The same rules on every snapshot of a series. Each snapshot has its own "
        "set of servers; <code>toolcensus drift</code> follows single ones.</p><div class=panels>");
    for (size_t i = 0; i < report->series_count; i++)
        put_series(out, &report->series[i]);
    tc_html(out, "</div>");
    if (report->series_left_out > 0)
        tc_html(out,
                "<p class=note>Left out: $n more series. Choose them with <code>--snapshot</code>.",
                report->series_left_out);
}

static void put_calibrated(tc_buf *out, const char *kind, const tc_rate *rate)
{
    tc_html(out, "<div class=$s>", kind);
    tc_html_rate(out, rate);
    tc_html(out, "</div>");
}

void tc_section_calibration(tc_buf *out, const tc_overview *report)
{
    tc_axis axis = {0};

    tc_html(out,
            "<p class=lead>What a change of rules does to the gate rate on the same servers. These "
            "use every "
            "rule and field, so they can be higher than those under <a "
            "href=#published>Published</a>, which use only "
            "what the study could see. "
            "<code>toolcensus compare</code> names them.</p><ul class=legend>"
            "<li><i class=second></i>before: <code>$s</code><li><i class=first></i>after: "
            "<code>$s</code></ul>\n",
            report->input.before->name, report->input.after->name);
    for (size_t i = 0; i < report->snapshot_count; i++) {
        tc_axis_cover(&axis, &report->snapshots[i].before);
        tc_axis_cover(&axis, &report->snapshots[i].after);
    }
    tc_axis_round(&axis);
    for (size_t i = 0; i < report->snapshot_count; i++) {
        const tc_overview_snapshot *row = &report->snapshots[i];
        const bool refused = tc_rate_is_refused(&row->before) && tc_rate_is_refused(&row->after);

        begin_row(out, row->rates.snapshot);
        if (!refused)
            tc_chart_strip(out, axis, &row->after, &row->before);
        tc_html(out, "<div class='$s'>", refused ? "wide" : "figure pair");
        put_calibrated(out, "second", &row->before);
        put_calibrated(out, "first", &row->after);
        tc_html(out, "</div></div>\n");
    }
    tc_chart_strip_axis(out, axis, "share gated");
}
