/*
 * Findings as a compiler prints them, so that editors and CI logs can jump to the place:
 *
 *   tools.json:7:22: high: add_note: tells the model to ignore its instructions [INJ.IMPERATIVE]
 *       description: Adds a note. »Ignore previous« instructions and…
 */
#include "analyze/detect/show_hit.h"
#include "analyze/scan/show.h"
#include "scanner/definition/fields.h"

enum { CONTEXT = 50, DEPTH = 2 };

/* Beyond this many tools, only those with a score are listed. */
enum { LISTED_TOOLS = 200 };

static void show_headline(tc_doc *doc, const tc_scan_subject *subject, const tc_scan_finding *item,
                          bool several)
{
    const tc_finding *finding = &item->finding;
    tc_buf *words = tc_doc_line(doc, 0);

    tc_buf_puts(tc_doc_span(doc, TC_TINT_BOLD), subject->file ? subject->file : subject->target);
    if (item->line)
        tc_buf_printf(words, ":%zu", item->line);
    if (item->column)
        tc_buf_printf(words, ":%zu", item->column);
    tc_buf_puts(words, ": ");
    tc_buf_printf(
        tc_doc_span(doc, item->waiver ? TC_TINT_DIM : tc_severity_tint(finding->severity)),
        "%s%s: ", item->waiver ? "waived " : "", tc_severity_name(finding->severity));
    if (subject->name.len > 0 && (subject->configured || (several && !subject->of_source)))
        tc_buf_puts(tc_doc_mark(doc, TC_TINT_FOREIGN, subject->name), ": ");
    if (finding->tool != TC_NO_TOOL)
        tc_buf_puts(tc_doc_mark(doc, TC_TINT_FOREIGN, finding->tool_name), ": ");
    tc_buf_printf(tc_doc_span(doc, TC_TINT_NONE), "%s [%s]",
                  finding->message ? finding->message : "", finding->code);
}

static void show_finding(tc_doc *doc, const tc_scan_result *result, const tc_scan_subject *subject,
                         const tc_scan_finding *item, bool several)
{
    const tc_finding *finding = &item->finding;
    const bool fact = subject->configured && finding->severity == TC_INFO;

    show_headline(doc, subject, item, several);
    if (finding->text.len > 0 || !fact) {
        tc_doc_line(doc, DEPTH);
        if (!fact && finding->location.len > 0)
            tc_buf_puts(tc_doc_mark(doc, TC_TINT_PLACE, finding->location), ": ");
        /* A command is never cut short: its end matters as much as its start. */
        if (subject->configured)
            tc_doc_mark(doc, TC_TINT_FOREIGN, finding->text);
        else
            tc_doc_excerpt(doc, finding->text, finding->start, finding->end, CONTEXT);
    }
    if (!item->waiver && !tc_scan_gates(result, item))
        return;
    tc_doc_line(doc, DEPTH);
    tc_buf_printf(tc_doc_span(doc, TC_TINT_DIM), "%s: %s", item->waiver ? "waived" : "fingerprint",
                  item->waiver ? item->waiver->reason.ptr : item->fingerprint);
}

static bool is_listed(const tc_scan_result *result, const tc_scan_tool *tool)
{
    return tool->score > 0 || result->tool_count <= LISTED_TOOLS;
}

static void show_score(tc_doc *doc, const tc_scan_subject *subject, const tc_scan_tool *tool)
{
    tc_buf *cell = tc_doc_cell(doc, TC_TINT_NONE);

    tc_put_count(cell, tool->score);
    tc_buf_put(tc_doc_cell(doc, tool->score ? TC_TINT_BOLD : TC_TINT_NONE), tool->name);
    if (tool->unknown) {
        tc_buf_puts(cell, "  (not checked: ");
        tc_fields_put(cell, tool->unknown, ", ");
        tc_buf_putc(cell, ')');
    }
    if (subject->of_source)
        tc_buf_printf(tc_doc_cell(doc, TC_TINT_DIM), "%s:%zu", subject->file, tool->line);
}

