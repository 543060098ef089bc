#include "harvest/sources/smithery/smithery.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/json/json.h"
#include "harvest/sources/service.h"
#include "harvest/sources/smithery/directory.h"

/* This many failures in a row say that Smithery is down, not that the servers are. */
enum { OUTAGE_FAILURES = 40, SHORT_OUTAGE_FAILURES = 3 };

typedef struct {
    tc_detail detail;
    tc_str provenance;
} server;

typedef struct {
    tc_run run;
    tc_smithery smithery;
    tc_arena arena;
    server *servers; /* those without an observation */
    size_t count, cap, next;

    /* Failures are stored only once a later success shows that they were no outage. */
    server *doubtful[OUTAGE_FAILURES];
    size_t doubtful_count;
} harvest;

static tc_status record(server *item, tc_error *err)
{
    json_t *provenance = NULL;
    tc_status status = tc_json_parse(&provenance, item->provenance, 0, NULL, err);

    if (status == TC_OK && item->detail.refused)
        status = tc_run_fall_short(item->detail.run, "Smithery refused some servers' details", err);
    if (status == TC_OK)
        status = tc_detail_record(&item->detail, item->detail.name, provenance, err);
    json_decref(provenance);
    tc_answer_free(&item->detail.answer);
    return status;
}

static tc_status record_doubtful(harvest *state, tc_error *err)
{
    tc_status status = TC_OK;

    while (status == TC_OK && state->doubtful_count > 0)
        status = record(state->doubtful[--state->doubtful_count], err);
    return status;
}

static tc_status fetch_next(harvest *state, tc_error *err)
{
    return state->next < state->count ? tc_detail_fetch(&state->servers[state->next++].detail, err)
                                      : TC_OK;
}

static tc_status on_detail(tc_detail *detail, tc_error *err)
{
    harvest *state = detail->context;
    server *item = (server *)detail;
    tc_status status = TC_OK;

    if (detail->transient || detail->refused)
        state->doubtful[state->doubtful_count++] = item;
    else if ((status = record_doubtful(state, err)) == TC_OK)
        status = record(item, err);
    if (status == TC_OK && state->doubtful_count == OUTAGE_FAILURES)
        return tc_fail(err, TC_EINPUT, "Smithery failed for %d servers in a row, the last with: %s",
                       OUTAGE_FAILURES, tc_buf_text(&detail->answer.reason));
    return status == TC_OK ? fetch_next(state, err) : status;
}

static tc_status add_server(const char *name, tc_str provenance, void *context, tc_error *err)
{
    harvest *state = context;
    bool stored;
    tc_status status =
        tc_observation_exists(&stored, state->run.store, state->run.snapshot, name, err);

    if (status != TC_OK || stored)
        return status;
    if (!TC_RESERVE(state->servers, state->cap, state->count + 1))
        return tc_fail_memory(err);
    state->servers[state->count++] =
        (server){.detail = {.smithery = &state->smithery,
                            .run = &state->run,
                            .name = tc_arena_text(&state->arena, name),
                            .done = on_detail,
                            .context = state},
                 .provenance = tc_arena_str(&state->arena, provenance)};
    return state->arena.failed ? tc_fail_memory(err) : TC_OK;
}

static tc_status fetch_details(harvest *state, tc_error *err)
{
    tc_run *run = &state->run;
    tc_status status =
        tc_notes_each(run->store, run->snapshot, TC_SMITHERY_SERVER_NOTE, add_server, state, err);

    /* Twice as many as may run, so that one that waits for a retry leaves no connection idle. */
    while (status == TC_OK && state->next < state->count &&
           state->next / 2 < run->options->http.per_host)
        status = fetch_next(state, err);
    if (status == TC_OK)
        status = tc_run_drain(run, err);
    /* No success is left to show that these were no outage. */
    if (status == TC_OK && state->doubtful_count >= SHORT_OUTAGE_FAILURES)
        status = tc_run_fall_short(run, "Smithery failed for the last servers of the harvest", err);
    return status == TC_OK ? record_doubtful(state, err) : status;
}

tc_status tc_harvest_smithery(tc_harvest_result *result, tc_store *store,
                              const tc_harvest_options *options, tc_error *err)
{
    harvest state = {0};
    json_t *parameters = NULL;
    tc_status status = tc_smithery_open(&state.smithery, options->base_url, err);

    if (status == TC_OK)
        status = tc_service_parameters(&parameters, tc_buf_text(&state.smithery.base),
                                       options->limit, err);
    if (status == TC_OK)
        status = tc_run_begin(&state.run, store,
                              &(tc_snapshot_spec){.source = "smithery", .parameters = parameters},
                              options, err);
    if (status == TC_OK)
        status = tc_smithery_walk(&state.run, &state.smithery, err);
    if (status == TC_OK)
        status = fetch_details(&state, err);
    status = tc_run_end(result, &state.run, status, err);
    for (size_t i = 0; i < state.count; i++)
        tc_answer_free(&state.servers[i].detail.answer);
    free(state.servers);
    tc_arena_free(&state.arena);
    tc_smithery_close(&state.smithery);
    json_decref(parameters);
    return status;
}
