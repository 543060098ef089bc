/* Parameters in JavaScript: zod schemas, zod shapes, and JSON Schema written out. */
#include "base/json/json.h"
#include "harvest/extract/core/words.h"
#include "harvest/extract/javascript/javascript.h"

/* Methods that change neither a schema's text nor its shape. */
#define NEUTRAL                                                                                  \
    "strict passthrough strip loose refine superRefine transform check brand readonly catchall " \
    "trim toLowerCase toUpperCase finite safe overwrite"

static const tc_value *receiver_of(const tc_value *applied)
{
    return applied->base->base ? applied->base->base : &tc_unknown;
}

static const tc_value *made_optional(tc_eval *eval, const tc_value *schema)
{
    const tc_value *method = tc_value_keep(
        eval, (tc_value){.kind = TC_VALUE_SYMBOL, .base = schema, .text = TC_STR("optional")});

    return tc_value_keep(eval, (tc_value){.kind = TC_VALUE_APPLIED, .base = method});
}

static const tc_value *reshaped(tc_eval *eval, const tc_value *schema, const tc_value *shape)
{
    const tc_value *argument = tc_value_at(eval, schema, 0), *other;
    tc_builder result = {.value.kind = TC_VALUE_OBJECT};
    tc_str method = tc_value_callee(schema);

    if (tc_word_in(method, "extend safeExtend merge and")) {
        other = tc_zod_shape(eval, argument);
        tc_builder_spread(eval, &result, shape, true);
        tc_builder_spread(eval, &result, other ? other : argument, true);
        return tc_value_keep(eval, result.value);
    }
    if (!tc_word_in(method, "pick omit partial") ||
        (schema->count && argument->kind != TC_VALUE_OBJECT))
        return tc_word_in(method, NEUTRAL " describe meta optional default") ? shape : NULL;
    if (shape->open || argument->open)
        tc_builder_open(&result, shape);
    for (size_t i = 0; i < shape->count; i++) {
        tc_item item = shape->items[i];
        bool listed = !schema->count || tc_value_find(eval, argument, item.key);

        if (tc_str_is(method, "partial"))
            tc_builder_put(eval, &result, item.key,
                           listed ? made_optional(eval, item.value) : item.value);
        else if (listed == tc_str_is(method, "pick"))
            tc_builder_put(eval, &result, item.key, item.value);
    }
    return tc_value_keep(eval, result.value);
}

const tc_value *tc_zod_shape(tc_eval *eval, const tc_value *schema)
{
    tc_builder shape = {.value.kind = TC_VALUE_OBJECT};
    const tc_value *inner;

    if (schema->kind != TC_VALUE_APPLIED || !tc_eval_enter(eval))
        return NULL;
    if (tc_word_in(tc_value_callee(schema), "object strictObject looseObject")) {
        tc_builder_spread(eval, &shape, tc_value_at(eval, schema, 0), true);
        return tc_eval_leave(eval, tc_value_keep(eval, shape.value));
    }
    inner = tc_zod_shape(eval, receiver_of(schema));
    return tc_eval_leave(eval, inner ? reshaped(eval, schema, inner) : NULL);
}

static json_t *zod_schema(tc_reading *reading, const tc_value *value, bool *optional);

static json_t *shape_schema(tc_reading *reading, const tc_value *shape)
{
    json_t *schema = tc_schema_new(reading, "object");
    const tc_value *entries = tc_entries(reading->eval, shape, TC_STR("entries"));

    if (entries->open || entries->kind != TC_VALUE_LIST)
        tc_reading_doubt(reading, entries);
    for (size_t i = 0; i < entries->count; i++) {
        const tc_value *key = tc_value_at(reading->eval, entries->items[i].value, 0);
        const tc_value *value = tc_value_at(reading->eval, entries->items[i].value, 1);
        bool optional = false;
        json_t *property;

        if (tc_value_absent(value))
            continue;
        property = zod_schema(reading, value, &optional);
        tc_schema_add(reading, schema, key->text, property, property && !optional);
    }
    return schema;
}

static json_t *alternatives(tc_reading *reading, const char *keyword, const tc_value *list)
{
    json_t *schema = tc_schema_new(reading, NULL), *choices = json_array();

    if (list->kind != TC_VALUE_LIST || list->open)
        tc_reading_doubt(reading, list);
    for (size_t i = 0; list->kind == TC_VALUE_LIST && i < list->count; i++)
        json_array_append_new(choices, zod_schema(reading, list->items[i].value, &(bool){false}));
    tc_reading_put(reading, schema, tc_str_of(keyword), choices);
    return schema;
}

static json_t *container(tc_reading *reading, const char *type, const char *keyword,
                         const tc_value *element)
{
    json_t *schema = tc_schema_new(reading, type);

    json_object_del(schema, "properties");
    tc_reading_put(reading, schema, tc_str_of(keyword),
                   zod_schema(reading, element, &(bool){false}));
    return schema;
}

