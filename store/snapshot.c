/* The life of a snapshot: begun, finished, deleted. store/catalog.c lists them. */
#include "store/snapshot.h"

#include <stdio.h>

#include "base/json/json.h"
#include "base/version.h"
#include "store/assign.h"
#include "store/query.h"
#include "store/subject.h"
#include "store/summary.h"

const char *tc_unit_name(tc_unit unit)
{
    return unit == TC_UNIT_FILE ? "file" : "server";
}

void tc_parameters_put(tc_buf *out, const json_t *parameters)
{
    if (parameters)
        tc_json_write(out, parameters, TC_JSON_CANONICAL);
    else
        tc_buf_puts(out, "{}");
}

tc_status tc_snapshot_begin(int64_t *id, tc_store *store, const tc_snapshot_spec *spec,
                            tc_error *err)
{
    char now[TC_TIME_SIZE];
    tc_buf parameters = {0};

    tc_time_now(now);
    tc_parameters_put(&parameters, spec->parameters);
    tc_status status = tc_buf_status(&parameters, err);
    if (status == TC_OK)
        status = tc_change(
            store, err,
            "INSERT INTO snapshot (source, series, unit, version, parameters, invented, live,"
            " declared, selected_on, started_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            tc_sql_text(spec->source), tc_sql_text(spec->series ? spec->series : spec->source),
            tc_sql_text(tc_unit_name(spec->unit)), tc_sql_text(TC_VERSION),
            tc_sql_text(parameters.data), tc_sql_int(spec->invented), tc_sql_int(spec->live),
            tc_sql_int(spec->declared), tc_sql_int(spec->selected_on), tc_sql_text(now));
    if (status == TC_OK)
        *id = sqlite3_last_insert_rowid(store->db);
    tc_buf_free(&parameters);
    return status;
}

tc_status tc_snapshot_begin_change(tc_store *store, int64_t snapshot, tc_error *err)
{
    int64_t unfinished = 0;
    tc_status status = tc_store_begin(store, err);

    if (status == TC_OK)
        status = tc_query_number(&unfinished,
                                 tc_select(store,
                                           "SELECT finished_at IS NULL FROM snapshot WHERE id = ?",
                                           tc_sql_int(snapshot)),
                                 err);
    if (status == TC_OK && !unfinished)
        return tc_fail(err, TC_EIO, "%s: snapshot %lld is finished or gone, and cannot change",
                       store->name, (long long)snapshot);
    return status;
}

tc_status tc_snapshot_amend(tc_store *store, int64_t id, const json_t *parameters, bool invented,
                            tc_error *err)
{
    tc_buf text = {0};

    tc_parameters_put(&text, parameters);
    tc_status status = tc_buf_status(&text, err);
    if (status == TC_OK)
        status = tc_snapshot_begin_change(store, id, err);
    if (status == TC_OK)
        status =
            tc_change(store, err, "UPDATE snapshot SET parameters = ?, invented = ? WHERE id = ?",
                      tc_sql_text(text.data), tc_sql_int(invented), tc_sql_int(id));
    tc_buf_free(&text);
    return status;
}

/*
 * The corpus digest is the SHA-256 of one record a subject, in order of name. Whatever else can
 * change a finding or a rate counts as part of the subject: its instructions, gaps and other lists,
 * and being set aside.
 */
static void put_record(tc_buf *records, const tc_query *query)
{
    tc_digest list = tc_column_digest(query, 3);
    tc_str instructions = tc_column_str(query, 4);
    tc_digest said = instructions.len > 0 ? tc_sha256(instructions) : (tc_digest){0};

    for (int column = 0; column < 3; column++) {
        tc_buf_put(records, tc_column_str(query, column));
        tc_buf_putc(records, '\0');
    }
    tc_buf_add(records, list.bytes, sizeof list.bytes);
    tc_buf_add(records, said.bytes, sizeof said.bytes);
    tc_buf_put(records, tc_column_str(query, 10));
}

static tc_status put_others(tc_buf *records, tc_fields *shown, const tc_query *query, tc_error *err)
{
    json_t *others = NULL;
    tc_status status = tc_stored_json(&others, query->store, tc_column_str(query, 9), err);

    for (void *it = json_object_iter(others); it; it = json_object_iter_next(others, it))
        if (json_array_size(json_object_iter_value(it)) > 0)
            *shown |= tc_field_named(tc_str_of(json_object_iter_key(it)));
    if (others)
        tc_json_write(records, others, TC_JSON_CANONICAL);
    json_decref(others);
    return status;
}

tc_status tc_summarise(tc_summary *out, tc_store *store, int64_t snapshot, tc_error *err)
{
    tc_buf records = {0};
    tc_query query = tc_select(store,
                               "SELECT o.name, o.outcome, o.set_aside, l.hash, d.instructions,"
                               " o.fetched_at, l.shown, l.size, o.repeats, d.others, d.gaps"
                               " FROM observation o"
                               " JOIN detail d ON d.id = o.detail_id"
                               " LEFT JOIN tool_list l ON l.id = o.list_id"
                               " WHERE o.snapshot_id = ? ORDER BY o.name",
                               tc_sql_int(snapshot));

    tc_status status = TC_OK;

    *out = (tc_summary){0};
    while (status == TC_OK && tc_query_row(&query)) {
        const char *fetched_at = tc_column_text(&query, 5);

        put_record(&records, &query);
        status = put_others(&records, &out->shown, &query, err);
        if (fetched_at && strcmp(fetched_at, out->taken_at) > 0)
            snprintf(out->taken_at, sizeof out->taken_at, "%s", fetched_at);
        out->shown |= (tc_fields)tc_column_int(&query, 6);
        if (!tc_column_is_null(&query, 4))
            out->shown |= TC_FIELD_INSTRUCTIONS;
        out->subjects++;
        out->definitions += tc_column_int(&query, 7);
        out->repeats += tc_column_int(&query, 8);
    }
    tc_sha256_hex(out->digest, tc_buf_str(&records));
    status =
        tc_query_end_with(&query, status == TC_OK ? tc_buf_status(&records, err) : status, err);
    tc_buf_free(&records);
    return status;
}

