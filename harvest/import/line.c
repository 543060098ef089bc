/* From a corpus line to an observation. store/line.c writes what this reads. */
#include "store/line.h"

#include "base/clock.h"
#include "base/json/json.h"
#include "harvest/import/importer.h"
#include "scanner/definition/fields.h"

/* A time after the year 5000, read as seconds, is in milliseconds. */
static const double first_millisecond_time = 1e11;
static const double last_millisecond_time = 2.5e14;

enum { MAX_REPEATS = INT32_MAX };

/* An observation with the storage that it points to. */
typedef struct {
    const json_t *line;
    tc_arena *arena;
    tc_observation observation;
    const char *source;
    json_t *tools, *provenance;
    tc_buf instructions, error;
    char fetched_at[TC_TIME_SIZE];
    tc_side side;
} parsed_line;

static bool has(const json_t *object, const char *key)
{
    return json_object_get(object, key) != NULL;
}

/* The member, unless it is missing or null. */
static const json_t *given(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);

    return json_is_null(value) ? NULL : value;
}

bool tc_is_corpus_line(const json_t *value)
{
    if (has(value, "qualified_name") || (has(value, "repo") && has(value, "path")))
        return has(value, "tools") || has(value, "source") || !has(value, "name");
    return has(value, "source") && (has(value, "source_url") || has(value, "fetched_at")) &&
           !has(value, "qualifiedName") && !has(value, "name");
}

static tc_status read_strings(parsed_line *parsed, tc_error *err)
{
    tc_observation *seen = &parsed->observation;
    const struct {
        const char *key, **text;
    } members[] = {
        {"source", &parsed->source}, {"qualified_name", &seen->name},
        {"source_url", &seen->url},  {"repo", &seen->repository},
        {"path", &seen->path},       {"reply_sha256", &seen->reply_sha256},
        {"reason", &seen->reason},   {"set_aside", &seen->set_aside},
    };

    for (size_t i = 0; i < TC_COUNT(members); i++) {
        const json_t *value = given(parsed->line, members[i].key);

        if (value && !tc_json_str(value).ptr)
            return tc_fail(err, TC_EINPUT, "\"%s\" must be a string", members[i].key);
        *members[i].text = tc_import_text(parsed->arena, tc_json_str(value));
    }
    return TC_OK;
}

/* A file is known by its repository and path, also where the line names the repository alone. */
static tc_status read_name(parsed_line *parsed, tc_error *err)
{
    tc_observation *seen = &parsed->observation;
    tc_buf name = {0};

    if (seen->repository && seen->path && (!seen->name || !strcmp(seen->name, seen->repository))) {
        tc_buf_printf(&name, "%s/%s", seen->repository, seen->path);
        seen->name = tc_arena_str(parsed->arena, tc_buf_str(&name)).ptr;
    }
    tc_status status = tc_buf_status(&name, err);
    tc_buf_free(&name);
    if (status == TC_OK && !seen->name)
        return tc_fail(err, TC_EINPUT,
                       "the line has no \"qualified_name\", nor \"repo\" and \"path\"");
    return status;
}

static tc_status read_time(parsed_line *parsed, tc_error *err)
{
    const json_t *value = given(parsed->line, "fetched_at");
    double number = json_is_number(value) ? json_number_value(value) : -1;
    int64_t seconds = 0;

    if (!value || !tc_json_has_content(value))
        return TC_OK;
    if (number >= 0 && number < last_millisecond_time)
        seconds = (int64_t)(number < first_millisecond_time ? number : number / 1000);
    else if (!tc_time_parse(&seconds, tc_json_str(value)))
        return tc_fail(err, TC_EINPUT,
                       "\"fetched_at\" must be a time such as \"2026-01-04T12:00:00Z\"");
    tc_time_format(parsed->fetched_at, seconds);
    parsed->observation.fetched_at = parsed->fetched_at;
    return TC_OK;
}

static tc_status read_outcome(parsed_line *parsed, tc_error *err)
{
    tc_observation *seen = &parsed->observation;
    const json_t *stated = given(parsed->line, "outcome");
    tc_status status = tc_reply_tools(&parsed->tools, parsed->line, err);

    if (status != TC_OK)
        return status;
    seen->tools = parsed->tools;
    seen->outcome = TC_OUTCOME_NOT_LISTED;
    if (stated && !tc_outcome_parse(&seen->outcome, tc_json_str(stated)))
        return tc_fail(err, TC_EINPUT,
                       "\"outcome\" must be ok, no_tools, not_listed, auth_required, "
                       "payment_required, unreachable, timeout, bad_reply or skipped");
    tc_import_put_error(&parsed->error, json_object_get(parsed->line, "error"));
    if (parsed->error.len > 0) {
        seen->reason = tc_import_text(parsed->arena, tc_buf_str(&parsed->error));
        if (!tc_outcome_is_failure(seen->outcome))
            seen->outcome = tc_outcome_of_error(tc_buf_str(&parsed->error));
    }
    if (tc_outcome_is_failure(seen->outcome))
        return TC_OK;
    if (!parsed->tools && given(parsed->line, "tools"))
        return tc_fail(err, TC_EINPUT, "\"tools\" must be an array");
    if (!stated && !parsed->tools && !has(parsed->line, "tools"))
        return tc_fail(err, TC_EINPUT, "the line has no \"tools\", \"error\" or \"outcome\"");
    if (json_array_size(parsed->tools) > 0)
        seen->outcome = TC_OUTCOME_OK;
    return TC_OK;
}

