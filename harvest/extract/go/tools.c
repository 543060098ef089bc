/* Calls that define a tool in Go: mcp-go's options, and the SDKs that infer from a handler. */
#include "base/json/json.h"
#include "harvest/extract/core/words.h"
#include "harvest/extract/go/go.h"
#include "scanner/definition/fields.h"

static const char *listed(const char *const (*table)[2], size_t count, tc_str name)
{
    for (size_t i = 0; i < count; i++)
        if (tc_word_in(name, table[i][0]))
            return table[i][1];
    return NULL;
}

static void add_parameter(tc_reading *reading, json_t *schema, const tc_value *option,
                          const char *type)
{
    static const char *const keywords[][2] = {
        {"Description", "description"},
        {"Title", "title"},
        {"DefaultString DefaultNumber DefaultBool DefaultArray", "default"},
        {"Min", "minimum"},
        {"Max", "maximum"},
        {"MinLength", "minLength"},
        {"MaxLength", "maxLength"},
        {"MinItems", "minItems"},
        {"MaxItems", "maxItems"},
        {"Pattern", "pattern"},
        {"Items", "items"},
        {"Properties", "properties"},
        {"AdditionalProperties", "additionalProperties"},
    };
    const tc_value *name = tc_value_at(reading->eval, option, 0);
    json_t *property;
    bool required = false;

    if (name->kind != TC_VALUE_STRING || option->open)
        tc_reading_doubt(reading, name->kind != TC_VALUE_STRING ? name : option);
    if (name->kind != TC_VALUE_STRING)
        return;
    property = tc_schema_new(reading, *type ? type : NULL);
    for (size_t i = 1; i < option->count; i++) {
        const tc_value *setting = option->items[i].value;
        tc_str word = tc_value_callee(setting);
        const char *keyword = listed(keywords, TC_COUNT(keywords), word);
        tc_value values = *setting;

        values.kind = TC_VALUE_LIST;
        if (keyword)
            tc_reading_put_value(reading, property, keyword,
                                 tc_value_at(reading->eval, setting, 0));
        else if (tc_str_is(word, "Enum"))
            tc_reading_put_value(reading, property, "enum", &values);
        else if (tc_str_is(word, "WithStringItems") && !setting->count)
            tc_reading_put(reading, property, TC_STR("items"), tc_schema_new(reading, "string"));
        else if (tc_str_is(word, "Required"))
            required = true;
        else
            tc_reading_doubt(reading, setting);
    }
    tc_schema_add(reading, schema, name->text, property, required);
}

static void add_hint(tc_reading *reading, const char *hint, const tc_value *value)
{
    const char *key = tc_field_name(TC_FIELD_ANNOTATIONS);

    reading->field = TC_FIELD_ANNOTATIONS;
    if (!json_object_get(reading->definition, key))
        tc_reading_set(reading, TC_FIELD_ANNOTATIONS, tc_schema_new(reading, NULL));
    tc_reading_put_value(reading, json_object_get(reading->definition, key), hint, value);
}

static void set_field(tc_reading *reading, tc_fields field, const tc_value *value)
{
    json_object_del(reading->definition, tc_field_name(field));
    tc_reading_field(reading, field, value);
}

/* False for an option that we do not know. */
static bool apply_option(tc_reading *reading, const tc_value *option)
{
    static const char *const types[][2] = {
        {"WithString", "string"},
        {"WithNumber", "number"},
        {"WithInteger", "integer"},
        {"WithBoolean", "boolean"},
        {"WithObject", "object"},
        {"WithArray", "array"},
        {"WithAny", ""},
    };
    static const char *const hints[][2] = {
        {"WithTitleAnnotation", "title"},
        {"WithReadOnlyHintAnnotation", "readOnlyHint"},
        {"WithDestructiveHintAnnotation", "destructiveHint"},
        {"WithIdempotentHintAnnotation", "idempotentHint"},
        {"WithOpenWorldHintAnnotation", "openWorldHint"},
    };
    const tc_value *first = tc_value_at(reading->eval, option, 0);
    tc_str name = tc_value_callee(option);
    const char *word;

    if (option->kind != TC_VALUE_APPLIED)
        return false;
    if (option->base->kind == TC_VALUE_SUBSCRIPTED)
        first = tc_value_at(reading->eval, option->base, 0);
    else if (option->node && option->node->type)
        first = tc_evaluate(reading->eval, option->node->type, NULL);
    reading->field = TC_FIELD_INPUT_SCHEMA;
    if ((word = listed(types, TC_COUNT(types), name)))
        add_parameter(reading, json_object_get(reading->definition, "inputSchema"), option, word);
    else if ((word = listed(hints, TC_COUNT(hints), name)))
        add_hint(reading, word, first);
    else if (tc_str_is(name, "WithDescription"))
        set_field(reading, TC_FIELD_DESCRIPTION, first);
    else if (tc_str_is(name, "WithToolTitle"))
        set_field(reading, TC_FIELD_TITLE, first);
    else if (tc_str_is(name, "WithToolAnnotation"))
        set_field(reading, TC_FIELD_ANNOTATIONS, first);
    else if (tc_word_in(name, "WithInputSchema WithRawInputSchema"))
        set_field(reading, TC_FIELD_INPUT_SCHEMA, first);
    else if (tc_word_in(name, "WithOutputSchema WithRawOutputSchema"))
        set_field(reading, TC_FIELD_OUTPUT_SCHEMA, first);
    else
        return false;
    return true;
}