tc_status tc_snapshot_finish(tc_store *store, int64_t id, const char *shortfall,
                             const json_t *coverage, tc_error *err)
{
    char now[TC_TIME_SIZE];
    tc_summary sum;
    tc_buf counts = {0};

    tc_time_now(now);
    if (coverage)
        tc_json_write(&counts, coverage, 0);
    tc_status status = tc_buf_status(&counts, err);
    if (status == TC_OK)
        status = tc_snapshot_begin_change(store, id, err);
    if (status == TC_OK)
        status = tc_summarise(&sum, store, id, err);
    if (status == TC_OK)
        status = tc_sides_assign(store, id, err);
    if (status == TC_OK)
        status = tc_change(store, err, "DELETE FROM note WHERE snapshot_id = ?", tc_sql_int(id));
    if (status == TC_OK)
        status = tc_change(
            store, err,
            "UPDATE snapshot SET finished_at = ?, shortfall = ?, coverage = ?,"
            " taken_at = ifnull(nullif(?, ''), started_at), shown = ?, digest = ?, subjects = ?,"
            " definitions = ?, repeats = dropped_repeats + ? WHERE id = ?",
            tc_sql_text(now), tc_sql_text(shortfall), tc_sql_text(counts.data),
            tc_sql_text(sum.taken_at), tc_sql_int(sum.shown), tc_sql_text(sum.digest),
            tc_sql_int(sum.subjects), tc_sql_int(sum.definitions), tc_sql_int(sum.repeats),
            tc_sql_int(id));
    tc_buf_free(&counts);
    return status;
}

tc_status tc_snapshot_set_series(tc_store *store, int64_t id, const char *series, tc_error *err)
{
    return tc_change(store, err, "UPDATE snapshot SET series = ? WHERE id = ?", tc_sql_text(series),
                     tc_sql_int(id));
}

/* An unfinished snapshot may be one that another process is filling. */
static tc_status check_deletable(tc_store *store, int64_t id, tc_error *err)
{
    tc_status status = TC_OK;
    tc_query query = tc_select(
        store, "SELECT source FROM snapshot WHERE id = ? AND finished_at IS NULL", tc_sql_int(id));

    if (tc_query_row(&query))
        status = tc_source_lock(store, tc_column_text(&query, 0), err);
    return tc_query_end_with(&query, status, err);
}

tc_status tc_snapshots_delete(tc_store *store, const int64_t *ids, size_t count, tc_error *err)
{
    static const char *const own_rows[] = {
        "DELETE FROM note WHERE snapshot_id = ?",
        "DELETE FROM observation WHERE snapshot_id = ?",
        "DELETE FROM snapshot WHERE id = ?",
    };
    static const char unused_rows[] =
        "DELETE FROM detail WHERE id IN"
        " (SELECT id FROM detail EXCEPT SELECT detail_id FROM observation);"
        "DELETE FROM tool_list WHERE id IN"
        " (SELECT id FROM tool_list EXCEPT SELECT list_id FROM observation);"
        "DELETE FROM tool_list_item WHERE list_id NOT IN (SELECT id FROM tool_list);"
        "CREATE TEMP TABLE IF NOT EXISTS unused (id INTEGER PRIMARY KEY);"
        "INSERT INTO unused"
        " SELECT id FROM definition EXCEPT SELECT definition_id FROM tool_list_item;"
        "DELETE FROM split WHERE id IN unused;"
        "DELETE FROM definition WHERE id IN unused;"
        "DELETE FROM unused;"
        /* The ids of deleted definitions are used again. */
        "UPDATE label SET last_definition ="
        " min(last_definition, (SELECT ifnull(max(id), 0) FROM definition))";
    tc_status status = tc_store_begin(store, err);

    for (size_t i = 0; status == TC_OK && i < count; i++) {
        status = check_deletable(store, ids[i], err);
        for (size_t step = 0; status == TC_OK && step < TC_COUNT(own_rows); step++)
            status = tc_change(store, err, own_rows[step], tc_sql_int(ids[i]));
    }
    return status == TC_OK ? tc_store_run(store, unused_rows, err) : status;
}

tc_status tc_snapshot_delete(tc_store *store, int64_t id, tc_error *err)
{
    return tc_snapshots_delete(store, &id, 1, err);
}

tc_status tc_store_compact(tc_store *store, tc_error *err)
{
    tc_status status = tc_store_commit(store, err);

    /* The copy that VACUUM builds would get a cache several times that of the store. */
    return status == TC_OK ? tc_store_run(store, "PRAGMA cache_size = -8192; VACUUM", err) : status;
}
