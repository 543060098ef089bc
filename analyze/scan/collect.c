#include "analyze/scan/collect.h"

#include <stdlib.h>

#include "analyze/scan/across.h"
#include "analyze/scan/facts.h"
#include "analyze/scan/placer.h"
#include "analyze/stats/rate.h"
#include "base/array.h"
#include "output/style.h"
#include "scanner/config/embedded.h"
#include "scanner/definition/fields.h"

typedef struct {
    tc_scan_result *result;
    const tc_origin *origin;
    const tc_snapshot *snapshot;
    tc_crossings crossings;
    size_t next_crossing;
    tc_embedded_list embedded; /* the credentials in the subject in hand */
    tc_placer placer;
    const json_t **nodes; /* of the tools of the subject in hand, in the origin's document */
    size_t node_cap;
    tc_arena masked; /* texts of the subject in hand */
    tc_buf text;

    /* Over the whole target. */
    size_t read, set_aside, foreign;
    size_t recorded_failures[TC_OUTCOME_COUNT];
} collector;

const char *tc_source_name(const tc_subject *subject)
{
    const size_t len = subject->repository ? strlen(subject->repository) : 0;

    return len > 0 && tc_str_starts(tc_str_of(subject->name), subject->repository) &&
                   subject->name[len] == '/'
               ? subject->name + len + 1
               : subject->name;
}

/* Output masks credentials too, but would not know one that a match or an excerpt has cut. */
static tc_str mask(collector *c, tc_str text)
{
    char *copy = tc_arena_alloc(&c->masked, text.len + 1);

    if (!copy || text.len == 0)
        return TC_STR("");
    memcpy(copy, text.ptr, text.len);
    tc_redact_prose(copy, text.len, c->origin->secrets);
    if (c->embedded.count > 0)
        tc_redact_prose(copy, text.len, &c->embedded.secrets);
    return (tc_str){copy, text.len};
}

/* Makes a gap of what `text` holds, and empties it. */
static tc_status add_gap(collector *c, tc_gap_kind kind, tc_error *err)
{
    tc_status status = tc_buf_status(&c->text, err);

    if (status == TC_OK)
        status =
            tc_scan_add_gap(c->result, kind, c->origin->target, err, "%s", tc_buf_text(&c->text));
    tc_buf_clear(&c->text);
    return status;
}

static size_t line_of_entry(const tc_config *config, const char *name)
{
    for (size_t i = 0; i < config->count; i++)
        if (tc_str_is(config->entries[i].name, name))
            return tc_json_places_find(&config->document, config->entries[i].node).line;
    return 0;
}

static tc_status add_subject(collector *c, const tc_subject *subject, tc_error *err)
{
    const tc_origin *origin = c->origin;
    tc_scan_subject added = {
        .target = origin->target,
        .source = c->snapshot->source,
        .name = tc_str_of(subject->name),
        .file = origin->path,
        .of_source = origin->kind == TC_ORIGIN_SOURCE,
        .url = subject->url,
        .outcome = subject->outcome,
        .reason = subject->reason,
    };

    if (origin->kind == TC_ORIGIN_NETWORK && origin->config)
        added.line = line_of_entry(origin->config, subject->name);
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
    if (c->origin->kind == TC_ORIGIN_NETWORK)
        return c->result->subjects[c->result->subject_count - 1].line;
    if (c->origin->kind == TC_ORIGIN_SOURCE && tool != TC_NO_TOOL)
        return count_of(json_array_get(json_object_get(provenance, "lines"), tool));
    return count_of(json_object_get(provenance, "line"));
}

static tc_status add_tools(collector *c, const tc_server *server, const json_t *provenance,
                           tc_error *err)
{
    tc_status status = TC_OK;

    if (!TC_RESERVE(c->nodes, c->node_cap, server->tool_count))
        return tc_fail_memory(err);
    for (size_t i = 0; i < server->tool_count && status == TC_OK; i++) {
        const tc_tool *tool = &server->tools[i];
        tc_scan_tool added = {.name = tool->name, .unknown = tool->unknown};

        c->nodes[i] = tc_placer_next_tool(&c->placer, tool->name);
        added.line = c->nodes[i] ? tc_json_places_find(c->origin->document, c->nodes[i]).line
                                 : recorded_line(c, provenance, i);
        status = tc_scan_add_tool(c->result, &added, err);
    }
    return status;
}

static tc_status add_finding(collector *c, const tc_subject *subject, const tc_finding *finding,
                             const json_t *provenance, tc_error *err)
{
    tc_scan_finding added = {.finding = *finding,
                             .is_new = tc_lock_lacks(c->result->diff, finding->text)};
    tc_status status = tc_finding_fingerprint(added.fingerprint, finding, err);
    tc_json_place place =
        finding->tool < subject->server.tool_count
            ? tc_placer_place(&c->placer, c->nodes[finding->tool], finding->location)
            : tc_placer_own_text(&c->placer, finding->location);

    if (status != TC_OK)
        return status;
    added.line = place.line ? place.line : recorded_line(c, provenance, finding->tool);
    added.column = place.column;
    added.finding.text = mask(c, finding->text);
    return tc_scan_add_finding(c->result, &added, err);
}

