/* SARIF 2.1.0, the OASIS format that code hosts and editors read. */
#include <ctype.h>

#include "analyze/detect/show_hit.h"
#include "analyze/scan/render.h"
#include "base/escape.h"
#include "base/map.h"
#include "base/version.h"

static const char schema[] =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/* By severity. The numbers fall in the bands that GitHub names the same way. */
static const char *const levels[] = {"note", "note", "warning", "error", "error"};
static const char *const security_severities[] = {"0.0", "2.0", "5.0", "8.0", "9.5"};

static json_t *take_string(tc_buf *text)
{
    json_t *string = text->failed ? NULL : tc_json_string(tc_buf_str(text));

    tc_buf_free(text);
    return string;
}

/* In a message, braces are placeholders and [text](address) is a link. */
static json_t *message_of(tc_buf *raw)
{
    tc_buf visible = {.failed = raw->failed}, text = {0};

    tc_put_visible(&visible, tc_buf_str(raw));
    for (size_t i = 0; i < visible.len; i++) {
        char c = visible.data[i];

        tc_buf_repeat(&text, c, c == '{' || c == '}' ? 2 : 1);
        if (c == ']' && visible.data[i + 1] == '(')
            tc_buf_putc(&text, ' ');
    }
    text.failed |= visible.failed;
    tc_buf_free(&visible);
    tc_buf_free(raw);
    return json_pack("{s:o}", "text", take_string(&text));
}

static json_t *plain_message(const char *text)
{
    tc_buf raw = {0};

    tc_buf_puts(&raw, text);
    return message_of(&raw);
}

/* A target that is no file stands under its own name, since code hosts demand a location. */
static json_t *uri_of(const tc_scan_subject *subject)
{
    const char *path = subject->file ? subject->file : subject->target;
    tc_buf uri = {0};

    while (path[0] == '.' && path[1] == '/')
        path += 1 + strspn(path + 1, "/");
    tc_buf_puts(&uri, path[0] == '/' ? "file://" : "");
    for (; *path; path++) {
        if (isalnum((unsigned char)*path) || strchr("/-._~", *path))
            tc_buf_putc(&uri, *path);
        else
            tc_buf_printf(&uri, "%%%02X", (unsigned char)*path);
    }
    return take_string(&uri);
}

static json_t *location_of(const tc_scan_subject *subject, const tc_scan_finding *item)
{
    const tc_str parts[] = {subject->name, item->finding.tool_name, item->finding.location};
    json_t *physical = json_pack("{s:{s:o}}", "artifactLocation", "uri", uri_of(subject));
    tc_buf name = {0};

    if (item->line > 0) {
        json_t *region = json_pack("{s:o}", "startLine", tc_json_count(item->line));

        if (item->column > 0)
            region = tc_json_with(region, "startColumn", tc_json_count(item->column));
        physical = tc_json_with(physical, "region", region);
    }
    for (size_t i = 0; i < TC_COUNT(parts); i++) {
        tc_buf_puts(&name, name.len > 0 && parts[i].len > 0 ? "::" : "");
        tc_buf_put(&name, parts[i]);
    }
    return json_pack("{s:o, s:[{s:o}]}", "physicalLocation", physical, "logicalLocations",
                     "fullyQualifiedName", take_string(&name));
}

static json_t *result_of(const tc_scan_result *result, const tc_scan_subject *subject,
                         const tc_scan_finding *item, size_t rule)
{
    const tc_finding *finding = &item->finding;
    const tc_str name = finding->tool == TC_NO_TOOL ? subject->name : finding->tool_name;
    const tc_excerpt excerpt = tc_excerpt_of(finding->text, finding->start, finding->end, 0);
    tc_buf text = {0};
    json_t *object;

    tc_buf_put(&text, name);
    tc_buf_printf(&text, "%s%s%s", name.len > 0 ? ": " : "",
                  finding->message ? finding->message : finding->code,
                  excerpt.match.len > 0 ? ": " : "");
    tc_buf_put(&text, excerpt.match);
    tc_buf_puts(&text, excerpt.cut_match ? "…" : "");
    object =
        json_pack("{s:o, s:o, s:s, s:o, s:[o], s:{s:s}, s:o}", "ruleId",
                  tc_json_text(finding->code), "ruleIndex", tc_json_count(rule), "level",
                  levels[finding->severity], "message", message_of(&text), "locations",
                  location_of(subject, item), "partialFingerprints", "toolcensus/v1",
                  item->fingerprint, "properties", tc_scan_finding_json(result, subject, item));
    if (!item->waiver)
        return object;
    return tc_json_with(object, "suppressions",
                        json_pack("[{s:s, s:s, s:o}]", "kind", "external", "status", "accepted",
                                  "justification", tc_json_string(item->waiver->reason)));
}

