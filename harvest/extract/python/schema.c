/* Parameters in Python: signatures and pydantic models, without the titles that pydantic makes up.
 */
#include "base/json/json.h"
#include "harvest/extract/core/words.h"
#include "harvest/extract/python/python.h"

/* A parameter or a model's field, as far as it has been read. */
typedef struct {
    json_t *schema;
    tc_str name;
    bool optional;
    bool injected; /* the SDK fills it in, and does not list it */
} property;

static json_t *type_schema(tc_reading *reading, const tc_value *type, property *field);

static bool is_field_call(const tc_value *value)
{
    return value->kind == TC_VALUE_APPLIED && tc_word_in(tc_value_callee(value), "Field field");
}

/* What pydantic copies into a schema as it is. */
static void add_extra(tc_reading *reading, json_t *schema, const tc_value *extra)
{
    if (!tc_value_absent(extra))
        tc_schema_merge(reading, schema, tc_reading_json(reading, extra));
}

static void apply_field(tc_reading *reading, json_t *schema, const tc_value *call, property *field)
{
    static const char *const keywords[][2] = {
        {"description", "description"},
        {"title", "title"},
        {"examples", "examples"},
        {"ge", "minimum"},
        {"le", "maximum"},
        {"gt", "exclusiveMinimum"},
        {"lt", "exclusiveMaximum"},
        {"pattern", "pattern"},
        {"example", "example"},
    };
    const bool list = tc_str_is(tc_json_get_str(schema, "type"), "array");
    const tc_value *fallback = tc_argument(reading->eval, call, "default", 0);
    const tc_value *alias = tc_argument(reading->eval, call, "alias", SIZE_MAX);

    for (size_t i = 0; i < TC_COUNT(keywords); i++)
        tc_reading_put_value(reading, schema, keywords[i][1],
                             tc_argument(reading->eval, call, keywords[i][0], SIZE_MAX));
    tc_reading_put_value(reading, schema, list ? "minItems" : "minLength",
                         tc_argument(reading->eval, call, "min_length", SIZE_MAX));
    tc_reading_put_value(reading, schema, list ? "maxItems" : "maxLength",
                         tc_argument(reading->eval, call, "max_length", SIZE_MAX));
    add_extra(reading, schema, tc_argument(reading->eval, call, "json_schema_extra", SIZE_MAX));
    /* It also serves the keywords that it does not know. */
    for (size_t i = 0; i < call->count; i++)
        if (call->items[i].key.ptr && tc_str_contains(call->items[i].value->text, " ") &&
            call->items[i].value->kind == TC_VALUE_STRING &&
            !tc_word_in(call->items[i].key, "default alias"))
            tc_reading_put(reading, schema, call->items[i].key,
                           tc_reading_json(reading, call->items[i].value));
    tc_reading_put_value(reading, schema, "default", fallback);
    field->optional |= fallback->kind != TC_VALUE_UNDEFINED ||
                       tc_value_find(reading->eval, call, TC_STR("default_factory"));
    if (alias->kind == TC_VALUE_STRING)
        field->name = alias->text;
}

static void add_property(tc_reading *reading, json_t *schema, const tc_node *declaration,
                         const tc_frame *frame, const tc_value *described)
{
    const tc_value *type = tc_evaluate(reading->eval, declaration->type, frame);
    const tc_value *fallback = tc_evaluate(reading->eval, declaration->left, frame), *text;
    property field = {.name = declaration->text};

    if (tc_word_in(tc_value_callee(fallback), "Depends CurrentContext Progress") ||
        tc_str_is(declaration->text, "tool_context") ||
        tc_str_is(tc_value_callee(type), "ClassVar"))
        return;
    field.schema = declaration->type ? type_schema(reading, type, &field) : NULL;
    if (field.injected) {
        json_decref(field.schema);
        return;
    }
    if (!field.schema)
        field.schema = tc_schema_new(reading, NULL);
    if (is_field_call(fallback)) {
        apply_field(reading, field.schema, fallback, &field);
    } else if (fallback->kind != TC_VALUE_UNDEFINED) {
        tc_reading_put_value(reading, field.schema, "default", fallback);
        field.optional = true;
    }
    if (described && !json_object_get(field.schema, "description") &&
        (text = tc_value_find(reading->eval, described, declaration->text)))
        tc_reading_put_value(reading, field.schema, "description", text);
    /* A field that a subclass declares again is listed once. */
    field.optional |= json_object_getn(json_object_get(schema, "properties"), field.name.ptr,
                                       field.name.len) != NULL;
    tc_schema_add(reading, schema, field.name, field.schema, !field.optional);
}

static bool has_base(const tc_node *class, const char *words)
{
    for (uint32_t i = 0; i < class->left->count; i++)
        if (tc_mentions(tc_node_name(class->left->items[i]), words))
            return true;
    return false;
}

static const tc_value *setting(tc_reading *reading, const tc_value *settings, const char *key)
{
    if (settings->kind == TC_VALUE_CLASS && !tc_scope_own(settings->node->scope, tc_str_of(key)))
        return &tc_undefined;
    return tc_reading_member(reading, settings, key);
}

