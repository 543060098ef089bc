#include "harvest/sources/servers/servers.h"

#include <stdlib.h>

#include "base/json/json.h"
#include "harvest/mcp/crawl.h"
#include "harvest/mcp/stdio.h"
#include "harvest/sources/servers/carry.h"
#include "harvest/sources/servers/identity.h"
#include "harvest/sources/smithery/detail.h"

typedef struct {
    const tc_server_spec *spec;
    tc_run *run;
    const char *name;
    tc_buf address;
    tc_secrets secrets;
    tc_remote remote;
    tc_detail detail;
    bool stored; /* by an earlier run */
} server;

typedef struct {
    tc_run run;
    tc_crawl *crawl;
    tc_smithery smithery;
    server *servers; /* the distinct ones */
    size_t count;
    tc_map fingerprints, names;
} harvest;

static tc_status check_headers(const tc_server_spec *spec, tc_error *err)
{
    for (size_t i = 0; spec->headers && spec->headers[i]; i++)
        if (!tc_header_is_valid(tc_str_of(spec->headers[i])))
            return tc_fail(err, TC_EINPUT,
                           "header %zu is not of the form \"Name: value\" on one line", i + 1);
    return TC_OK;
}

/* The map's value counts the servers that have wanted a name. */
static tc_status choose_name(server *item, tc_map *names, tc_error *err)
{
    tc_buf name = {0};
    tc_map_entry *entry;
    size_t len;
    bool added = false;

    if (item->spec->name)
        tc_redact_named(&name, &item->secrets, TC_STR(""), tc_str_of(item->spec->name));
    else
        tc_buf_put(&name, tc_buf_str(&item->address));
    if (name.len == 0)
        tc_buf_puts(&name, "unnamed");
    len = name.len;
    while ((entry = tc_map_put(names, tc_buf_str(&name), &added)) && !added && !name.failed) {
        size_t number = ++tc_map_find(names, (tc_str){name.data, len})->value + 1;

        tc_buf_truncate(&name, len);
        tc_buf_printf(&name, " #%zu", number);
    }
    item->name = entry && !name.failed && !item->address.failed ? entry->key.ptr : NULL;
    tc_buf_free(&name);
    return item->name ? TC_OK : tc_fail_memory(err);
}

static tc_status add_server(harvest *state, const tc_server_spec *spec, tc_error *err)
{
    server *item = &state->servers[state->count];
    tc_digest hash;
    bool added;
    tc_status status = check_headers(spec, err);

    if (status != TC_OK || (status = tc_server_fingerprint(&hash, spec, err)) != TC_OK)
        return status;
    if (!tc_map_put(&state->fingerprints, (tc_str){(char *)hash.bytes, sizeof hash.bytes}, &added))
        return tc_fail_memory(err);
    if (!added)
        return TC_OK;
    state->count++;
    *item = (server){.spec = spec, .run = &state->run};
    if ((status = tc_server_secrets(&item->secrets, spec, err)) != TC_OK)
        return status;
    tc_server_put_address(&item->address, spec, &item->secrets);
    return choose_name(item, &state->names, err);
}

/* The same names and addresses make the same harvest. */
static tc_status begin(harvest *state, tc_store *store, const char *source,
                       const tc_harvest_options *options, tc_error *err)
{
    tc_snapshot_spec spec = {.source = source, .live = true};
    char hash[TC_SHA256_HEX_SIZE];
    tc_buf all = {0};
    json_t *parameters;
    tc_status status;

    for (size_t i = 0; i < state->count; i++) {
        const server *item = &state->servers[i];

        tc_buf_printf(&all, "%s\n%s\n", item->name, tc_buf_text(&item->address));
        spec.live = spec.live && !item->spec->smithery;
    }
    spec.declared = spec.live ? TC_FIELDS_OTHERS : 0;
    tc_sha256_hex(hash, tc_buf_str(&all));
    parameters = tc_json_with(json_object(), "servers", tc_json_count(state->count));
    spec.parameters = parameters = tc_json_with(parameters, "servers_sha256", tc_json_text(hash));
    status = parameters ? tc_buf_status(&all, err) : tc_fail_memory(err);
    if (status == TC_OK && !spec.live)
        status = tc_smithery_open(&state->smithery, options->base_url, err);
    if (status == TC_OK)
        status = tc_run_begin(&state->run, store, &spec, options, err);
    json_decref(parameters);
    tc_buf_free(&all);
    return status;
}

