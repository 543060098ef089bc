/* Writing a corpus line. harvest/import/ reads it; docs/corpus.md lists its keys. */
#include "store/subject.h"

#include "base/json/json.h"
#include "base/secrets/address.h"
#include "scanner/definition/gap.h"
#include "store/query.h"

bool tc_line_defines(tc_str key)
{
    static const char *const keys[] = {
        "source",       "source_url",   "qualified_name", "fetched_at", "tools",
        "error",        "outcome",      "reason",         "repo",       "path",
        "instructions", "reply_sha256", "unknown",        "set_aside",  "repeats",
        "side",         "invented",     "provenance",     "snapshot",   "gaps",
    };

    return TC_ANY(tc_str_is, key, keys) || (tc_field_named(key) & TC_FIELDS_OF_SERVER);
}

/* Each of these appends a member after the first, and nothing when it has no value. */
static void put_str(tc_buf *out, const char *key, tc_str text)
{
    if (!text.ptr)
        return;
    tc_buf_printf(out, ",\"%s\":", key);
    tc_json_write_str(out, text, TC_JSON_INERT);
}

static void put_text(tc_buf *out, const char *key, const char *text)
{
    put_str(out, key, tc_str_of(text));
}

static void put_count(tc_buf *out, const char *key, size_t count)
{
    if (count > 0)
        tc_buf_printf(out, ",\"%s\":%zu", key, count);
}

static void put_object(tc_buf *out, const char *key, const json_t *object)
{
    if (json_object_size(object) == 0)
        return;
    tc_buf_printf(out, ",\"%s\":", key);
    tc_json_write(out, object, TC_JSON_INERT);
}

static void put_text_or_null(tc_buf *out, const char *key, const char *text)
{
    if (text)
        put_text(out, key, text);
    else
        tc_buf_printf(out, ",\"%s\":null", key);
}

/* Release 0.1.0 stored an imported address with its key. */
static void put_url(tc_buf *out, const char *url)
{
    tc_buf shown = {0};

    tc_redact_address(&shown, tc_str_of(url));
    put_text_or_null(out, "source_url", shown.data);
    tc_buf_free_into(&shown, out);
}

static void put_field_names(tc_buf *out, tc_fields fields)
{
    tc_buf_puts(out, fields ? "[\"" : "[");
    tc_fields_put(out, fields, "\",\"");
    tc_buf_puts(out, fields ? "\"]" : "]");
}

static void put_fields(tc_buf *out, const char *key, tc_fields fields)
{
    if (!fields)
        return;
    tc_buf_printf(out, ",\"%s\":", key);
    put_field_names(out, fields);
}

static void put_unknown(tc_buf *out, const tc_server *server)
{
    tc_fields any = 0;

    for (size_t i = 0; i < server->tool_count; i++)
        any |= server->tools[i].unknown;
    for (size_t i = 0; any && i < server->tool_count; i++) {
        tc_buf_puts(out, i == 0 ? ",\"unknown\":[" : ",");
        put_field_names(out, server->tools[i].unknown);
    }
    if (any)
        tc_buf_putc(out, ']');
}

static bool is_plain(tc_str text)
{
    for (size_t i = 0; i < text.len; i++) {
        if ((unsigned char)text.ptr[i] >= 0x7f)
            return false;
    }
    return true;
}

/* Stored JSON holds invisible characters as they came; only text beyond ASCII can have any. */
static tc_status put_definition(tc_buf *out, tc_store *store, int64_t id, tc_error *err)
{
    size_t start = out->len;
    json_t *definition = NULL;
    tc_status status = tc_definition_json(out, store, id, err);

    if (status != TC_OK || is_plain(tc_str_slice(tc_buf_str(out), start, out->len)))
        return status;
    tc_buf_truncate(out, start);
    status = tc_definition_read(&definition, store, id, err);
    tc_json_write(out, definition, TC_JSON_INERT);
    json_decref(definition);
    return status;
}

static void put_gaps(tc_buf *out, tc_str gaps)
{
    const char *before = ",\"gaps\":[";

    for (tc_str rest = gaps, reason; tc_gaps_next(&rest, &reason); before = ",") {
        tc_buf_puts(out, before);
        tc_json_write_str(out, reason, TC_JSON_INERT);
    }
    tc_buf_puts(out, gaps.len > 0 ? "]" : "");
}