static tc_status note_failure(collector *c, const tc_subject *subject, tc_error *err)
{
    if (c->origin->kind == TC_ORIGIN_FILE) {
        c->recorded_failures[subject->outcome]++;
        return TC_OK;
    }
    if (c->origin->kind == TC_ORIGIN_SOURCE || c->origin->config)
        tc_buf_printf(&c->text, "%s: ", tc_source_name(subject));
    tc_buf_printf(&c->text, "its tools could not be read (%s%s%s)",
                  tc_outcome_name(subject->outcome), subject->reason ? ": " : "",
                  subject->reason ? subject->reason : "");
    return add_gap(c,
                   c->origin->kind == TC_ORIGIN_NETWORK && subject->outcome != TC_OUTCOME_SKIPPED
                       ? TC_GAP_UNREADABLE
                       : TC_GAP_UNSCANNED,
                   err);
}

static tc_status note_unscanned(collector *c, const char *server, const tc_findings *findings,
                                tc_error *err)
{
    tc_status status = TC_OK;

    for (size_t i = 0; i < findings->unscanned_count && status == TC_OK; i++) {
        const tc_unscanned *miss = &findings->unscanned[i];

        tc_buf_printf(&c->text, "%s: ", server);
        if (!tc_unscanned_is_gap(miss))
            tc_buf_printf(&c->text, "%s could not be decided on ", miss->code);
        if (tc_unscanned_is_gap(miss) && miss->tool == TC_NO_TOOL)
            tc_buf_puts(&c->text, miss->reason);
        else
            tc_buf_printf(&c->text, "%.*s%s%.*s (%s)", TC_STR_ARG(miss->tool_name),
                          miss->tool_name.len > 0 ? " " : "", TC_STR_ARG(miss->location),
                          miss->reason);
        status = add_gap(c, TC_GAP_UNSCANNED, err);
    }
    return status;
}

/* The next finding of those that came of reading this server beside others, or NULL. */
static const tc_finding *next_crossing(collector *c, const tc_subject *subject)
{
    const tc_crossings *list = &c->crossings;

    if (c->next_crossing == list->count ||
        strcmp(list->items[c->next_crossing].server, subject->name) != 0)
        return NULL;
    return &list->items[c->next_crossing++].finding;
}

static tc_status add_embedded(collector *c, const tc_subject *subject, const tc_embedded *found,
                              const json_t *provenance, tc_error *err)
{
    const tc_findings *rules = &c->result->embedded_rules;
    const bool in_tool = found->tool && found->tool->kind == 0;
    tc_buf location = {0};
    tc_status status;

    if (found->tool)
        tc_tool_location(&location, found->tool, found->segment);
    status = tc_buf_status(&location, err);
    for (size_t i = 0; i < rules->count && status == TC_OK; i++) {
        tc_finding finding = rules->items[i];

        if (finding.tool != found->in_use)
            continue;
        finding.tool = in_tool ? (size_t)(found->tool - subject->server.tools) : TC_NO_TOOL;
        finding.tool_name = in_tool ? found->tool->name : TC_STR("");
        finding.location = found->tool ? tc_buf_str(&location) : TC_STR("instructions");
        finding.text = found->text;
        finding.start = found->start;
        finding.end = found->end;
        c->result->used_config_pack = true;
        status = add_finding(c, subject, &finding, provenance, err);
    }
    tc_buf_free(&location);
    return status;
}

static tc_status add_scanned(collector *c, const tc_subject *subject, const tc_findings *findings,
                             tc_error *err)
{
    json_t *provenance = NULL;
    tc_status status = tc_embedded_find(&c->embedded, &subject->server, err);

    c->foreign += findings->foreign;
    if (status == TC_OK && subject->provenance)
        status = tc_json_parse(&provenance, tc_str_of(subject->provenance), 0, NULL, err);
    if (status == TC_OK)
        status = add_tools(c, &subject->server, provenance, err);
    for (size_t i = 0; i < findings->count && status == TC_OK; i++)
        status = add_finding(c, subject, &findings->items[i], provenance, err);
    for (size_t i = 0; i < c->embedded.count && status == TC_OK; i++)
        status = add_embedded(c, subject, &c->embedded.items[i], provenance, err);
    for (const tc_finding *found; status == TC_OK && (found = next_crossing(c, subject));)
        status = add_finding(c, subject, found, provenance, err);
    if (status == TC_OK)
        status = note_unscanned(c, tc_source_name(subject), findings, err);
    json_decref(provenance);
    return status;
}

