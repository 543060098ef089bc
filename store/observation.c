#include "store/observation.h"

#include "base/clock.h"
#include "base/json/json.h"
#include "store/assign.h"
#include "store/definition.h"
#include "store/summary.h"

_Static_assert(TC_FIELDS_ALL <= UINT8_MAX, "a tool's unknown fields are stored in one byte");

/* An observation on its way in. */
typedef struct {
    tc_store *store;
    int64_t snapshot;
    const tc_observation *given;
    tc_outcome outcome;
    tc_tool_list list; /* borrowed */
    tc_buf others;     /* as JSON */
    size_t repeats;
} arrival;

void tc_observation_set_listing(tc_observation *observation, const tc_listing *listing)
{
    observation->tools = listing->tools;
    observation->others = listing->others;
    observation->instructions = tc_buf_str(&listing->instructions);
    observation->gaps = tc_buf_str(&listing->gaps);
}

/* Empty text is stored as NULL. */
static tc_sql_value optional(tc_str text)
{
    return text.len > 0 ? tc_sql_str(text) : tc_sql_null();
}

static tc_status put_detail(int64_t *id, const arrival *next, tc_error *err)
{
    const tc_observation *given = next->given;
    tc_store *store = next->store;
    tc_buf provenance = {0};
    tc_buf all = {0};

    if (json_object_size(given->provenance) > 0)
        tc_json_write(&provenance, given->provenance, 0);
    const tc_str parts[] = {
        tc_str_of(given->url),        tc_str_of(given->reason),
        tc_str_of(given->repository), tc_str_of(given->path),
        tc_buf_str(&provenance),      given->instructions,
        tc_buf_str(&next->others),    given->gaps,
    };
    for (size_t i = 0; i < TC_COUNT(parts); i++) {
        tc_buf_printf(&all, "%zu:", parts[i].len);
        tc_buf_put(&all, parts[i]);
    }
    tc_digest hash = tc_sha256(tc_buf_str(&all));
    tc_status status =
        provenance.failed || next->others.failed || all.failed ? tc_fail_memory(err) : TC_OK;

    if (status == TC_OK)
        status = tc_query_number(
            id, tc_select(store, "SELECT id FROM detail WHERE hash = ?", tc_sql_digest(&hash)),
            err);
    if (status == TC_OK && *id == 0) {
        status =
            tc_change(store, err, "INSERT INTO detail VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                      tc_sql_digest(&hash), optional(parts[0]), optional(parts[1]),
                      optional(parts[2]), optional(parts[3]), optional(parts[4]),
                      optional(parts[5]), optional(parts[6]), optional(parts[7]));
        *id = sqlite3_last_insert_rowid(store->db);
    }
    tc_buf_free(&provenance);
    tc_buf_free(&all);
    return status;
}

/* Leaves `out` empty when everything is known. */
static void put_unknown(tc_buf *out, const tc_fields *unknown, size_t count)
{
    tc_fields any = 0;

    for (size_t i = 0; unknown && i < count; i++)
        any |= unknown[i];
    for (size_t i = 0; any && i < count; i++)
        tc_buf_putc(out, (char)unknown[i]);
}

static tc_status insert(const arrival *next, tc_error *err)
{
    const tc_observation *given = next->given;
    tc_str owner = tc_side_owner(given);
    char now[TC_TIME_SIZE];
    tc_buf unknown = {0};
    int64_t list_id = 0;
    int64_t detail_id = 0;
    int64_t side_key = 0;

    tc_time_now(now);
    put_unknown(&unknown, given->unknown, next->list.count);
    tc_status status = tc_buf_status(&unknown, err);
    if (status == TC_OK)
        status = tc_side_key(&side_key, given, next->list.tools, err);
    if (status == TC_OK && next->list.count > 0)
        status = tc_tool_list_put(&list_id, next->store, &next->list, err);
    if (status == TC_OK)
        status = put_detail(&detail_id, next, err);
    if (status == TC_OK)
        status = tc_change(
            next->store, err,
            "INSERT OR REPLACE INTO observation (snapshot_id, name, outcome, fetched_at, dated,"
            " reply_sha256, list_id, detail_id, unknown, set_aside, repeats, side_name, side_key,"
            " side_given) VALUES (?, ?, ?, ?, ?, ?, nullif(?, 0), ?, ?, ?, ?, ?, ?, ?)",
            tc_sql_int(next->snapshot), tc_sql_text(given->name),
            tc_sql_text(tc_outcome_name(next->outcome)),
            tc_sql_text(given->fetched_at ? given->fetched_at : now),
            tc_sql_int(given->fetched_at != NULL), optional(tc_str_of(given->reply_sha256)),
            tc_sql_int(list_id), tc_sql_int(detail_id), tc_sql_blob(unknown.data, unknown.len),
            optional(tc_str_of(given->set_aside)), tc_sql_int((int64_t)next->repeats),
            tc_str_is(owner, given->name) ? tc_sql_null() : tc_sql_str(owner), tc_sql_int(side_key),
            given->side ? tc_sql_int(*given->side) : tc_sql_null());
    tc_buf_free(&unknown);
    return status;
}

