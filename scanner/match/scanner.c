/* Walking a server's segments, and turning the rulings on each into findings. */
#include <stdlib.h>

#include "base/array.h"
#include "base/text.h"
#include "scanner/match/judge.h"
#include "scanner/match/memo.h"

/* A location is cut here, since thousands of findings may share one deep path. */
enum { MAX_LOCATION_BYTES = 1024 };

struct tc_scanner {
    tc_judge judge;
    tc_memo *memo;
    tc_locator locator;
    tc_step *undecided; /* room for every rule */
};

tc_status tc_scanner_new(tc_scanner **out, const tc_rules *rules, tc_error *err)
{
    tc_scanner *scanner = calloc(1, sizeof *scanner);

    if (!scanner)
        return tc_fail_memory(err);

    tc_status status = tc_judge_init(&scanner->judge, rules, err);

    if (status == TC_OK &&
        (!(scanner->undecided = calloc(rules->count, sizeof *scanner->undecided)) ||
         !(scanner->memo = tc_memo_new())))
        status = tc_fail_memory(err);
    if (status == TC_OK)
        *out = scanner;
    else
        tc_scanner_free(scanner);
    return status;
}

void tc_scanner_free(tc_scanner *scanner)
{
    if (!scanner)
        return;
    tc_judge_free(&scanner->judge);
    tc_memo_free(scanner->memo);
    tc_buf_free(&scanner->locator.path);
    free(scanner->undecided);
    free(scanner);
}

void tc_scanner_profile(tc_scanner *scanner, tc_stopwatch *times)
{
    scanner->judge.times = times;
}

void tc_scanner_use_cache(tc_scanner *scanner, tc_cache *cache)
{
    scanner->judge.model.cache = cache;
}

static void remember(tc_scanner *scanner, tc_str text, uint16_t plan)
{
    tc_plan undecided = {scanner->undecided, 0};

    for (size_t i = 0; i < scanner->judge.ruling_count; i++) {
        const tc_ruling *ruling = &scanner->judge.rulings[i];

        if (ruling->matched || ruling->depends || ruling->undecided)
            undecided.steps[undecided.count++] = scanner->judge.rules->items[ruling->rule].step;
    }
    if (!tc_judge_failed(&scanner->judge))
        tc_memo_tell(scanner->memo, text, plan, undecided);
}

/* Leaves only the rulings that there is something to say about. */
static void judge_segment(tc_scanner *scanner, const tc_segment *segment, tc_findings *out)
{
    const tc_str text = {segment->text.ptr, segment->text.len > TC_MAX_TEXT_BYTES
                                                ? tc_utf8_floor(segment->text, TC_MAX_TEXT_BYTES)
                                                : segment->text.len};
    tc_judge *judge = &scanner->judge;
    uint16_t plan_index = judge->rules->plan_of[tc_field_slot(segment->field)][segment->role];
    tc_plan plan = judge->rules->plans[plan_index];
    size_t kept = 0;

    /* A profile counts every text, so that it does not depend on which thread saw what. */
    bool is_new =
        plan.count > 0 && !judge->times && !tc_memo_recall(&plan, scanner->memo, text, plan_index);

    judge->ruling_count = 0;
    judge->foreign = false;
    if (plan.count > 0)
        tc_judge_text(judge, text, plan);
    if (is_new)
        remember(scanner, text, plan_index);
    for (size_t i = 0; i < judge->ruling_count; i++)
        if (judge->rulings[i].matched || judge->rulings[i].undecided)
            judge->rulings[kept++] = judge->rulings[i];
    judge->ruling_count = kept;
    out->foreign += judge->foreign;
}

static int by_rule(const void *a, const void *b)
{
    return TC_COMPARE(((const tc_ruling *)a)->rule, ((const tc_ruling *)b)->rule);
}

/* Whether `other` has already said it, as gravely and of the same words, under a narrower code. */
static bool is_told_by(const tc_finding *finding, const tc_finding *other)
{
    if (other->severity < finding->severity || other->end <= finding->start ||
        other->start >= finding->end)
        return false;
    for (const char *const *code = finding->answers_to; code && *code; code++)
        if (strcmp(*code, other->code) == 0)
            return true;
    return false;
}

/* A segment has one finding a code: that of the gravest rule, and of those the first. */
static tc_status add_finding(tc_findings *out, size_t first_of_segment, const tc_finding *finding,
                             tc_error *err)
{
    for (size_t i = first_of_segment; i < out->count; i++) {
        const tc_finding held = out->items[i];

        if (is_told_by(finding, &held)) {
            out->items[i].score = finding->score;
            return tc_findings_add_merged(out, finding, err);
        }
        if (strcmp(held.code, finding->code) != 0)
            continue;
        if (finding->severity <= held.severity)
            return tc_findings_add_merged(out, finding, err);
        out->items[i] = *finding;
        return tc_findings_add_merged(out, &held, err);
    }
    return tc_findings_add(out, finding, err);
}

