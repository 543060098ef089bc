#include "analyze/scan/result.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/text.h"

/* Bytes kept on each side of a match: more than any format shows. */
enum { CONTEXT_BYTES = 160 };

static tc_status arena_status(const tc_scan_result *result, tc_error *err)
{
    return result->arena.failed ? tc_fail_memory(err) : TC_OK;
}

bool tc_scan_takes(tc_scan_result *result, tc_str server)
{
    tc_map_entry *chosen = tc_map_find(result->only, server);

    if (chosen)
        chosen->value++;
    return chosen || result->only->count == 0;
}

tc_status tc_scan_add_subject(tc_scan_result *result, const tc_scan_subject *subject, tc_error *err)
{
    tc_arena *arena = &result->arena;

    if (!TC_RESERVE(result->subjects, result->subject_cap, result->subject_count + 1))
        return tc_fail_memory(err);
    result->subjects[result->subject_count++] = (tc_scan_subject){
        .target = tc_arena_text(arena, subject->target),
        .source = tc_arena_text(arena, subject->source),
        .name = tc_arena_str(arena, subject->name),
        .file = tc_arena_text(arena, subject->file),
        .url = tc_arena_text(arena, subject->url),
        .line = subject->line,
        .configured = subject->configured,
        .of_source = subject->of_source,
        .outcome = subject->outcome,
        .reason = tc_arena_text(arena, subject->reason),
        .tools = {result->tool_count, 0},
        .findings = {result->finding_count, 0},
    };
    return arena_status(result, err);
}

tc_status tc_scan_add_tool(tc_scan_result *result, const tc_scan_tool *tool, tc_error *err)
{
    if (!TC_RESERVE(result->tools, result->tool_cap, result->tool_count + 1))
        return tc_fail_memory(err);
    result->tools[result->tool_count] = *tool;
    result->tools[result->tool_count++].name = tc_arena_str(&result->arena, tool->name);
    result->subjects[result->subject_count - 1].tools.count++;
    return arena_status(result, err);
}

static void copy_finding(tc_scan_finding *item, tc_arena *arena)
{
    tc_finding *finding = &item->finding;
    const tc_str text = finding->text;
    size_t from =
        finding->start > CONTEXT_BYTES ? tc_utf8_floor(text, finding->start - CONTEXT_BYTES) : 0;
    size_t to = finding->end + CONTEXT_BYTES;

    to = to < text.len ? tc_utf8_floor(text, to) : text.len;
    finding->text = tc_arena_str(arena, tc_str_slice(text, from, to));
    item->cut = from;
    finding->start -= from;
    finding->end -= from;
    finding->code = tc_arena_text(arena, finding->code);
    finding->rule = tc_arena_text(arena, finding->rule);
    finding->message = tc_arena_text(arena, finding->message);
    finding->location = tc_arena_str(arena, finding->location);
}

/* `whole` is the finding before its text was cut. A waiver by another code alone would be too wide.
 */
static tc_status find_waiver(tc_scan_finding *item, tc_finding whole, tc_str server,
                             tc_waivers *waivers, tc_error *err)
{
    tc_waiver_key key = {tc_str_of(item->fingerprint), tc_str_of(whole.code), server,
                         item->finding.tool_name, whole.location};
    char alias[TC_FINGERPRINT_SIZE];

    item->waiver = tc_waivers_apply(waivers, &key);
    for (const char *const *code = whole.answers_to; !item->waiver && code && *code; code++) {
        whole.code = *code;
        if (tc_finding_fingerprint(alias, &whole, err) != TC_OK)
            return TC_ENOMEM;
        key.fingerprint = tc_str_of(alias);
        key.code = tc_str_of(*code);
        item->waiver = tc_waivers_apply_exact(waivers, &key);
    }
    return TC_OK;
}

tc_status tc_scan_add_finding(tc_scan_result *result, const tc_scan_finding *item, tc_error *err)
{
    tc_scan_subject *subject = &result->subjects[result->subject_count - 1];
    tc_scan_finding *copy;
    tc_finding *finding;

    if (!TC_RESERVE(result->findings, result->finding_cap, result->finding_count + 1))
        return tc_fail_memory(err);
    copy = &result->findings[result->finding_count++];
    subject->findings.count++;
    *copy = *item;
    finding = &copy->finding;
    copy_finding(copy, &result->arena);
    finding->tool_name = TC_STR("");
    if (finding->tool < subject->tools.count) {
        tc_scan_tool *tool = &result->tools[subject->tools.first + finding->tool];

        tool->score += tc_severity_weight(finding->severity);
        finding->tool_name = tool->name;
    } else {
        finding->tool = TC_NO_TOOL;
    }
    return find_waiver(copy, item->finding, subject->name, result->waivers, err) == TC_OK
               ? arena_status(result, err)
               : TC_ENOMEM;
}

tc_status tc_scan_add_gap(tc_scan_result *result, tc_gap_kind kind, const char *target,
                          tc_error *err, const char *format, ...)
{
    tc_buf text = {0};
    va_list args;

    va_start(args, format);
    tc_buf_vprintf(&text, format, args);
    va_end(args);
    const tc_scan_gap gap = {kind, tc_arena_text(&result->arena, target),
                             tc_arena_take(&result->arena, &text).ptr};

    if (!TC_APPEND(result->gaps, result->gap_count, result->gap_cap, gap))
        return tc_fail_memory(err);
    return arena_status(result, err);
}

tc_scan_summary tc_scan_summarise(const tc_scan_result *result)
{
    tc_scan_summary summary = {0};
    tc_finding gravest = {0};
    tc_findings open = {.items = &gravest}; /* what no waiver covers, as far as a verdict cares */

    for (size_t i = 0; i < result->subject_count; i++) {
        const tc_scan_subject *subject = &result->subjects[i];

        if (subject->configured)
            summary.configured += subject->name.len > 0;
        else
            summary.servers += subject->outcome <= TC_OUTCOME_NO_TOOLS;
    }
    for (size_t i = 0; i < result->finding_count; i++) {
        summary.by_severity[result->findings[i].finding.severity]++;
        summary.waived += result->findings[i].waiver != NULL;
        summary.gating += tc_scan_gates(result, &result->findings[i]);
        if (!result->findings[i].waiver &&
            result->findings[i].finding.severity >= gravest.severity) {
            gravest = result->findings[i].finding;
            open.count = 1;
        }
    }
    for (size_t i = 0; i < result->gap_count; i++) {
        open.unscanned_count += result->gaps[i].kind != TC_GAP_NOTE;
        summary.unreadable = summary.unreadable || result->gaps[i].kind == TC_GAP_UNREADABLE;
    }
    summary.verdict = result->diff->count > 0 && result->diff->binding
                          ? TC_GATE_GATED
                          : tc_gate_of(&open, result->fail_on);
    return summary;
}

const char *tc_scan_caveat(const tc_scan_result *result)
{
    if (result->not_asked > 0)
        return "For a configured server this verdict is of the configuration alone: none of its "
               "tools was read. If you trust its commands, pass --run-commands to scan them. That "
               "too is no proof of safety.";
    return "This is no proof of safety. Not checked: what the code does, what its tools return, "
           "and what a server will list tomorrow.";
}

void tc_scan_result_free(tc_scan_result *result)
{
    free(result->subjects);
    free(result->tools);
    free(result->findings);
    free(result->gaps);
    tc_findings_free(&result->embedded_rules);
    tc_arena_free(&result->arena);
}
