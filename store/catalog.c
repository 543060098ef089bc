/* Listing snapshots, and choosing among them by id, source or series. */
#include "store/snapshot.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/json/json.h"
#include "base/map.h"
#include "scanner/definition/fields.h"
#include "store/query.h"
#include "store/summary.h"

static const char all_snapshots[] =
    "SELECT id, source, series, unit, version, parameters, invented, live, declared, selected_on,"
    " dropped_repeats, finished_at IS NOT NULL, shortfall, coverage, ifnull(taken_at, started_at),"
    " shown, digest, subjects, definitions, repeats FROM snapshot";

enum {
    ID,
    SOURCE,
    SERIES,
    UNIT,
    VERSION,
    PARAMETERS,
    INVENTED,
    LIVE,
    DECLARED,
    SELECTED_ON,
    DROPPED_REPEATS,
    FINISHED,
    SHORTFALL,
    COVERAGE,
    TAKEN_AT,
    SHOWN,
    DIGEST,
    SUBJECTS,
    DEFINITIONS,
    REPEATS,
};

static tc_status read_object(json_t **out, const tc_query *query, int column, tc_error *err)
{
    tc_status status = tc_json_parse(out, tc_column_str(query, column), 0, NULL, err);

    if (status == TC_EINPUT)
        return tc_store_damaged(query->store, "a snapshot cannot be read", err);
    return status;
}

/* An unfinished snapshot has no totals yet, so they are those of this moment. */
static tc_status add_running_totals(tc_snapshot *snapshot, tc_store *store, tc_arena *arena,
                                    tc_error *err)
{
    tc_summary sum;
    tc_status status = tc_summarise(&sum, store, snapshot->id, err);

    if (status != TC_OK)
        return status;
    if (sum.subjects > 0)
        snapshot->taken_at = tc_arena_text(arena, sum.taken_at);
    snapshot->shortfall = "the harvest is still running, or was interrupted";
    snapshot->supplied |= sum.shown;
    snapshot->digest = tc_arena_text(arena, sum.digest);
    snapshot->subjects = (size_t)sum.subjects;
    snapshot->definitions = (size_t)sum.definitions;
    snapshot->repeats = snapshot->dropped_repeats + (size_t)sum.repeats;
    return TC_OK;
}

static tc_fields column_fields(const tc_query *query, int column)
{
    return (tc_fields)tc_column_int(query, column) & TC_FIELDS_KNOWN;
}

static tc_status read_snapshot(tc_snapshot *out, const tc_query *row, tc_arena *arena,
                               tc_error *err)
{
    *out = (tc_snapshot){
        .id = tc_column_int(row, ID),
        .store = row->store,
        .source = tc_arena_str(arena, tc_column_str(row, SOURCE)).ptr,
        .series = tc_arena_str(arena, tc_column_str(row, SERIES)).ptr,
        .unit = tc_str_is(tc_column_str(row, UNIT), "file") ? TC_UNIT_FILE : TC_UNIT_SERVER,
        .taken_at = tc_arena_str(arena, tc_column_str(row, TAKEN_AT)).ptr,
        .version = tc_arena_str(arena, tc_column_str(row, VERSION)).ptr,
        .finished = tc_column_int(row, FINISHED) != 0,
        .shortfall = tc_arena_text(arena, tc_column_text(row, SHORTFALL)),
        .invented = tc_column_int(row, INVENTED) != 0,
        .live = tc_column_int(row, LIVE) != 0,
        .declared = column_fields(row, DECLARED),
        .selected_on = column_fields(row, SELECTED_ON),
        .digest = tc_arena_str(arena, tc_column_str(row, DIGEST)).ptr,
        .subjects = (size_t)tc_column_int(row, SUBJECTS),
        .definitions = (size_t)tc_column_int(row, DEFINITIONS),
        .repeats = (size_t)tc_column_int(row, REPEATS),
        .dropped_repeats = (size_t)tc_column_int(row, DROPPED_REPEATS),
    };
    out->complete = out->finished && !out->shortfall;
    out->supplied = (out->live ? TC_FIELDS_ALL : 0) | out->declared | column_fields(row, SHOWN);

    tc_status status = read_object(&out->parameters, row, PARAMETERS, err);
    if (status == TC_OK && !tc_column_is_null(row, COVERAGE))
        status = read_object(&out->coverage, row, COVERAGE, err);
    if (status == TC_OK && !out->finished)
        status = add_running_totals(out, row->store, arena, err);
    return status == TC_OK && arena->failed ? tc_fail_memory(err) : status;
}

static int compare_age(const tc_snapshot *a, const tc_snapshot *b)
{
    int order = strcmp(a->taken_at, b->taken_at);

    return order ? order : TC_COMPARE(a->id, b->id);
}

