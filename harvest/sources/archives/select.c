#include "harvest/sources/archives/select.h"

#include <regex.h>
#include <stdlib.h>

#include "base/json/json.h"

static tc_status check_place(const tc_yaml *place, tc_error *err)
{
    tc_str text = place->text;

    if (tc_str_starts(text, "/") || tc_str_starts(text, "top/") || tc_str_is(text, "key") ||
        tc_str_is(text, "file") || tc_str_is(text, "folder"))
        return TC_OK;
    return tc_yaml_fail(err, place,
                        "expected a path such as /tools or top/time, or key, file or folder");
}

static tc_status check_match(const tc_yaml *choice, tc_error *err)
{
    static const char *const keys[] = {"from", "match", NULL};
    const tc_yaml *from = tc_yaml_get(choice, "from"), *match = tc_yaml_get(choice, "match");
    regex_t pattern;

    if (tc_yaml_check_keys(choice, keys, "a selector", err) != TC_OK)
        return TC_EINPUT;
    if (!from || !match || match->kind != TC_YAML_TEXT)
        return tc_yaml_fail(err, choice, "expected both 'from' and 'match'");
    if (regcomp(&pattern, match->text.ptr, REG_EXTENDED) != 0)
        return tc_yaml_fail(err, match, "not a POSIX extended regular expression");

    size_t groups = pattern.re_nsub;

    regfree(&pattern);
    if (groups == 0)
        return tc_yaml_fail(err, match, "the pattern has no group to keep");
    return check_place(from, err);
}

tc_status tc_selector_check(const tc_yaml *selector, tc_error *err)
{
    tc_status status = TC_OK;

    for (const tc_yaml *choice = tc_yaml_items(selector); status == TC_OK && choice;
         choice = tc_yaml_next(selector, choice))
        status = choice->kind == TC_YAML_MAP ? check_match(choice, err) : check_place(choice, err);
    return status;
}

/* Takes the first step off a pointer that is not empty. */
static tc_str next_step(tc_str *pointer)
{
    size_t end = 1;

    while (end < pointer->len && pointer->ptr[end] != '/')
        end++;

    tc_str step = tc_str_slice(*pointer, 1, end);

    *pointer = tc_str_slice(*pointer, end, pointer->len);
    return step;
}

/* A step is followed by a slash or by the end of the text, so strtoul stops in time. */
static json_t *child(const json_t *value, tc_str step)
{
    char *end = NULL;
    size_t index = strtoul(step.ptr, &end, 10);

    if (json_is_array(value) && step.len > 0 && end == step.ptr + step.len)
        return json_array_get(value, index);
    return json_object_getn(value, step.ptr, step.len);
}

static tc_str last_name(tc_str *path)
{
    size_t start = path->len;

    while (start > 0 && path->ptr[start - 1] != '/')
        start--;

    tc_str name = tc_str_slice(*path, start, path->len);

    path->len = start > 0 ? start - 1 : 0;
    return name;
}

static json_t *value_at(tc_str place, const tc_record *record)
{
    tc_str path = tc_str_of(record->path), file = last_name(&path);
    json_t *value = record->value;

    if (tc_str_is(place, "key"))
        return tc_json_string(record->key);
    if (tc_str_is(place, "folder"))
        return tc_json_string(last_name(&path));
    if (tc_str_is(place, "file"))
        return tc_json_string(
            tc_str_slice(file, 0, file.len - (tc_str_ends(file, ".json") ? strlen(".json") : 0)));
    if (tc_str_starts(place, "top/")) {
        value = record->top;
        next_step(&place);
    }
    while (place.len > 0)
        value = child(value, next_step(&place));
    return value ? json_incref(value) : json_null();
}

static json_t *matched_part(const tc_yaml *choice, const tc_record *record)
{
    json_t *whole = value_at(tc_yaml_get(choice, "from")->text, record), *part = NULL;
    tc_str text = tc_json_str(whole);
    regmatch_t groups[2];
    regex_t pattern;

    if (whole && regcomp(&pattern, tc_yaml_get(choice, "match")->text.ptr, REG_EXTENDED) == 0) {
        bool found = text.ptr && regexec(&pattern, text.ptr, TC_COUNT(groups), groups, 0) == 0 &&
                     groups[1].rm_so >= 0;

        part = found ? tc_json_string(
                           tc_str_slice(text, (size_t)groups[1].rm_so, (size_t)groups[1].rm_eo))
                     : json_null();
        regfree(&pattern);
    }
    json_decref(whole);
    return part;
}

json_t *tc_select_value(const tc_yaml *selector, const tc_record *record)
{
    json_t *value = json_null();

    for (const tc_yaml *choice = tc_yaml_items(selector); json_is_null(value) && choice;
         choice = tc_yaml_next(selector, choice))
        value = choice->kind == TC_YAML_MAP ? matched_part(choice, record)
                                            : value_at(choice->text, record);
    return value;
}

tc_status tc_records_each(tc_record record, tc_str pointer, tc_record_visit *visit, void *context,
                          tc_error *err)
{
    json_t *parent = record.value;
    tc_status status = TC_OK;
    const char *key;
    size_t len;

    if (!parent || pointer.len == 0)
        return parent ? visit(&record, context, err) : TC_OK;
    record.key = next_step(&pointer);
    if (!tc_str_is(record.key, "*")) {
        record.value = child(parent, record.key);
        return tc_records_each(record, pointer, visit, context, err);
    }
    record.key = (tc_str){0};
    for (size_t i = 0; status == TC_OK && (record.value = json_array_get(parent, i)); i++)
        status = tc_records_each(record, pointer, visit, context, err);
    json_object_keylen_foreach(parent, key, len, record.value) {
        record.key = tc_json_key(key, len);
        if (status == TC_OK)
            status = tc_records_each(record, pointer, visit, context, err);
    }
    return status;
}