/* model_config = ConfigDict(...), or the older `class Config`. */
static void apply_settings(tc_reading *reading, json_t *schema, const tc_value *model)
{
    tc_binding *given = tc_scope_own(model->node->scope, TC_STR("model_config"));
    const tc_value *settings, *attributes;

    if (!given && !(given = tc_scope_own(model->node->scope, TC_STR("Config"))))
        return;
    settings = tc_evaluate_binding(reading->eval, given, model->frame);
    if (settings->kind == TC_VALUE_APPLIED && settings->count == 0)
        return;
    tc_reading_put_value(reading, schema, "title", setting(reading, settings, "title"));
    add_extra(reading, schema, setting(reading, settings, "json_schema_extra"));
    add_extra(reading, schema, setting(reading, settings, "schema_extra"));
    attributes = setting(reading, settings, "use_attribute_docstrings");
    if (!tc_value_known(attributes) || tc_value_true(attributes, TC_LANGUAGE_PYTHON))
        tc_reading_doubt(reading, attributes);
}

static void add_fields(tc_reading *reading, json_t *schema, const tc_value *model)
{
    const tc_node *class = model->node;

    if (!tc_reading_enter(reading))
        return;
    for (uint32_t i = 0; i < class->left->count; i++) {
        const tc_value *base = tc_evaluate(reading->eval, class->left->items[i], model->frame);

        if (base->kind == TC_VALUE_CLASS)
            add_fields(reading, schema, base);
        else if (!tc_word_in(tc_value_callee(base), "BaseModel TypedDict"))
            tc_reading_doubt(reading, base);
    }
    for (uint32_t i = 0; i < class->count && reading->eval->steps_left; i++)
        if (class->items[i]->type && !tc_str_starts(class->items[i]->text, "_") &&
            !tc_str_is(class->items[i]->text, "model_config"))
            add_property(reading, schema, class->items[i], model->frame, NULL);
    apply_settings(reading, schema, model);
    tc_reading_leave(reading, NULL);
}

static json_t *enum_schema(tc_reading *reading, const tc_value *values)
{
    bool text = tc_value_at(reading->eval, values, 0)->kind == TC_VALUE_STRING;
    json_t *schema = tc_schema_new(reading, text ? "string" : NULL);
    tc_value list = *values;

    list.kind = TC_VALUE_LIST;
    tc_reading_put_value(reading, schema, "enum", &list);
    return schema;
}

static json_t *class_schema(tc_reading *reading, const tc_value *type)
{
    const tc_value *docstring = tc_docstring_of(reading->eval, type->node);
    tc_builder members = {.value.kind = TC_VALUE_LIST};
    json_t *schema;

    if (has_base(type->node, "Enum")) {
        for (uint32_t i = 0; i < type->node->count; i++)
            tc_builder_add(reading->eval, &members,
                           tc_member(reading->eval, type, type->node->items[i]->text));
        schema = enum_schema(reading, &members.value);
    } else if ((schema = tc_schema_repeated(reading, type->node))) {
        return schema;
    } else {
        add_fields(reading, schema = tc_schema_new(reading, "object"), type);
    }
    if (!tc_value_absent(docstring))
        tc_reading_put_value(reading, schema, "description",
                             tc_dedent(reading->eval, docstring, TC_DEDENT_CLEANDOC));
    return schema;
}

static json_t *annotated_schema(tc_reading *reading, const tc_value *type, property *field)
{
    json_t *schema = type_schema(reading, tc_value_at(reading->eval, type, 0), field);

    if (!schema)
        schema = tc_schema_new(reading, NULL);
    for (size_t i = 1; i < type->count; i++) {
        const tc_value *note = type->items[i].value;

        if (is_field_call(note))
            apply_field(reading, schema, note, field);
        else if (note->kind == TC_VALUE_STRING && type->count == 2 && reading->plain_notes)
            tc_reading_put_value(reading, schema, "description", note);
        else if (note->kind == TC_VALUE_UNKNOWN || note->kind == TC_VALUE_SYMBOL ||
                 tc_word_in(tc_value_callee(note), "WithJsonSchema Examples"))
            tc_reading_doubt(reading, note);
    }
    return schema;
}

/* Adds a union's members, and those of unions inside it, to "anyOf". */
static json_t *union_schema(tc_reading *reading, const tc_value *type, property *field)
{
    json_t *schema = tc_schema_new(reading, NULL), *choices = json_array();

    for (size_t i = 0; i < type->count; i++) {
        json_t *choice = type_schema(reading, type->items[i].value, field);
        json_t *inner = json_object_size(choice) == 1 ? json_object_get(choice, "anyOf") : NULL;

        if (inner)
            json_array_extend(choices, inner);
        else
            json_array_append(choices, choice);
        json_decref(choice);
    }
    if (tc_str_is(tc_value_callee(type), "Optional"))
        json_array_append_new(choices, tc_schema_new(reading, "null"));
    tc_reading_put(reading, schema, TC_STR("anyOf"), choices);
    return schema;
}