static int compare_snapshots(const void *left, const void *right)
{
    const tc_snapshot *a = left;
    const tc_snapshot *b = right;
    int order = strcmp(a->series, b->series);

    return order ? order : compare_age(a, b);
}

void tc_snapshots_sort(tc_snapshots *list)
{
    tc_sort(list->items, list->count, sizeof *list->items, compare_snapshots);
}

static tc_status set_labels(tc_snapshots *list, tc_error *err)
{
    tc_map sources = {0};
    tc_buf label = {0};
    bool failed = false;

    for (size_t i = 0; !failed && i < list->count; i++) {
        tc_map_entry *source = tc_map_put(&sources, tc_str_of(list->items[i].source), NULL);

        if (!(failed = !source))
            source->value++;
    }
    for (size_t i = 0; !failed && i < list->count; i++) {
        tc_snapshot *snapshot = &list->items[i];

        tc_buf_clear(&label);
        tc_buf_puts(&label, snapshot->source);
        if (tc_map_find(&sources, tc_str_of(snapshot->source))->value > 1)
            tc_buf_printf(&label, " (%lld, %.10s)", (long long)snapshot->id, snapshot->taken_at);
        snapshot->label = tc_arena_text(&list->arena, tc_buf_text(&label));
        failed = label.failed || list->arena.failed;
    }
    tc_map_free(&sources);
    tc_buf_free(&label);
    return failed ? tc_fail_memory(err) : TC_OK;
}

tc_status tc_snapshots_all(tc_snapshots *out, tc_store *store, tc_error *err)
{
    tc_snapshots list = {0};
    tc_status status = TC_OK;
    tc_query query = tc_query_open(store, all_snapshots, NULL);

    while (status == TC_OK && tc_query_row(&query)) {
        if (TC_RESERVE(list.items, list.cap, list.count + 1))
            status = read_snapshot(&list.items[list.count++], &query, &list.arena, err);
        else
            status = tc_fail_memory(err);
    }
    status = tc_query_end_with(&query, status, err);
    if (status != TC_OK || (status = set_labels(&list, err)) != TC_OK) {
        tc_snapshots_free(&list);
        return status;
    }
    tc_snapshots_sort(&list);
    *out = list;
    return TC_OK;
}

/* The newest complete one is preferred, else the newest. `best` may be NULL. */
static const tc_snapshot *preferred(const tc_snapshot *best, const tc_snapshot *other)
{
    if (best && best->complete != other->complete)
        return best->complete ? best : other;
    return best && compare_age(best, other) > 0 ? best : other;
}

tc_status tc_snapshots_find(const tc_snapshot **out, const tc_snapshots *all, const char *name,
                            tc_error *err)
{
    const tc_snapshot *by_source = NULL;
    const tc_snapshot *by_series = NULL;

    for (size_t i = 0; i < all->count; i++) {
        const tc_snapshot *snapshot = &all->items[i];
        char id[24];

        snprintf(id, sizeof id, "%lld", (long long)snapshot->id);
        if (strcmp(id, name) == 0) {
            *out = snapshot;
            return TC_OK;
        }
        if (strcmp(snapshot->source, name) == 0)
            by_source = preferred(by_source, snapshot);
        if (strcmp(snapshot->series, name) == 0)
            by_series = preferred(by_series, snapshot);
    }
    if (!by_source && !by_series)
        return tc_fail(err, TC_EINPUT,
                       "no snapshot has the id, source or series '%s'; `toolcensus snapshots` "
                       "lists them",
                       name);
    *out = by_source ? by_source : by_series;
    return TC_OK;
}

const tc_snapshot *tc_snapshots_with_id(const tc_snapshots *list, int64_t id)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].id == id)
            return &list->items[i];
    }
    return NULL;
}

/* Sets ranks[i], from 1, for each chosen snapshot. A source with both units has one of each. */
static tc_status rank_defaults(size_t *ranks, const tc_snapshots *all, tc_error *err)
{
    tc_map best[2] = {0};
    bool failed = false;

    for (size_t i = 0; !failed && i < all->count; i++) {
        const tc_snapshot *snapshot = &all->items[i];
        bool added = false;
        tc_map_entry *entry =
            tc_map_put(&best[snapshot->unit], tc_str_of(snapshot->source), &added);

        failed = !entry;
        if (entry && (added || preferred(&all->items[entry->value], snapshot) == snapshot)) {
            if (!added)
                ranks[entry->value] = 0;
            entry->value = i;
            ranks[i] = i + 1;
        }
    }
    tc_map_free(&best[0]);
    tc_map_free(&best[1]);
    return failed ? tc_fail_memory(err) : TC_OK;
}

