/* Most servers do not change between snapshots, so each listing is read and searched only once. */
#include "analyze/search/search.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/map.h"

typedef struct {
    tc_search *result;
    const tc_search_options *options;
    tc_map listings; /* a tool list and a server's own text, to an index into `matches` */
    tc_needle_match **matches;
    size_t match_cap;
    tc_map servers; /* of this series, to one more than the last of their items */
    tc_map tools;   /* a server and tool of this series, to their item */
    tc_buf key;
    tc_arena scratch;
} searching;

static tc_status matches_of(const tc_needle_match **out, searching *s, const tc_snapshot *snapshot,
                            const tc_subject *subject, tc_error *err)
{
    tc_digest own_text = tc_own_text_digest(subject);
    const tc_subject *whole = NULL;
    tc_status status = TC_OK;
    bool added = false;

    tc_buf_clear(&s->key);
    tc_buf_add(&s->key, &subject->list_id, sizeof subject->list_id);
    tc_buf_add(&s->key, &own_text, sizeof own_text);
    tc_map_entry *entry = tc_map_put(&s->listings, tc_buf_str(&s->key), &added);
    if (!entry || s->key.failed || !TC_RESERVE(s->matches, s->match_cap, s->listings.count))
        return tc_fail_memory(err);
    if (added) {
        entry->value = s->listings.count - 1;
        status = tc_subject_find(&whole, s->options->store, snapshot->id, subject->name,
                                 &s->scratch, err);
    }
    if (whole)
        status = tc_needle_search(&s->matches[entry->value], &s->result->undecided,
                                  s->options->needle, &whole->server, &s->result->arena, err);
    *out = s->matches[entry->value];
    return status;
}

static tc_served *item_of(searching *s, const char *server, const tc_needle_match *match)
{
    tc_search *result = s->result;
    bool added = false;

    tc_buf_clear(&s->key);
    tc_buf_printf(&s->key, "%s\xff%s", server, match->tool.ptr ? "" : "\xff");
    tc_buf_put(&s->key, match->tool.ptr ? match->tool : match->location);
    tc_map_entry *tool = tc_map_put(&s->tools, tc_buf_str(&s->key), &added);
    if (!tool || s->key.failed)
        return NULL;
    if (!added)
        return &result->items[tool->value];

    tc_map_entry *chain = tc_map_put(&s->servers, tc_str_of(server), NULL);
    if (!chain || !TC_RESERVE(result->items, result->cap, result->count + 1))
        return NULL;
    tc_served *item = &result->items[tool->value = result->count++];
    item->server = chain->value ? result->items[chain->value - 1].server
                                : tc_arena_text(&result->arena, server);
    item->next_of_server = chain->value;
    chain->value = result->count;
    return item;
}

static bool is_whole(const tc_subject *subject)
{
    return tc_outcome_is_read(subject->outcome) && subject->server.gaps.len == 0;
}

/* A snapshot whose source strips the field cannot show that the text has gone. */
static void mark_gone(const searching *s, const tc_snapshot *snapshot, const char *server)
{
    const tc_map_entry *chain = tc_map_find(&s->servers, tc_str_of(server));

    for (size_t next = chain ? chain->value : 0; next > 0;) {
        tc_served *item = &s->result->items[next - 1];
        tc_fields needed = item->match->field ? item->match->field : item->last.snapshot->supplied;

        if (item->last.snapshot != snapshot && !item->gone_in && !(needed & ~snapshot->supplied))
            item->gone_in = snapshot;
        next = item->next_of_server;
    }
}

