/*
 * SARIF 2.1.0, the OASIS format, as GitHub's code scanning reads it. It is made from the stamp, the
 * lists "findings" and "not_checked" and the member "caveat", with the keys of docs/scan.md, and
 * from the member "reasons", an object by rule. Results are written as they come; the rest is kept
 * until the end.
 */
#include <ctype.h>

#include "base/escape.h"
#include "base/version.h"
#include "output/excerpt.h"
#include "output/format.h"

static const char schema[] =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/* The numbers fall in the bands that GitHub names the same way, and sort as text. */
typedef struct {
    const char *severity, *level, *score;
} grade;

static const grade grades[] = {{"info", "note", "0.0"},
                               {"low", "note", "2.0"},
                               {"medium", "warning", "5.0"},
                               {"high", "error", "8.0"},
                               {"critical", "error", "9.5"}};

static const grade *grade_of(const json_t *finding)
{
    size_t at = TC_COUNT(grades) - 1;

    while (at > 0 && !tc_str_is(tc_json_get_str(finding, "severity"), grades[at].severity))
        at--;
    return &grades[at];
}

static json_t *take_string(tc_buf *text)
{
    json_t *string = text->failed ? NULL : tc_json_string(tc_buf_str(text));

    tc_buf_free(text);
    return string;
}

/* Joins those of the texts that are not empty. */
static tc_buf join(const tc_str *parts, size_t count, const char *joint)
{
    tc_buf out = {0};

    for (size_t i = 0; i < count; i++) {
        tc_buf_puts(&out, out.len > 0 && parts[i].len > 0 ? joint : "");
        tc_buf_put(&out, parts[i]);
    }
    return out;
}

/* Takes over `raw`. In a message, braces are placeholders and [text](address) is a link. */
static json_t *message_of(tc_buf raw)
{
    tc_buf visible = {.failed = raw.failed}, text = {0};

    tc_put_visible(&visible, tc_buf_str(&raw));
    for (size_t i = 0; i < visible.len; i++) {
        char c = visible.data[i];

        tc_buf_repeat(&text, c, c == '{' || c == '}' ? 2 : 1);
        if (c == ']' && visible.data[i + 1] == '(')
            tc_buf_putc(&text, ' ');
    }
    tc_buf_free_into(&visible, &text);
    tc_buf_free(&raw);
    return json_pack("{s:o}", "text", take_string(&text));
}

static json_t *plain_message(tc_str text)
{
    return message_of(join(&text, 1, ""));
}

static tc_str either(const json_t *finding, const char *key, const char *otherwise)
{
    return tc_json_get_str(finding, tc_json_get_str(finding, key).len > 0 ? key : otherwise);
}