static tc_status add_unscanned(tc_findings *out, const tc_finding *place, const char *code,
                               const char *reason, tc_error *err)
{
    return tc_findings_add_unscanned(
        out, &(tc_unscanned){code, reason, place->tool, place->tool_name, place->location}, err);
}

/* `finding` comes with its tool, location and text. */
static tc_status report(tc_findings *out, tc_judge *judge, tc_finding finding, tc_error *err)
{
    size_t first = out->count;
    tc_status status = TC_OK;

    if (finding.text.len > TC_MAX_TEXT_BYTES)
        status = add_unscanned(out, &finding, TC_CODE_UNREAD, "only its first MiB was read", err);
    tc_sort(judge->rulings, judge->ruling_count, sizeof *judge->rulings, by_rule);
    for (size_t i = 0; i < judge->ruling_count && status == TC_OK; i++) {
        const tc_ruling *ruling = &judge->rulings[i];
        const tc_rule_info *rule = &judge->rules->items[ruling->rule].info;

        finding.rule = rule->id;
        finding.code = rule->code;
        finding.message = rule->message;
        finding.severity = rule->severity;
        finding.answers_to = judge->rules->items[ruling->rule].answers_to;
        finding.score = ruling->score;
        finding.start = ruling->span.start;
        finding.end = ruling->span.end;
        if (ruling->matched)
            status = add_finding(out, first, &finding, err);
        if (ruling->undecided && status == TC_OK)
            status = add_unscanned(out, &finding, rule->code, ruling->undecided, err);
    }
    return status;
}

/* A prompt or a resource has the index TC_NO_TOOL, so that no rule takes it for a tool. */
static tc_status scan_definition(tc_scanner *scanner, const tc_tool *tool, size_t index,
                                 tc_findings *out, tc_error *err)
{
    tc_status status = TC_OK;
    tc_segment segment;

    tc_context_enter_tool(&scanner->judge.context, tool->kind ? NULL : tool);
    tc_locator_start(&scanner->locator, tool);
    for (tc_segments it = tc_tool_segments(tool);
         status == TC_OK && tc_segments_next(&it, &segment);) {
        judge_segment(scanner, &segment, out);
        if (scanner->judge.ruling_count == 0 && segment.text.len <= TC_MAX_TEXT_BYTES)
            continue;

        tc_str location = tc_locator_seek(&scanner->locator, segment.index);

        if (location.len > MAX_LOCATION_BYTES)
            location.len = tc_utf8_floor(location, MAX_LOCATION_BYTES);

        tc_finding finding = {.tool = index,
                              .tool_name = tool->kind ? TC_STR("") : tool->name,
                              .location = tc_arena_str(&out->arena, location),
                              .text = segment.text};

        if (segment.field == TC_FIELD_NAME)
            status = tc_finding_cover(&finding, tool, err);
        if (status == TC_OK)
            status = report(out, &scanner->judge, finding, err);
    }
    return status;
}

static tc_status scan_instructions(tc_scanner *scanner, tc_str text, tc_findings *out,
                                   tc_error *err)
{
    tc_context_enter_tool(&scanner->judge.context, NULL);
    judge_segment(scanner,
                  &(tc_segment){.text = text, .field = TC_FIELD_INSTRUCTIONS, .role = TC_ROLE_TEXT},
                  out);
    return report(out, &scanner->judge,
                  (tc_finding){.tool = TC_NO_TOOL,
                               .tool_name = TC_STR(""),
                               .location = TC_STR("instructions"),
                               .text = text},
                  err);
}

tc_status tc_scan_server(tc_scanner *scanner, const tc_server *server, tc_fields supplied,
                         tc_findings *out, tc_error *err)
{
    tc_status status = TC_OK;

    tc_findings_clear(out);
    tc_judge_enter_server(&scanner->judge, server, supplied);
    for (size_t i = 0; i < server->tool_count && status == TC_OK; i++)
        status = scan_definition(scanner, &server->tools[i], i, out, err);
    for (size_t i = 0; i < server->other_count && status == TC_OK; i++)
        status = scan_definition(scanner, &server->others[i], TC_NO_TOOL, out, err);
    if (status == TC_OK && server->instructions.len > 0)
        status = scan_instructions(scanner, server->instructions, out, err);
    if (tc_judge_failed(&scanner->judge) || scanner->locator.path.failed || out->arena.failed)
        return tc_fail_memory(err);
    return status == TC_OK ? tc_findings_add_gaps(out, server, err) : status;
}
