#include "store/side.h"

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

tc_str tc_publisher_of(const char *server)
{
    const char *scheme_end = strstr(server, "://");
    const char *start = scheme_end ? scheme_end + strlen("://") : server;

    return (tc_str){start, strcspn(start, "/")};
}

tc_str tc_side_owner(const tc_observation *observation)
{
    if (is_attack(observation)) {
        tc_str target = tc_json_get_str(observation->provenance, "target");

        return target.len > 0 ? target : tc_str_of(observation->name);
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

    tc_map_free(&poisoned);
    free(names);
    return tc_buf_end(&text, err);
}

/* What ties subjects to one side, the strongest first. */
enum { PUBLISHER, LIST, TOOL_NAMES, TIES };

enum { NO_SIDE = -1 };

/* A subject whose tools were read. Those that are tied form a tree, whose root speaks for all. */
typedef struct {
    tc_str owner;
    int64_t ties[TIES];
    int64_t side; /* that its name has, or came with */
    int64_t lot;  /* its lowest bit is the side when nothing else decides */
    size_t parent;
    int64_t trees_side;
} candidate;

typedef struct {
    candidate *items;
    size_t count, cap;
    tc_map first_with; /* by tie */
    tc_arena arena;
} candidates;

static candidate *root_of(candidates *list, size_t at)
{
    while (list->items[at].parent != at)
        at = list->items[at].parent = list->items[list->items[at].parent].parent;
    return &list->items[at];
}

/* The lowest lot is the root's, so the order of the subjects does not matter. */
static void join(candidates *list, size_t left, size_t right)
{
    candidate *a = root_of(list, left), *b = root_of(list, right);

    if (a->lot <= b->lot)
        b->parent = a->parent;
    else
        a->parent = b->parent;
}

static tc_status add_candidate(candidates *list, const tc_query *row, tc_error *err)
{
    tc_str owner = tc_arena_str(&list->arena, tc_column_str(row, 0));
    tc_str publisher = tc_column_int(row, 4) ? tc_publisher_of(owner.ptr) : owner;
    candidate next = {
        .owner = owner,
        .ties = {key_of(tc_sha256(publisher)), key_of(tc_column_digest(row, 1)),
                 tc_column_int(row, 2)},
        .side = tc_column_int(row, 3),
        .parent = list->count,
        .trees_side = NO_SIDE,
    };

    next.lot = next.ties[publisher.len < owner.len ? PUBLISHER : TOOL_NAMES];
    if (list->arena.failed || !TC_RESERVE(list->items, list->cap, list->count + 1))
        return tc_fail_memory(err);
    list->items[list->count++] = next;
    for (size_t i = 0; next.side == NO_SIDE && i < TIES; i++) {
        tc_str tie = {(const char *)&next.ties[i], sizeof next.ties[i]};
        bool is_new = false;
        tc_map_entry *first = tc_map_put(&list->first_with, tie, &is_new);

        if (!first)
            return tc_fail_memory(err);
        if (is_new)
            first->value = next.parent;
        join(list, first->value, next.parent);
    }
    return TC_OK;
}

/* What comes before the slash in an attack's name or a file's path is no publisher. */
static tc_status read_candidates(candidates *list, tc_store *store, int64_t snapshot, tc_error *err)
{
    tc_status status = TC_OK;
    tc_query query =
        tc_select(store,
                  "SELECT ifnull(o.side_name, o.name), l.hash, o.side_key,"
                  " coalesce(side.side, o.side_given, -1),"
                  " o.set_aside IS NOT 'attack' AND (s.unit = 'server' OR o.side_name IS NOT NULL)"
                  " FROM observation o JOIN snapshot s ON s.id = o.snapshot_id"
                  " JOIN tool_list l ON l.id = o.list_id"
                  " LEFT JOIN side ON side.name = ifnull(o.side_name, o.name)"
                  " WHERE o.snapshot_id = ? ORDER BY o.name",
                  tc_sql_int(snapshot));

    while (status == TC_OK && tc_query_row(&query))
        status = add_candidate(list, &query, err);
    return tc_query_end_with(&query, status, err);
}

/* Leaves *side as it is, unless one of the subject's ties has a side. */
static tc_status tied_side(int64_t *side, tc_store *store, const candidate *subject, tc_error *err)
{
    tc_query query =
        tc_select(store,
                  "SELECT coalesce((SELECT side FROM list_side WHERE key = ?),"
                  " (SELECT side FROM list_side WHERE key = ?),"
                  " (SELECT side FROM list_side WHERE key = ?), ?)",
                  tc_sql_int(subject->ties[PUBLISHER]), tc_sql_int(subject->ties[LIST]),
                  tc_sql_int(subject->ties[TOOL_NAMES]), tc_sql_int(*side));

    return tc_query_number(side, query, err);
}

static tc_status settle(tc_store *store, const candidate *subject, int64_t side, tc_error *err)
{
    tc_status status = tc_change(store, err, "INSERT OR IGNORE INTO side VALUES (?, ?)",
                                 tc_sql_str(subject->owner), tc_sql_int(side));

    if (status != TC_OK)
        return status;
    return tc_change(store, err,
                     "INSERT OR IGNORE INTO list_side VALUES (?1, ?4), (?2, ?4), (?3, ?4)",
                     tc_sql_int(subject->ties[PUBLISHER]), tc_sql_int(subject->ties[LIST]),
                     tc_sql_int(subject->ties[TOOL_NAMES]), tc_sql_int(side));
}

/* A tree follows a member that is tied to a side. Where they are tied to both, each follows its
 * own. */
static tc_status settle_new(candidates *list, tc_store *store, tc_error *err)
{
    tc_status status = TC_OK;

    for (size_t i = 0; status == TC_OK && i < list->count; i++)
        if (list->items[i].side == NO_SIDE)
            status = tied_side(&root_of(list, i)->trees_side, store, &list->items[i], err);
    for (size_t i = 0; status == TC_OK && i < list->count; i++) {
        const candidate *root = root_of(list, i);
        int64_t side = root->trees_side == NO_SIDE ? root->lot & 1 : root->trees_side;

        if (list->items[i].side == NO_SIDE &&
            (status = tied_side(&side, store, &list->items[i], err)) == TC_OK)
            status = settle(store, &list->items[i], side, err);
    }
    return status;
}

tc_status tc_sides_assign(tc_store *store, int64_t snapshot, tc_error *err)
{
    candidates list = {0};
    tc_status status = read_candidates(&list, store, snapshot, err);

    /* Known names go first, so that a new clone of a server that has just changed follows it. */
    for (size_t i = 0; status == TC_OK && i < list.count; i++)
        if (list.items[i].side != NO_SIDE)
            status = settle(store, &list.items[i], list.items[i].side, err);
    if (status == TC_OK)
        status = settle_new(&list, store, err);
    free(list.items);
    tc_map_free(&list.first_with);
    tc_arena_free(&list.arena);
    return status;
}
