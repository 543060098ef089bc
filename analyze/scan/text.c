/*
 * Findings as a compiler prints them, so that editors and CI logs can jump to the place:
 *
 *   tools.json:7:22: high: add_note: tells the model to ignore its instructions [INJ.IMPERATIVE]
 *       description: Adds a note. »Ignore previous« instructions and…
 */
#include "analyze/detect/show_hit.h"
#include "analyze/scan/render.h"
#include "base/escape.h"
#include "output/table.h"
#include "scanner/definition/fields.h"

enum { CONTEXT = 50, INDENT = 4 };

typedef struct {
    tc_buf *out;
    tc_style style;
    const tc_scan_result *result;
    bool several; /* servers, so a tool's name alone would not say which */
    tc_buf line;  /* raw text on its way to `out` */
} printer;

static void flush_tinted(printer *p, tc_tint tint)
{
    tc_put_tinted(p->out, p->style, tint, tc_buf_str(&p->line));
    p->out->failed |= p->line.failed;
    tc_buf_clear(&p->line);
}

static void flush_wrapped(printer *p, size_t indent)
{
    tc_put_wrapped(p->out, p->style, indent, tc_buf_str(&p->line));
    p->out->failed |= p->line.failed;
    tc_buf_clear(&p->line);
}

static void put_headline(printer *p, const tc_scan_subject *subject, const tc_scan_finding *item)
{
    const tc_finding *finding = &item->finding;

    tc_buf_puts(&p->line, subject->file ? subject->file : subject->target);
    if (item->line)
        tc_buf_printf(&p->line, ":%zu", item->line);
    if (item->column)
        tc_buf_printf(&p->line, ":%zu", item->column);
    tc_buf_puts(&p->line, ": ");
    flush_tinted(p, TC_TINT_BOLD);
    tc_buf_printf(&p->line, "%s%s: ", item->waiver ? "waived " : "",
                  tc_severity_name(finding->severity));
    flush_tinted(p, item->waiver ? TC_TINT_DIM : tc_severity_tint(finding->severity));
    if (subject->name.len > 0 && (subject->configured || (p->several && !subject->of_source))) {
        tc_buf_put(&p->line, subject->name);
        tc_buf_puts(&p->line, ": ");
    }
    if (finding->tool != TC_NO_TOOL) {
        tc_buf_put(&p->line, finding->tool_name);
        tc_buf_puts(&p->line, ": ");
    }
    tc_buf_printf(&p->line, "%s [%s]", finding->message ? finding->message : "", finding->code);
    flush_tinted(p, TC_TINT_NONE);
    tc_buf_putc(p->out, '\n');
}

static void put_finding(printer *p, const tc_scan_subject *subject, const tc_scan_finding *item)
{
    const tc_finding *finding = &item->finding;
    const bool fact = subject->configured && finding->severity == TC_INFO;

    put_headline(p, subject, item);
    if (finding->text.len > 0 || !fact) {
        tc_buf_repeat(p->out, ' ', INDENT);
        if (!fact && finding->location.len > 0) {
            tc_put_tinted(p->out, p->style, TC_TINT_DIM, finding->location);
            tc_buf_puts(p->out, ": ");
        }
        /* A command is never cut short: its end matters as much as its start. */
        if (subject->configured)
            tc_put_visible(p->out, finding->text);
        else
            tc_put_excerpt(p->out, p->style,
                           tc_excerpt_of(finding->text, finding->start, finding->end, CONTEXT));
        tc_buf_putc(p->out, '\n');
    }
    if (item->waiver)
        tc_buf_printf(&p->line, "    waived: %.*s", TC_STR_ARG(item->waiver->reason));
    else if (tc_scan_gates(p->result, item))
        tc_buf_printf(&p->line, "    fingerprint: %s", item->fingerprint);
    else
        return;
    flush_tinted(p, TC_TINT_DIM);
    tc_buf_putc(p->out, '\n');
}

static void add_scores(tc_table *table, const tc_scan_result *result,
                       const tc_scan_subject *subject)
{
    for (size_t i = 0; i < subject->tools.count; i++) {
        const tc_scan_tool *tool = &result->tools[subject->tools.first + i];
        tc_buf *cell;

        if (tool->score == 0 && result->tool_count > TC_SCAN_LISTED_TOOLS)
            continue;
        tc_table_count(table, tool->score);
        cell = tc_table_cell(table, tool->score ? TC_TINT_BOLD : TC_TINT_NONE);
        tc_buf_put(cell, tool->name);
        if (tool->unknown) {
            tc_buf_puts(cell, "  (not checked: ");
            tc_fields_put(cell, tool->unknown, ", ");
            tc_buf_putc(cell, ')');
        }
        if (subject->of_source)
            tc_buf_printf(tc_table_cell(table, TC_TINT_DIM), "%s:%zu", subject->file, tool->line);
    }
}

