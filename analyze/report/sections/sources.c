/* The sections on what the sources gave: outcomes, and fields. */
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
        tc_html(out,
                "<rect class='share outcome-$s' x=$f% width=$f% height=16 "
                "rx=3><title>$s</title></rect>",
                name, x, width, name);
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
    const char *key, *joint = ": ";
    json_t *count;

    if (json_object_size(snapshot->coverage) == 0)
        return;
    tc_html(out, "<p class=note>Coverage of <bdi>$s</bdi>", snapshot->source);
    json_object_foreach(snapshot->coverage, key, count) {
        tc_html(out, "$s$s $n", joint, key, (size_t)json_integer_value(count));
        joint = ", ";
    }
}

void tc_section_outcomes(tc_buf *out, const tc_overview *report)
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
}

static void put_field(tc_buf *out, const tc_snapshot *snapshot, tc_fields field)
{
    if (!(snapshot->supplied & field))
        tc_html(out, "<td class='missing heat-0'>no");
    else
        tc_html(out, "<td class=supplied>$s",
                snapshot->selected_on & field ? "selected on"
                : snapshot->live              ? "live"
                : snapshot->declared & field  ? "declared"
                                              : "yes");
}

void tc_section_fields(tc_buf *out, const tc_overview *report)
{
    tc_html(out,
            "<p class=lead>A live listing supplies every field. A second-hand source supplies one "
            "only if "
            "some definition has a real value in it, and no rate is given over a field that it "
            "lacks. Its share of hints is a floor (≥).</p><div class=scroll tabindex=0><table "
            "class='matrix fields'><thead><tr><th>Snapshot");
    for (tc_fields field = 1; field & TC_FIELDS_ALL; field <<= 1)
        tc_html(out, "<th>$s", tc_field_name(field));
    tc_html(out, "<th class=prose>Definitions with a boolean hint<tbody>\n");
    for (size_t i = 0; i < report->snapshot_count; i++) {
        const tc_rates *rates = &report->snapshots[i].rates;

        tc_html(out, "<tr><th><bdi>$s</bdi>", rates->snapshot->source);
        for (tc_fields field = 1; field & TC_FIELDS_ALL; field <<= 1)
            put_field(out, rates->snapshot, field);
        tc_html(out, "<td class=prose>");
        tc_html_rate(out, &rates->annotated);
        tc_buf_putc(out, '\n');
    }
    tc_html(out, "</table></div>");
}
