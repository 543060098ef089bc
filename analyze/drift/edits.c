#include "analyze/drift/edits.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/json/json.h"
#include "base/text.h"
#include "scanner/definition/tool.h"

typedef struct {
    tc_edits *edits;
    const tc_leniency *leniency;
    tc_str member;
    tc_buf path, texts[2];
} differ;

/* No snapshot records whether its source supplies a member that is no field. */
static bool overlooks(const tc_leniency *leniency, tc_str key, const json_t *before,
                      const json_t *after)
{
    tc_fields field = tc_field_named(key);

    if (field)
        return !(leniency->compared & field);
    return (!before && leniency->old_is_stripped) || (!after && leniency->new_is_stripped);
}

static void add_edit(differ *d, tc_str before, tc_str after)
{
    tc_edits *edits = d->edits;

    if (!TC_RESERVE(edits->items, edits->cap, edits->count + 1)) {
        edits->arena.failed = true;
        return;
    }
    edits->items[edits->count++] = (tc_edit){
        .member = d->member,
        .location = tc_arena_str(&edits->arena, tc_buf_str(&d->path)),
        .before = before.ptr ? tc_arena_str(&edits->arena, before) : before,
        .after = after.ptr ? tc_arena_str(&edits->arena, after) : after,
    };
}

static void compare_whole(differ *d, const json_t *before, const json_t *after)
{
    const json_t *values[] = {before, after};
    tc_str shown[2] = {0};

    for (size_t i = 0; i < 2; i++) {
        tc_buf_clear(&d->texts[i]);
        if (values[i]) {
            tc_json_write(&d->texts[i], values[i], TC_JSON_CANONICAL);
            shown[i] = tc_buf_str(&d->texts[i]);
        }
    }
    if (tc_str_equal(shown[0], shown[1]))
        return;
    if ((!before || tc_json_str(before).ptr) && (!after || tc_json_str(after).ptr))
        add_edit(d, tc_json_str(before), tc_json_str(after));
    else
        add_edit(d, shown[0], shown[1]);
}

typedef void member_visit(differ *d, tc_str key, const json_t *before, const json_t *after);

static void each_member(differ *d, const json_t *before, const json_t *after, member_visit *visit)
{
    const char *key;
    size_t len;
    json_t *value;

    json_object_keylen_foreach((json_t *)after, key, len, value)
        visit(d, tc_json_key(key, len), json_object_getn(before, key, len), value);
    json_object_keylen_foreach((json_t *)before, key, len, value) {
        if (!json_object_getn(after, key, len))
            visit(d, tc_json_key(key, len), value, NULL);
    }
}

static void compare(differ *d, const json_t *before, const json_t *after);

static void put_key(differ *d, tc_str key)
{
    tc_buf_put(&d->path, tc_str_slice(key, 0, tc_utf8_floor(key, TC_MAX_LOCATION_KEY)));
}

static void compare_member(differ *d, tc_str key, const json_t *before, const json_t *after)
{
    size_t len = d->path.len;

    /* Some collectors write each hint that a tool left out as null. */
    if (d->leniency && tc_str_is(d->member, "annotations")) {
        before = json_is_null(before) ? NULL : before;
        after = json_is_null(after) ? NULL : after;
    }
    tc_buf_putc(&d->path, '.');
    put_key(d, key);
    compare(d, before, after);
    tc_buf_truncate(&d->path, len);
}

static void compare(differ *d, const json_t *before, const json_t *after)
{
    size_t size = json_array_size(before);
    size_t len = d->path.len;

    if (json_is_object(before) && json_is_object(after)) {
        each_member(d, before, after, compare_member);
    } else if (size == json_array_size(after) && json_is_object(json_array_get(before, 0))) {
        for (size_t i = 0; i < size; i++) {
            tc_buf_printf(&d->path, "[%zu]", i);
            compare(d, json_array_get(before, i), json_array_get(after, i));
            tc_buf_truncate(&d->path, len);
        }
    } else {
        compare_whole(d, before, after);
    }
}

static void compare_field(differ *d, tc_str key, const json_t *before, const json_t *after)
{
    if (d->leniency) {
        bool is_list = tc_field_named(key) & ~(tc_fields)TC_FIELDS_ALL;

        before = is_list || tc_json_has_content(before) ? before : NULL;
        after = is_list || tc_json_has_content(after) ? after : NULL;
        if (overlooks(d->leniency, key, before, after))
            return;
    }
    tc_buf_clear(&d->path);
    put_key(d, key);
    d->member = tc_arena_str(&d->edits->arena, tc_buf_str(&d->path));
    compare(d, before, after);
}

tc_status tc_edits_add(tc_edits *edits, const json_t *before, const json_t *after,
                       const tc_leniency *leniency, tc_error *err)
{
    differ d = {edits, leniency, TC_STR("definition")};

    tc_buf_put(&d.path, d.member);
    if ((before && !json_is_object(before)) || (after && !json_is_object(after)))
        compare_whole(&d, before, after);
    else
        each_member(&d, before, after, compare_field);

    bool failed = edits->arena.failed || d.path.failed || d.texts[0].failed || d.texts[1].failed;
    tc_buf_free(&d.path);
    tc_buf_free(&d.texts[0]);
    tc_buf_free(&d.texts[1]);
    return failed ? tc_fail_memory(err) : TC_OK;
}

void tc_edits_free(tc_edits *edits)
{
    free(edits->items);
    tc_arena_free(&edits->arena);
    *edits = (tc_edits){0};
}