static json_t *enumeration(tc_reading *reading, const char *keyword, const tc_value *values)
{
    const tc_value *first = values->count ? values->items[0].value : values;
    json_t *schema = tc_schema_new(reading, first->kind == TC_VALUE_STRING ? "string" : NULL);

    if (values->kind == TC_VALUE_OBJECT)
        values = tc_entries(reading->eval, values, TC_STR("values"));
    tc_reading_put_value(reading, schema, keyword, values);
    return schema;
}

/* Valibot's v.pipe(v.string(), v.description("text")). */
static json_t *piped(tc_reading *reading, const tc_value *pipe, bool *optional)
{
    json_t *schema = zod_schema(reading, tc_value_at(reading->eval, pipe, 0), optional);

    for (size_t i = 1; i < pipe->count; i++) {
        const tc_value *step = pipe->items[i].value;

        if (tc_str_is(tc_value_callee(step), "description"))
            tc_reading_put_value(reading, schema, "description",
                                 tc_value_at(reading->eval, step, 0));
        else
            tc_reading_doubt(reading, step);
    }
    return schema;
}

/* z.string(), z.array(...) and the other calls that start a chain. */
static json_t *zod_type(tc_reading *reading, const tc_value *value, bool *optional)
{
    static const char *const plain[] = {"string", "number", "boolean", "null"};
    const tc_value *first = tc_value_at(reading->eval, value, 0);
    const tc_value *last = tc_value_at(reading->eval, value, value->count - 1);
    tc_str name = tc_value_callee(value);

    for (size_t i = 0; i < TC_COUNT(plain); i++)
        if (tc_str_is(name, plain[i]))
            return tc_schema_new(reading, plain[i]);
    if (tc_word_in(name, "int bigint"))
        return tc_schema_new(reading, "integer");
    if (tc_word_in(name, "url email uuid date datetime"))
        return tc_schema_new(reading, "string");
    if (tc_word_in(name, "any unknown")) {
        *optional = true;
        return tc_schema_new(reading, NULL);
    }
    if (tc_word_in(name, "enum nativeEnum picklist literal"))
        return enumeration(reading, tc_str_is(name, "literal") ? "const" : "enum", first);
    if (tc_str_is(name, "array"))
        return container(reading, "array", "items", first);
    if (tc_str_is(name, "record"))
        return container(reading, "object", "additionalProperties", last);
    if (tc_word_in(name, "union discriminatedUnion"))
        return alternatives(reading, "anyOf", tc_str_is(name, "union") ? first : last);
    if (tc_str_is(name, "pipe"))
        return piped(reading, value, optional);
    if (tc_word_in(name, "optional nullable preprocess")) {
        json_t *inner = zod_schema(reading, tc_str_is(name, "preprocess") ? last : first, optional);

        *optional |= tc_str_is(name, "optional");
        return inner;
    }
    return tc_reading_doubt(reading, value);
}

static const char *bound_keyword(const json_t *schema, bool lower)
{
    tc_str type = tc_json_get_str(schema, "type");

    if (tc_str_is(type, "string"))
        return lower ? "minLength" : "maxLength";
    if (tc_str_is(type, "array"))
        return lower ? "minItems" : "maxItems";
    return lower ? "minimum" : "maximum";
}

static void constrain(tc_reading *reading, json_t *schema, tc_str method, const tc_value *argument)
{
    static const tc_value zero = {.kind = TC_VALUE_NUMBER};
    tc_eval *eval = reading->eval;

    if (tc_word_in(method, "min gte length nonnegative"))
        tc_reading_put_value(reading, schema, bound_keyword(schema, true),
                             tc_str_is(method, "nonnegative") ? &zero : argument);
    if (tc_word_in(method, "max lte length"))
        tc_reading_put_value(reading, schema, bound_keyword(schema, false), argument);
    else if (tc_word_in(method, "gt positive"))
        tc_reading_put_value(reading, schema, "exclusiveMinimum",
                             tc_str_is(method, "gt") ? argument : &zero);
    else if (tc_str_is(method, "lt"))
        tc_reading_put_value(reading, schema, "exclusiveMaximum", argument);
    else if (tc_str_is(method, "nonempty"))
        tc_reading_put_value(reading, schema, bound_keyword(schema, true),
                             tc_value_number(eval, 1));
    else if (tc_str_is(method, "int"))
        tc_reading_put_value(reading, schema, "type", tc_value_string(eval, TC_STR("integer")));
    else if (tc_word_in(method, "email uuid date url datetime"))
        tc_reading_put_value(reading, schema, "format",
                             tc_value_string(eval, tc_str_is(method, "url") ? TC_STR("uri")
                                                   : tc_str_is(method, "datetime")
                                                       ? TC_STR("date-time")
                                                       : method));
    else if (tc_str_is(method, "regex") && argument->kind == TC_VALUE_PATTERN &&
             tc_str_ends(argument->text, "/"))
        tc_reading_put_value(
            reading, schema, "pattern",
            tc_value_string(eval, tc_str_slice(argument->text, 1, argument->text.len - 1)));
    else if (!tc_word_in(method, NEUTRAL " min gte nonnegative nullable"))
        tc_reading_doubt(reading, &tc_unknown);
}