/* One table for a server, or for all the source files of a target. Returns the next subject. */
static size_t put_scores(printer *p, size_t at)
{
    const tc_scan_subject *subjects = p->result->subjects, *first = &subjects[at];
    tc_table table = {.columns = first->of_source ? ">score|`tool|`defined at" : ">score|`tool",
                      .indent = 2};
    size_t tools = 0;

    do {
        add_scores(&table, p->result, &subjects[at]);
        tools += subjects[at++].tools.count;
    } while (first->of_source && at < p->result->subject_count &&
             strcmp(subjects[at].target, first->target) == 0);
    if (table.count == 0 && !table.text.failed)
        return at;
    tc_buf_puts(p->out, p->out->len > 0 ? "\n" : "");
    tc_put_tinted(p->out, p->style, TC_TINT_BOLD,
                  first->of_source ? tc_str_of(first->target) : first->name);
    tc_buf_puts(p->out, " (");
    tc_put_counted(p->out, tools, "tool");
    tc_buf_puts(p->out, p->result->tool_count > TC_SCAN_LISTED_TOOLS ? "; any not listed score 0)\n"
                                                                     : ")\n");
    tc_put_table(p->out, p->style, &table);
    return at;
}

void tc_put_scan_gap(tc_buf *out, const tc_scan_gap *gap)
{
    if (gap->kind != TC_GAP_UNREADABLE || !strstr(gap->text, gap->target))
        tc_buf_printf(out, "%s: ", gap->target);
    tc_buf_puts(out, gap->text);
}

static void put_gaps(printer *p)
{
    if (p->result->gap_count == 0)
        return;
    tc_buf_puts(p->out, p->out->len > 0 ? "\n" : "");
    tc_put_tinted(p->out, p->style, TC_TINT_BOLD, TC_STR("Not checked"));
    tc_buf_putc(p->out, '\n');
    for (size_t i = 0; i < p->result->gap_count; i++) {
        tc_buf_puts(p->out, "  - ");
        tc_put_scan_gap(&p->line, &p->result->gaps[i]);
        flush_wrapped(p, INDENT);
    }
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

static void put_verdict(printer *p, const tc_scan_summary *summary)
{
    const char *threshold = tc_severity_name(p->result->fail_on);

    tc_buf_puts(p->out, p->out->len > 0 ? "\n" : "");
    put_counts(&p->line, p->result, summary);
    flush_wrapped(p, 0);
    if (summary->verdict == TC_GATE_GATED) {
        tc_buf_puts(&p->line, "Gated: ");
        tc_put_counted(&p->line, summary->gating, "finding");
        tc_buf_printf(&p->line, " at or above %s.", threshold);
        flush_tinted(p, TC_TINT_RED);
    } else if (summary->verdict == TC_GATE_INCOMPLETE) {
        tc_buf_puts(&p->line, "Incomplete: what could not be read or scanned is not cleared.");
        flush_tinted(p, TC_TINT_YELLOW);
    } else {
        tc_buf_printf(&p->line, "Passed: nothing%s at or above %s.", summary->waived ? " else" : "",
                      threshold);
        flush_tinted(p, TC_TINT_GREEN);
    }
    tc_buf_putc(p->out, '\n');
    if (summary->verdict == TC_GATE_PASSED)
        tc_put_wrapped(p->out, p->style, 0, TC_STR(TC_SCAN_CAVEAT));
}

void tc_put_scan_text(tc_buf *out, tc_style style, const tc_scan_result *result,
                      const tc_stamp *stamp)
{
    const tc_scan_summary summary = tc_scan_summarise(result);
    printer p = {out, style, result, summary.servers > 1, {0}};

    for (size_t i = 0; i < result->subject_count; i++) {
        const tc_scan_subject *subject = &result->subjects[i];

        for (size_t j = 0; j < subject->findings.count; j++)
            put_finding(&p, subject, &result->findings[subject->findings.first + j]);
    }
    for (size_t at = 0; at < result->subject_count;)
        at = put_scores(&p, at);
    put_gaps(&p);
    put_verdict(&p, &summary);
    tc_buf_putc(out, '\n');
    tc_put_stamp(out, style, stamp);
    tc_buf_free(&p.line);
}