static json_t *named_schema(tc_reading *reading, const tc_value *type, tc_str name)
{
    static const char *const types[][2] = {
        {"str bytes Path UUID datetime date time AnyUrl HttpUrl EmailStr constr", "string"},
        {"int PositiveInt NonNegativeInt conint", "integer"},
        {"float Decimal PositiveFloat confloat", "number"},
        {"bool", "boolean"},
        {"list List Sequence set Set Iterable tuple Tuple", "array"},
        {"dict Dict Mapping", "object"},
        {"Any object", NULL},
    };
    bool mapping = tc_mentions(name, "dict map");

    for (size_t i = 0; i < TC_COUNT(types); i++) {
        json_t *schema;

        if (!tc_word_in(name, types[i][0]))
            continue;
        schema = tc_schema_new(reading, types[i][1]);
        json_object_del(schema, "properties");
        if (type->kind == TC_VALUE_APPLIED) /* constr(pattern=...) */
            apply_field(reading, schema, type, &(property){0});
        else if (tc_word_in(name, "tuple Tuple") && type->count > 1 &&
                 !tc_value_absent(type->items[1].value))
            tc_reading_put(reading, schema, TC_STR("items"),
                           union_schema(reading, type, &(property){0}));
        else if (type->kind == TC_VALUE_SUBSCRIPTED && type->count)
            tc_reading_put(reading, schema, tc_str_of(mapping ? "additionalProperties" : "items"),
                           type_schema(reading, type->items[mapping ? type->count - 1 : 0].value,
                                       &(property){0}));
        return schema;
    }
    return tc_reading_doubt(reading, type);
}

static json_t *type_schema(tc_reading *reading, const tc_value *type, property *field)
{
    tc_str name = type->kind == TC_VALUE_STRING ? type->text : tc_value_callee(type);
    json_t *schema = NULL;

    if (!tc_reading_enter(reading))
        return NULL;
    if (tc_word_in(name, "Context ToolContext CallbackContext"))
        field->injected = true;
    else if (type->kind == TC_VALUE_NULL)
        schema = tc_schema_new(reading, "null");
    else if (type->kind == TC_VALUE_CLASS)
        schema = class_schema(reading, type);
    else if (tc_str_is(name, "Annotated"))
        schema = annotated_schema(reading, type, field);
    else if (tc_word_in(name, "Union Optional"))
        schema = union_schema(reading, type, field);
    else if (tc_str_is(name, "Literal"))
        schema = enum_schema(reading, type);
    else
        schema = named_schema(reading, type, name);
    return tc_reading_leave(reading, schema);
}

json_t *tc_python_signature_schema(tc_reading *reading, const tc_value *function,
                                   const tc_value *described)
{
    json_t *schema;

    if (function->kind != TC_VALUE_FUNCTION ||
        tc_value_find(reading->eval, function, TC_STR("__signature__")))
        return tc_reading_doubt(reading, function);
    schema = tc_schema_new(reading, "object");
    for (uint32_t i = 0; i < function->node->count; i++) {
        const tc_node *parameter = function->node->items[i];

        if (parameter->flags)
            tc_reading_doubt(reading, &tc_unknown); /* *args and **kwargs */
        else
            add_property(reading, schema, parameter, function->frame, described);
    }
    return schema;
}

static bool holds_model(tc_eval *eval, const tc_value *type, int levels)
{
    bool holds = type->kind == TC_VALUE_CLASS || is_field_call(type);

    for (size_t i = 0; type->kind == TC_VALUE_SUBSCRIPTED && levels > 0 && !holds &&
                       i < type->count && tc_eval_spend(eval, 1);
         i++)
        holds = holds_model(eval, type->items[i].value, levels - 1);
    return holds;
}

void tc_python_read_result(tc_reading *reading, const tc_value *function)
{
    enum { MAX_LEVELS = 6 };
    const tc_value *type =
        function->kind == TC_VALUE_FUNCTION
            ? tc_evaluate(reading->eval, function->node->scope->result, function->frame)
            : &tc_undefined;
    json_t *schema, *wrapper;

    if (!holds_model(reading->eval, type, MAX_LEVELS))
        return;
    reading->field = TC_FIELD_OUTPUT_SCHEMA;
    schema = type_schema(reading, type, &(property){0});
    if (!tc_str_is(tc_json_get_str(schema, "type"), "object")) {
        tc_schema_add(reading, wrapper = tc_schema_new(reading, "object"), TC_STR("result"), schema,
                      true);
        schema = wrapper;
    }
    tc_reading_set(reading, TC_FIELD_OUTPUT_SCHEMA, schema);
}

json_t *tc_python_schema(tc_reading *reading, const tc_value *value)
{
    if (value->kind == TC_VALUE_APPLIED && value->base->base &&
        tc_word_in(tc_value_callee(value), "model_json_schema schema"))
        value = value->base->base;
    return value->kind == TC_VALUE_CLASS ? class_schema(reading, value)
                                         : tc_reading_json(reading, value);
}
