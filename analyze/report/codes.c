/* The section that breaks findings down by code: one row a code, one column a snapshot. */
#include "analyze/report/sections.h"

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

void tc_section_codes(tc_buf *out, const tc_overview *report)
{
    /* An external scanner's codes only grow from one snapshot to the next. */
    const tc_rates *last = &report->snapshots[report->snapshot_count - 1].rates;
    tc_map reasons = {0};
    size_t shown = 0;

    tc_html(out,
            "<p class=lead>The share of servers or files with a finding of each code; a stronger "
            "colour is more "
            "common. A rule that needs a field which the source did not supply is refused, not "
            "counted as zero.</p><div class=scroll tabindex=0><table class='matrix "
            "codes'><thead><tr><th>Code");
    for (size_t i = 0; i < report->snapshot_count; i++)
        tc_html(out, "<th><bdi>$s</bdi>", report->snapshots[i].rates.snapshot->source);
    tc_html(out, "<tbody>\n");
    for (int severity = TC_CRITICAL; severity >= TC_INFO; severity--) {
        for (size_t i = 0; i < last->code_count && shown < TC_REPORT_MAX_CODES; i++) {
            if (last->codes[i].severity != (tc_severity)severity)
                continue;
            put_row(out, &reasons, report, &last->codes[i]);
            shown++;
        }
    }
    tc_html(out, "</table></div><ol class=reasons>");
    for (size_t i = 0; i < reasons.count; i++)
        tc_html(out, "<li id=reason-$n>$t", i + 1, reasons.entries[i].key.ptr);
    tc_html(out, "</ol>");
    if (shown < last->code_count)
        tc_html(out,
                "<p class=note>Left out: $c of lower severity. <code>toolcensus rates</code> has "
                "them all.",
                last->code_count - shown, "code");
    tc_map_free(&reasons);
}
