#include "store/history.h"

#include "base/buf.h"
#include "store/query.h"

/* Both queries hold the snapshot `new` (?1) against each `old` below ?2 that was made alike. */
#define EACH_OLD                                                   \
    "SELECT old.id FROM snapshot new JOIN snapshot old"            \
    " USING (source, unit, invented, live, declared, selected_on)" \
    " WHERE new.id = ?1 AND old.id < ?2 AND old.finished_at IS NOT NULL AND "

/* Their subjects of one name, as `a` and `b`. */
#define SHARED                                                                             \
    " FROM observation a JOIN observation b ON b.snapshot_id = old.id AND b.name = a.name" \
    " WHERE a.snapshot_id = new.id"

#define STARTS_SOON_AFTER(one, other)                                                     \
    "(SELECT julianday(min(fetched_at)) FROM observation WHERE snapshot_id = " one ".id)" \
    " <= julianday(" other ".taken_at) + ?3 / 24.0"
#define NEAR STARTS_SOON_AFTER("new", "old") " AND " STARTS_SOON_AFTER("old", "new")

#define IS_DATED "EXISTS (SELECT 1 FROM observation WHERE snapshot_id = new.id AND dated)"

tc_status tc_snapshot_date_undated(tc_store *store, int64_t id, tc_error *err)
{
    return tc_change(store, err,
                     "UPDATE observation SET fetched_at = ifnull((SELECT max(fetched_at)"
                     " FROM observation WHERE snapshot_id = ?1 AND dated), fetched_at)"
                     " WHERE snapshot_id = ?1 AND NOT dated",
                     tc_sql_int(id));
}

tc_status tc_snapshot_find_twin(int64_t *twin, tc_store *store, int64_t id, int64_t before,
                                tc_error *err)
{
    static const char twins[] = EACH_OLD
        "iif(old.digest = new.digest,"
        "  old.repeats = new.repeats AND old.shortfall IS new.shortfall AND NOT EXISTS"
        "  (SELECT 1" SHARED " AND (a.dated AND a.fetched_at != b.fetched_at"
        "   OR a.unknown IS NOT b.unknown AND a.list_id = b.list_id)),"
        "  instr(old.parameters, new.digest) AND (NOT " IS_DATED " OR " NEAR "))"
        " AND (" IS_DATED " OR NOT EXISTS (SELECT 1 FROM snapshot later WHERE later.id < ?2"
        "  AND later.series = old.series AND later.unit = old.unit"
        "  AND (later.taken_at, later.id) > (old.taken_at, old.id)))"
        " ORDER BY old.id DESC";

    return tc_query_number(twin,
                           tc_select(store, twins, tc_sql_int(id), tc_sql_int(before),
                                     tc_sql_int(TC_HARVEST_PAUSE_HOURS)),
                           err);
}

/* The pages of a directory overlap a little. Two harvests share most names, or differ on one. */
static tc_status find_part(int64_t *part, tc_store *store, int64_t id, int64_t before,
                           tc_error *err)
{
    static const char parts[] = EACH_OLD
        "json_extract(old.parameters, '$.file') IS NOT NULL AND old.coverage IS NULL AND " NEAR
        " AND 2 * (SELECT count(*)" SHARED ") < min(old.subjects, new.subjects)"
        " AND NOT EXISTS (SELECT 1" SHARED " AND (a.list_id IS NOT b.list_id"
        "  OR (SELECT instructions, others, gaps FROM detail WHERE id = a.detail_id)"
        "  IS NOT (SELECT instructions, others, gaps FROM detail WHERE id = b.detail_id)))"
        " AND NOT EXISTS (SELECT 1 FROM snapshot later WHERE later.id > old.id AND later.id < ?2"
        "  AND later.source = old.source AND later.unit = old.unit)";

    return tc_query_number(part,
                           tc_select(store, parts, tc_sql_int(id), tc_sql_int(before),
                                     tc_sql_int(TC_HARVEST_PAUSE_HOURS)),
                           err);
}

/* The parameter "parts" has each file's name under the digest that it had alone. */
static tc_status move_part(tc_store *store, int64_t id, int64_t part, tc_error *err)
{
    static const char *const steps[] = {
        "UPDATE OR IGNORE observation SET snapshot_id = ?1 WHERE snapshot_id = ?2",
        "UPDATE snapshot AS new SET finished_at = NULL,"
        " (series, shortfall, dropped_repeats, parameters) = (SELECT"
        "  iif(new.series = new.source, old.series, new.series),"
        "  coalesce(old.shortfall || '; ' || new.shortfall, old.shortfall, new.shortfall),"
        "  new.dropped_repeats + old.dropped_repeats"
        "   + (SELECT total(1 + repeats) FROM observation WHERE snapshot_id = ?2),"
        "  json_set(new.parameters, '$.parts', json_patch("
        "   ifnull(json_extract(old.parameters, '$.parts'),"
        "    json_object(old.digest, json_extract(old.parameters, '$.file'))),"
        "   json_object(new.digest, json_extract(new.parameters, '$.file'))))"
        "  FROM snapshot old WHERE old.id = ?2) WHERE id = ?1",
        "DELETE FROM observation WHERE snapshot_id = ?2",
        "DELETE FROM snapshot WHERE id = ?2",
    };
    tc_status status = TC_OK;

    for (size_t i = 0; status == TC_OK && i < TC_COUNT(steps); i++)
        status = tc_change(store, err, steps[i], tc_sql_int(id), tc_sql_int(part));
    return status;
}

tc_status tc_snapshot_join_part(int64_t *part, tc_store *store, int64_t id, int64_t before,
                                tc_error *err)
{
    tc_buf shortfall = {0};
    tc_status status = find_part(part, store, id, before, err);

    if (status != TC_OK || *part == 0 || (status = move_part(store, id, *part, err)) != TC_OK)
        return status;

    tc_query query =
        tc_select(store, "SELECT shortfall FROM snapshot WHERE id = ?", tc_sql_int(id));

    if (tc_query_row(&query))
        tc_buf_put(&shortfall, tc_column_str(&query, 0));
    status = tc_query_end_with(&query, tc_buf_status(&shortfall, err), err);
    if (status == TC_OK)
        status =
            tc_snapshot_finish(store, id, shortfall.len > 0 ? shortfall.data : NULL, NULL, err);
    tc_buf_free(&shortfall);
    return status;
}