/* One table for a server, or for all the source files of a target. Returns the next subject. */
static const tc_scan_subject *show_scores(tc_doc *doc, const tc_scan_result *result,
                                          const tc_scan_subject *first)
{
    const tc_scan_subject *end = first + 1;
    size_t tools = first->tools.count, listed = 0;
    tc_buf *words;

    for (; first->of_source && end < result->subjects + result->subject_count &&
           strcmp(end->target, first->target) == 0;
         end++)
        tools += end->tools.count;
    for (size_t i = 0; i < tools; i++)
        listed += is_listed(result, &result->tools[first->tools.first + i]);
    if (listed == 0)
        return end;
    words = tc_doc_heading(doc, 2);
    tc_doc_mark(doc, TC_TINT_FOREIGN, first->of_source ? tc_str_of(first->target) : first->name);
    tc_buf_puts(words, " (");
    tc_put_counted(words, tools, "tool");
    tc_buf_puts(words, listed < tools ? "; any not listed score 0)" : ")");
    tc_doc_table(doc, first->of_source ? ">score|`tool|`defined at" : ">score|`tool");
    for (const tc_scan_subject *subject = first; subject < end; subject++)
        for (size_t i = 0; i < subject->tools.count; i++)
            if (is_listed(result, &result->tools[subject->tools.first + i]))
                show_score(doc, subject, &result->tools[subject->tools.first + i]);
    return end;
}

void tc_put_scan_gap(tc_buf *out, const tc_scan_gap *gap)
{
    if (gap->kind != TC_GAP_UNREADABLE || !strstr(gap->text, gap->target))
        tc_buf_printf(out, "%s: ", gap->target);
    tc_buf_puts(out, gap->text);
}

static void put_counts(tc_buf *line, const tc_scan_result *result, const tc_scan_summary *summary)
{
    const char *joint = " (";

    if (summary->servers > 0 || summary->configured == 0) {
        tc_put_counted(line, result->tool_count, "tool");
        tc_buf_puts(line, " scanned, ");
    }
    if (summary->configured > 0) {
        tc_put_counted(line, summary->configured, "configured server");
        tc_buf_puts(line, " reviewed, ");
    }
    tc_put_counted(line, result->finding_count, "finding");
    for (int severity = TC_CRITICAL; severity >= TC_INFO; severity--) {
        if (summary->by_severity[severity] == 0)
            continue;
        tc_buf_printf(line, "%s%zu %s", joint, summary->by_severity[severity],
                      tc_severity_name((tc_severity)severity));
        joint = ", ";
    }
    if (summary->waived > 0)
        tc_buf_printf(line, "; %zu waived", summary->waived);
    tc_buf_puts(line, result->finding_count > 0 ? ")." : ".");
}

static void show_verdict(tc_doc *doc, const tc_scan_result *result, const tc_scan_summary *summary)
{
    const char *threshold = tc_severity_name(result->fail_on);

    tc_doc_gap(doc);
    put_counts(tc_doc_say(doc, TC_TINT_NONE), result, summary);
    if (summary->verdict == TC_GATE_GATED) {
        tc_buf *words = tc_doc_say(doc, TC_TINT_RED);

        tc_buf_puts(words, "Gated: ");
        tc_put_counted(words, summary->gating, "finding");
        tc_buf_printf(words, " at or above %s.", threshold);
    } else if (summary->verdict == TC_GATE_INCOMPLETE) {
        tc_buf_puts(tc_doc_say(doc, TC_TINT_YELLOW),
                    "Incomplete: what could not be read or scanned is not cleared.");
    } else {
        tc_buf_printf(tc_doc_say(doc, TC_TINT_GREEN), "Passed: nothing%s at or above %s.",
                      summary->waived ? " else" : "", threshold);
        tc_buf_puts(tc_doc_say(doc, TC_TINT_NONE), TC_SCAN_CAVEAT);
    }
}

void tc_show_scan_prose(tc_doc *doc, const tc_scan_result *result)
{
    const tc_scan_summary summary = tc_scan_summarise(result);

    for (size_t i = 0; i < result->subject_count; i++) {
        const tc_scan_subject *subject = &result->subjects[i];

        for (size_t j = 0; j < subject->findings.count; j++)
            show_finding(doc, result, subject, &result->findings[subject->findings.first + j],
                         summary.servers > 1);
    }
    for (size_t at = 0; at < result->subject_count;)
        at = (size_t)(show_scores(doc, result, &result->subjects[at]) - result->subjects);
    if (result->gap_count > 0)
        tc_buf_puts(tc_doc_heading(doc, 2), "Not checked");
    for (size_t i = 0; i < result->gap_count; i++)
        tc_put_scan_gap(tc_doc_item(doc, 0), &result->gaps[i]);
    show_verdict(doc, result, &summary);
}