/* A target that is no file stands under its own name, since code hosts demand a location. */
static json_t *uri_of(const json_t *finding)
{
    const char *path = either(finding, "file", "target").ptr;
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

static json_int_t place_of(const json_t *finding, const char *key)
{
    const json_int_t place = json_integer_value(json_object_get(finding, key));

    return place > 0 ? place : 1;
}

/* A whole region is required. Ours is the first character of the text, its line, or its file. */
static json_t *location_of(const json_t *finding)
{
    const tc_str parts[] = {tc_json_get_str(finding, "server"), tc_json_get_str(finding, "tool"),
                            tc_json_get_str(finding, "location")};
    const json_int_t line = place_of(finding, "line"), column = place_of(finding, "column");
    json_t *physical = json_pack("{s:{s:o}, s:{s:I, s:I, s:I, s:I}}", "artifactLocation", "uri",
                                 uri_of(finding), "region", "startLine", line, "startColumn",
                                 column, "endLine", line, "endColumn", column + 1);
    tc_buf name = join(parts, TC_COUNT(parts), "::");

    return json_pack("{s:o, s:[{s:o}]}", "physicalLocation", physical, "logicalLocations",
                     "fullyQualifiedName", take_string(&name));
}

/* GitHub follows an alert by this alone, so two in one file must not have the same. */
static json_t *line_hash(tc_doc *doc, const json_t *finding)
{
    const tc_str parts[] = {tc_json_get_str(finding, "fingerprint"),
                            either(finding, "file", "target")};
    json_t *uses = json_object_get(doc->kept, "uses");
    tc_buf key = join(parts, TC_COUNT(parts), " ");
    const json_int_t use = json_integer_value(json_object_get(uses, tc_buf_text(&key))) + 1;

    key.failed |= json_object_set_new_nocheck(uses, tc_buf_text(&key), json_integer(use)) != 0;
    tc_buf_truncate(&key, parts[0].len);
    tc_buf_printf(&key, ":%lld", use);
    return take_string(&key);
}

static json_t *result_of(tc_doc *doc, json_t *finding, json_t *rule_index)
{
    const tc_str evidence = tc_json_get_str(finding, "evidence");
    const tc_excerpt excerpt = tc_excerpt_of(evidence, 0, evidence.len, 0);
    const tc_str parts[] = {either(finding, "tool", "server"), either(finding, "message", "code"),
                            excerpt.match};
    tc_buf text = join(parts, TC_COUNT(parts), ": ");

    tc_buf_puts(&text, excerpt.cut_match ? "…" : "");
    return json_pack("{s:O, s:O, s:s, s:o, s:[o], s:{s:o, s:O}, s:O}", "ruleId",
                     json_object_get(finding, "code"), "ruleIndex", rule_index, "level",
                     grade_of(finding)->level, "message", message_of(text), "locations",
                     location_of(finding), "partialFingerprints", "primaryLocationLineHash",
                     line_hash(doc, finding), "toolcensus/v1",
                     json_object_get(finding, "fingerprint"), "properties", finding);
}

static json_t *rule_of(const json_t *finding, const json_t *reasons)
{
    const tc_str message = either(finding, "message", "code");
    const tc_str reason = tc_json_get_str(reasons, either(finding, "rule", "code").ptr);
    const tc_str full[] = {message, reason};
    const tc_str help[] = {reason.len > 0 ? reason : message,
                           TC_STR("To accept a finding, give its fingerprint and your reason in "
                                  "the file that --waivers names.")};
    const bool waivable = !tc_str_is(tc_json_get_str(finding, "source"), "lock");

    return json_pack("{s:O, s:o, s:o, s:o, s:{s:s}, s:{s:s, s:[s]}}", "id",
                     json_object_get(finding, "code"), "shortDescription", plain_message(message),
                     "fullDescription", message_of(join(full, TC_COUNT(full), ". ")), "help",
                     message_of(join(help, waivable ? 2 : 1, " ")), "defaultConfiguration", "level",
                     grade_of(finding)->level, "properties", "security-severity",
                     grade_of(finding)->score, "tags", "security");
}

static void put_value(tc_buf *out, const char *before, json_t *value)
{
    tc_buf_puts(out, before);
    tc_json_write(out, value, TC_JSON_INERT);
    out->failed |= !value;
    json_decref(value);
}

/* Keeps the gravest finding of each code, which describes its rule. Lends the rule's index. */
static json_t *note_code(tc_doc *doc, json_t *finding)
{
    json_t *codes = json_object_get(doc->kept, "codes");
    const char *code = tc_json_get_text(finding, "code");
    json_t *known = json_object_get(codes, code);

    if (!known &&
        json_object_set_new(
            codes, code, json_pack("[o, O]", tc_json_count(json_object_size(codes)), finding)) == 0)
        known = json_object_get(codes, code);
    if (grade_of(finding) > grade_of(json_array_get(known, 1)))
        json_array_set(known, 1, finding);
    return json_array_get(known, 0);
}

static void notify(tc_doc *doc, bool failure, json_t *message)
{
    json_t *note = json_pack("{s:s, s:o}", "level", failure ? "error" : "note", "message", message);

    doc->out->failed |= json_array_append_new(json_object_get(doc->kept, "notes"), note) != 0;
    if (failure)
        json_object_set(doc->kept, "whole", json_false());
}

static void put_row(tc_doc *doc, json_t *row)
{
    const tc_str parts[] = {TC_STR("Not checked"), tc_json_get_str(row, "target"),
                            tc_json_get_str(row, "what")};
    const bool first = json_object_size(json_object_get(doc->kept, "uses")) == 0;

    /* GitHub ignores "suppressions", and would open an alert for a waived finding. */
    if (strcmp(doc->key, "findings") == 0 && tc_json_get_text(row, "waived"))
        doc->out->failed |= json_array_append(json_object_get(doc->kept, "waived"), row) != 0;
    else if (strcmp(doc->key, "findings") == 0)
        put_value(doc->out, first ? "\n" : ",\n", result_of(doc, row, note_code(doc, row)));
    else if (strcmp(doc->key, "not_checked") == 0)
        notify(doc, json_is_true(json_object_get(row, "incomplete")),
               message_of(join(parts, TC_COUNT(parts), ": ")));
}

static void put_member(tc_doc *doc, const char *key, json_t *value)
{
    if (strcmp(key, "caveat") == 0)
        notify(doc, false, plain_message(tc_json_str(value)));
    else if (strcmp(key, "reasons") == 0)
        doc->out->failed |= json_object_set(doc->kept, key, value) != 0;
}

static void open_list(tc_doc *doc)
{
    if (doc->kept)
        return;
    doc->kept = json_pack("{s:{}, s:{}, s:[], s:[], s:b}", "codes", "uses", "notes", "waived",
                          "whole", true);
    tc_buf_printf(doc->out, "{\"$schema\":\"%s\",\n\"version\":\"2.1.0\",\n\"runs\":[{\n", schema);
    tc_buf_puts(doc->out, "\"columnKind\":\"unicodeCodePoints\",\n\"results\":[");
}

static void end(tc_doc *doc)
{
    json_t *rules;

    if (!doc->kept)
        return;
    rules = json_array();
    tc_json_each_member(code, known, json_object_get(doc->kept, "codes"))
        rules = tc_json_push(
            rules, rule_of(json_array_get(known, 1), json_object_get(doc->kept, "reasons")));
    put_value(doc->out, "\n],\n\"tool\":",
              json_pack("{s:{s:s, s:s, s:s, s:o}}", "driver", "name", "toolcensus", "version",
                        TC_VERSION, "semanticVersion", TC_VERSION, "rules", rules));
    put_value(doc->out, ",\n\"invocations\":",
              json_pack("[{s:O, s:O}]", "executionSuccessful", json_object_get(doc->kept, "whole"),
                        "toolExecutionNotifications", json_object_get(doc->kept, "notes")));
    put_value(doc->out, ",\n\"properties\":",
              tc_json_with(json_copy(doc->stamp), "waived",
                           json_incref(json_object_get(doc->kept, "waived"))));
    tc_buf_puts(doc->out, "}]}\n");
}

const tc_format tc_sarif_format = {
    .name = "sarif",
    .view = TC_VIEW_ALERTS,
    .member = put_member,
    .open_list = open_list,
    .row = put_row,
    .end = end,
};
