#include "store/side.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/json/json.h"
#include "base/map.h"
#include "store/assign.h"
#include "store/query.h"

const char *tc_side_name(tc_side side)
{
    return side == TC_SIDE_TEST ? "test" : "tune";
}

bool tc_side_parse(tc_side *out, tc_str name)
{
    if (!tc_str_is(name, "tune") && !tc_str_is(name, "test"))
        return false;
    *out = tc_str_is(name, "test") ? TC_SIDE_TEST : TC_SIDE_TUNE;
    return true;
}

static bool is_attack(const tc_observation *observation)
{
    return tc_str_is(tc_str_of(observation->set_aside), "attack");
}

/* Attack sets name their cases "set/server/case" or "set/server_7". */
static tc_str attack_target(const char *name)
{
    const char *last_slash = strrchr(name, '/');
    size_t len = strlen(name);
    size_t stem = len;

    if (last_slash && last_slash != strchr(name, '/'))
        return (tc_str){name, (size_t)(last_slash - name)};
    while (stem > 0 && isdigit((unsigned char)name[stem - 1]))
        stem--;
    bool numbered = stem > 1 && stem < len && strchr("_-#", name[stem - 1]);
    return (tc_str){name, numbered ? stem - 1 : len};
}

tc_str tc_side_owner(const tc_observation *observation)
{
    if (is_attack(observation)) {
        tc_str target = tc_json_get_str(observation->provenance, "target");

        return target.len > 0 ? target : attack_target(observation->name);
    }
    if (observation->repository && *observation->repository && observation->path)
        return tc_str_of(observation->repository);
    return tc_str_of(observation->name);
}

static int64_t key_of(tc_digest digest)
{
    uint64_t key = 0;

    for (size_t i = 0; i < sizeof key; i++)
        key = key << 8 | digest.bytes[i];
    return (int64_t)(key >> 1);
}

static bool read_poisoned(tc_map *poisoned, const tc_observation *observation)
{
    const json_t *names = json_object_get(observation->provenance, "poisoned_tools");

    for (size_t i = 0; is_attack(observation) && i < json_array_size(names); i++) {
        if (!tc_map_put(poisoned, tc_json_str(json_array_get(names, i)), NULL))
            return false;
    }
    return true;
}

tc_status tc_side_key(int64_t *out, const tc_observation *observation, const json_t *tools,
                      tc_error *err)
{
    tc_str *names = calloc(json_array_size(tools) + 1, sizeof *names);
    size_t count = 0;
    tc_map poisoned = {0};
    tc_buf text = {0};

    text.failed = !names || !read_poisoned(&poisoned, observation);
    for (size_t i = 0; !text.failed && i < json_array_size(tools); i++) {
        tc_str name = tc_json_get_str(json_array_get(tools, i), "name");

        if (!tc_map_find(&poisoned, name))
            names[count++] = name;
    }
    tc_sort(names, count, sizeof *names, tc_str_order);
    for (size_t i = 0; i < count; i++) {
        tc_buf_put(&text, names[i]);
        tc_buf_putc(&text, '\n');
    }
    *out = key_of(tc_sha256(count > 0 ? tc_buf_str(&text) : tc_side_owner(observation)));

    tc_status status = tc_buf_status(&text, err);
    tc_buf_free(&text);
    tc_map_free(&poisoned);
    free(names);
    return status;
}

/* A subject whose tools were read. */
typedef struct {
    tc_str owner;
    int64_t list_key, names_key;
    tc_sql_value given;
} candidate;

/* The first of: the name's side, the one it came with, a clone's, a namesake's, the hash's. */
static tc_status settle(tc_store *store, const candidate *subject, bool known_only, tc_error *err)
{
    int64_t side = 0;
    tc_query query =
        tc_select(store,
                  "SELECT coalesce((SELECT side FROM side WHERE name = ?1), ?2, iif(?3, -1, NULL),"
                  " (SELECT side FROM list_side WHERE key = ?4),"
                  " (SELECT side FROM list_side WHERE key = ?5), ?5 & 1)",
                  tc_sql_str(subject->owner), subject->given, tc_sql_int(known_only),
                  tc_sql_int(subject->list_key), tc_sql_int(subject->names_key));
    tc_status status = tc_query_number(&side, query, err);

    if (status != TC_OK || side < 0)
        return status;
    status = tc_change(store, err, "INSERT OR IGNORE INTO side VALUES (?, ?)",
                       tc_sql_str(subject->owner), tc_sql_int(side));
    if (status != TC_OK)
        return status;
    return tc_change(store, err, "INSERT OR IGNORE INTO list_side VALUES (?1, ?3), (?2, ?3)",
                     tc_sql_int(subject->list_key), tc_sql_int(subject->names_key),
                     tc_sql_int(side));
}

static tc_status settle_all(tc_store *store, int64_t snapshot, bool known_only, tc_error *err)
{
    tc_status status = TC_OK;
    tc_query query = tc_select(store,
                               "SELECT ifnull(o.side_name, o.name), l.hash, o.side_key,"
                               " o.side_given FROM observation o JOIN tool_list l"
                               " ON l.id = o.list_id WHERE o.snapshot_id = ? ORDER BY o.name",
                               tc_sql_int(snapshot));

    while (status == TC_OK && tc_query_row(&query)) {
        candidate subject = {
            .owner = tc_column_str(&query, 0),
            .list_key = key_of(tc_column_digest(&query, 1)),
            .names_key = tc_column_int(&query, 2),
            .given =
                tc_column_is_null(&query, 3) ? tc_sql_null() : tc_sql_int(tc_column_int(&query, 3)),
        };

        status = settle(store, &subject, known_only, err);
    }
    return tc_query_end_with(&query, status, err);
}

tc_status tc_sides_assign(tc_store *store, int64_t snapshot, tc_error *err)
{
    /* Known names go first, so that a new clone of a server that has just changed follows it. */
    tc_status status = settle_all(store, snapshot, true, err);

    return status == TC_OK ? settle_all(store, snapshot, false, err) : status;
}
