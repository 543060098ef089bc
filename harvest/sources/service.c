#include "harvest/sources/service.h"

#include <stdio.h>

#include "base/json/json.h"
#include "harvest/mcp/answer.h"
#include "net/url.h"

enum { GARBLED_PAGE_WAIT_MS = 500 };

typedef struct {
    bool ended, garbled;
    int http_status;
    json_t *page;
    tc_error why;
} fetch;

tc_status tc_service_parse(json_t **out, tc_str body, tc_error *err)
{
    tc_status status;

    if (tc_str_starts(tc_str_trim(body), "<"))
        return tc_fail(err, TC_EINPUT, "the reply is an HTML page, not JSON");
    if (tc_count_containers(body) > TC_ANSWER_MAX_CONTAINERS)
        return tc_fail(err, TC_ELIMIT, "the reply is over the limit on JSON objects and arrays");
    status = tc_json_parse(out, body, 0, NULL, err);
    return status == TC_OK ? TC_OK : tc_fail_at(err, status, "the reply is not JSON");
}

static tc_status on_page(const tc_reply *reply, void *context, tc_error *err)
{
    fetch *state = context;
    json_t *page = NULL;
    const json_t *rows;
    tc_status status;

    state->ended = true;
    state->http_status = reply->status;
    state->garbled = tc_reply_ok(reply);
    if (!tc_reply_ok(reply)) {
        tc_error_set(&state->why, "%s", reply->reason);
        return TC_OK;
    }
    if ((status = tc_service_parse(&page, reply->body, &state->why)) == TC_ENOMEM)
        return tc_fail_memory(err);
    rows = json_object_get(page, "servers");
    if (json_is_array(rows) || json_is_null(rows)) /* Go writes an empty list as null */
        state->page = json_incref(page);
    else if (status == TC_OK)
        tc_error_set(&state->why, "the reply has no \"servers\" array");
    json_decref(page);
    return TC_OK;
}

tc_status tc_service_page(json_t **out, int *http_status, tc_run *run, const char *url,
                          const char *const *credentials, tc_error *err)
{
    fetch state = {.garbled = true};
    tc_request request = {.url = url,
                          .headers = (const char *[]){"Accept: application/json", NULL},
                          .credentials = credentials,
                          .trusted = true,
                          .retry = TC_RETRY_PATIENT,
                          .max_bytes = TC_MAX_SERVICE_BYTES,
                          .done = on_page,
                          .context = &state};
    tc_status status = TC_OK;

    /* The driver retries what HTTP calls a failure; a gateway's error page with 200 is left to us.
     */
    for (size_t tries = 0;
         status == TC_OK && !state.page && state.garbled && tries <= run->options->http.retries;
         tries++) {
        tc_transfer *transfer = NULL;

        state.ended = false;
        request.delay_ms = (int64_t)tries * GARBLED_PAGE_WAIT_MS;
        status = tc_http_send(&transfer, run->http, &request, err);
        while (status == TC_OK && !state.ended)
            status = tc_run_step(run, err);
        if (!state.ended)
            tc_transfer_cancel(transfer);
    }
    *http_status = state.http_status;
    if (status == TC_OK && !state.page)
        status = tc_fail(err, TC_EINPUT, "%s", state.why.text);
    if (status == TC_OK)
        *out = state.page;
    else
        json_decref(state.page);
    return status;
}

const char *tc_service_name(tc_str name)
{
    bool usable =
        name.len > 0 && name.len <= TC_MAX_SERVER_NAME_BYTES && strlen(name.ptr) == name.len;

    return usable ? name.ptr : NULL;
}

tc_status tc_service_parameters(json_t **out, const char *base_url, size_t limit, tc_error *err)
{
    tc_buf plain = {0};
    tc_buf shown = {0};
    tc_url url;
    json_t *parameters;
    tc_status status = tc_url_parse(&url, base_url, NULL, err);

    if (status != TC_OK)
        return tc_fail_at(err, status, "--base-url");
    tc_url_free(&url);
    if (strpbrk(base_url, "?#"))
        return tc_fail(err, TC_EINPUT, "--base-url: a path follows it, so it can have no ? or #");
    tc_url_put_base(&plain, base_url);
    tc_redact(&shown, tc_buf_str(&plain));
    parameters = tc_json_with(json_object(), "base_url", tc_json_string(tc_buf_str(&shown)));
    if (limit)
        parameters = tc_json_with(parameters, "limit", tc_json_count(limit));
    status = parameters && !plain.failed && !shown.failed ? TC_OK : tc_fail_memory(err);
    if (status == TC_OK)
        *out = parameters;
    else
        json_decref(parameters);
    tc_buf_free(&plain);
    tc_buf_free(&shown);
    return status;
}

tc_status tc_service_check_room(bool *full, tc_run *run, tc_error *err)
{
    size_t limit = run->options->limit;
    bool chosen = limit > 0 && limit < TC_MAX_DIRECTORY_SERVERS;
    char reason[80];

    *full = run->progress.total >= (chosen ? limit : TC_MAX_DIRECTORY_SERVERS);
    if (!*full)
        return TC_OK;
    (void)snprintf(reason, sizeof reason, "cut at the first %zu servers by %s", run->progress.total,
                   chosen ? "--limit" : "the built-in limit");
    return tc_run_fall_short(run, reason, err);
}
