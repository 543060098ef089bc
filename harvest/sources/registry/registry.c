/* Walks the registry's pages. Servers are asked meanwhile, as soon as their entry is known. */
#include "harvest/sources/registry/registry.h"

#include "base/hash.h"
#include "base/json/json.h"
#include "base/map.h"
#include "harvest/sources/registry/asker.h"
#include "harvest/sources/registry/entry.h"
#include "harvest/sources/service.h"
#include "net/url.h"

#define DEFAULT_BASE "https://registry.modelcontextprotocol.io"

/* {"page": 3, "cursor": "...", "old_path": false}, or {"page": 0} after the last. */
#define CURSOR_NOTE "cursor"

/* The newest plan so far for a name whose rows do not say which version is the latest. */
#define CANDIDATE_NOTE "candidate"

enum { PAGE_SIZE = 100, MAX_STALE_PAGES = 20, MAX_ROWS = 2000000, MAX_DOUBTS = 50 };

typedef struct {
    tc_run run;
    tc_asker *asker;
    const char *base;
    size_t page; /* the next to fetch; 0 after the last */
    tc_buf cursor;
    bool old_path; /* the registry has /v0 and no /v0.1 */
    size_t stale;
    tc_map rows, cursors; /* hashes of those met by this run */
    bool full;
} harvest;

/* Sets *fresh if the pair is new to the set. */
static tc_status remember(bool *fresh, tc_map *set, tc_str first, tc_str second, tc_error *err)
{
    uint64_t hashes[] = {tc_hash64(first), tc_hash64(second)};

    return tc_map_put(set, (tc_str){(char *)hashes, sizeof hashes}, fresh) ? TC_OK
                                                                           : tc_fail_memory(err);
}

static tc_status admit(harvest *state, const char *name, const json_t *plan, bool count_repeat,
                       tc_error *err)
{
    tc_run *run = &state->run;
    bool known;
    tc_status status =
        tc_note_get(&known, NULL, run->store, run->snapshot, TC_ENTRY_NOTE, name, err);

    if (status == TC_OK && known)
        return count_repeat ? tc_snapshot_add_repeats(run->store, run->snapshot, 1, err) : TC_OK;
    if (status == TC_OK)
        status = tc_service_check_room(&state->full, run, err);
    if (status != TC_OK || state->full)
        return status;
    status = tc_run_put_json(run, TC_ENTRY_NOTE, name, plan, err);
    return status == TC_OK ? tc_asker_add(state->asker, name, plan, err) : status;
}

static tc_status nominate(tc_run *run, const char *name, const json_t *plan, tc_error *err)
{
    json_t *rival = NULL;
    tc_status status = tc_run_get_json(&rival, run, CANDIDATE_NOTE, name, err);

    if (status == TC_OK && (!rival || tc_plan_is_newer(plan, rival)))
        status = tc_run_put_json(run, CANDIDATE_NOTE, name, plan, err);
    json_decref(rival);
    return status;
}

static tc_status take_row(harvest *state, const json_t *row, tc_error *err)
{
    tc_entry entry = tc_entry_of(row);
    json_t *plan;
    bool fresh;
    tc_status status;

    if (!entry.name)
        return tc_run_fall_short(&state->run, "some rows of the listing had no usable name", err);
    status = remember(&fresh, &state->rows, tc_str_of(entry.name), entry.version, err);
    if (status != TC_OK || entry.latest == TC_LATEST_NO || tc_str_is(entry.status, "deleted"))
        return status;
    if (!(plan = tc_entry_plan(&entry)))
        return tc_fail_memory(err);
    if (entry.latest == TC_LATEST_YES)
        status = admit(state, entry.name, plan, true, err);
    else if (fresh)
        status = nominate(&state->run, entry.name, plan, err);
    else
        status = tc_snapshot_add_repeats(state->run.store, state->run.snapshot, 1, err);
    json_decref(plan);
    return status;
}

