#include "analyze/verify/values.h"

#include "base/io/reader.h"

static size_t count_lines(const char *from, const char *to)
{
    size_t count = 0;

    for (; from < to; from++)
        count += *from == '\n';
    return count;
}

static tc_status visit_all(size_t *count, json_t *value, tc_value_visit *visit, void *context,
                           tc_error *err)
{
    tc_status status = TC_OK;

    if (json_is_object(value)) {
        ++*count;
        return visit(value, context, err);
    }
    if (!json_is_array(value))
        return tc_fail(err, TC_EINPUT, "expected a JSON object");
    for (size_t i = 0; status == TC_OK && i < json_array_size(value); i++)
        if ((status = visit_all(count, json_array_get(value, i), visit, context, err)) != TC_OK)
            tc_error_prefix(err, "entry %zu", i + 1);
    return status;
}

tc_status tc_each_object(const char *path, tc_value_visit *visit, void *context, tc_error *err)
{
    tc_buf text = {0};
    tc_status status = tc_read_text(&text, path, err);
    tc_str rest = tc_buf_str(&text);
    const char *counted = rest.ptr;
    size_t line = 1, count = 0;

    while (status == TC_OK && (rest = tc_str_trim(rest)).len > 0) {
        tc_json_place place = {.line = 1};
        json_t *value = NULL;

        line += count_lines(counted, rest.ptr);
        counted = rest.ptr;
        status = tc_json_parse(&value, rest, TC_JSON_PREFIX | TC_JSON_RELAXED, &place, err);
        if (status == TC_OK)
            status = visit_all(&count, value, visit, context, err);
        if (status != TC_OK)
            tc_error_prefix(err, "%s:%zu", tc_input_name(path),
                            value ? line : line + place.line - 1);
        json_decref(value);
        rest = tc_str_slice(rest, place.offset, rest.len);
    }
    tc_buf_free(&text);
    if (status == TC_OK && count == 0)
        return tc_fail(err, TC_EINPUT, "%s is empty", tc_input_name(path));
    return status;
}

bool tc_digest_value(tc_digest *out, json_t *value)
{
    tc_buf text = {0};
    bool whole;

    tc_json_write(&text, value, TC_JSON_CANONICAL);
    *out = tc_sha256(tc_buf_str(&text));
    whole = value && !text.failed;
    json_decref(value);
    tc_buf_free(&text);
    return whole;
}