static json_t *rule_of(const tc_finding *finding)
{
    return json_pack(
        "{s:o, s:o, s:{s:s}, s:{s:s, s:[s]}}", "id", tc_json_text(finding->code),
        "shortDescription", plain_message(finding->message ? finding->message : finding->code),
        "defaultConfiguration", "level", levels[finding->severity], "properties",
        "security-severity", security_severities[finding->severity], "tags", "security");
}

/* One rule for each code that was found, described by its worst finding. */
static json_t *rules_of(tc_map *codes, const tc_scan_result *result)
{
    json_t *rules = json_array();

    for (size_t i = 0; i < result->finding_count; i++) {
        const tc_finding *finding = &result->findings[i].finding;
        bool added;
        tc_map_entry *worst = tc_map_put(codes, tc_str_of(finding->code), &added);

        if (!worst)
            return tc_json_push(rules, NULL);
        if (added || finding->severity > result->findings[worst->value].finding.severity)
            worst->value = i;
    }
    for (size_t i = 0; i < codes->count; i++)
        rules = tc_json_push(rules, rule_of(&result->findings[codes->entries[i].value].finding));
    return rules;
}

static json_t *invocation_of(const tc_scan_result *result)
{
    json_t *notes = json_array();
    bool whole = true;

    for (size_t i = 0; i < result->gap_count; i++) {
        const tc_scan_gap *gap = &result->gaps[i];
        tc_buf text = {0};

        whole = whole && gap->kind == TC_GAP_NOTE;
        tc_buf_puts(&text, "Not checked: ");
        tc_put_scan_gap(&text, gap);
        notes = tc_json_push(notes, json_pack("{s:s, s:o}", "level",
                                              gap->kind == TC_GAP_NOTE ? "note" : "error",
                                              "message", message_of(&text)));
    }
    notes = tc_json_push(
        notes, json_pack("{s:s, s:o}", "level", "note", "message", plain_message(TC_SCAN_CAVEAT)));
    return json_pack("{s:b, s:o}", "executionSuccessful", whole, "toolExecutionNotifications",
                     notes);
}

static void put_value(tc_buf *out, const char *before, json_t *value)
{
    tc_buf_puts(out, before);
    tc_json_write(out, value, TC_JSON_INERT);
    out->failed |= !value;
    json_decref(value);
}

/* Results are written one a line as they are made, so the log is never held as JSON values. */
void tc_put_scan_sarif(tc_buf *out, const tc_scan_result *result, const tc_stamp *stamp)
{
    const char *joint = "\n";
    tc_map codes = {0};

    tc_buf_printf(out, "{\"$schema\":\"%s\",\n\"version\":\"2.1.0\",\n\"runs\":[{\n", schema);
    put_value(out, "\"tool\":",
              json_pack("{s:{s:s, s:s, s:s, s:o}}", "driver", "name", "toolcensus", "version",
                        TC_VERSION, "semanticVersion", TC_VERSION, "rules",
                        rules_of(&codes, result)));
    put_value(out, ",\n\"invocations\":", json_pack("[o]", invocation_of(result)));
    put_value(out, ",\n\"properties\":", tc_stamp_json(stamp));
    tc_buf_puts(out, ",\n\"columnKind\":\"unicodeCodePoints\",\n\"results\":[");
    for (size_t i = 0; i < result->subject_count && !out->failed; i++) {
        const tc_scan_subject *subject = &result->subjects[i];

        for (size_t j = 0; j < subject->findings.count; j++, joint = ",\n") {
            const tc_scan_finding *item = &result->findings[subject->findings.first + j];
            size_t rule =
                (size_t)(tc_map_find(&codes, tc_str_of(item->finding.code)) - codes.entries);

            put_value(out, joint, result_of(result, subject, item, rule));
        }
    }
    tc_buf_puts(out, "\n]}]}\n");
    tc_map_free(&codes);
}