static const tc_value *description_so_far(tc_reading *reading)
{
    tc_str given = tc_json_get_str(reading->definition, "description");
    tc_buf text = {0};

    if (!given.ptr)
        return NULL;
    tc_buf_put(&text, given);
    return tc_value_take(reading->eval, &text);
}

static void apply_options(tc_reading *reading, const tc_value *arguments, size_t first)
{
    const tc_value *unread = arguments->unseen ? arguments : NULL;

    for (size_t i = first; i < arguments->count; i++) {
        const tc_value *option = arguments->items[i].value;
        const tc_value *earlier = description_so_far(reading);

        if (!apply_option(reading, option))
            unread = option;
        else if (!arguments->open || i < arguments->sure)
            continue;
        /* The option is appended to a slice, perhaps on some condition. */
        else if (reading->field != TC_FIELD_DESCRIPTION)
            tc_reading_doubt(reading, option);
        else if (earlier)
            set_field(reading, TC_FIELD_DESCRIPTION,
                      tc_value_either(reading->eval, earlier, description_so_far(reading)));
    }
    if (unread) {
        reading->field = TC_FIELD_INPUT_SCHEMA;
        tc_reading_doubt(reading, unread);
        tc_reading_doubt_missing(reading, TC_FIELD_DESCRIPTION | TC_FIELD_ANNOTATIONS);
    }
}

static const tc_value *last_parameter_type(tc_eval *eval, const tc_value *function)
{
    if (function->kind != TC_VALUE_FUNCTION || function->node->count == 0)
        return function;
    return tc_evaluate(eval, function->node->items[function->node->count - 1]->type,
                       function->frame);
}

/* The parameters are the fields of the struct that a handler takes, or of an example of it. */
static void infer_schema(tc_reading *reading, const tc_value *handler)
{
    const tc_scope *around = tc_scope_of_kind(reading->site->scope, TC_NODE_FUNCTION);
    const tc_value *input = last_parameter_type(reading->eval, handler);

    if (input->kind == TC_VALUE_OBJECT && input->base && input->base->kind == TC_VALUE_CLASS &&
        !input->count)
        input = input->base;
    if (input->kind == TC_VALUE_SUBSCRIPTED) /* *mcp.CallToolParamsFor[T] */
        input = tc_value_at(reading->eval, input, 0);
    /* A generic wrapper's type parameter is the input of the handler that it was given. */
    if (input->kind == TC_VALUE_SYMBOL && !input->base && around && around->owner->count &&
        tc_word_in(input->text, "T I In A Args Input TIn TInput TArgs P Params")) {
        handler = tc_evaluate(reading->eval, around->owner->items[around->owner->count - 1], NULL);
        if (handler->kind == TC_VALUE_FUNCTION)
            input = last_parameter_type(reading->eval, handler);
    }
    reading->unknown &= ~(tc_fields)TC_FIELD_INPUT_SCHEMA;
    set_field(reading, TC_FIELD_INPUT_SCHEMA, tc_value_absent(input) ? &tc_unknown : input);
}

/* `tool := mcp.NewTool(...)`, and then `tool.Description = ...`. */
static void forget_rewritten(tc_reading *reading)
{
    const tc_node *variable = reading->site->parent;
    const tc_binding *binding = NULL;

    if (tc_node_is(variable, TC_NODE_VARIABLE))
        binding = tc_scope_find(variable->scope, variable->text);
    for (const tc_write *write = binding ? binding->writes : NULL; write; write = write->next) {
        const tc_node *member = write->target;

        while (member->left && member->left->left)
            member = member->left;
        for (tc_fields field = TC_FIELD_DESCRIPTION; field <= TC_FIELD_META; field <<= 1)
            if (tc_ends_in(member->text, tc_field_name(field)))
                set_field(reading, field,
                          tc_value_either(reading->eval, description_so_far(reading),
                                          tc_evaluate(reading->eval, write->value, NULL)));
    }
}

/* NewTool(name, withCommon(WithDescription(text))...), where the helper's code is absent. */
static void describe_from_helper(tc_reading *reading)
{
    const tc_node *last = reading->site->items[reading->site->count - 1];
    const tc_value *helper =
        last->kind == TC_NODE_SPREAD ? tc_evaluate(reading->eval, last->left, NULL) : &tc_unknown;

    for (size_t i = 0; helper->kind == TC_VALUE_APPLIED && i < helper->count; i++) {
        if (tc_str_is(tc_value_callee(helper->items[i].value), "WithDescription")) {
            reading->unknown &= ~(tc_fields)TC_FIELD_DESCRIPTION;
            apply_option(reading, helper->items[i].value);
        }
    }
}