static tc_status turn_page(harvest *state, const json_t *metadata, tc_error *err)
{
    tc_str cursor = tc_json_get_str(metadata, "nextCursor");
    const char *trouble = NULL;
    bool fresh;
    tc_status status;

    if (!cursor.len)
        cursor = tc_json_get_str(metadata, "next_cursor");
    if ((status = remember(&fresh, &state->cursors, cursor, TC_STR(""), err)) != TC_OK)
        return status;
    if (!fresh && state->stale > 0)
        trouble = "the listing's cursor went round in a loop";
    else if (state->stale >= MAX_STALE_PAGES)
        trouble = "the listing went on with nothing new";
    else if (state->page >= TC_MAX_DIRECTORY_PAGES || state->rows.count > MAX_ROWS)
        trouble = "the listing passed the limit on pages or rows";
    tc_buf_clear(&state->cursor);
    tc_buf_put(&state->cursor, cursor);
    state->page = cursor.len && !trouble && !state->full ? state->page + 1 : 0;
    return cursor.len && trouble ? tc_run_fall_short(&state->run, trouble, err)
                                 : tc_buf_status(&state->cursor, err);
}

static tc_status take_page(harvest *state, const json_t *page, tc_error *err)
{
    const json_t *rows = json_object_get(page, "servers");
    size_t before = state->rows.count;
    json_t *place;
    tc_status status = TC_OK;

    for (size_t i = 0; i < json_array_size(rows) && status == TC_OK && !state->full; i++)
        status = take_row(state, json_array_get(rows, i), err);
    state->stale = state->rows.count > before ? 0 : state->stale + 1;
    if (status != TC_OK ||
        (status = turn_page(state, json_object_get(page, "metadata"), err)) != TC_OK)
        return status;
    place = tc_json_with(json_object(), "page", tc_json_count(state->page));
    place = tc_json_with(place, "cursor", tc_json_string(tc_buf_str(&state->cursor)));
    place = tc_json_with(place, "old_path", json_boolean(state->old_path));
    status = tc_run_put_json(&state->run, CURSOR_NOTE, "", place, err);
    json_decref(place);
    return status;
}

static tc_status get_page(json_t **out, int *http_status, harvest *state, tc_str cursor,
                          tc_error *err)
{
    tc_buf url = {0};
    tc_status status;

    tc_url_put_base(&url, state->base);
    tc_buf_printf(&url, "/%s/servers?limit=%d&version=latest%s", state->old_path ? "v0" : "v0.1",
                  PAGE_SIZE, cursor.len ? "&cursor=" : "");
    tc_url_put_encoded(&url, cursor);
    if ((status = tc_buf_status(&url, err)) == TC_OK)
        status = tc_service_page(out, http_status, &state->run, url.data, NULL, err);
    tc_buf_free(&url);
    return status;
}

static tc_status fetch_page(harvest *state, tc_error *err)
{
    json_t *page = NULL;
    int http_status = 0;
    tc_status status = get_page(&page, &http_status, state, tc_buf_str(&state->cursor), err);

    if (status == TC_OK) {
        status = take_page(state, page, err);
    } else if (status == TC_EINPUT && http_status == 404 && state->page == 1 && !state->old_path) {
        state->old_path = true;
        status = TC_OK;
    } else if (status == TC_EINPUT) {
        tc_error_set(err, "the registry, page %zu of the listing: %s%s", state->page, err->text,
                     http_status == 404 ? "; --base-url is the part before /v0.1" : "");
    }
    json_decref(page);
    return status;
}

static tc_status collect_name(const char *name, tc_str value, void *context, tc_error *err)
{
    (void)value;
    return tc_map_put(context, tc_str_of(name), NULL) ? TC_OK : tc_fail_memory(err);
}

/* Hands the asker the entries of earlier runs, or the candidates once no rival can follow. */
static tc_status take_notes(harvest *state, const char *kind, tc_error *err)
{
    tc_run *run = &state->run;
    tc_map names = {0};
    tc_status status = tc_notes_each(run->store, run->snapshot, kind, collect_name, &names, err);

    for (size_t i = 0; i < names.count && status == TC_OK && !state->full; i++) {
        const char *name = names.entries[i].key.ptr;
        json_t *plan = NULL;

        status = tc_run_get_json(&plan, run, kind, name, err);
        if (status == TC_OK && strcmp(kind, TC_ENTRY_NOTE) == 0)
            status = tc_asker_add(state->asker, name, plan, err);
        else if (status == TC_OK)
            status = admit(state, name, plan, false, err);
        json_decref(plan);
    }
    tc_map_free(&names);
    return status;
}

