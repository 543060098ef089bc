/* The first screen: which scanner, on which servers, how many it gates, why, and what it catches.
 */
#include "analyze/report/sections/sections.h"

enum { MOST_RULES = 5, MOST_SETS = 5 };

static void put_title(tc_buf *out, const tc_overview *report, const tc_rates *rates)
{
    const tc_severity fail_on = report->input.stamp.fail_on;
    const tc_rate *gated = &rates->gated;

    tc_html(out, "<h1><code>$s</code> ", report->input.detector->name);
    if (tc_rate_is_refused(gated)) {
        tc_html(out, "has no gate rate on <bdi>$s</bdi></h1><p class=lead>",
                rates->snapshot->label);
        tc_html_refusal(out, gated->refused);
        return;
    }
    tc_html(out, "gates $s", gated->count && gated->bound == TC_BOUND_FLOOR ? "at least " : "");
    tc_html_open_link(out, (tc_behind){rates->snapshot, fail_on});
    tc_html(out, "$n of $c</a> in <bdi>$s</bdi></h1><p class=lead>", gated->count, gated->of,
            gated->unit, rates->snapshot->label);
    tc_html_figure(out, gated);
    if (gated->count > 0)
        tc_html(out, " (95% interval $p to $p)", gated->interval.low, gated->interval.high);
    tc_html(out, ", at $s or above, in $c.", tc_severity_name(fail_on), rates->definitions,
            "definition");
    if (gated->bound == TC_BOUND_FLOOR)
        tc_html(out, " That is a floor, as <a href=#sources>some text could not be seen</a>.");
    if (rates->publishers.largest && !tc_rate_is_refused(&rates->publishers.gated))
        tc_html(out, " Counted by publisher, it is <a href=#publishers>$n of $n</a>.",
                rates->publishers.gated.count, rates->publishers.gated.of);
    if (report->snapshot_count > 1)
        tc_html(out,
                " This is the largest of <a href=#gates>$c</a>, which are never added together.",
                report->snapshot_count, "snapshot");
}

static void put_causes(tc_buf *out, const tc_overview *report, const tc_rates *rates)
{
    const tc_code_rate *rules = rates->by.rules;
    size_t count = 0;

    while (count < rates->by.rule_count && rules[count].gated.count > 0)
        count++;
    tc_html(out, "<div class=tile><h2>Because of</h2>");
    for (size_t i = 0; i < count && i < MOST_RULES; i++) {
        tc_html(out, "<p>");
        tc_html_open_link(out, (tc_behind){rates->snapshot, report->input.stamp.fail_on,
                                           rules[i].code, rules[i].rule});
        tc_html(out, "$c</a> <code>$s</code><small>$s</small></p>", rules[i].gated.count,
                rates->unit, rules[i].rule, rules[i].message);
    }
    if (count > MOST_RULES)
        tc_html(out, "<p><a href=#codes>and $n more</a></p>", count - MOST_RULES);
    tc_html(out, count ? "</div>" : "<p>No rule gates anything here.</p></div>");
}

static void put_catches(tc_buf *out, const tc_overview *report)
{
    const tc_recall *recall = &report->recall;
    size_t sets = 0;

    tc_html(out, "<div class=tile><h2>What it catches</h2>");
    for (size_t i = 1; i < recall->group_count; i++) {
        const tc_recall_group *group = &recall->groups[i];

        if (group->category || sets++ >= MOST_SETS)
            continue;
        tc_html(out, "<p><a href=#attacks>$s</a>$s: ", group->set,
                tc_detector_was_tuned_on(report->input.detector, group->set)
                    ? ", which it was tuned on"
                    : "");
        tc_html_rate(out, &group->caught);
        tc_html(out, "</p>");
    }
    if (sets > MOST_SETS)
        tc_html(out, "<p><a href=#attacks>and $n more</a></p>", sets - MOST_SETS);
    if (sets == 0)
        tc_html(
            out,
            "<p>Not measured, and a scanner that finds nothing has the lowest gate rate of all. "
            "Run <code>toolcensus fetch</code>, or give <code>--attacks</code>.</p>");
    tc_html(out, "</div>");
}

void tc_section_headline(tc_buf *out, const tc_overview *report)
{
    const tc_rates *rates = &tc_overview_main(report)->rates;

    put_title(out, report, rates);
    if (tc_detector_was_tuned_on(report->input.detector, rates->snapshot->source))
        tc_html(out, " The scanner was tuned on this source, so the figure flatters it.");
    tc_html(out, "</p><div class=tiles>");
    put_causes(out, report, rates);
    put_catches(out, report);
    tc_html(out, "</div>\n");
}
