/* The section that breaks findings down by code: one row a code, one column a snapshot. */
#include "analyze/report/sections/sections.h"

static size_t heat_of(const tc_rate *rate)
{
    static const double steps[] = {0, 0.01, 0.05, 0.2};
    size_t heat = 0;

    while (heat < TC_COUNT(steps) && tc_rate_value(rate) > steps[heat])
        heat++;
    return heat;
}

/* A cell has no room for a reason, so it points to one under the table. */
static void put_refusal(tc_buf *out, tc_map *reasons, const char *reason)
{
    const tc_map_entry *entry = tc_map_put(reasons, tc_str_of(reason), NULL);
    size_t number = entry ? (size_t)(entry - reasons->entries) + 1 : 0;

    out->failed |= !entry;
    tc_html(out, "<td><a class=refused href=#reason-$n>refused<sup>$n</sup></a>", number, number);
}

static void put_cell(tc_buf *out, tc_map *reasons, const tc_code_rate *code)
{
    const tc_rate *rate = code ? &code->subjects : NULL;

    if (!rate || tc_rate_is_refused(rate)) {
        put_refusal(out, reasons, rate ? rate->refused : "the scanner had not named this code yet");
        return;
    }
    tc_html(out, "<td class=heat-$n title='$c in $c; 95% interval $p to $p'>", heat_of(rate),
            code->findings, "finding", code->tools, "tool", rate->interval.low,
            rate->interval.high);
    tc_html(out, "$n of $n<small>", rate->count, rate->of);
    tc_html_figure(out, rate);
    tc_html(out, "</small>");
}

static void put_row(tc_buf *out, tc_map *reasons, const tc_overview *report,
                    const tc_code_rate *code)
{
    tc_html(out, "<tr><th title='$t'><code>$w</code> ", code->message, code->code);
    tc_html_severity(out, code->severity);
    for (size_t i = 0; i < report->snapshot_count; i++)
        put_cell(out, reasons, tc_rates_code(&report->snapshots[i].rates, code->code));
    tc_buf_putc(out, '\n');
}

static bool was_found(const tc_overview *report, const char *code)
{
    for (size_t i = 0; i < report->snapshot_count; i++) {
        const tc_code_rate *found = tc_rates_code(&report->snapshots[i].rates, code);

        if (found && found->findings > 0)
            return true;
    }
    return false;
}

/* An external scanner's codes only grow from one snapshot to the next. */
static const tc_rates *with_every_code(const tc_overview *report)
{
    return &report->snapshots[report->snapshot_count - 1].rates;
}

/* Writes at most `room` of the codes that were found, or of those that were not. */
static size_t put_table(tc_buf *out, tc_map *reasons, const tc_overview *report, bool found,
                        size_t room)
{
    const tc_rates *all = with_every_code(report);
    size_t shown = 0;

    tc_html(out, "<div class=scroll tabindex=0><table class='matrix codes'><thead><tr><th>Code, "
                 "and its highest severity");
    for (size_t i = 0; i < report->snapshot_count; i++)
        tc_html(out, "<th><bdi>$s</bdi>", report->snapshots[i].rates.snapshot->source);
    tc_html(out, "<tbody>\n");
    for (int severity = TC_CRITICAL; severity >= TC_INFO; severity--) {
        for (size_t i = 0; i < all->by.code_count && shown < room; i++) {
            if (all->by.codes[i].severity != (tc_severity)severity ||
                was_found(report, all->by.codes[i].code) != found)
                continue;
            put_row(out, reasons, report, &all->by.codes[i]);
            shown++;
        }
    }
    tc_html(out, "</table></div>");
    return shown;
}

void tc_section_codes(tc_buf *out, const tc_overview *report)
{
    const size_t total = with_every_code(report)->by.code_count;
    tc_map reasons = {0};
    size_t shown = 0;

    tc_html(out,
            "<p class=lead>The share of servers or files with a finding of each code; a stronger "
            "colour is more "
            "common. A rule that needs a field which the source did not supply is refused, not "
            "counted as zero.</p>");
    if (report->findings.total > 0)
        shown = put_table(out, &reasons, report, true, TC_REPORT_MAX_CODES);
    if (shown < total && shown < TC_REPORT_MAX_CODES) {
        tc_html(out, "<details$s><summary>$c with no finding where they could run</summary>",
                shown ? "" : " open", total - shown, "code");
        shown += put_table(out, &reasons, report, false, TC_REPORT_MAX_CODES - shown);
        tc_html(out, "</details>");
    }
    tc_html(out, "<ol class=reasons>");
    for (size_t i = 0; i < reasons.count; i++)
        tc_html(out, "<li id=reason-$n>$t", i + 1, reasons.entries[i].key.ptr);
    tc_html(out, "</ol>");
    if (shown < total)
        tc_html(out, "<p class=note>Left out: $c. <code>toolcensus rates</code> has them all.",
                total - shown, "code");
    tc_map_free(&reasons);
}