static tc_status pick_up(harvest *state, tc_error *err)
{
    json_t *place = NULL;
    tc_status status = tc_run_get_json(&place, &state->run, CURSOR_NOTE, "", err);

    state->page = place ? tc_json_get_count(place, "page") : 1;
    state->old_path = json_is_true(json_object_get(place, "old_path"));
    tc_buf_put(&state->cursor, tc_json_get_str(place, "cursor"));
    json_decref(place);
    return status == TC_OK ? take_notes(state, TC_ENTRY_NOTE, err) : status;
}

/* After many silent failures in a row, any word from the registry shows that we are online. */
static tc_status check_network(harvest *state, tc_error *err)
{
    json_t *page = NULL;
    int http_status = 0;
    tc_error why;
    tc_status status = get_page(&page, &http_status, state, TC_STR(""), &why);

    json_decref(page);
    if (status == TC_EINPUT && http_status == 0)
        return tc_fail(err, status,
                       "the network seems to be down: %zu servers in a row and the registry gave "
                       "no reply (%s)",
                       tc_asker_doubts(state->asker), why.text);
    if (status != TC_OK && status != TC_EINPUT)
        return tc_fail(err, status, "%s", why.text);
    return tc_asker_confirm(state->asker, err);
}

static tc_status finish_asking(harvest *state, tc_error *err)
{
    tc_status status = TC_OK;

    while (status == TC_OK) {
        size_t doubts = tc_asker_doubts(state->asker);

        if (doubts >= MAX_DOUBTS)
            status = check_network(state, err);
        else if (tc_http_pending(state->run.http) > 0)
            status = tc_run_step(&state->run, err);
        else if (doubts > 0)
            status = tc_asker_confirm(state->asker, err);
        else
            break;
    }
    return status;
}

static tc_status work(harvest *state, tc_error *err)
{
    tc_status status = pick_up(state, err);
    tc_status drained;

    state->run.progress.listing = true;
    while (status == TC_OK && state->page > 0)
        status = fetch_page(state, err);
    state->run.progress.listing = false;
    if (status == TC_OK)
        status = take_notes(state, CANDIDATE_NOTE, err);
    if (status != TC_OK && status != TC_EINPUT)
        return status;
    /* Even if the registry has failed, the servers that it has named are worth their answers. */
    drained = finish_asking(state, err);
    return drained == TC_OK ? status : drained;
}

tc_status tc_harvest_registry(tc_harvest_result *result, tc_store *store, bool list_only,
                              const tc_harvest_options *options, tc_error *err)
{
    harvest state = {.base = options->base_url ? options->base_url : DEFAULT_BASE};
    tc_snapshot_spec spec = {.source = list_only ? "registry-list" : "registry",
                             .live = !list_only,
                             .declared = list_only ? 0 : TC_FIELDS_OTHERS};
    json_t *parameters = NULL;
    tc_status status = tc_service_parameters(&parameters, state.base, options->limit, err);

    if (status == TC_OK && options->http.allow_private &&
        !(parameters = tc_json_with(parameters, "allow_private", json_true())))
        status = tc_fail_memory(err);
    spec.parameters = parameters;
    if (status == TC_OK)
        status = tc_run_begin(&state.run, store, &spec, options, err);
    if (status == TC_OK)
        status = tc_asker_new(&state.asker, &state.run, list_only, err);
    if (status == TC_OK)
        status = work(&state, err);
    tc_asker_free(state.asker);
    tc_map_free(&state.rows);
    tc_map_free(&state.cursors);
    tc_buf_free(&state.cursor);
    json_decref(parameters);
    return tc_run_end(result, &state.run, status, err);
}