static tc_status search_subject(searching *s, const tc_snapshot *snapshot,
                                const tc_subject *subject, tc_error *err)
{
    tc_arena *arena = &s->result->arena;
    const tc_needle_match *match = NULL;
    tc_sighting sighting = {.snapshot = snapshot};
    tc_status status = matches_of(&match, s, snapshot, subject, err);

    if (status != TC_OK)
        return status;
    for (; match; match = match->next) {
        tc_served *item = item_of(s, subject->name, match);

        if (!item)
            return tc_fail_memory(err);
        if (!sighting.fetched_at) {
            bool same_url = item->last.url && tc_str_is(tc_str_of(subject->url), item->last.url);

            sighting.fetched_at = tc_arena_text(arena, subject->fetched_at);
            sighting.url = same_url ? item->last.url : tc_arena_text(arena, subject->url);
        }
        if (item->snapshots == 0)
            item->first = sighting;
        item->snapshots += item->last.snapshot != snapshot;
        item->last = sighting;
        item->match = match;
        item->gone_in = NULL;
    }
    if (is_whole(subject))
        mark_gone(s, snapshot, subject->name);
    return arena->failed ? tc_fail_memory(err) : TC_OK;
}

static void count_read(tc_searched *searched, const tc_subject *subject)
{
    if (searched->read++ == 0 || strcmp(subject->fetched_at, searched->from) < 0)
        snprintf(searched->from, sizeof searched->from, "%s", subject->fetched_at);
    if (strcmp(subject->fetched_at, searched->to) > 0)
        snprintf(searched->to, sizeof searched->to, "%s", subject->fetched_at);
}

static tc_status search_snapshot(searching *s, tc_searched *searched, tc_error *err)
{
    const tc_search_options *options = s->options;
    const tc_snapshot *snapshot = searched->snapshot;
    const tc_subject *subject = NULL;
    tc_cursor *cursor = NULL;
    tc_status status = tc_cursor_open(&cursor, options->store, snapshot->id, options->server, err);

    if (status == TC_OK)
        tc_cursor_omit_tools(cursor);
    while (status == TC_OK &&
           (status = tc_cursor_next(cursor, &subject, &s->scratch, err)) == TC_OK && subject) {
        if (is_whole(subject))
            count_read(searched, subject);
        else
            searched->unread++;
        searched->definitions += subject->list_size;
        status = search_subject(s, snapshot, subject, err);
        if (options->progress)
            options->progress(snapshot, searched->read + searched->unread,
                              options->progress_context);
        tc_arena_reset(&s->scratch);
    }
    tc_cursor_close(cursor);
    return status;
}

static int compare_items(const void *left, const void *right)
{
    const tc_served *a = left;
    const tc_served *b = right;
    int order = strcmp(a->first.fetched_at, b->first.fetched_at);

    if (!order)
        order = strcmp(a->server, b->server);
    if (!order)
        order = TC_COMPARE(a->first.snapshot->id, b->first.snapshot->id);
    return order ? order : TC_COMPARE(a->next_of_server, b->next_of_server);
}

tc_status tc_search_run(tc_search *out, const tc_search_options *options, tc_error *err)
{
    const tc_snapshots *snapshots = options->snapshots;
    searching s = {.result = out, .options = options};

    out->searched = tc_arena_alloc(&out->arena, (snapshots->count + 1) * sizeof *out->searched);
    tc_status status = out->searched ? TC_OK : tc_fail_memory(err);
    for (size_t i = 0; status == TC_OK && i < snapshots->count; i++) {
        if (i > 0 && strcmp(snapshots->items[i].series, snapshots->items[i - 1].series) != 0) {
            tc_map_clear(&s.servers);
            tc_map_clear(&s.tools);
        }
        out->searched[out->searched_count++].snapshot = &snapshots->items[i];
        status = search_snapshot(&s, &out->searched[i], err);
    }
    tc_map_free(&s.listings);
    tc_map_free(&s.servers);
    tc_map_free(&s.tools);
    tc_buf_free(&s.key);
    tc_arena_free(&s.scratch);
    free(s.matches);
    if (status == TC_OK)
        tc_sort(out->items, out->count, sizeof *out->items, compare_items);
    return status;
}

void tc_search_free(tc_search *search)
{
    free(search->items);
    tc_arena_free(&search->arena);
    *search = (tc_search){0};
}
