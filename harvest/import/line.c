/* From a corpus line to an observation. store/line.c writes what this reads. */
#include "store/subject.h"

#include <stdio.h>

#include "base/clock.h"
#include "base/json/json.h"
#include "base/secrets/address.h"
#include "harvest/import/importer.h"
#include "scanner/definition/fields.h"

/* A number is a time from 2001 to 2096, in seconds or milliseconds; else it is something else. */
static const int64_t first_second_time = 1000000000, last_second_time = 4000000000;
static const double first_millisecond_time = 1e11, last_millisecond_time = 1e14;

enum { MAX_REPEATS = INT32_MAX };

/* An observation with the storage that it points to. */
typedef struct {
    const json_t *line;
    tc_arena *arena;
    tc_observation observation;
    const char *source;
    tc_listing listing;
    json_t *provenance;
    tc_buf error;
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
    tc_status status = tc_buf_end(&name, err);
    if (status == TC_OK && !seen->name)
        return tc_fail(err, TC_EINPUT,
                       "the line has no \"qualified_name\", nor \"repo\" and \"path\"");
    return status;
}

/* A date as its digits, 20260304 or 20260304120000, from 2000 to 2099. */
static bool parse_digits(int64_t *seconds, double number)
{
    long long n = (long long)(number < 1e8 ? number * 1e6 : number);
    char text[64];

    snprintf(text, sizeof text, "%04lld-%02lld-%02lldT%02lld:%02lld:%02lldZ", n / 10000000000,
             n / 100000000 % 100, n / 1000000 % 100, n / 10000 % 100, n / 100 % 100, n % 100);
    return tc_str_starts(tc_str_of(text), "20") && tc_time_parse(seconds, tc_str_of(text));
}

static bool parse_number(int64_t *seconds, double number)
{
    if (number < 0 || number >= last_millisecond_time)
        return false;
    if (parse_digits(seconds, number))
        return true;
    *seconds = (int64_t)(number < first_millisecond_time ? number : number / 1000);
    return *seconds >= first_second_time && *seconds < last_second_time;
}

static tc_status read_time(parsed_line *parsed, tc_error *err)
{
    const json_t *value = given(parsed->line, "fetched_at");
    int64_t seconds = 0;

    if (!tc_json_has_content(value) || (json_is_number(value) && json_number_value(value) == 0))
        return TC_OK;
    if (json_is_number(value) ? !parse_number(&seconds, json_number_value(value))
                              : !tc_time_parse(&seconds, tc_json_str(value)))
        return tc_fail(err, TC_EINPUT,
                       "\"fetched_at\" must be a time such as \"2026-01-04T12:00:00Z\"");
    tc_time_format(parsed->fetched_at, seconds);
    parsed->observation.fetched_at = parsed->fetched_at;
    return TC_OK;
}

static tc_status read_listing(parsed_line *parsed, tc_error *err)
{
    const json_t *gaps = given(parsed->line, "gaps");

    if (gaps && !json_is_array(gaps))
        return tc_fail(err, TC_EINPUT, "\"gaps\" must be an array of reasons");
    tc_json_each(gap, gaps) {
        const char *reason = tc_import_text(parsed->arena, tc_json_str(gap));

        tc_gap_add(&parsed->listing.gaps, "%s", reason ? reason : "no reason was given");
    }
    return tc_listing_add_server(&parsed->listing, parsed->line, err);
}

static tc_status read_outcome(parsed_line *parsed, tc_error *err)
{
    tc_observation *seen = &parsed->observation;
    const json_t *stated = given(parsed->line, "outcome");
    const json_t *tools = parsed->listing.tools;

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
    if (!tools && given(parsed->line, "tools"))
        return tc_fail(err, TC_EINPUT, "\"tools\" must be an array");
    if (!stated && !tools && !parsed->listing.others && !has(parsed->line, "tools"))
        return tc_fail(err, TC_EINPUT, "the line has no \"tools\", \"error\" or \"outcome\"");
    if (json_array_size(tools) > 0)
        seen->outcome = TC_OUTCOME_OK;
    return TC_OK;
}

static tc_status read_unknown(parsed_line *parsed, tc_error *err)
{
    const json_t *lists = given(parsed->line, "unknown");
    size_t count = json_array_size(parsed->listing.tools);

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

/* A collector's own members, such as "endpoint", may hold an address with a key in it. */
static bool keep_member(json_t *provenance, const char *key, size_t len, json_t *value)
{
    tc_str text = tc_json_str(value);
    tc_buf url = {0};

    if (!tc_str_starts(text, "http") || memchr(text.ptr, ' ', text.len))
        return json_object_setn_nocheck(provenance, key, len, value) == 0;
    tc_redact_address(&url, text);
    bool kept = !url.failed && json_object_setn_new_nocheck(provenance, key, len,
                                                            tc_json_string(tc_buf_str(&url))) == 0;
    tc_buf_free(&url);
    return kept;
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
        failed = failed || !keep_member(parsed->provenance, key, len, value);
    json_object_keylen_foreach((json_t *)parsed->line, key, len, value) {
        tc_str name = tc_json_key(key, len);
        bool is_list = tc_field_named(name) & ~(tc_fields)TC_FIELDS_ALL;

        /* Some collectors give a count or a remark under the name of a list. */
        if (!failed && (is_list ? !json_object_getn(parsed->listing.others, name.ptr, name.len)
                                : !tc_line_defines(name)))
            failed = !keep_member(parsed->provenance, key, len, value);
    }
    parsed->observation.provenance = parsed->provenance;
    return failed ? tc_fail_memory(err) : TC_OK;
}

static tc_status parse_line(parsed_line *parsed, tc_error *err)
{
    static tc_status (*const steps[])(parsed_line *, tc_error *) = {
        read_strings, read_name,    read_time,     read_listing,
        read_outcome, read_unknown, read_standing, read_provenance,
    };
    tc_status status = TC_OK;

    for (size_t i = 0; status == TC_OK && i < TC_COUNT(steps); i++)
        status = steps[i](parsed, err);
    if (parsed->arena->failed || parsed->error.failed)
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

    /* Rules are milder to an agent, so a file that is being scanned may not claim to hold one. */
    parsed.listing.takes_agents =
        snapshot && has(line, "path") && !importer->options->keep_conflicts;
    tc_status status = parse_line(&parsed, err);
    if (status == TC_OK)
        status = tc_import_find_target(&target, importer, parsed.source,
                                       unit_of(&parsed.observation, snapshot),
                                       json_is_object(snapshot) ? snapshot : NULL, err);
    if (status == TC_OK) {
        target->invented = target->invented || json_is_true(json_object_get(line, "invented"));
        status = tc_import_add(importer, target, parsed.observation, &parsed.listing, err);
    }
    tc_listing_free(&parsed.listing);
    json_decref(parsed.provenance);
    tc_buf_free(&parsed.error);
    return status;
}