static bool is_only_strays(const collector *c, const tc_subject *subject)
{
    return c->origin->kind == TC_ORIGIN_SOURCE && subject->outcome == TC_OUTCOME_NO_TOOLS &&
           subject->server.other_count + subject->server.instructions.len == 0;
}

static tc_status visit(const tc_subject *subject, const tc_findings *findings, void *context,
                       tc_error *err)
{
    collector *c = context;
    tc_status status;

    c->read += (tc_outcome_is_read(subject->outcome) || findings) && !is_only_strays(c, subject);
    if (!tc_scan_takes(c->result, tc_str_of(tc_source_name(subject))))
        return TC_OK;
    tc_arena_reset(&c->masked);
    if ((status = add_subject(c, subject, err)) != TC_OK)
        return status;
    /* A source file's gaps say the same, with the place. */
    if (!tc_outcome_is_read(subject->outcome) &&
        !(c->origin->kind == TC_ORIGIN_SOURCE && findings && subject->server.gaps.len > 0))
        status = note_failure(c, subject, err);
    if (status == TC_OK && findings)
        status = add_scanned(c, subject, findings, err);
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
    tc_put_words(&c->text, "$c $s$s", count, noun, what, detail);
    return add_gap(c, TC_GAP_NOTE, err);
}

static tc_status note_totals(collector *c, const tc_detector *detector, tc_error *err)
{
    tc_status status =
        note_count(c, c->set_aside, "file",
                   "of tests, fixtures or vendored code (pass --include-tests)", "", err);

    if (status == TC_OK && c->snapshot && c->origin->kind == TC_ORIGIN_SOURCE)
        status = note_count(
            c, count_of(json_object_get(c->snapshot->coverage, "directories_skipped")), "folder",
            "of dependencies, caches or version control", ", such as node_modules", err);
    if (status == TC_OK)
        status = note_count(c, c->foreign, "text", "in a language other than English, which ",
                            "the learned model cannot judge; the patterns did run", err);
    for (int outcome = 0; outcome < TC_OUTCOME_COUNT && status == TC_OK; outcome++)
        status = note_count(c, c->recorded_failures[outcome], "server", "that the file records as ",
                            tc_outcome_name((tc_outcome)outcome), err);
    if (status == TC_OK && detector->unconfirmed) {
        tc_buf_puts(&c->text, "the external scanner did not confirm how much it had scanned");
        status = add_gap(c, TC_GAP_NOTE, err);
    }
    if (status == TC_OK && c->read == 0 && c->origin->kind != TC_ORIGIN_NETWORK &&
        !c->origin->may_be_empty) {
        tc_buf_puts(&c->text, "no tool definitions were found in it");
        status = add_gap(c, TC_GAP_UNSCANNED, err);
    }
    return status;
}

tc_status tc_scan_collect(tc_scan_result *result, const tc_origin *origin, tc_scope scope,
                          tc_error *err)
{
    tc_detector *detector = result->detector;
    collector c = {.result = result, .origin = origin, .placer = {.document = origin->document}};
    tc_status status = TC_OK;

    /* Only its kind is told of such a fact, so the pack is asked once for all of them. */
    if (result->embedded_rules.count == 0)
        status = tc_facts_judge(
            &result->embedded_rules,
            tc_facts_push(tc_facts_push(json_array(), "served_credential", TC_STR("")),
                          "served_key", TC_STR("")),
            result->config_detector, scope, err);
    /* A mark on a line of a file is its writer's word, and must not hide the line. */
    scope.include_tests = scope.include_tests || origin->kind != TC_ORIGIN_SOURCE;
    scope.include_attacks = scope.scan_toolless = true;
    for (size_t i = 0; i < origin->snapshot_count && status == TC_OK; i++) {
        size_t tools_before = result->tool_count, set_aside = 0;

        scope.snapshot = c.snapshot = &origin->snapshots[i];
        if (origin->kind == TC_ORIGIN_NETWORK && c.snapshot->subjects > 1)
            status = tc_crossings_find(&c.crossings, result->config_detector, &scope, err);
        if (status == TC_OK)
            status = tc_detect(&scope, &(tc_detection){{detector}, visit, &c, &set_aside}, err);
        c.set_aside += set_aside;
        if (status == TC_OK && result->tool_count > tools_before)
            status = note_left_out(&c, detector, origin->snapshot_count > 1, err);
    }
    if (status == TC_OK)
        status = note_unscanned(&c, "its servers", &c.crossings.judged, err);
    if (status == TC_OK)
        status = note_totals(&c, detector, err);
    tc_embedded_free(&c.embedded);
    tc_crossings_free(&c.crossings);
    tc_placer_free(&c.placer);
    free(c.nodes);
    tc_arena_free(&c.masked);
    tc_buf_free(&c.text);
    return status;
}
