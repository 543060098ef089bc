#include "harvest/sources/github/github.h"

#include "base/hash.h"
#include "base/json/json.h"
#include "base/text.h"
#include "harvest/extract/core/words.h"
#include "harvest/extract/result.h"
#include "harvest/sources/github/files.h"
#include "harvest/sources/github/search.h"
#include "harvest/sources/service.h"
#include "scanner/definition/fields.h"

enum { MAX_FILES = 500000, MAX_QUERY_BYTES = 230 }; /* GitHub takes 256, with our size: */

/* Words that registering a tool takes, whatever the tool declares. */
static const char *const default_queries[] = {
    "registerTool modelcontextprotocol language:TypeScript",
    "FastMCP tool language:Python",
    "NewTool mcp language:Go",
    "McpServer tool language:TypeScript",
    "list_tools mcp language:Python",
    "AddTool mcp language:Go",
    "ListToolsRequestSchema language:TypeScript",
    "addTool fastmcp language:TypeScript",
    "MCPServer tool language:Python",
    "McpServer tool language:JavaScript",
    "ListToolsRequestSchema language:JavaScript",
};

static const char *const published_queries[] = {
    "readOnlyHint language:TypeScript",
    "readOnlyHint language:Python",
    "destructiveHint language:TypeScript",
};

static tc_github_options with_queries(tc_github_options given)
{
    bool published = given.preset == TC_GITHUB_PUBLISHED;

    if (given.query_count == 0) {
        given.queries = published ? published_queries : default_queries;
        given.query_count = published ? TC_COUNT(published_queries) : TC_COUNT(default_queries);
    }
    return given;
}

/* A search for a field's name finds only files that have the field. */
static tc_fields selected_by(tc_str query)
{
    static const struct {
        tc_fields field;
        const char *words;
    } signs[] = {
        {TC_FIELD_ANNOTATIONS, "hint annotation"},
        {TC_FIELD_OUTPUT_SCHEMA, "outputSchema output_schema"},
        {TC_FIELD_INPUT_SCHEMA, "inputSchema input_schema"},
        {TC_FIELD_META, "_meta"},
        {TC_FIELD_TITLE, "title"},
        {TC_FIELD_DESCRIPTION, "description"},
    };
    tc_fields fields = 0;

    for (size_t i = 0; i < TC_COUNT(signs); i++)
        if (tc_mentions(query, signs[i].words))
            fields |= signs[i].field;
    return fields;
}

static tc_status describe(tc_snapshot_spec *spec, json_t *parameters,
                          const tc_github_options *github, tc_error *err)
{
    json_t *queries = json_array();

    *spec = (tc_snapshot_spec){.source = "github",
                               .unit = TC_UNIT_FILE,
                               .selected_on = github->selected_on,
                               .parameters = parameters};
    if (json_object_set_new(parameters, "queries", queries) != 0 ||
        (github->selected_on && json_object_set_new(parameters, "selected_on",
                                                    tc_fields_to_json(github->selected_on)) != 0))
        return tc_fail_memory(err);
    for (size_t i = 0; i < github->query_count; i++) {
        tc_str query = tc_str_of(github->queries[i]);

        if (!tc_str_trim(query).len || query.len > MAX_QUERY_BYTES || !tc_text_is_utf8(query))
            return tc_fail(err, TC_EINPUT, "--query takes from 1 to %d bytes of UTF-8",
                           MAX_QUERY_BYTES);
        if (json_array_append_new(queries, tc_json_string(query)) != 0)
            return tc_fail_memory(err);
        spec->selected_on |= selected_by(query);
    }
    return TC_OK;
}

/* What is left to do. It is kept in a note after every page. */
typedef struct {
    tc_run run;
    tc_github github;
    json_t *slices;
    json_t *hits; /* of the last page, which are fetched before the next search */
    size_t limit;
} harvest;

static tc_status load_plan(harvest *state, const tc_github_options *github, tc_error *err)
{
    json_t *plan;
    tc_status status = tc_run_get_json(&plan, &state->run, "plan", "", err);

    if (status != TC_OK)
        return status;
    state->slices = plan ? json_incref(json_object_get(plan, "slices"))
                         : tc_github_slices_new(github->queries, github->query_count);
    state->hits = plan ? json_incref(json_object_get(plan, "hits")) : json_array();
    state->run.progress.total = tc_json_get_count(plan, "total");
    json_decref(plan);
    return state->slices && state->hits ? tc_github_load_coverage(&state->run, err)
                                        : tc_fail_memory(err);
}