static tc_status record(const tc_answer *answer, void *context, tc_error *err)
{
    const server *item = context;
    tc_answer_subject subject = {item->name, item->spec->url ? item->address.data : NULL,
                                 item->spec->provenance, &item->secrets, item->spec->verbatim};

    return tc_answer_record(item->run, answer, &subject, err);
}

static tc_status on_detail(tc_detail *detail, tc_error *err)
{
    const server *item = detail->context;

    return tc_detail_record(detail, item->name, item->spec->provenance, err);
}

static bool is_remote(const tc_server_spec *spec)
{
    return !spec->skipped && (spec->url || spec->smithery);
}

static tc_status ask_remote(harvest *state, server *item, tc_error *err)
{
    const tc_server_spec *spec = item->spec;

    if (spec->url) {
        item->remote = (tc_remote){spec->url, spec->headers, !spec->untrusted, spec->legacy_sse};
        return tc_crawl_add(state->crawl, &item->remote, item, err);
    }
    item->detail = (tc_detail){.smithery = &state->smithery,
                               .run = &state->run,
                               .name = spec->smithery,
                               .done = on_detail,
                               .context = item};
    return tc_detail_fetch(&item->detail, err);
}

static tc_status ask_local(server *item, tc_error *err)
{
    const tc_server_spec *spec = item->spec;
    const tc_harvest_options *options = item->run->options;
    tc_process_spec command = {
        .argv = spec->argv, .env = spec->env, .cwd = spec->cwd, .stop = options->http.stop};
    tc_answer answer = {0};
    tc_status status = TC_OK;

    if (spec->skipped || !spec->argv) {
        tc_answer_fail(&answer, TC_OUTCOME_SKIPPED, "%s",
                       spec->skipped ? spec->skipped : "no URL or command");
    } else if ((status = tc_store_commit(item->run->store, err)) == TC_OK) {
        tc_run_report(item->run);
        status = tc_stdio_list(&answer, &command, options->http.timeout, err);
    }
    if (status == TC_OK)
        status = record(&answer, item, err);
    tc_answer_free(&answer);
    return status;
}

static tc_status ask_all(harvest *state, tc_error *err)
{
    tc_run *run = &state->run;
    server *end = state->servers + state->count;
    tc_status status = tc_crawl_new(&state->crawl, run, record, err);

    run->progress.total = state->count;
    for (server *item = state->servers; item < end && status == TC_OK; item++) {
        status = tc_observation_exists(&item->stored, run->store, run->snapshot, item->name, err);
        if (status == TC_OK && !item->stored && is_remote(item->spec))
            status = ask_remote(state, item, err);
    }
    if (status == TC_OK)
        status = tc_run_drain(run, err);
    for (server *item = state->servers; item < end && status == TC_OK; item++)
        if (!item->stored && !is_remote(item->spec))
            status = ask_local(item, err);
    return status;
}

tc_status tc_harvest_servers(tc_harvest_result *result, tc_store *store, const char *source,
                             const tc_server_spec *servers, size_t count,
                             const tc_harvest_options *options, tc_error *err)
{
    harvest state = {.servers = calloc(count + 1, sizeof(server))};
    tc_status status = state.servers ? TC_OK : tc_fail_memory(err);

    for (size_t i = 0; i < count && status == TC_OK; i++)
        status = add_server(&state, &servers[i], err);
    if (status == TC_OK)
        status = begin(&state, store, source, options, err);
    if (status == TC_OK)
        status = ask_all(&state, err);
    if (status == TC_OK && options->keep_others)
        status = tc_carry_over(&state.run, source, err);
    if (status == TC_OK && count > state.count)
        status = tc_snapshot_add_repeats(store, state.run.snapshot, count - state.count, err);
    tc_crawl_free(state.crawl);
    status = tc_run_end(result, &state.run, status, err);
    for (size_t i = 0; i < state.count; i++) {
        tc_buf_free(&state.servers[i].address);
        tc_secrets_free(&state.servers[i].secrets);
        tc_answer_free(&state.servers[i].detail.answer);
    }
    free(state.servers);
    tc_map_free(&state.fingerprints);
    tc_map_free(&state.names);
    tc_smithery_close(&state.smithery);
    return status;
}