static json_t *zod_method(tc_reading *reading, const tc_value *value, bool *optional)
{
    const tc_value *argument = tc_value_at(reading->eval, value, 0), *inner = receiver_of(value);
    tc_str method = tc_value_callee(value);
    tc_builder both = {.value.kind = TC_VALUE_LIST};
    json_t *schema;

    if (tc_str_is(method, "array"))
        return container(reading, "array", "items", inner);
    if (tc_str_is(method, "or")) {
        tc_builder_add(reading->eval, &both, inner);
        tc_builder_add(reading->eval, &both, argument);
        return alternatives(reading, "anyOf", &both.value);
    }
    /* The text of a chain is worth having even when its start is not known. */
    if (!(schema = zod_schema(reading, inner, optional)))
        schema = tc_schema_new(reading, NULL);
    *optional |= tc_word_in(method, "optional nullish default prefault catch");
    if (tc_word_in(method, "meta openapi")) {
        tc_schema_merge(reading, schema, tc_reading_json(reading, argument));
    } else if (tc_str_is(method, "pipe")) {
        tc_schema_merge(reading, schema, zod_schema(reading, argument, &(bool){false}));
    } else if (tc_str_is(method, "catchall")) {
        tc_reading_put(reading, schema, TC_STR("additionalProperties"),
                       zod_schema(reading, argument, &(bool){false}));
    } else if (tc_word_in(method, "strict passthrough loose")) {
        tc_reading_put(reading, schema, TC_STR("additionalProperties"),
                       json_boolean(!tc_str_is(method, "strict")));
    } else if (tc_str_is(method, "describe")) {
        json_object_del(schema, "description");
        tc_reading_put_value(reading, schema, "description", argument);
    } else if (tc_word_in(method, "default prefault") ||
               (tc_str_is(method, "catch") && argument->kind != TC_VALUE_FUNCTION)) {
        tc_reading_put_value(reading, schema, "default", argument);
    } else if (!tc_word_in(method, "optional nullish catch")) {
        constrain(reading, schema, method, argument);
    }
    return schema;
}

static json_t *zod_schema(tc_reading *reading, const tc_value *value, bool *optional)
{
    tc_str method = tc_value_callee(value);
    const tc_value *shape = NULL, *text;
    json_t *schema;

    if (value->kind == TC_VALUE_OBJECT) { /* a project's own notation for parameters */
        *optional = true;
        tc_reading_doubt(reading, value);
        return tc_reading_json(reading, value);
    }
    if (value->kind != TC_VALUE_APPLIED || !tc_reading_enter(reading))
        return tc_reading_doubt(reading, value);
    if (!tc_word_in(method, NEUTRAL " describe meta optional default"))
        shape = tc_zod_shape(reading->eval, value);
    if (shape)
        schema = shape_schema(reading, shape);
    else if (receiver_of(value)->kind == TC_VALUE_APPLIED ||
             (tc_word_in(method, "describe default") ||
              (tc_str_is(method, "optional") && !value->count)))
        schema = zod_method(reading, value, optional);
    else
        schema = zod_type(reading, value, optional);
    /* zod 3's z.string({description}) and z.object(shape, {description}). */
    if (receiver_of(value)->kind != TC_VALUE_APPLIED && value->count > !!shape &&
        (text = tc_value_find(reading->eval, value->items[value->count - 1].value,
                              TC_STR("description"))))
        tc_reading_put_value(reading, schema, "description", text);
    return tc_reading_leave(reading, schema);
}

json_t *tc_javascript_schema(tc_reading *reading, const tc_value *value)
{
    const tc_value *type = tc_value_find(reading->eval, value, TC_STR("type"));
    const tc_value *properties = tc_value_find(reading->eval, value, TC_STR("properties"));

    if (value->kind == TC_VALUE_APPLIED &&
        tc_mentions(tc_value_callee(value), "toJsonSchema zod-to-json"))
        value = tc_value_at(reading->eval, value, 0);
    else if ((type && type->kind == TC_VALUE_STRING) ||
             (properties && properties->kind == TC_VALUE_OBJECT))
        return tc_reading_json(reading, value);
    if (value->kind == TC_VALUE_OBJECT)
        return shape_schema(reading, value);
    return zod_schema(reading, value, &(bool){false});
}
