/* A scan for people: what gates, the other findings, scores, what was not checked, the verdict. */
#include "analyze/lock/show.h"
#include "analyze/scan/show.h"
#include "scanner/definition/fields.h"

/* Beyond this many tools, only those with a score are listed. */
enum { LISTED_TOOLS = 200 };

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
    size_t tools = first->tools.count, listed = 0, scored = 0;
    tc_buf *words;

    for (; first->of_source && end < result->subjects + result->subject_count &&
           strcmp(end->target, first->target) == 0;
         end++)
        tools += end->tools.count;
    for (size_t i = first->tools.first; i < first->tools.first + tools; i++) {
        listed += is_listed(result, &result->tools[i]);
        scored += result->tools[i].score > 0 || result->tools[i].unknown;
    }
    if (listed == 0)
        return end;
    words = tc_doc_heading(doc, 2);
    tc_doc_mark(doc, TC_TINT_FOREIGN, first->of_source ? tc_str_of(first->target) : first->name);
    tc_put_words(words, " ($c$s", tools, "tool",
                 listed < tools ? "; any not listed score 0)"
                 : scored       ? ")"
                                : ", each with score 0)");
    if (!scored) {
        tc_doc_item(doc, 0);
        for (size_t i = 0; i < tools; i++)
            tc_buf_puts(
                tc_doc_mark(doc, TC_TINT_FOREIGN, result->tools[first->tools.first + i].name),
                i + 1 < tools ? ", " : "");
        return end;
    }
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

    if (summary->servers > 0 || summary->configured == 0)
        tc_put_words(line, "$c scanned, ", result->tool_count, "tool");
    if (summary->configured > 0)
        tc_put_words(line, "$c reviewed, ", summary->configured, "configured server");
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

static void put_gated(tc_buf *words, const tc_scan_result *result, const tc_scan_summary *summary)
{
    const tc_lock_diff *diff = result->diff;

    tc_buf_puts(words, "Gated: ");
    if (summary->gating > 0)
        tc_put_words(words, "$c at or above $s", summary->gating, "finding",
                     tc_severity_name(result->fail_on));
    if (diff->binding && diff->count > 0)
        tc_put_words(words,
                     "$s$c from the lock. To approve, $srun 'toolcensus lock' on the same targets",
                     summary->gating > 0 ? ", and " : "", diff->count, "difference",
                     summary->gating > 0 ? "waive what gates and " : "");
    tc_buf_putc(words, '.');
}

static void show_approval(tc_doc *doc, const tc_scan_view *view)
{
    const tc_lock_diff *diff = view->result->diff;
    tc_buf *words = tc_doc_say(doc, view->approved ? TC_TINT_GREEN : TC_TINT_RED);

    if (!view->approved) {
        tc_buf_printf(words, "Not approved: %s was not written. Mend or waive what is named above.",
                      diff->lock->path);
        return;
    }
    tc_put_words(words, "Approved $c: $s holds $c.", diff->count, "change", diff->lock->path,
                 json_object_size(diff->next), "server");
}

static void show_verdict(tc_doc *doc, const tc_scan_view *view, const tc_scan_summary *summary)
{
    const tc_scan_result *result = view->result;
    const bool pinned = result->diff->lock && result->diff->binding;

    if (summary->verdict == TC_GATE_GATED) {
        put_gated(tc_doc_say(doc, TC_TINT_RED), result, summary);
    } else if (summary->verdict == TC_GATE_INCOMPLETE) {
        tc_buf_puts(tc_doc_say(doc, TC_TINT_YELLOW),
                    "Incomplete: what could not be read or scanned is not cleared.");
    } else {
        tc_buf_printf(tc_doc_say(doc, TC_TINT_GREEN), "Passed%s: nothing%s at or above %s%s.",
                      result->not_asked && !summary->servers ? " (the configuration alone)" : "",
                      summary->waived ? " else" : "", tc_severity_name(result->fail_on),
                      pinned ? ", and no difference from the lock" : "");
    }
    if (summary->verdict == TC_GATE_PASSED || result->not_asked > 0)
        tc_buf_puts(tc_doc_say(doc, TC_TINT_NONE), tc_scan_caveat(result));
    if (result->diff->lock && !pinned)
        show_approval(doc, view);
}

void tc_show_scan_prose(tc_doc *doc, const tc_scan_view *view)
{
    const tc_scan_result *result = view->result;
    const tc_scan_summary summary = tc_scan_summarise(result);
    size_t notes;
    tc_buf *words;

    if (summary.gating > 0)
        tc_show_scan_passages(doc, view, true, summary.servers > 1);
    tc_doc_gap(doc);
    tc_show_lock_changes(doc, result->diff);
    tc_doc_gap(doc);
    notes = tc_show_scan_passages(doc, view, false, summary.servers > 1);
    for (size_t at = 0; at < result->subject_count;)
        at = (size_t)(show_scores(doc, result, &result->subjects[at]) - result->subjects);
    if (result->gap_count > 0)
        tc_buf_puts(tc_doc_heading(doc, 2), "Not checked");
    for (size_t i = 0; i < result->gap_count; i++)
        tc_put_scan_gap(tc_doc_item(doc, 0), &result->gaps[i]);
    tc_doc_gap(doc);
    put_counts(words = tc_doc_say(doc, TC_TINT_NONE), result, &summary);
    if (notes > 0)
        tc_put_words(words, " Pass --notes to list $c.", notes, "note");
    show_verdict(doc, view, &summary);
    tc_show_stamp(doc, view->stamp);
    if (result->used_config_pack) {
        tc_doc_line(doc, 0);
        tc_buf_printf(tc_doc_span(doc, TC_TINT_DIM), "config %s (%s)",
                      result->config_detector->digest, result->config_detector->name);
    }
}