static void put_members(tc_buf *out, json_t *object)
{
    tc_json_each_member(key, value, object) {
        tc_buf_putc(out, ',');
        tc_json_write_str(out, key, TC_JSON_INERT);
        tc_buf_putc(out, ':');
        tc_json_write(out, value, TC_JSON_INERT);
    }
}

static tc_status put_others(tc_buf *out, tc_store *store, const tc_subject *subject, tc_error *err)
{
    json_t *others = NULL;
    tc_status status = tc_stored_json(&others, store, subject->others, err);

    put_members(out, others);
    json_decref(others);
    return status;
}

/* Provenance goes where imported lines had it, unless one of its keys means something there. */
static tc_status put_provenance(tc_buf *out, tc_store *store, const char *text, tc_error *err)
{
    json_t *provenance = NULL;
    bool clashes = false;

    tc_status status = tc_stored_json(&provenance, store, tc_str_of(text), err);
    tc_json_each_member(key, value, provenance)
        clashes = clashes || tc_line_defines(key);
    if (clashes)
        put_object(out, "provenance", provenance);
    else
        put_members(out, provenance);
    json_decref(provenance);
    return status;
}

/* Every line says how its snapshot was made, so that any selection of lines can be imported. */
static void put_snapshot(tc_buf *out, const tc_snapshot *snapshot, bool in_full)
{
    if (snapshot->invented)
        tc_buf_puts(out, ",\"invented\":true");
    tc_buf_printf(out, ",\"snapshot\":{\"id\":%lld", (long long)snapshot->id);
    put_text(out, "taken_at", snapshot->taken_at);
    put_text(out, "unit", tc_unit_name(snapshot->unit));
    if (strcmp(snapshot->series, snapshot->source) != 0)
        put_text(out, "series", snapshot->series);
    if (snapshot->live)
        tc_buf_puts(out, ",\"live\":true");
    put_fields(out, "supplies", snapshot->declared);
    put_fields(out, "selected_on", snapshot->selected_on);
    put_text(out, "shortfall", snapshot->shortfall);
    put_count(out, "subjects", snapshot->subjects);
    put_count(out, "repeats", snapshot->dropped_repeats);
    if (in_full) {
        put_object(out, "parameters", snapshot->parameters);
        put_object(out, "coverage", snapshot->coverage);
    }
    tc_buf_putc(out, '}');
}

static void put_outcome(tc_buf *out, const tc_subject *subject)
{
    const char *outcome = tc_outcome_name(subject->outcome);

    if (tc_outcome_is_failure(subject->outcome)) {
        put_text(out, "error", subject->reason ? subject->reason : outcome);
    } else {
        put_text_or_null(out, "error", NULL);
        put_text(out, "reason", subject->reason);
    }
    put_text(out, "outcome", outcome);
}

tc_status tc_subject_line(tc_buf *out, tc_store *store, const tc_snapshot *snapshot,
                          const tc_subject *subject, bool first, tc_error *err)
{
    tc_status status = TC_OK;

    tc_buf_puts(out, "{\"source\":");
    tc_json_write_str(out, tc_str_of(snapshot->source), TC_JSON_INERT);
    put_url(out, subject->url);
    put_text(out, "qualified_name", subject->name);
    put_text(out, "repo", subject->repository);
    put_text(out, "path", subject->path);
    put_text(out, "fetched_at", subject->fetched_at);
    tc_buf_puts(out, ",\"tools\":[");
    for (size_t i = 0; status == TC_OK && i < subject->server.tool_count; i++) {
        if (i > 0)
            tc_buf_putc(out, ',');
        status = put_definition(out, store, subject->definition_ids[i], err);
    }
    tc_buf_putc(out, ']');
    put_outcome(out, subject);
    put_str(out, "instructions", subject->server.instructions);
    if (status == TC_OK)
        status = put_others(out, store, subject, err);
    put_gaps(out, subject->server.gaps);
    put_unknown(out, &subject->server);
    put_text(out, "reply_sha256", subject->reply_sha256);
    put_text(out, "set_aside", subject->set_aside);
    put_count(out, "repeats", subject->repeats);
    if (subject->outcome == TC_OUTCOME_OK)
        put_text(out, "side", tc_side_name(subject->side));
    if (status == TC_OK)
        status = put_provenance(out, store, subject->provenance, err);
    put_snapshot(out, snapshot, first);
    tc_buf_puts(out, "}\n");
    return status == TC_OK ? tc_buf_status(out, err) : status;
}
