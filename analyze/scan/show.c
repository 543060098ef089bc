#include "analyze/scan/show.h"

#include "analyze/detect/show_hit.h"
#include "analyze/lock/show.h"
#include "scanner/definition/fields.h"

static json_t *count_or_null(size_t count)
{
    return count > 0 ? tc_json_count(count) : json_null();
}

static json_t *finding_json(const tc_scan_result *result, const tc_scan_subject *subject,
                            const tc_scan_finding *item)
{
    const tc_snapshot snapshot = {.source = subject->source};
    const size_t tool = item->finding.tool;
    json_t *row =
        tc_hit_json(&(tc_hit){&snapshot, subject->name.ptr, subject->url, NULL, item->finding});

    /* Nothing is stored, and the fingerprint was taken before the text was cut or masked. */
    (void)json_object_del(row, "snapshot");
    (void)json_object_del(row, "fetched_at");
    row = tc_json_with(row, "fingerprint", json_string(item->fingerprint));
    row = tc_json_with(row, "target", tc_json_text(subject->target));
    row = tc_json_with(row, "file", tc_json_text(subject->file));
    row = tc_json_with(row, "line", count_or_null(item->line));
    row = tc_json_with(row, "column", count_or_null(item->column));
    row = tc_json_with(row, "score",
                       tool == TC_NO_TOOL
                           ? json_null()
                           : tc_json_count(result->tools[subject->tools.first + tool].score));
    row = tc_json_with(row, "gates", json_boolean(tc_scan_gates(result, item)));
    if (result->diff->lock)
        row = tc_json_with(row, "new", json_boolean(item->is_new));
    return tc_json_with(row, "waived",
                        item->waiver ? tc_json_string(item->waiver->reason) : json_null());
}

static json_t *tool_json(const tc_scan_tool *tool)
{
    json_t *object = json_pack("{s:o, s:o, s:o}", "tool", tc_json_string(tool->name), "score",
                               tc_json_count(tool->score), "line", count_or_null(tool->line));

    return tool->unknown ? tc_json_with(object, "unknown", tc_fields_to_json(tool->unknown))
                         : object;
}

static json_t *subject_json(const tc_scan_result *result, const tc_scan_subject *subject)
{
    json_t *tools = json_array();

    for (size_t i = 0; i < subject->tools.count; i++)
        tools = tc_json_push(tools, tool_json(&result->tools[subject->tools.first + i]));
    return json_pack("{s:o, s:o, s:o, s:o, s:s, s:o, s:o}", "target", tc_json_text(subject->target),
                     "source", tc_json_text(subject->source), "server",
                     tc_json_string(subject->name), "file", tc_json_text(subject->file), "outcome",
                     subject->configured ? "configured" : tc_outcome_name(subject->outcome),
                     "reason", tc_json_text(subject->reason), "tools", tools);
}

static json_t *counts_json(const tc_scan_result *result, const tc_scan_summary *summary)
{
    const size_t changes = result->diff->binding ? result->diff->count : 0;

    return json_pack("{s:o, s:o, s:o, s:o}", "tools", tc_json_count(result->tool_count), "findings",
                     tc_json_count(result->finding_count + changes), "gating",
                     tc_json_count(summary->gating + changes), "waived",
                     tc_json_count(summary->waived));
}

void tc_show_scan_start(tc_doc *doc, const tc_scan_view *view)
{
    const tc_detector *config = view->result->config_detector;
    json_t *stamp = tc_stamp_json(view->stamp);

    if (view->result->used_config_pack) {
        stamp = tc_json_with(stamp, "config_pack", tc_json_text(config->name));
        stamp = tc_json_with(stamp, "config_pack_digest", tc_json_text(config->digest));
    }
    tc_doc_stamp(doc, stamp);
    tc_doc_list(doc, "findings",
                "source,server,tool,code,severity,location,evidence,fingerprint,message,context,"
                "target,file,line,column,score,gates,waived,rule,model_score");
}

void tc_show_scan_findings(tc_doc *doc, const tc_scan_result *result,
                           const tc_scan_subject *subject)
{
    for (size_t i = 0; i < subject->findings.count && !tc_doc_wants(doc, TC_VIEW_PROSE); i++)
        tc_doc_row(doc,
                   finding_json(result, subject, &result->findings[subject->findings.first + i]));
}

