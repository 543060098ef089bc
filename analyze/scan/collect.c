#include "analyze/scan/collect.h"

#include <stdlib.h>

#include "analyze/scan/placer.h"
#include "analyze/stats/rate.h"
#include "base/array.h"
#include "output/style.h"
#include "scanner/definition/fields.h"

typedef struct {
    tc_scan_result *result;
    const tc_origin *origin;
    const tc_snapshot *snapshot;
    const tc_rules *pack; /* NULL for an external scanner */
    tc_placer placer;
    const json_t **nodes; /* of the tools of the subject in hand, in the origin's document */
    size_t node_cap;
    tc_arena masked; /* texts of the subject in hand */
    tc_buf text;

    /* Over the whole target. */
    size_t read, partly_known, set_aside;
    size_t recorded_failures[TC_OUTCOME_COUNT];
} collector;

static tc_str mask(collector *c, tc_str text)
{
    char *copy = tc_arena_alloc(&c->masked, text.len + 1);

    if (!copy || text.len == 0)
        return TC_STR("");
    memcpy(copy, text.ptr, text.len);
    tc_redact_prose(copy, text.len, c->origin->secrets);
    return (tc_str){copy, text.len};
}

/* Makes a gap of what `text` holds, and empties it. */
static tc_status add_gap(collector *c, tc_gap_kind kind, tc_error *err)
{
    tc_status status = tc_buf_status(&c->text, err);

    if (status == TC_OK)
        status =
            tc_scan_add_gap(c->result, kind, c->origin->target, mask(c, tc_buf_str(&c->text)), err);
    tc_buf_clear(&c->text);
    return status;
}

static tc_status add_subject(collector *c, const tc_subject *subject, tc_error *err)
{
    const tc_origin *origin = c->origin;
    tc_scan_subject added = {
        .target = origin->target,
        .source = c->snapshot->source,
        .name = mask(c, tc_str_of(subject->name)),
        .file = origin->path,
        .of_source = origin->kind == TC_ORIGIN_SOURCE,
        .url = subject->url ? mask(c, tc_str_of(subject->url)).ptr : NULL,
        .outcome = subject->outcome,
        .reason = subject->reason ? mask(c, tc_str_of(subject->reason)).ptr : NULL,
    };

    if (origin->kind == TC_ORIGIN_SOURCE) {
        tc_buf_printf(&c->text, "%s%s", origin->path, subject->path ? subject->path : "");
        added.file = tc_arena_text(&c->masked, tc_buf_text(&c->text));
        tc_buf_clear(&c->text);
    }
    return tc_scan_add_subject(c->result, &added, err);
}

static size_t count_of(const json_t *number)
{
    return json_integer_value(number) > 0 ? (size_t)json_integer_value(number) : 0;
}

/* In source code each tool has a line; in a corpus file, the whole subject has one. */
static size_t recorded_line(const collector *c, const json_t *provenance, size_t tool)
{
    if (c->origin->kind == TC_ORIGIN_SOURCE)
        return count_of(json_array_get(json_object_get(provenance, "lines"), tool));
    return c->origin->kind == TC_ORIGIN_FILE ? count_of(json_object_get(provenance, "line")) : 0;
}

static tc_status add_tools(collector *c, const tc_server *server, const json_t *provenance,
                           tc_error *err)
{
    tc_status status = TC_OK;

    if (!TC_RESERVE(c->nodes, c->node_cap, server->tool_count))
        return tc_fail_memory(err);
    for (size_t i = 0; i < server->tool_count && status == TC_OK; i++) {
        const tc_tool *tool = &server->tools[i];
        tc_scan_tool added = {.name = mask(c, tool->name), .unknown = tool->unknown};

        c->nodes[i] = tc_placer_next_tool(&c->placer, tool->name);
        added.line = c->nodes[i] ? tc_json_places_find(c->origin->document, c->nodes[i]).line
                                 : recorded_line(c, provenance, i);
        c->partly_known += tool->unknown != 0;
        status = tc_scan_add_tool(c->result, &added, err);
    }
    return status;
}

static tc_status add_finding(collector *c, const tc_subject *subject, const tc_finding *finding,
                             const json_t *provenance, tc_error *err)
{
    tc_scan_finding added = {.finding = *finding};
    tc_status status = tc_finding_fingerprint(added.fingerprint, finding, err);
    tc_json_place place =
        finding->tool < subject->server.tool_count
            ? tc_placer_place(&c->placer, c->nodes[finding->tool], finding->location)
            : tc_placer_instructions(&c->placer);

    if (status != TC_OK)
        return status;
    added.line = place.line ? place.line : recorded_line(c, provenance, finding->tool);
    added.column = place.column;
    added.finding.text = mask(c, finding->text);
    added.finding.location = mask(c, finding->location);
    return tc_scan_add_finding(c->result, &added, err);
}

