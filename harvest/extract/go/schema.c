/* Parameters in Go: struct types with their tags, and schemas written as literals. */
#include "harvest/extract/core/words.h"
#include "harvest/extract/go/go.h"

static json_t *type_schema(tc_reading *reading, const tc_node *type);

/* The value of key:"value" in a struct tag, with its quotes and backslashes unescaped. */
static tc_str tag_value(tc_eval *eval, tc_str tag, const char *key)
{
    for (tc_str name; tc_str_split(&tag, ':', &name) && tc_str_starts(tag, "\"");) {
        tc_buf value = {0};
        const tc_value *text;
        size_t at = 1;

        for (; at < tag.len && tag.ptr[at] != '"'; at++) {
            bool escaped = tag.ptr[at] == '\\' && at + 1 < tag.len;

            at += escaped;
            tc_buf_putc(&value, (char)(escaped && tag.ptr[at] == 'n' ? '\n' : tag.ptr[at]));
        }
        text = tc_value_take(eval, &value);
        if (tc_str_is(tc_str_trim(name), key) && text->text.ptr)
            return text->text;
        tag = tc_str_slice(tag, at + 1, tag.len);
    }
    return TC_STR("");
}

static void describe(tc_reading *reading, json_t *property, tc_str text)
{
    if (text.len)
        tc_reading_put_value(reading, property, "description",
                             tc_value_string(reading->eval, text));
}

/* `jsonschema:"required,description=Text\, and more"`: the text runs to an unescaped comma. */
static void describe_from_settings(tc_reading *reading, json_t *property, tc_str settings)
{
    const char *found = memmem(settings.ptr, settings.len, "description=", strlen("description="));
    const char *end = settings.ptr + settings.len;
    tc_buf text = {0};

    for (const char *at = found ? found + strlen("description=") : end; at < end && *at != ',';
         at++) {
        at += at + 1 < end && at[0] == '\\' && at[1] == ',';
        tc_buf_putc(&text, *at);
    }
    describe(reading, property, tc_value_take(reading->eval, &text)->text);
}

static void add_fields(tc_reading *reading, json_t *schema, const tc_node *type);

static void add_field(tc_reading *reading, json_t *schema, const tc_node *field)
{
    tc_str tag = field->right ? field->right->text : TC_STR(""), name = {0};
    tc_str flags = tag_value(reading->eval, tag, "json");
    tc_str settings = tag_value(reading->eval, tag, "jsonschema");
    bool has_settings = tc_str_contains(settings, "description=") ||
                        tc_str_is(settings, "required") || tc_str_starts(settings, "required,") ||
                        tc_str_starts(settings, "enum=");
    json_t *property;

    tc_str_split(&flags, ',', &name);
    if (!field->text.len && !name.len) {
        const tc_value *embedded = tc_evaluate(reading->eval, field->type, NULL);

        if (embedded->kind == TC_VALUE_CLASS)
            add_fields(reading, schema, embedded->node);
        else
            tc_reading_doubt(reading, embedded);
        return;
    }
    if (tc_str_is(name, "-") ||
        (field->text.len && (field->text.ptr[0] < 'A' || field->text.ptr[0] > 'Z')))
        return;
    if (!(property = type_schema(reading, field->type)))
        property = tc_schema_new(reading, NULL);
    if (has_settings)
        describe_from_settings(reading, property, settings);
    else
        describe(reading, property, settings);
    describe(reading, property, tag_value(reading->eval, tag, "jsonschema_description"));
    describe(reading, property, tag_value(reading->eval, tag, "description"));
    tc_schema_add(reading, schema, name.len ? name : field->text, property,
                  has_settings
                      ? tc_str_starts(settings, "required") || tc_str_ends(settings, ",required")
                      : !tc_mentions(flags, "omitempty omitzero"));
}

static void add_fields(tc_reading *reading, json_t *schema, const tc_node *type)
{
    if (!tc_reading_enter(reading))
        return;
    for (uint32_t i = 0; i < type->count && tc_eval_spend(reading->eval, 1); i++)
        add_field(reading, schema, type->items[i]);
    tc_reading_leave(reading, NULL);
}

static json_t *named_schema(tc_reading *reading, const tc_value *type)
{
    tc_str name = tc_value_callee(type);
    json_t *schema;

    if (type->kind == TC_VALUE_CLASS) {
        if ((schema = tc_schema_repeated(reading, type->node)))
            return schema;
        add_fields(reading, schema = tc_schema_new(reading, "object"), type->node);
        return schema;
    }
    if (type->kind == TC_VALUE_UNDEFINED || tc_str_is(name, "any"))
        return tc_schema_new(reading, NULL);
    if (tc_word_in(name, "string Time"))
        return tc_schema_new(reading, "string");
    if (tc_word_in(name, "int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64"))
        return tc_schema_new(reading, "integer");
    if (tc_word_in(name, "float32 float64 bool"))
        return tc_schema_new(reading, tc_str_is(name, "bool") ? "boolean" : "number");
    return tc_reading_doubt(reading, type);
}

static json_t *type_schema(tc_reading *reading, const tc_node *type)
{
    bool list = tc_str_is(type->text, "[]");
    json_t *schema;

    if (type->kind != TC_NODE_UNARY)
        return named_schema(reading, tc_evaluate(reading->eval, type, NULL));
    if (!tc_reading_enter(reading))
        return NULL;
    schema = tc_schema_new(reading, list ? "array" : "object");
    json_object_del(schema, "properties");
    tc_reading_put(reading, schema, tc_str_of(list ? "items" : "additionalProperties"),
                   type_schema(reading, type->left));
    return tc_reading_leave(reading, schema);
}

json_t *tc_go_schema(tc_reading *reading, const tc_value *value)
{
    if (tc_str_is(tc_value_callee(value), "any"))
        return tc_schema_new(reading, "object");
    return value->kind == TC_VALUE_CLASS ? named_schema(reading, value)
                                         : tc_reading_json(reading, value);
}