/* mcp-go's NewTool, or a project's copy of it. Other SDKs' NewTool take a description second. */
static bool takes_options(const tc_value *arguments, tc_str name, bool sdk)
{
    if (!tc_str_is(name, "NewTool") ||
        (arguments->count > 1 && arguments->items[1].value->kind == TC_VALUE_STRING))
        return false;
    for (size_t i = 1; i < arguments->count; i++)
        sdk |= tc_str_is(tc_value_callee(arguments->items[i].value), "WithDescription");
    return sdk;
}

/* NewTool(name, options...), or f([server,] name, description, schema or handler, options...). */
static void read_call(tc_reading *reading, const tc_value *callee)
{
    const tc_value *arguments = tc_evaluate_items(reading->eval, reading->site, NULL), *second;
    tc_str root = tc_value_root(callee), name = tc_node_name(reading->site->left);
    bool sdk = tc_mentions(root, "mcp modelcontextprotocol") || tc_str_is(root, "mcp");
    bool options = takes_options(arguments, name, sdk);
    size_t at = !options && tc_value_at(reading->eval, arguments, 0)->kind != TC_VALUE_STRING &&
                tc_str_contains(tc_value_at(reading->eval, arguments, 2)->text, " ");

    second = tc_value_at(reading->eval, arguments, at + 1);
    if (!options && !tc_word_in(name, "NewToolWithRawSchema NewServerTool MustTool") &&
        (second->kind != TC_VALUE_STRING || !tc_str_contains(second->text, " ")))
        return;
    /* A helper that takes the SDK's options says more than the struct that it fills in. */
    sdk |= options ||
           tc_mentions(tc_value_root(tc_value_at(reading->eval, arguments, at + 3)), "mcp-go");
    if (!tc_reading_begin(reading, sdk ? TC_RANK_REGISTERED : TC_RANK_LOOSE,
                          tc_value_at(reading->eval, arguments, at)))
        return;
    if (options) {
        tc_reading_set(reading, TC_FIELD_INPUT_SCHEMA, tc_schema_new(reading, "object"));
    } else {
        tc_reading_field(reading, TC_FIELD_DESCRIPTION, second);
        infer_schema(reading, tc_value_at(reading->eval, arguments, at + 2));
        if (tc_value_at(reading->eval, arguments, at + 2)->kind == TC_VALUE_STRING && !sdk &&
            (reading->unknown & TC_FIELD_INPUT_SCHEMA))
            set_field(reading, TC_FIELD_DESCRIPTION, /* either may be the title */
                      tc_value_either(reading->eval, second,
                                      tc_value_at(reading->eval, arguments, at + 2)));
    }
    apply_options(reading, arguments, options ? 1 : at + 3);
    if (options)
        describe_from_helper(reading);
    if (!sdk)
        tc_reading_doubt_missing(reading, TC_FIELD_ANNOTATIONS);
    forget_rewritten(reading);
}

static void infer_output(tc_reading *reading, const tc_value *handler)
{
    const tc_value *output =
        handler->kind == TC_VALUE_FUNCTION
            ? tc_evaluate(reading->eval, handler->node->scope->result, handler->frame)
            : &tc_undefined;

    if (output->kind == TC_VALUE_CLASS)
        tc_reading_field(reading, TC_FIELD_OUTPUT_SCHEMA, output);
}

/* The official SDK's mcp.AddTool(server, tool, handler). */
static void read_added(tc_reading *reading)
{
    const tc_value *arguments = tc_evaluate_items(reading->eval, reading->site, NULL);
    const tc_value *tool = tc_value_at(reading->eval, arguments, 1);

    if (!tc_reading_begin(reading, TC_RANK_REGISTERED, tc_reading_member(reading, tool, "Name")))
        return;
    tc_reading_members(reading, tool, TC_FIELDS_OF_TOOL);
    if (tc_value_absent(tc_reading_member(reading, tool, "InputSchema")))
        infer_schema(reading, tc_value_at(reading->eval, arguments, 2));
    if (tc_value_absent(tc_reading_member(reading, tool, "OutputSchema")))
        infer_output(reading, tc_value_at(reading->eval, arguments, 2));
}

void tc_go_read(tc_reading *reading)
{
    const tc_node *site = reading->site;
    tc_str name = tc_node_name(site->left);
    const tc_value *callee;

    if (site->kind == TC_NODE_OBJECT) {
        tc_read_literal(reading);
    } else if (site->kind == TC_NODE_CLASS) {
        tc_read_class(reading);
    } else if (site->count && tc_names_tool_maker(name) && !reading->affinity.foreign) {
        callee = tc_evaluate(reading->eval, site->left, NULL);
        if (tc_str_is(name, "AddTool") && site->count == 3 &&
            tc_mentions(tc_value_root(callee), "mcp"))
            read_added(reading);
        else if (tc_reading_trusted(reading))
            read_call(reading, callee);
    }
}