static tc_status note_failure(collector *c, const tc_subject *subject, tc_error *err)
{
    if (c->origin->kind == TC_ORIGIN_FILE) {
        c->recorded_failures[subject->outcome]++;
        return TC_OK;
    }
    if (c->origin->kind == TC_ORIGIN_SOURCE)
        tc_buf_printf(&c->text, "%s: ", subject->path ? subject->path : subject->name);
    tc_buf_printf(&c->text, "its tools could not be read (%s%s%s)",
                  tc_outcome_name(subject->outcome), subject->reason ? ": " : "",
                  subject->reason ? subject->reason : "");
    if (c->origin->kind == TC_ORIGIN_NETWORK)
        return add_gap(c, TC_GAP_UNREADABLE, err);
    /* A site whose name is computed is mostly a loop over definitions that were read elsewhere. */
    return add_gap(c, subject->outcome == TC_OUTCOME_NOT_LISTED ? TC_GAP_NOTE : TC_GAP_UNSCANNED,
                   err);
}

static tc_status note_partial(collector *c, const tc_subject *subject, const tc_findings *findings,
                              const json_t *provenance, tc_error *err)
{
    const json_t *coverage = json_object_get(provenance, "coverage");
    size_t unresolved = count_of(json_object_get(coverage, "sites_unresolved"));
    bool broken = json_is_true(json_object_get(coverage, "syntax_errors"));
    tc_status status = TC_OK;

    for (size_t i = 0; i < findings->unscanned_count && status == TC_OK; i++) {
        const tc_unscanned *miss = &findings->unscanned[i];

        tc_buf_printf(&c->text, "%s: ", subject->name);
        if (!tc_unscanned_is_gap(miss))
            tc_buf_printf(&c->text, "%s could not be decided on ", miss->code);
        tc_buf_printf(&c->text, "%.*s %.*s (%s)", TC_STR_ARG(miss->tool_name),
                      TC_STR_ARG(miss->location), miss->reason);
        status = add_gap(c, TC_GAP_UNSCANNED, err);
    }
    if (status != TC_OK || c->origin->kind != TC_ORIGIN_SOURCE || (!unresolved && !broken))
        return status;
    tc_buf_printf(&c->text, "%s: ", subject->path);
    if (broken) {
        tc_buf_puts(&c->text, "it has syntax errors, which may hide definitions");
    } else {
        tc_put_counted(&c->text, unresolved, "definition");
        tc_buf_puts(&c->text, " that only running the code would reveal");
    }
    return add_gap(c, broken ? TC_GAP_UNSCANNED : TC_GAP_NOTE, err);
}

static tc_status add_scanned(collector *c, const tc_subject *subject, const tc_findings *findings,
                             tc_error *err)
{
    json_t *provenance = NULL;
    tc_status status = TC_OK;

    if (subject->provenance)
        status = tc_json_parse(&provenance, tc_str_of(subject->provenance), 0, NULL, err);
    if (status == TC_OK)
        status = add_tools(c, &subject->server, provenance, err);
    for (size_t i = 0; i < findings->count && status == TC_OK; i++)
        status = add_finding(c, subject, &findings->items[i], provenance, err);
    if (status == TC_OK)
        status = note_partial(c, subject, findings, provenance, err);
    json_decref(provenance);
    return status;
}

/* The walk passes over a server with no tools, but its instructions still reach the model. */
static tc_status add_instructions(collector *c, const tc_subject *subject, tc_error *err)
{
    tc_scanner *scanner = NULL;
    tc_findings findings = {0};
    tc_status status;

    if (!c->pack) {
        tc_buf_printf(&c->text, "%s: the instructions of a server with no tools", subject->name);
        return add_gap(c, TC_GAP_UNSCANNED, err);
    }
    status = tc_scanner_new(&scanner, c->pack, err);
    if (status == TC_OK)
        status = tc_scan_server(scanner, &subject->server, c->snapshot->supplied, &findings, err);
    if (status == TC_OK)
        status = add_scanned(c, subject, &findings, err);
    tc_findings_free(&findings);
    tc_scanner_free(scanner);
    return status;
}

