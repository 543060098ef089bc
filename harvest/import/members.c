/* Reading members so that neither a repeated key nor a NUL can hide text. */
#include "base/json/json.h"
#include "harvest/import/importer.h"

/* jansson's iterators want a mutable object, though they change nothing. */
static void *next_member(const json_t *object, void *member)
{
    json_t *iterable = (json_t *)object;

    return member ? json_object_iter_next(iterable, member) : json_object_iter(iterable);
}

static bool has_key(void *member, const char *key)
{
    return tc_str_is(tc_json_key(json_object_iter_key(member), json_object_iter_key_len(member)),
                     key);
}

static bool merge_tools(json_t **tools, const json_t *object)
{
    for (void *member = NULL; (member = next_member(object, member));) {
        json_t *value = json_object_iter_value(member);

        if (!has_key(member, "tools") || !json_is_array(value))
            continue;
        if ((!*tools && !(*tools = json_array())) || json_array_extend(*tools, value) != 0)
            return false;
    }
    return true;
}

tc_status tc_reply_tools(json_t **out, const json_t *reply, tc_error *err)
{
    json_t *tools = NULL;
    bool merged = merge_tools(&tools, reply);

    for (void *member = NULL; (member = next_member(reply, member));) {
        if (merged && has_key(member, "result"))
            merged = merge_tools(&tools, json_object_iter_value(member));
    }
    if (!merged) {
        json_decref(tools);
        return tc_fail_memory(err);
    }
    *out = tools;
    return TC_OK;
}

const char *tc_import_text(tc_arena *arena, tc_str text)
{
    tc_buf shown = {0};

    if (text.len == 0)
        return NULL;
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i])
            tc_buf_putc(&shown, text.ptr[i]);
        else
            tc_buf_puts(&shown, "\xE2\x90\x80");
    }
    arena->failed = arena->failed || shown.failed;
    const char *copy = tc_arena_str(arena, tc_buf_str(&shown)).ptr;
    tc_buf_free(&shown);
    return copy;
}

void tc_import_put_error(tc_buf *out, const json_t *error)
{
    tc_str text = tc_json_str(error);
    bool is_zero = json_is_number(error) && json_number_value(error) == 0;

    if (text.ptr)
        tc_buf_put(out, tc_str_trim(text).len > 0 ? text : TC_STR(""));
    else if (error && !json_is_false(error) && !is_zero && tc_json_has_content(error))
        tc_json_write(out, error, 0);
}
