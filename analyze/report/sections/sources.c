/* The sections on what the sources gave: who publishes it, what was read, and which fields. */
#include "analyze/report/sections/chart.h"
#include "analyze/report/sections/sections.h"
#include "scanner/definition/fields.h"

static void put_outcome_bar(tc_buf *out, const tc_rates *rates)
{
    double x = 0;

    tc_html(out, "<div class=bar><svg height=16 aria-hidden=true>");
    for (int outcome = 0; outcome < TC_OUTCOME_COUNT; outcome++) {
        const char *name = tc_outcome_name((tc_outcome)outcome);
        double width;

        if (rates->outcomes[outcome] == 0)
            continue;
        width = 100.0 * (double)rates->outcomes[outcome] / (double)rates->subjects;
        tc_html(out, "<rect class='share outcome-$s' x=$f% width=$f% height=16 rx=3 />", name, x,
                width);
        x += width;
    }
    tc_html(out, "</svg><small>");
    for (int outcome = TC_OUTCOME_OK + 1; outcome < TC_OUTCOME_COUNT; outcome++) {
        if (rates->outcomes[outcome] > 0)
            tc_html(out, "<span>$n $s</span> ", rates->outcomes[outcome],
                    tc_outcome_name((tc_outcome)outcome));
    }
    if (rates->snapshot->repeats > 0)
        tc_html(out, "<span>$c dropped</span>", rates->snapshot->repeats, "repeat");
    tc_html(out, "</small></div>");
}

static void put_outcome_row(tc_buf *out, const tc_rates *rates)
{
    tc_html(out, "<div class=row><div class=name>");
    tc_html_snapshot(out, rates->snapshot);
    tc_html(out, "</div>");
    put_outcome_bar(out, rates);
    tc_html(out, "<div class='figure tall'><b>$n ok</b> of $c <small>$c</small></div></div>\n",
            rates->outcomes[TC_OUTCOME_OK], rates->subjects, tc_unit_name(rates->snapshot->unit),
            rates->definitions, "definition");
}

static void put_coverage(tc_buf *out, const tc_snapshot *snapshot)
{
    const char *joint = ": ";

    if (json_object_size(snapshot->coverage) == 0)
        return;
    tc_html(out, "<p class=note>Coverage of <bdi>$s</bdi>", snapshot->label);
    tc_json_each_member(key, count, snapshot->coverage) {
        tc_html(out, "$s$s $n", joint, key.ptr, (size_t)json_integer_value(count));
        joint = ", ";
    }
}

static void put_field_list(tc_buf *out, const char *what, tc_fields fields)
{
    tc_html(out, fields ? "<small>$s " : "", what);
    tc_fields_put(out, fields, ", ");
    tc_html(out, fields ? "</small>" : "");
}

static void put_fields(tc_buf *out, const tc_overview *report)
{
    tc_html(out, "<h3>Fields</h3><p class=lead>A second-hand source supplies a field only if some "
                 "definition has a real "
                 "value in it, and no rate is given over a field that it lacks.</p><table "
                 "class=stack><thead><tr>"
                 "<th>Snapshot<th>Fields<th>Definitions with a boolean hint<tbody>\n");
    for (size_t i = 0; i < report->snapshot_count; i++) {
        const tc_rates *rates = &report->snapshots[i].rates;
        const tc_snapshot *snapshot = rates->snapshot;

        tc_html(out, "<tr><th><bdi>$s</bdi><td class=lines>$s", snapshot->label,
                snapshot->live ? "live: " : "");
        tc_fields_put(out, snapshot->supplied, ", ");
        put_field_list(out, "lacks",
                       TC_FIELDS_KNOWN & ~(tc_fields)TC_FIELD_AGENTS & ~snapshot->supplied);
        put_field_list(out, "selected on", snapshot->selected_on);
        tc_html(out, "<td class=lines data-label='With a boolean hint'>");
        tc_html_rate(out, &rates->annotated);
        tc_buf_putc(out, '\n');
    }
    tc_html(out, "</table>");
}

void tc_section_sources(tc_buf *out, const tc_overview *report)
{
    tc_html(out,
            "<p class=lead>What became of each attempt to read a list of tools. Failure is not "
            "absence: only those that are ok enter a rate.</p><ul class=legend>");
    for (int outcome = 0; outcome < TC_OUTCOME_COUNT; outcome++) {
        const char *name = tc_outcome_name((tc_outcome)outcome);
        size_t at = 0;

        while (at < report->snapshot_count && report->snapshots[at].rates.outcomes[outcome] == 0)
            at++;
        if (at < report->snapshot_count)
            tc_html(out, "<li><i class=outcome-$s></i>$s", name, name);
    }
    tc_html(out, "</ul>\n");
    for (size_t i = 0; i < report->snapshot_count; i++)
        put_outcome_row(out, &report->snapshots[i].rates);
    tc_chart_strip_axis(out, (tc_axis){1, 4}, "share of those tried");
    for (size_t i = 0; i < report->snapshot_count; i++)
        put_coverage(out, report->snapshots[i].rates.snapshot);
    put_fields(out, report);
}

void tc_section_publishers(tc_buf *out, const tc_overview *report)
{
    size_t listed = 0;

    for (size_t i = 0; i < report->snapshot_count; i++) {
        const tc_rates *rates = &report->snapshots[i].rates;

        if (!rates->publishers.largest)
            continue;
        if (listed++ == 0)
            tc_html(out, "<p class=lead>One publisher's servers are alike, so a large one can "
                         "decide a rate over servers.</p>"
                         "<table class=stack><thead><tr><th>Snapshot<th>Servers "
                         "gated<th>Publishers gated<th>The largest publishes<tbody>");
        tc_html(out, "<tr><th><bdi>$s</bdi><td class=lines data-label='Servers gated'>",
                rates->snapshot->label);
        tc_html_linked_rate(out, &rates->gated,
                            (tc_behind){rates->snapshot, report->input.stamp.fail_on});
        tc_html(out, "<td class=lines data-label='Publishers gated'>");
        tc_html_linked_rate(out, &rates->publishers.gated,
                            (tc_behind){rates->snapshot, report->input.stamp.fail_on});
        tc_html(out,
                "<td class=lines data-label='The largest publishes'><b>$p</b> <small>$c, by "
                "<bdi>$s</bdi></small>\n",
                tc_rate_value(&rates->publishers.share), rates->publishers.share.count,
                rates->publishers.share.unit, rates->publishers.largest);
    }
    tc_html(out, listed ? "</table>" : "");
}