static tc_status visit(const tc_subject *subject, const tc_findings *findings, void *context,
                       tc_error *err)
{
    collector *c = context;
    tc_status status;

    tc_arena_reset(&c->masked);
    if ((status = add_subject(c, subject, err)) != TC_OK)
        return status;
    c->read += subject->outcome <= TC_OUTCOME_NO_TOOLS;
    if (subject->outcome > TC_OUTCOME_NO_TOOLS)
        status = note_failure(c, subject, err);
    if (status == TC_OK && findings)
        status = add_scanned(c, subject, findings, err);
    else if (status == TC_OK && subject->server.instructions.len > 0)
        status = add_instructions(c, subject, err);
    return status == TC_OK && (c->masked.failed || c->placer.failed) ? tc_fail_memory(err) : status;
}

/* A rule that needs a field which the source did not supply does not run, and is named. */
static tc_status note_left_out(collector *c, const tc_detector *detector, bool name_source,
                               tc_error *err)
{
    tc_fields lacking = 0;
    tc_map codes = {0};
    bool added = false;

    for (size_t i = 0; i < detector->rule_count; i++) {
        const tc_rule_info *rule = &detector->rules[i];

        if (!tc_fields_lacking(c->snapshot, rule->needs))
            continue;
        c->text.failed |= !tc_map_put(&codes, tc_str_of(rule->code), &added);
        if (added)
            tc_buf_printf(&c->text, "%s%s", lacking ? ", " : "rules of ", rule->code);
        lacking |= tc_fields_lacking(c->snapshot, rule->needs);
    }
    tc_map_free(&codes);
    if (!lacking)
        return TC_OK;
    tc_buf_printf(&c->text, " did not run: %s has no ", name_source ? c->snapshot->source : "it");
    tc_fields_put(&c->text, lacking, " or ");
    if (c->origin->kind == TC_ORIGIN_FILE)
        tc_buf_puts(&c->text, " (pass --live if it is a server's own, whole listing)");
    return add_gap(c, TC_GAP_NOTE, err);
}

static tc_status note_count(collector *c, size_t count, const char *noun, const char *what,
                            const char *detail, tc_error *err)
{
    if (count == 0)
        return TC_OK;
    tc_put_counted(&c->text, count, noun);
    tc_buf_printf(&c->text, " %s%s", what, detail);
    return add_gap(c, TC_GAP_NOTE, err);
}

static tc_status note_totals(collector *c, const tc_detector *detector, tc_error *err)
{
    tc_status status = note_count(c, c->partly_known, "definition",
                                  "with a field that only running the code would reveal", "", err);

    if (status == TC_OK)
        status = note_count(c, c->set_aside, "file",
                            "of tests, fixtures or vendored code (pass --include-tests)", "", err);
    for (int outcome = 0; outcome < TC_OUTCOME_COUNT && status == TC_OK; outcome++)
        status = note_count(c, c->recorded_failures[outcome], "server", "that the file records as ",
                            tc_outcome_name((tc_outcome)outcome), err);
    if (status == TC_OK && detector->unconfirmed) {
        tc_buf_puts(&c->text, "the external scanner did not confirm how much it had scanned");
        status = add_gap(c, TC_GAP_NOTE, err);
    }
    if (status == TC_OK && c->read == 0 && c->origin->kind != TC_ORIGIN_NETWORK) {
        tc_buf_puts(&c->text, "no tool definitions were found in it");
        status = add_gap(c, TC_GAP_UNSCANNED, err);
    }
    return status;
}

tc_status tc_scan_collect(tc_scan_result *result, const tc_origin *origin, tc_scope scope,
                          tc_detector *detector, tc_error *err)
{
    collector c = {.result = result,
                   .origin = origin,
                   .pack = detector->pack,
                   .placer = {.document = origin->document}};
    tc_status status = TC_OK;

    /* A mark on a line of a file is its writer's word, and must not hide the line. */
    scope.include_tests = scope.include_tests || origin->kind != TC_ORIGIN_SOURCE;
    scope.include_attacks = true;
    for (size_t i = 0; i < origin->snapshot_count && status == TC_OK; i++) {
        size_t tools_before = result->tool_count, set_aside = 0;

        scope.snapshot = c.snapshot = &origin->snapshots[i];
        status = tc_detect(&scope, &(tc_detection){{detector}, visit, &c, &set_aside}, err);
        c.set_aside += set_aside;
        if (status == TC_OK && result->tool_count > tools_before)
            status = note_left_out(&c, detector, origin->snapshot_count > 1, err);
    }
    if (status == TC_OK)
        status = note_totals(&c, detector, err);
    tc_placer_free(&c.placer);
    free(c.nodes);
    tc_arena_free(&c.masked);
    tc_buf_free(&c.text);
    return status;
}
