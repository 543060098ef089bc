#include "scanner/definition/fields.h"

#include "base/json/json.h"

/* In the order of the bits. */
static const char *const field_names[] = {
    "name",  "description",  "title",   "inputSchema", "outputSchema",      "annotations",
    "_meta", "instructions", "prompts", "resources",   "resourceTemplates", "agents",
};

const char *tc_field_name(tc_fields field)
{
    for (unsigned bit = 0; bit < TC_COUNT(field_names); bit++)
        if (field == 1U << bit)
            return field_names[bit];
    return "other";
}

tc_fields tc_field_named(tc_str name)
{
    for (unsigned bit = 0; bit < TC_COUNT(field_names); bit++)
        if (tc_str_is(name, field_names[bit]))
            return 1U << bit;
    return 0;
}

tc_fields tc_field_at(tc_str location)
{
    size_t len = 0;

    while (len < location.len && location.ptr[len] != '.' && location.ptr[len] != '[')
        len++;
    return tc_field_named(tc_str_slice(location, 0, len));
}

static tc_status add_named(tc_fields *fields, tc_str name, tc_error *err)
{
    tc_fields field = tc_field_named(name);
    tc_buf known = {0};

    if (field) {
        *fields |= field;
        return TC_OK;
    }
    tc_fields_put(&known, TC_FIELDS_KNOWN, ", ");
    tc_error_set(err, "unknown field '%.*s'; the fields are %s", TC_STR_ARG(name),
                 tc_buf_text(&known));
    tc_buf_free(&known);
    return TC_EINPUT;
}

tc_status tc_fields_parse(tc_fields *out, tc_str names, tc_error *err)
{
    tc_fields fields = 0;
    tc_str name;

    while (tc_str_split(&names, ',', &name)) {
        name = tc_str_trim(name);
        if (name.len > 0 && add_named(&fields, name, err) != TC_OK)
            return TC_EINPUT;
    }
    *out = fields;
    return TC_OK;
}

void tc_fields_put(tc_buf *out, tc_fields fields, const char *separator)
{
    const char *before = "";

    for (unsigned bit = 0; bit < TC_COUNT(field_names); bit++) {
        if (fields & 1U << bit) {
            tc_buf_printf(out, "%s%s", before, field_names[bit]);
            before = separator;
        }
    }
}

json_t *tc_fields_to_json(tc_fields fields)
{
    json_t *names = json_array();

    for (unsigned bit = 0; bit < TC_COUNT(field_names); bit++) {
        if (fields & 1U << bit && json_array_append_new(names, json_string(field_names[bit]))) {
            json_decref(names);
            return NULL;
        }
    }
    return names;
}

tc_status tc_fields_from_json(tc_fields *out, const json_t *names, tc_error *err)
{
    tc_fields fields = 0;

    if (!json_is_array(names))
        return tc_fail(err, TC_EINPUT, "expected an array of field names");
    tc_json_each(name, names)
        if (add_named(&fields, tc_json_str(name), err) != TC_OK)
            return TC_EINPUT;
    *out = fields;
    return TC_OK;
}
