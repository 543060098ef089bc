/* Making the lock that would approve what is served now, and comparing it with the one there is. */
#include <stdlib.h>

#include "analyze/lock/lock.h"
#include "base/array.h"

typedef struct {
    tc_lock_diff *diff;
    tc_buf texts[2];
    bool failed;
} comparer;

/* A key is a server's name, with " (TARGET)" after it if another target has that name too. */
static bool is_chosen(const tc_map *only, tc_str key)
{
    for (size_t i = 0; i < only->count; i++) {
        const tc_str name = only->entries[i].key, rest = tc_str_slice(key, name.len, key.len);

        if (tc_str_starts(key, name.ptr) && (rest.len == 0 || tc_str_starts(rest, " (")))
            return true;
    }
    return only->count == 0;
}

static void add_server(comparer *c, const char *key, const json_t *served)
{
    const json_t *old = json_object_get(c->diff->lock->servers, key);
    const bool unread = !json_object_get(served, "tools") && json_object_get(old, "tools");
    json_t *record = json_copy((json_t *)(unread ? old : served));

    if (unread) {
        json_object_del(record, "launch");
        c->failed |= json_object_update(record, (json_t *)served) != 0 ||
                     !tc_map_put(&c->diff->not_compared, tc_str_of(key), NULL);
    }
    c->failed |= json_object_set_new_nocheck(c->diff->next, key, record) != 0;
}

static void make_next(comparer *c, const tc_served *served, const tc_map *only)
{
    json_t *next = c->diff->next = json_object();
    tc_buf *key = &c->texts[0];
    tc_map uses = {0};

    for (size_t i = 0; i < served->count && !c->failed; i++) {
        tc_map_entry *entry = tc_map_put(&uses, tc_str_of(served->items[i].name), NULL);

        if (entry)
            entry->value++;
        else
            c->failed = true;
    }
    for (size_t i = 0; i < served->count && !c->failed; i++) {
        const tc_served_server *server = &served->items[i];

        tc_buf_clear(key);
        tc_buf_puts(key, server->name);
        if (tc_map_find(&uses, tc_str_of(server->name))->value > 1)
            tc_buf_printf(key, " (%s)", server->target);
        while (!key->failed && json_object_get(next, tc_buf_text(key)))
            tc_buf_printf(key, " (%zu)", i);
        if (is_chosen(only, tc_buf_str(key)))
            add_server(c, tc_buf_text(key), server->record);
    }
    tc_json_each_member(name, old, c->diff->lock->servers)
        if (!json_object_get(next, name.ptr) &&
            (served->partial || !is_chosen(only, tc_str_of(name.ptr))))
            c->failed |= json_object_set_nocheck(next, name.ptr, old) != 0;
    c->failed |= !next;
    tc_map_free(&uses);
}

static void compare_values(comparer *c, tc_lock_change change)
{
    tc_lock_diff *diff = c->diff;
    const size_t line = tc_json_places_find(&diff->lock->document, change.before).line;

    for (size_t side = 0; side < 2; side++) {
        tc_buf_clear(&c->texts[side]);
        tc_json_write(&c->texts[side], side ? change.after : change.before, TC_JSON_CANONICAL);
    }
    if (tc_str_equal(tc_buf_str(&c->texts[0]), tc_buf_str(&c->texts[1])))
        return;
    change.line = line ? line : change.line;
    if (!TC_PUSH(diff, change))
        c->failed = true;
}

static void compare_members(comparer *c, tc_lock_change whole);

/* The first level holds servers, the second their parts, and the third a list's definitions. */
static void compare_member(comparer *c, tc_lock_change whole, tc_str key)
{
    tc_lock_change change = whole;
    bool descend = false;

    change.before = json_object_getn(whole.before, key.ptr, key.len);
    change.after = json_object_getn(whole.after, key.ptr, key.len);
    if (!whole.server) {
        change.server = key.ptr;
        change.line = tc_json_places_find(&c->diff->lock->document, change.before).line;
        descend = change.before && change.after;
    } else if (!whole.part) {
        change.part = key.ptr;
        descend = !tc_str_is(key, "launch") && !tc_str_is(key, "instructions");
    } else {
        change.name = key;
    }
    (descend ? compare_members : compare_values)(c, change);
}

static void compare_members(comparer *c, tc_lock_change whole)
{
    const char *key;
    json_t *value;
    size_t len;

    json_object_keylen_foreach((json_t *)whole.after, key, len, value)
        compare_member(c, whole, (tc_str){key, len});
    json_object_keylen_foreach((json_t *)whole.before, key, len, value)
        if (!json_object_getn(whole.after, key, len))
            compare_member(c, whole, (tc_str){key, len});
}

static int by_place(const void *left, const void *right)
{
    const tc_lock_change *a = left, *b = right;
    int order = strcmp(a->server, b->server);

    if (order == 0)
        order = tc_str_compare(tc_str_of(a->part), tc_str_of(b->part));
    return order != 0 ? order : tc_str_compare(a->name, b->name);
}

static void learn_texts(comparer *c, const json_t *value)
{
    if (tc_json_str(value).ptr)
        c->failed |= !tc_map_put(&c->diff->texts, tc_json_str(value), NULL);
    tc_json_each(item, value)
        learn_texts(c, item);
    tc_json_each_member(key, member, value) {
        c->failed |= !tc_map_put(&c->diff->texts, key, NULL);
        learn_texts(c, member);
    }
}

tc_status tc_lock_compare(tc_lock_diff *out, const tc_lock *lock, const tc_served *served,
                          const tc_map *only, tc_error *err)
{
    comparer c = {out};

    out->lock = lock;
    make_next(&c, served, only);
    compare_members(&c, (tc_lock_change){.before = lock->servers, .after = out->next});
    tc_sort(out->items, out->count, sizeof *out->items, by_place);
    if (out->count > 0)
        learn_texts(&c, lock->servers);
    c.failed |= c.texts[0].failed || c.texts[1].failed;
    tc_buf_free(&c.texts[0]);
    tc_buf_free(&c.texts[1]);
    return c.failed ? tc_fail_memory(err) : TC_OK;
}

bool tc_lock_lacks(const tc_lock_diff *diff, tc_str text)
{
    return diff->texts.count > 0 && !tc_map_find(&diff->texts, text);
}

void tc_lock_diff_free(tc_lock_diff *diff)
{
    json_decref(diff->next);
    free(diff->items);
    tc_map_free(&diff->not_compared);
    tc_map_free(&diff->texts);
}