/* A difference from the lock is a row among the findings, so that no format loses it. */
static void show_changes(tc_doc *doc, const tc_scan_result *result)
{
    const tc_lock_diff *diff = result->diff;
    tc_buf text = {0};

    for (size_t i = 0; i < diff->count && diff->binding; i++) {
        const tc_lock_change *change = &diff->items[i];
        const tc_scan_subject subject = {.target = diff->lock->path,
                                         .source = "lock",
                                         .name = tc_str_of(change->server),
                                         .file = diff->lock->path};
        tc_scan_finding item = {.line = change->line, .is_new = true};

        tc_buf_clear(&text);
        tc_put_lock_change(&text, change);
        item.finding =
            (tc_finding){.code = TC_CODE_LOCK,
                         .rule = TC_CODE_LOCK,
                         .message = "Differs from the lock",
                         .severity = result->fail_on > TC_HIGH ? result->fail_on : TC_HIGH,
                         .tool = TC_NO_TOOL,
                         .tool_name = change->name,
                         .location = tc_str_of(change->part),
                         .text = tc_buf_str(&text),
                         .end = text.len};
        text.failed |= tc_finding_fingerprint(item.fingerprint, &item.finding, NULL) != TC_OK;
        tc_doc_row(doc, finding_json(result, &subject, &item));
    }
    tc_buf_free_into(&text, doc->out);
}

/* Why each rule exists, which an alert shows as its help. */
static void show_reasons(tc_doc *doc, const tc_scan_result *result)
{
    const tc_detector *const detectors[] = {result->detector, result->config_detector};
    json_t *reasons = json_pack("{s:s}", TC_CODE_LOCK,
                                "What a server serves, or how it is started, is not what was "
                                "approved. Read the change, then run 'toolcensus lock'.");

    for (size_t i = 0; i < TC_COUNT(detectors); i++)
        for (size_t j = 0; j < detectors[i]->rule_count; j++)
            reasons = tc_json_with(reasons, detectors[i]->rules[j].id,
                                   tc_json_text(detectors[i]->rules[j].reason));
    tc_doc_set(doc, "reasons", reasons);
}

/* Rows have no room for what was not checked, and an error belongs on standard error. */
static void show_gaps(tc_doc *doc, const tc_scan_result *result)
{
    tc_doc_list(doc, "not_checked", NULL);
    for (size_t i = 0; i < result->gap_count; i++) {
        const tc_scan_gap *gap = &result->gaps[i];

        tc_doc_row(doc, json_pack("{s:o, s:o, s:b}", "target", tc_json_text(gap->target), "what",
                                  tc_json_text(gap->text), "incomplete", gap->kind != TC_GAP_NOTE));
        if (tc_doc_wants(doc, TC_VIEW_ROWS) && gap->kind != TC_GAP_UNREADABLE) {
            tc_buf *words = tc_doc_aside(doc);

            tc_buf_puts(words, "toolcensus: not checked: ");
            tc_put_scan_gap(words, gap);
        }
    }
}

void tc_show_scan_end(tc_doc *doc, const tc_scan_view *view)
{
    const tc_scan_result *result = view->result;
    const tc_scan_summary summary = tc_scan_summarise(result);

    show_changes(doc, result);
    if (tc_doc_wants(doc, TC_VIEW_PROSE))
        tc_show_scan_prose(doc, view);
    if (tc_doc_wants(doc, TC_VIEW_ALERTS))
        show_reasons(doc, result);
    if (result->diff->lock) {
        tc_list_lock_changes(doc, result->diff);
        tc_doc_set(doc, "lock",
                   json_pack("{s:o, s:b}", "file", tc_json_text(result->diff->lock->path),
                             "written", view->approved));
    }
    tc_doc_list(doc, "servers", NULL);
    for (size_t i = 0; i < result->subject_count && tc_doc_wants(doc, TC_VIEW_DATA); i++) {
        /* Findings on a configuration as a whole belong to no server. */
        if (!result->subjects[i].configured || result->subjects[i].name.len > 0)
            tc_doc_row(doc, subject_json(result, &result->subjects[i]));
    }
    show_gaps(doc, result);
    tc_doc_list(doc, "unused_waivers", NULL);
    for (size_t i = 0; i < result->waivers->count; i++) {
        const tc_waiver *waiver = &result->waivers->items[i];

        if (waiver->expired || waiver->uses == 0)
            tc_doc_row(doc,
                       json_pack("{s:o, s:o, s:b}", "line", tc_json_count(waiver->line), "reason",
                                 tc_json_string(waiver->reason), "expired", waiver->expired));
    }
    tc_doc_merge(doc,
                 json_pack("{s:o, s:s, s:s}", "counts", counts_json(result, &summary), "verdict",
                           tc_gate_name(summary.verdict), "caveat", tc_scan_caveat(result)));
}