static tc_status rank_named(size_t *ranks, const tc_snapshots *all, const char *const *names,
                            size_t name_count, tc_error *err)
{
    size_t rank = 0;

    for (size_t i = 0; i < name_count; i++) {
        const tc_snapshot *snapshot = NULL;
        tc_status status = tc_snapshots_find(&snapshot, all, names[i], err);

        if (status != TC_OK)
            return status;
        if (ranks[snapshot - all->items] == 0)
            ranks[snapshot - all->items] = ++rank;
    }
    return TC_OK;
}

/* Whoever names an id has chosen for themselves. */
static bool is_named_by_id(const tc_snapshot *snapshot, const char *const *names, size_t name_count)
{
    for (size_t i = 0; i < name_count; i++)
        if (strtoll(names[i], NULL, 10) == snapshot->id)
            return true;
    return false;
}

static void mark_passed_over(tc_snapshots *all, const size_t *ranks, const char *const *names,
                             size_t name_count)
{
    for (size_t i = 0; i < all->count; i++) {
        tc_snapshot *chosen = &all->items[i];

        if (ranks[i] == 0 || is_named_by_id(chosen, names, name_count))
            continue;
        for (size_t j = i + 1; j < all->count && !strcmp(all->items[j].series, chosen->series);
             j++) {
            const tc_snapshot *newer = &all->items[j];

            if (ranks[j] == 0 && !newer->complete && newer->unit == chosen->unit)
                chosen->passed_over = newer->id;
        }
    }
}

/* Cuts the list down to the ranked snapshots, in order of rank. Ranks are unique, up to count. */
static tc_status keep_ranked(tc_snapshots *list, const size_t *ranks, tc_error *err)
{
    tc_snapshot *placed = calloc(list->count + 1, sizeof *placed);
    size_t count = list->count;

    if (!placed)
        return tc_fail_memory(err);
    for (size_t i = 0; i < count; i++) {
        if (ranks[i] > 0) {
            placed[ranks[i]] = list->items[i];
        } else {
            json_decref(list->items[i].parameters);
            json_decref(list->items[i].coverage);
        }
    }
    list->count = 0;
    for (size_t rank = 1; rank <= count; rank++) {
        if (placed[rank].source)
            list->items[list->count++] = placed[rank];
    }
    free(placed);
    return set_labels(list, err);
}

tc_status tc_snapshots_choose(tc_snapshots *out, tc_store *store, const char *const *names,
                              size_t name_count, tc_error *err)
{
    tc_snapshots list = {0};
    size_t *ranks = NULL;
    tc_status status = tc_snapshots_all(&list, store, err);

    if (status == TC_OK && !(ranks = calloc(list.count + 1, sizeof *ranks)))
        status = tc_fail_memory(err);
    if (status == TC_OK)
        status = name_count > 0 ? rank_named(ranks, &list, names, name_count, err)
                                : rank_defaults(ranks, &list, err);
    if (status == TC_OK) {
        mark_passed_over(&list, ranks, names, name_count);
        status = keep_ranked(&list, ranks, err);
    }
    if (status == TC_OK)
        *out = list;
    else
        tc_snapshots_free(&list);
    free(ranks);
    return status;
}

tc_status tc_snapshots_drop_attack_sets(tc_snapshots *list, tc_error *err)
{
    size_t *ranks = calloc(list->count + 1, sizeof *ranks), kept = 0;
    tc_status status = ranks ? TC_OK : tc_fail_memory(err);

    for (size_t i = 0; ranks && status == TC_OK && i < list->count; i++) {
        const tc_snapshot *snapshot = &list->items[i];
        int64_t has_others = 0;

        status = tc_query_number(&has_others,
                                 tc_select(snapshot->store,
                                           "SELECT 1 FROM observation WHERE snapshot_id = ?"
                                           " AND set_aside IS NOT 'attack'",
                                           tc_sql_int(snapshot->id)),
                                 err);
        if (has_others || snapshot->subjects == 0)
            ranks[i] = ++kept;
    }
    if (status == TC_OK && kept > 0)
        status = keep_ranked(list, ranks, err);
    free(ranks);
    return status;
}

tc_status tc_snapshot_outcomes(size_t out[TC_OUTCOME_COUNT], tc_store *store, int64_t id,
                               tc_error *err)
{
    tc_query query =
        tc_select(store, "SELECT outcome FROM observation WHERE snapshot_id = ?", tc_sql_int(id));

    memset(out, 0, TC_OUTCOME_COUNT * sizeof *out);
    while (tc_query_row(&query)) {
        tc_outcome outcome;

        if (tc_outcome_parse(&outcome, tc_column_str(&query, 0)))
            out[outcome]++;
    }
    return tc_query_end(&query, err);
}

void tc_snapshots_free(tc_snapshots *list)
{
    for (size_t i = 0; i < list->count; i++) {
        json_decref(list->items[i].parameters);
        json_decref(list->items[i].coverage);
    }
    free(list->items);
    tc_arena_free(&list->arena);
    *list = (tc_snapshots){0};
}
