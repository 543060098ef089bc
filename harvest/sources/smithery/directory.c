#include "harvest/sources/smithery/directory.h"

#include <stdio.h>

#include "base/json/json.h"
#include "harvest/sources/service.h"

enum {
    SEED = 1, /* without one, the order shifts and only 500 rows can be reached */
    PAGE_SIZE = 100,
    MAX_STALE_PAGES = 5,
    ENOUGH_PERCENT = 95, /* totalCount drifts a little during a walk */
};

#define CURSOR_NOTE "cursor"

typedef struct {
    tc_run *run;
    const tc_smithery *smithery;
    size_t page; /* the next to fetch; 0 after the last */
    size_t stale;
    json_int_t total_count, total_pages; /* as Smithery last gave them */
    bool full;
} walk;

static tc_status note_server(tc_run *run, const char *name, const json_t *row, tc_error *err)
{
    static const char *const kept[][2] = {
        {"useCount", "use_count"},     {"verified", "verified"},    {"remote", "remote"},
        {"isDeployed", "is_deployed"}, {"createdAt", "created_at"}, {"displayName", "display_name"},
        {"homepage", "homepage"}};
    json_t *provenance = json_object();
    tc_status status;

    for (size_t i = 0; i < TC_COUNT(kept); i++) {
        json_t *value = json_object_get(row, kept[i][0]);

        if (value && !json_is_null(value))
            provenance = tc_json_with(provenance, kept[i][1], json_incref(value));
    }
    status = tc_run_put_json(run, TC_SMITHERY_SERVER_NOTE, name, provenance, err);
    json_decref(provenance);
    return status;
}

static tc_status take_row(walk *state, const json_t *row, tc_error *err)
{
    tc_run *run = state->run;
    const char *name = tc_service_name(tc_json_get_str(row, "qualifiedName"));
    bool known;
    tc_status status;

    if (!name)
        return tc_run_fall_short(run, "some rows of the listing had no usable name", err);
    status =
        tc_note_get(&known, NULL, run->store, run->snapshot, TC_SMITHERY_SERVER_NOTE, name, err);
    if (status == TC_OK && known)
        return tc_snapshot_add_repeats(run->store, run->snapshot, 1, err);
    if (status == TC_OK)
        status = tc_service_check_room(&state->full, run, err);
    if (status != TC_OK || state->full)
        return status;
    run->progress.total++;
    return note_server(run, name, row, err);
}

static tc_status end_walk(walk *state, tc_error *err)
{
    size_t found = state->run->progress.total;
    char reason[128];

    state->page = 0;
    if (state->full || (double)found * 100 >= (double)state->total_count * ENOUGH_PERCENT)
        return TC_OK;
    (void)snprintf(reason, sizeof reason,
                   "the listing gave %zu of the %" JSON_INTEGER_FORMAT
                   " servers that Smithery counts",
                   found, state->total_count);
    return tc_run_fall_short(state->run, reason, err);
}

static tc_status take_page(walk *state, const json_t *page, tc_error *err)
{
    const json_t *rows = json_object_get(page, "servers");
    const json_t *pagination = json_object_get(page, "pagination");
    json_int_t total_count = json_integer_value(json_object_get(pagination, "totalCount"));
    size_t before = state->run->progress.total;
    tc_status status = TC_OK;

    if (total_count > 0)
        state->total_count = total_count;
    state->total_pages = json_integer_value(json_object_get(pagination, "totalPages"));
    for (size_t i = 0; i < json_array_size(rows) && status == TC_OK && !state->full; i++)
        status = take_row(state, json_array_get(rows, i), err);
    state->stale = state->run->progress.total > before ? 0 : state->stale + 1;
    if (status == TC_OK && state->page++ >= TC_MAX_DIRECTORY_PAGES)
        status = tc_run_fall_short(state->run, "the listing passed the limit on pages", err);
    if (status == TC_OK &&
        (json_array_size(rows) == 0 || state->full || state->stale >= MAX_STALE_PAGES ||
         state->page > TC_MAX_DIRECTORY_PAGES))
        status = end_walk(state, err);
    return status;
}

static tc_status fetch_page(walk *state, tc_error *err)
{
    const tc_smithery *smithery = state->smithery;
    bool past_last = state->total_pages > 0 && state->page > (size_t)state->total_pages;
    json_t *page = NULL;
    tc_buf url = {0};
    int http_status = 0;
    tc_status status;

    tc_buf_printf(&url, "%s/servers?page=%zu&pageSize=%d&seed=%d", tc_buf_text(&smithery->base),
                  state->page, PAGE_SIZE, SEED);
    if ((status = tc_buf_status(&url, err)) == TC_OK)
        status =
            tc_service_page(&page, &http_status, state->run, url.data, smithery->credentials, err);
    tc_buf_free(&url);
    if (status == TC_OK)
        status = take_page(state, page, err);
    else if (status == TC_EINPUT && past_last && http_status / 100 == 4)
        status = end_walk(state, err);
    else if (status == TC_EINPUT)
        tc_error_set(err, "Smithery, page %zu of the listing: %s%s", state->page, err->text,
                     http_status == 401 ? "; set SMITHERY_API_KEY to a valid key" : "");
    json_decref(page);
    return status;
}

static tc_status save_place(const walk *state, tc_error *err)
{
    json_t *place = json_pack("{s:I,s:I,s:I}", "page", (json_int_t)state->page, "total_count",
                              state->total_count, "total_pages", state->total_pages);
    tc_status status = tc_run_put_json(state->run, CURSOR_NOTE, "", place, err);

    json_decref(place);
    return status;
}

static tc_status load_place(walk *state, tc_error *err)
{
    json_t *place = NULL;
    tc_status status = tc_run_get_json(&place, state->run, CURSOR_NOTE, "", err);

    state->page = place ? tc_json_get_count(place, "page") : 1;
    state->total_count = json_integer_value(json_object_get(place, "total_count"));
    state->total_pages = json_integer_value(json_object_get(place, "total_pages"));
    json_decref(place);
    return status;
}

static tc_status count_server(const char *name, tc_str value, void *context, tc_error *err)
{
    tc_run *run = context;

    (void)name, (void)value, (void)err;
    run->progress.total++;
    return TC_OK;
}

tc_status tc_smithery_walk(tc_run *run, const tc_smithery *smithery, tc_error *err)
{
    walk state = {.run = run, .smithery = smithery};
    tc_status status = load_place(&state, err);

    if (status == TC_OK)
        status = tc_notes_each(run->store, run->snapshot, TC_SMITHERY_SERVER_NOTE, count_server,
                               run, err);
    run->progress.listing = true;
    while (status == TC_OK && state.page > 0)
        if ((status = fetch_page(&state, err)) == TC_OK)
            status = save_place(&state, err);
    run->progress.listing = false;
    return status;
}