/* Compares the arrival with the observation that has its name, if any, and counts the repeat. */
static tc_status meet_earlier(tc_added *added, bool *keep_earlier, arrival *next, tc_error *err)
{
    tc_query query = tc_select(next->store,
                               "SELECT o.repeats, l.hash, d.instructions, d.others, d.gaps"
                               " FROM observation o"
                               " JOIN detail d ON d.id = o.detail_id"
                               " LEFT JOIN tool_list l ON l.id = o.list_id"
                               " WHERE o.snapshot_id = ? AND o.name = ?",
                               tc_sql_int(next->snapshot), tc_sql_text(next->given->name));

    if (tc_query_row(&query)) {
        bool was_ok = !tc_column_is_null(&query, 1);
        bool is_ok = next->outcome == TC_OUTCOME_OK;
        tc_digest hash = tc_column_digest(&query, 1);
        bool same = memcmp(&hash, &next->list.hash, sizeof hash) == 0 &&
                    tc_str_equal(tc_column_str(&query, 2), next->given->instructions) &&
                    tc_str_equal(tc_column_str(&query, 3), tc_buf_str(&next->others)) &&
                    tc_str_equal(tc_column_str(&query, 4), next->given->gaps);

        if (next->given->loses_nothing) {
            was_ok |= !tc_column_is_null(&query, 2) || !tc_column_is_null(&query, 3) ||
                      !tc_column_is_null(&query, 4);
            is_ok |= next->given->instructions.len + next->others.len + next->given->gaps.len > 0;
        }
        next->repeats += (size_t)tc_column_int(&query, 0) + 1;
        *added = was_ok && is_ok && !same ? TC_CONFLICTING : TC_REPEATED;
        *keep_earlier = was_ok || !is_ok;
    }
    return tc_query_end(&query, err);
}

static bool is_prepared(const tc_observation *given)
{
    const tc_tool_list *list = given->prepared;
    size_t same = 0;

    if (!list || given->outcome != TC_OUTCOME_OK)
        return false;
    while (same < list->count &&
           json_array_get(list->tools, same) == json_array_get(given->tools, same))
        same++;
    return same == list->count && same == json_array_size(given->tools);
}

tc_status tc_observation_add(tc_added *added, tc_store *store, int64_t snapshot,
                             const tc_observation *observation, tc_error *err)
{
    arrival next = {store, snapshot, observation, observation->outcome,
                    .repeats = observation->repeats};
    tc_added result = TC_ADDED;
    bool keep_earlier = false;
    tc_tool_list own = {0};
    const bool prepared = is_prepared(observation);
    tc_status status = tc_tool_list_hash(
        &own, next.outcome == TC_OUTCOME_OK && !prepared ? observation->tools : NULL, err);

    next.list = prepared ? *observation->prepared : own;
    if (json_object_size(observation->others) > 0)
        tc_json_write(&next.others, observation->others, 0);
    if (next.outcome == TC_OUTCOME_OK && next.list.count == 0)
        next.outcome = TC_OUTCOME_NO_TOOLS;
    if (status == TC_OK)
        status = tc_snapshot_begin_change(store, snapshot, err);
    if (status == TC_OK)
        status = meet_earlier(&result, &keep_earlier, &next, err);
    if (status == TC_OK && keep_earlier)
        status = tc_change(store, err,
                           "UPDATE observation SET repeats = ? WHERE snapshot_id = ? AND name = ?",
                           tc_sql_int((int64_t)next.repeats), tc_sql_int(snapshot),
                           tc_sql_text(observation->name));
    else if (status == TC_OK)
        status = insert(&next, err);
    if (status == TC_OK && added)
        *added = result;
    tc_tool_list_free(&own);
    tc_buf_free(&next.others);
    return status;
}

tc_status tc_observation_exists(bool *out, tc_store *store, int64_t snapshot, const char *name,
                                tc_error *err)
{
    tc_query query =
        tc_select(store, "SELECT 1 FROM observation WHERE snapshot_id = ? AND name = ?",
                  tc_sql_int(snapshot), tc_sql_text(name));

    *out = tc_query_row(&query);
    return tc_query_end(&query, err);
}

tc_status tc_snapshot_add_repeats(tc_store *store, int64_t snapshot, size_t count, tc_error *err)
{
    tc_status status = tc_snapshot_begin_change(store, snapshot, err);

    if (status != TC_OK)
        return status;
    return tc_change(store, err,
                     "UPDATE snapshot SET dropped_repeats = dropped_repeats + ? WHERE id = ?",
                     tc_sql_int((int64_t)count), tc_sql_int(snapshot));
}