static tc_status read_unknown(parsed_line *parsed, tc_error *err)
{
    const json_t *lists = given(parsed->line, "unknown");
    size_t count = json_array_size(parsed->tools);

    if (!lists)
        return TC_OK;
    if (!json_is_array(lists) || json_array_size(lists) != count)
        return tc_fail(err, TC_EINPUT, "\"unknown\" must hold one array of fields for each tool");

    tc_fields *unknown = tc_arena_alloc(parsed->arena, (count + 1) * sizeof *unknown);
    if (!unknown)
        return tc_fail_memory(err);
    for (size_t i = 0; i < count; i++) {
        tc_status status = tc_fields_from_json(&unknown[i], json_array_get(lists, i), err);

        if (status != TC_OK)
            return tc_fail_at(err, status, "\"unknown\"");
    }
    parsed->observation.unknown = unknown;
    return TC_OK;
}

/* What `export` adds, and what marks an attack. */
static tc_status read_standing(parsed_line *parsed, tc_error *err)
{
    tc_observation *seen = &parsed->observation;
    const json_t *repeats = given(parsed->line, "repeats");
    const json_t *side = given(parsed->line, "side");
    const json_t *poisoned = given(parsed->line, "poisoned_tools");
    json_int_t count = json_is_integer(repeats) ? json_integer_value(repeats) : -1;

    if (repeats && (count < 0 || count > MAX_REPEATS))
        return tc_fail(err, TC_EINPUT, "\"repeats\" must be a count");
    seen->repeats = repeats ? (size_t)count : 0;
    if (side && !tc_side_parse(&parsed->side, tc_json_str(side)))
        return tc_fail(err, TC_EINPUT, "\"side\" must be tune or test");
    seen->side = side ? &parsed->side : NULL;
    if (poisoned && !json_is_array(poisoned))
        return tc_fail(err, TC_EINPUT, "\"poisoned_tools\" must be an array of names");
    if (poisoned)
        seen->set_aside = "attack";
    return TC_OK;
}

static tc_status read_provenance(parsed_line *parsed, tc_error *err)
{
    json_t *nested = json_object_get(parsed->line, "provenance");
    const char *key;
    size_t len;
    json_t *value;

    parsed->provenance = json_object();
    bool failed = !parsed->provenance;
    json_object_keylen_foreach(nested, key, len, value)
        failed = failed || json_object_setn_nocheck(parsed->provenance, key, len, value) != 0;
    json_object_keylen_foreach((json_t *)parsed->line, key, len, value) {
        if (!failed && !tc_line_defines(tc_json_key(key, len)))
            failed = json_object_setn_nocheck(parsed->provenance, key, len, value) != 0;
    }
    parsed->observation.provenance = parsed->provenance;
    return failed ? tc_fail_memory(err) : TC_OK;
}

static tc_status parse_line(parsed_line *parsed, tc_error *err)
{
    static tc_status (*const steps[])(parsed_line *, tc_error *) = {
        read_strings, read_name,     read_time,       read_outcome,
        read_unknown, read_standing, read_provenance,
    };
    tc_status status = TC_OK;

    for (size_t i = 0; status == TC_OK && i < TC_COUNT(steps); i++)
        status = steps[i](parsed, err);
    tc_import_join(&parsed->instructions, parsed->line, "instructions");
    parsed->observation.instructions = tc_buf_str(&parsed->instructions);
    if (parsed->arena->failed || parsed->instructions.failed || parsed->error.failed)
        return tc_fail_memory(err);
    return status;
}

static tc_unit unit_of(const tc_observation *seen, const json_t *snapshot)
{
    tc_str stated = tc_json_get_str(snapshot, "unit");

    if (stated.ptr)
        return tc_str_is(stated, "file") ? TC_UNIT_FILE : TC_UNIT_SERVER;
    return seen->repository && seen->path ? TC_UNIT_FILE : TC_UNIT_SERVER;
}

tc_status tc_import_line(tc_importer *importer, const json_t *line, tc_error *err)
{
    parsed_line parsed = {.line = line, .arena = &importer->scratch};
    const json_t *snapshot = json_object_get(line, "snapshot");
    tc_import_target *target = NULL;
    tc_status status = parse_line(&parsed, err);

    if (status == TC_OK)
        status = tc_import_find_target(&target, importer, parsed.source,
                                       unit_of(&parsed.observation, snapshot),
                                       json_is_object(snapshot) ? snapshot : NULL, err);
    if (status == TC_OK) {
        target->invented = target->invented || json_is_true(json_object_get(line, "invented"));
        status = tc_import_add(importer, target, &parsed.observation, err);
    }
    json_decref(parsed.tools);
    json_decref(parsed.provenance);
    tc_buf_free(&parsed.instructions);
    tc_buf_free(&parsed.error);
    return status;
}
