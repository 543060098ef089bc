#include "analyze/drift/edits.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/json/json.h"
#include "base/text.h"
#include "scanner/definition/fields.h"

typedef struct {
    tc_edits *edits;
    const tc_change *change;
    tc_str member;
    tc_buf path, texts[2];
} differ;

bool tc_change_compares(const tc_change *change, tc_str member)
{
    tc_fields field = tc_field_named(member);

    return !field || field == TC_FIELD_INSTRUCTIONS || (change->compared & field);
}

/*
 * No snapshot records whether its source supplies a member such as "execution". One that is missing
 * on a side counts as a change unless that side is the more stripped of the two.
 */
static bool may_be_stripped(const tc_change *change, tc_str member, const json_t *before,
                            const json_t *after)
{
    tc_fields old_fields = change->before.snapshot->supplied;
    tc_fields new_fields = change->after.snapshot->supplied;

    if (change->kind != TC_TOOL_EDITED || tc_field_named(member))
        return false;
    return (!before && (new_fields & ~old_fields)) || (!after && (old_fields & ~new_fields));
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
    if (tc_str_is(d->member, "annotations")) {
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

/* A member that says nothing (null, "", {}) is the same as none. */
static void compare_field(differ *d, tc_str key, const json_t *before, const json_t *after)
{
    before = tc_json_has_content(before) ? before : NULL;
    after = tc_json_has_content(after) ? after : NULL;
    if (!tc_change_compares(d->change, key) || may_be_stripped(d->change, key, before, after))
        return;
    tc_buf_clear(&d->path);
    put_key(d, key);
    d->member = tc_arena_str(&d->edits->arena, tc_buf_str(&d->path));
    compare(d, before, after);
}

static void compare_as(differ *d, const char *member)
{
    d->member = tc_str_of(member);
    tc_buf_puts(&d->path, member);
}

tc_status tc_change_edits(tc_edits *out, tc_store *store, const tc_change *change, tc_error *err)
{
    differ d = {.edits = out, .change = change};
    json_t *before = NULL;
    json_t *after = NULL;
    tc_status status = TC_OK;

    out->count = 0;
    tc_arena_reset(&out->arena);
    if (change->before.definition_id)
        status = tc_definition_read(&before, store, change->before.definition_id, err);
    if (status == TC_OK && change->after.definition_id)
        status = tc_definition_read(&after, store, change->after.definition_id, err);

    if (!change->tool.ptr) {
        compare_as(&d, "instructions");
        add_edit(&d, change->before.instructions, change->after.instructions);
    } else if ((before && !json_is_object(before)) || (after && !json_is_object(after))) {
        compare_as(&d, "definition");
        compare_whole(&d, before, after);
    } else {
        each_member(&d, before, after, compare_field);
    }
    if (status == TC_OK &&
        (out->arena.failed || d.path.failed || d.texts[0].failed || d.texts[1].failed))
        status = tc_fail_memory(err);
    json_decref(before);
    json_decref(after);
    tc_buf_free(&d.path);
    tc_buf_free(&d.texts[0]);
    tc_buf_free(&d.texts[1]);
    return status;
}

void tc_edits_free(tc_edits *edits)
{
    free(edits->items);
    tc_arena_free(&edits->arena);
    *edits = (tc_edits){0};
}
