/* The section that breaks each snapshot's findings down by code and rule. Those that gate come
 * first. */
#include "analyze/report/sections/sections.h"

static void put_row(tc_buf *out, const tc_overview *report, const tc_rates *rates,
                    const tc_code_rate *rule)
{
    tc_behind behind = {rates->snapshot, report->input.stamp.fail_on, rule->code, rule->rule};

    tc_html(out, "<tr><th><code>$w</code><small>$s</small><td>$s<td>", rule->code, rule->rule,
            rule->message);
    tc_html_severity(out, rule->worst);
    tc_html(out, "<td class=lines data-label=Gates>");
    if (rule->gated.count > 0)
        tc_html_linked_rate(out, &rule->gated, behind);
    else
        tc_html(out, "<span class=soft>none</span>");
    behind.least = TC_INFO;
    tc_html(out, "<td class=lines data-label=Finds>");
    tc_html_linked_rate(out, &rule->subjects, behind);
    tc_buf_putc(out, '\n');
}

/* A rule that could not run is refused, never counted as zero. */
static void put_silent(tc_buf *out, const tc_breakdown *by)
{
    size_t silent = 0, refused = 0;

    for (size_t i = 0; i < by->rule_count; i++) {
        const tc_code_rate *rule = &by->rules[i];

        if (!tc_rate_is_refused(&rule->subjects))
            silent += rule->findings == 0;
        else if (refused++ < TC_REPORT_MAX_RULES)
            tc_html(
                out,
                "<p class=note><code>$s</code> <span class=refused><b>refused</b> $s</span></p>",
                rule->rule, rule->subjects.refused);
    }
    if (refused > TC_REPORT_MAX_RULES)
        tc_html(out, "<p class=note>$n more were refused.</p>", refused - TC_REPORT_MAX_RULES);
    if (silent > 0)
        tc_html(out, "<p class=note>$c ran and found nothing.</p>", silent, "rule");
}

static void put_snapshot(tc_buf *out, const tc_overview *report, const tc_rates *rates,
                         bool is_open)
{
    const tc_breakdown *by = &rates->by;
    size_t found = 0, gating = 0;

    for (size_t i = 0; i < by->rule_count; i++)
        gating += by->rules[i].gated.count > 0;
    tc_html(out,
            "<details$s><summary><bdi>$s</bdi>: gated by $c</summary><table class='stack rules'>"
            "<thead><tr><th>Code and rule<th>What it means<th>Worst found<th>Gates<th>Finds<tbody>",
            is_open ? " open" : "", rates->snapshot->label, gating, "rule");
    for (size_t j = 0; j < by->rule_count; j++) {
        const tc_code_rate *rule = &by->rules[j];

        if (rule->findings > 0 && found++ < TC_REPORT_MAX_RULES)
            put_row(out, report, rates, rule);
    }
    tc_html(out, "</table>");
    if (found > TC_REPORT_MAX_RULES)
        tc_html(out, "<p class=note>Left out: $c. <code>toolcensus rates</code> has them all.</p>",
                found - TC_REPORT_MAX_RULES, "rule");
    put_silent(out, by);
    tc_html(out, "</details>\n");
}

void tc_section_codes(tc_buf *out, const tc_overview *report)
{
    const tc_overview_snapshot *first = tc_overview_main(report);

    tc_html(out,
            "<p class=lead>The servers or files that each rule gates, and those in which it finds "
            "anything, with 95% intervals.</p>");
    put_snapshot(out, report, &first->rates, true);
    for (size_t i = 0; i < report->snapshot_count; i++)
        if (&report->snapshots[i] != first)
            put_snapshot(out, report, &report->snapshots[i].rates, false);
}
