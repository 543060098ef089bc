/* The sections on what scanners catch: the chosen one's recall, and the bench that the store kept.
 */
#include "analyze/bench/bench.h"
#include "analyze/report/sections/sections.h"

enum { MOST_MISSES = 100 };

extern const tc_format tc_html_format;

static void put_misses(tc_buf *out, const tc_recall *recall)
{
    tc_html(out,
            "<details><summary>$c missed</summary><table "
            "class=stack><thead><tr><th>Set<th>Tool<th>Description<tbody>",
            recall->miss_count, "attack");
    for (size_t i = 0; i < recall->miss_count && i < MOST_MISSES; i++) {
        const tc_miss *miss = &recall->misses[i];

        tc_html(out, "<tr><th>$s<td>", miss->set);
        tc_put_html_name(out, miss->tool);
        tc_html(out, "<td>");
        tc_put_html_cut(out, miss->description, TC_HTML_PROSE_BYTES);
        tc_buf_putc(out, '\n');
    }
    tc_html(out, "</table>");
    if (recall->miss_count > MOST_MISSES)
        tc_html(out,
                "<p class=note>The first $n. <code>toolcensus recall</code> lists them all.</p>",
                (size_t)MOST_MISSES);
    tc_html(out, "</details>");
}

void tc_section_attacks(tc_buf *out, const tc_overview *report)
{
    const tc_recall *recall = &report->recall;

    if (recall->group_count < 2)
        return;
    tc_html(out, "<p class=lead>Known attacks whose poisoned tool has a gating finding.</p>"
                 "<table class=stack><thead><tr><th>Set<th>Caught<tbody>");
    for (size_t i = 1, sets = 0; i < recall->group_count && sets < TC_REPORT_MAX_SNAPSHOTS; i++) {
        const tc_recall_group *group = &recall->groups[i];

        if (group->category)
            continue;
        sets++;
        tc_html(out, "<tr><th><bdi>$s</bdi> <small>$s</small><td>", group->set,
                tc_detector_was_tuned_on(report->input.detector, group->set)
                    ? "the scanner was tuned on it"
                    : "");
        tc_html_rate(out, &group->caught);
    }
    tc_html(out, "</table>");
    if (recall->miss_count > 0)
        put_misses(out, recall);
}

void tc_section_bench(tc_buf *out, const tc_overview *report)
{
    const char *corpus = tc_json_get_text(report->bench, "corpus_digest");
    tc_doc doc = {&tc_html_format, out};

    if (!report->bench)
        return;
    tc_html(out, "<p class=lead>The last run of <code>toolcensus bench</code>, at $s.</p>",
            tc_json_get_text(report->bench, "made_at"));
    if (!tc_str_is(tc_str_of(corpus), report->input.stamp.corpus_digest))
        tc_html(out,
                "<p class=notice>It ran on other data than the rest of this page: corpus "
                "<code>$s</code>.</p>",
                corpus);
    tc_html(out, "<div class=image>");
    tc_put_bench_chart(out, report->bench);
    tc_html(out, "</div>");
    tc_show_bench(&doc, report->bench);
    tc_doc_free(&doc);
}
