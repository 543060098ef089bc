/* The accessors of base/json/json.h. */
#include "base/json/json.h"

#include "base/text.h"

tc_str tc_json_str(const json_t *value)
{
    const char *text = json_string_value(value);

    if (!text || text[0] == TC_JSON_MARK)
        return (tc_str){0};
    return (tc_str){text, json_string_length(value)};
}

tc_str tc_json_get_str(const json_t *object, const char *key)
{
    return tc_json_str(json_object_get(object, key));
}

const char *tc_json_get_text(const json_t *object, const char *key)
{
    return tc_json_get_str(object, key).ptr;
}

size_t tc_json_get_count(const json_t *object, const char *key)
{
    return (size_t)json_integer_value(json_object_get(object, key));
}

tc_str tc_json_key(const char *key, size_t len)
{
    const char *mark = memchr(key, TC_JSON_MARK, len);

    return (tc_str){key, mark ? (size_t)(mark - key) : len};
}

json_t *tc_json_next_member(tc_str *key, tc_json_cursor *at)
{
    at->member = at->member ? json_object_iter_next(at->container, at->member)
                            : json_object_iter(at->container);
    if (!at->member)
        return NULL;
    *key = tc_json_key(json_object_iter_key(at->member), json_object_iter_key_len(at->member));
    return json_object_iter_value(at->member);
}

json_t *tc_json_string(tc_str text)
{
    tc_buf repaired = {0};
    json_t *value;

    if (!text.ptr)
        return json_null();
    if (tc_text_is_utf8(text))
        return json_stringn_nocheck(text.ptr, text.len);
    tc_text_repair(&repaired, text);
    value = repaired.failed ? NULL : json_stringn_nocheck(repaired.data, repaired.len);
    tc_buf_free(&repaired);
    return value;
}

json_t *tc_json_take(tc_buf *text)
{
    json_t *value = text->failed ? NULL : tc_json_string(tc_buf_str(text));

    tc_buf_free(text);
    return value;
}

json_t *tc_json_with(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *tc_json_with_all(json_t *object, json_t *members)
{
    if (json_object_update_new(object, members) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *tc_json_push(json_t *array, json_t *value)
{
    if (json_array_append_new(array, value) == 0)
        return array;
    json_decref(array);
    return NULL;
}

bool tc_json_has_content(const json_t *value)
{
    if (json_is_object(value)) {
        json_t *object = (json_t *)value;

        for (void *it = json_object_iter(object); it; it = json_object_iter_next(object, it))
            if (tc_json_has_content(json_object_iter_value(it)))
                return true;
        return false;
    }
    if (json_is_array(value)) {
        tc_json_each(item, value)
            if (tc_json_has_content(item))
                return true;
        return false;
    }
    return json_is_string(value) ? json_string_length(value) > 0 : value && !json_is_null(value);
}