static tc_status save_plan(harvest *state, tc_error *err)
{
    json_t *plan = json_pack("{s:O, s:O, s:I}", "slices", state->slices, "hits", state->hits,
                             "total", (json_int_t)state->run.progress.total);
    tc_status status = tc_run_put_json(&state->run, "plan", "", plan, err);

    json_decref(plan);
    if (status == TC_OK)
        status = tc_github_save_coverage(&state->run, err);
    return status == TC_OK ? tc_store_commit(state->run.store, err) : status;
}

/* Queries overlap, and a page may be fetched twice, so each result is noted as it is met. */
static tc_status is_new(bool *out, tc_run *run, const json_t *item, tc_error *err)
{
    char key[TC_SHA256_HEX_SIZE];
    tc_buf name = {0};
    tc_status status;
    bool found = false;

    /* Hashed, so that a private repository's name never reaches the store. */
    tc_buf_printf(&name, "%.*s/%.*s",
                  TC_STR_ARG(tc_json_get_str(json_object_get(item, "repository"), "full_name")),
                  TC_STR_ARG(tc_json_get_str(item, "path")));
    tc_sha256_hex(key, tc_buf_str(&name));
    if ((status = tc_buf_status(&name, err)) == TC_OK)
        status = tc_note_get(&found, NULL, run->store, run->snapshot, "met", key, err);
    if (status == TC_OK && !found)
        status = tc_note_put(run->store, run->snapshot, "met", key, TC_STR(""), err);
    tc_buf_free(&name);
    *out = !found;
    return status;
}

static tc_status stop_at_limit(harvest *state, tc_error *err)
{
    tc_error reason;

    json_array_clear(state->slices);
    tc_error_set(&reason, "cut at the first %zu files by %s", state->limit,
                 state->limit < MAX_FILES ? "--limit" : "the built-in limit");
    return tc_run_fall_short(&state->run, reason.text, err);
}

static tc_status admit(harvest *state, const json_t *item, tc_error *err)
{
    tc_run *run = &state->run;
    const char *left_out = NULL;
    json_t *hit = NULL;
    bool first = false;
    tc_status status = tc_github_hit(&hit, &left_out, &state->github, item, err);

    if (status == TC_OK)
        status = is_new(&first, run, item, err);
    if (status == TC_OK && !first && hit)
        status = tc_snapshot_add_repeats(run->store, run->snapshot, 1, err);
    if (status == TC_OK && first) {
        if (!hit)
            status = tc_coverage_add(run->coverage, left_out, 1) ? TC_OK : tc_fail_memory(err);
        else if (run->progress.total >= state->limit)
            status = stop_at_limit(state, err);
        else if (json_array_append(state->hits, hit) == 0)
            run->progress.total++;
        else
            status = tc_fail_memory(err);
    }
    json_decref(hit);
    return status;
}

static tc_status search_next(harvest *state, tc_error *err)
{
    json_t *items = json_array();
    tc_status status = items ? TC_OK : tc_fail_memory(err);

    json_array_clear(state->hits);
    if (status == TC_OK && state->run.progress.total >= state->limit)
        status = stop_at_limit(state, err);
    else if (status == TC_OK)
        status = tc_github_search(items, state->slices, &state->github,
                                  state->limit - state->run.progress.total, err);
    for (size_t i = 0; status == TC_OK && i < json_array_size(items); i++)
        status = admit(state, json_array_get(items, i), err);
    json_decref(items);
    return status == TC_OK ? save_plan(state, err) : status;
}

static tc_status work(harvest *state, tc_error *err)
{
    for (;;) {
        tc_status status;

        state->run.progress.listing = json_array_size(state->slices) > 0;
        status = tc_github_fetch(&state->github, state->hits, err);
        if (status != TC_OK || !state->run.progress.listing ||
            (status = search_next(state, err)) != TC_OK)
            return status;
    }
}

tc_status tc_harvest_github(tc_harvest_result *result, tc_store *store,
                            const tc_github_options *github, const tc_harvest_options *options,
                            tc_error *err)
{
    harvest state = {.limit =
                         options->limit && options->limit < MAX_FILES ? options->limit : MAX_FILES};
    tc_github_options chosen = with_queries(*github);
    json_t *parameters = NULL;
    tc_snapshot_spec spec;
    tc_status status = tc_github_open(&state.github, &state.run, options->base_url, err);

    if (status == TC_OK)
        status = tc_service_parameters(&parameters, tc_buf_text(&state.github.base), options->limit,
                                       err);
    if (status == TC_OK)
        status = describe(&spec, parameters, &chosen, err);
    if (status == TC_OK)
        status = tc_run_begin(&state.run, store, &spec, options, err);
    if (status == TC_OK)
        status = load_plan(&state, &chosen, err);
    if (status == TC_OK)
        status = work(&state, err);
    status = tc_run_end(result, &state.run, status, err);
    json_decref(state.slices);
    json_decref(state.hits);
    json_decref(parameters);
    tc_github_close(&state.github);
    return status;
}
