/*
 * Go. A struct type is a CLASS, `[]T` is the UNARY "[]" of T, and `map[K]V` the UNARY "map" of V.
 * A method is bound at the top of its file as "Type.Method".
 */
#include "harvest/extract/core/words.h"
#include "harvest/extract/go/go.h"

static tc_node *lower_string(tc_lowering *lowering, TSNode source)
{
    tc_str text = tc_source_text(lowering, source), body = tc_str_slice(text, 1, text.len - 1);

    if (ts_node_has_error(source))
        return tc_lower_skip(lowering, source);
    if (tc_str_starts(text, "`"))
        return tc_node_leaf(lowering, TC_NODE_STRING, body);
    return tc_lower_unescape(lowering, body) ? tc_node_string(lowering)
                                             : tc_lower_skip(lowering, source);
}

static tc_node *lower_index(tc_lowering *lowering, TSNode source)
{
    tc_children parts = tc_source_children(lowering, source);
    tc_node *operand;

    if (parts.count < 2)
        return tc_lower_other(lowering, source);
    operand = tc_lower(lowering, parts.items[0]);
    return tc_node_new(lowering, TC_NODE_INDEX, operand, tc_lower(lowering, parts.items[1]));
}

static tc_node *unary(tc_lowering *lowering, tc_str sign, tc_node *operand)
{
    tc_node *node = tc_node_new(lowering, TC_NODE_UNARY, operand, NULL);

    node->text = sign;
    return node;
}

static tc_node *lower_unary(tc_lowering *lowering, TSNode source)
{
    tc_str sign = tc_source_text(lowering, tc_source_field(source, "operator"));
    tc_node *operand = tc_lower_field(lowering, source, "operand");

    if (tc_str_is(sign, "&"))
        operand->flags |= TC_NODE_ADDRESS;
    return tc_word_in(sign, "& *") ? operand : unary(lowering, sign, operand);
}

static tc_node *lower_container_type(tc_lowering *lowering, TSNode source)
{
    bool map = tc_source_is(source, "map_type");

    return unary(lowering, map ? TC_STR("map") : TC_STR("[]"),
                 tc_lower_field(lowering, source, map ? "value" : "element"));
}

static tc_node *lower_literal(tc_lowering *lowering, TSNode body, tc_node *type);

/* An element may leave out its type: []mcp.Tool{{Name: "a"}}. */
static tc_node *lower_element(tc_lowering *lowering, TSNode element, tc_node *type)
{
    TSNode value = tc_source_first(lowering, element);
    uint32_t outer_line = lowering->line;
    tc_node *node;

    if (!tc_source_is(value, "literal_value") || !tc_lower_descend(lowering))
        return tc_lower(lowering, element);
    lowering->line = ts_node_start_point(value).row + 1;
    node = lower_literal(lowering, value, type);
    lowering->line = outer_line;
    lowering->depth--;
    return node;
}

static tc_node *lower_literal(tc_lowering *lowering, TSNode body, tc_node *type)
{
    bool container = type && type->kind == TC_NODE_UNARY;
    bool list = container && tc_str_is(type->text, "[]");
    tc_node *literal = tc_node_new(lowering, list ? TC_NODE_LIST : TC_NODE_OBJECT, NULL, NULL);
    tc_node *element_type = container ? type->left : NULL;
    tc_children elements = tc_source_children(lowering, body);

    literal->type = type;
    literal->flags = container && !list ? TC_NODE_KEYED : 0;
    for (uint32_t i = 0; i < elements.count; i++) {
        TSNode element = elements.items[i];
        tc_children parts = tc_source_children(lowering, element);
        tc_node *item;

        if (tc_source_is(element, "keyed_element") && parts.count == 2) {
            tc_node *key = tc_lower(lowering, parts.items[0]);

            if (!container && key->kind == TC_NODE_NAME)
                key->kind = TC_NODE_STRING;
            item = tc_node_new(lowering, TC_NODE_PAIR, key,
                               lower_element(lowering, parts.items[1], element_type));
        } else {
            item = lower_element(lowering, element, element_type);
        }
        if (i + 1 < elements.count && tc_source_is(elements.items[i + 1], "ERROR"))
            item = tc_lower_skip(lowering, element);
        tc_node_append(lowering, literal, item);
    }
    return literal;
}

static tc_node *lower_composite(tc_lowering *lowering, TSNode source)
{
    return lower_literal(lowering, tc_source_field(source, "body"),
                         tc_lower_field(lowering, source, "type"));
}

static tc_node *lower_call(tc_lowering *lowering, TSNode source)
{
    tc_node *call = tc_lower_call(lowering, source);

    call->type = tc_lower_optional(lowering, source, "type_arguments");
    /* f(&x) may write any part of x. */
    for (uint32_t i = 0;
         i < call->count && !tc_mentions(tc_node_name(call->left), "tool ptr append"); i++)
        if (call->items[i]->kind == TC_NODE_NAME && (call->items[i]->flags & TC_NODE_ADDRESS))
            tc_note_write(lowering,
                          tc_node_new(lowering, TC_NODE_INDEX, call->items[i],
                                      tc_lower_skip(lowering, source)),
                          NULL);
    return call;
}

/* The grammar also reads f[T](x) as a conversion. */
static tc_node *lower_conversion(tc_lowering *lowering, TSNode source)
{
    tc_node *type = tc_lower_field(lowering, source, "type"), *call;
    tc_node *operand = tc_lower_field(lowering, source, "operand");

    if (type->kind == TC_NODE_UNARY)
        return operand;
    call = tc_node_new(lowering, TC_NODE_CALL, type, NULL);
    tc_node_append(lowering, call, operand);
    return call;
}

/* Calls `add` for each name of a parameter or field declaration such as `a, b string`. */
static void each_name(tc_lowering *lowering, tc_node *owner, TSNode declaration,
                      void (*add)(tc_lowering *, tc_node *, TSNode, tc_str, tc_node *))
{
    tc_children parts = tc_source_children(lowering, declaration);
    tc_node *type = tc_lower_field(lowering, declaration, "type");
    uint32_t named = 0;

    while (named < parts.count && tc_source_is(parts.items[named], "identifier field_identifier"))
        add(lowering, owner, declaration, tc_source_text(lowering, parts.items[named++]), type);
    if (named == 0)
        add(lowering, owner, declaration, TC_STR(""), type);
}

static void add_parameter(tc_lowering *lowering, tc_node *function, TSNode declaration, tc_str name,
                          tc_node *type)
{
    tc_node *parameter = tc_node_leaf(lowering, TC_NODE_PARAMETER, name);

    parameter->type = type;
    if (tc_source_is(declaration, "variadic_parameter_declaration"))
        parameter->flags |= TC_NODE_VARIADIC;
    tc_node_append(lowering, function, parameter);
    tc_declare(lowering, function->scope, name, parameter);
}

static void add_field(tc_lowering *lowering, tc_node *class, TSNode declaration, tc_str name,
                      tc_node *type)
{
    tc_node *field = tc_node_new(lowering, TC_NODE_VARIABLE, NULL,
                                 tc_lower_optional(lowering, declaration, "tag"));

    field->text = name;
    field->type = type;
    tc_node_append(lowering, class, field);
}

static tc_node *lower_struct(tc_lowering *lowering, TSNode source)
{
    tc_children fields = tc_source_children(lowering, tc_source_first(lowering, source));
    tc_node *class =
        tc_node_new(lowering, TC_NODE_CLASS, tc_node_new(lowering, TC_NODE_LIST, NULL, NULL), NULL);
    tc_outer outer = tc_scope_enter(lowering, class);

    for (uint32_t i = 0; i < fields.count; i++)
        each_name(lowering, class, fields.items[i], add_field);
    tc_scope_leave(lowering, outer);
    return class;
}

static tc_node *lower_type(tc_lowering *lowering, TSNode source)
{
    return tc_declare(lowering, lowering->scope,
                      tc_source_text(lowering, tc_source_field(source, "name")),
                      tc_lower_field(lowering, source, "type"));
}

static tc_node *lower_function(tc_lowering *lowering, TSNode source)
{
    tc_str name = tc_source_text(lowering, tc_source_field(source, "name"));
    tc_children parameters = tc_source_children(lowering, tc_source_field(source, "parameters"));
    TSNode receiver = tc_source_first(lowering, tc_source_field(source, "receiver"));
    tc_children results = tc_source_children(lowering, tc_source_field(source, "result"));
    tc_node *function = tc_node_leaf(lowering, TC_NODE_FUNCTION, name);
    tc_outer outer = tc_scope_enter(lowering, function);

    if (!ts_node_is_null(receiver)) {
        tc_node *self = tc_node_new(lowering, TC_NODE_THIS, NULL, NULL);

        self->type = tc_lower_field(lowering, receiver, "type");
        function->flags |= TC_NODE_METHOD;
        tc_declare(lowering, function->scope,
                   tc_source_text(lowering, tc_source_field(receiver, "name")), self);
        name = tc_lower_join(lowering, tc_node_name(self->type), ".", name);
    }
    for (uint32_t i = 0; i < parameters.count; i++)
        each_name(lowering, function, parameters.items[i], add_parameter);
    if (results.count == 3) /* (*mcp.CallToolResult, Output, error) */
        function->scope->result = tc_lower_optional(lowering, results.items[1], "type");
    function->left =
        tc_node_adopt(function, tc_lower_statements(lowering, tc_source_field(source, "body")));
    tc_scope_leave(lowering, outer);
    if (name.len)
        tc_declare(lowering, lowering->scope, name, function);
    return function;
}

/* The value for the name at `index`: its own expression, or its part of one call's results. */
static tc_node *value_at(tc_lowering *lowering, tc_node *values, uint32_t index, uint32_t names)
{
    if (values->count == names)
        return values->items[index];
    if (values->count == 1 && values->items[0]->kind == TC_NODE_CALL)
        return tc_node_element(lowering, values->items[0], index);
    return tc_lower_skip(lowering, (TSNode){0});
}

static tc_node *lower_values(tc_lowering *lowering, TSNode source, const char *field)
{
    tc_node *values = tc_lower_list(lowering, tc_source_field(source, field));

    for (uint32_t i = 0; i < values->count; i++)
        values->items[i]->parent = NULL; /* a value's parent is its variable */
    return values;
}

static tc_node *lower_declaration(tc_lowering *lowering, TSNode source)
{
    bool is_short = tc_source_is(source, "short_var_declaration");
    tc_children names =
        tc_source_children(lowering, is_short ? tc_source_field(source, "left") : source);
    tc_node *values = lower_values(lowering, source, is_short ? "right" : "value");
    bool empty_list = !values->count && tc_source_is(tc_source_field(source, "type"), "slice_type");
    uint32_t count = 0;

    while (count < names.count && tc_source_is(names.items[count], "identifier"))
        count++;
    for (uint32_t i = 0; i < count; i++) {
        tc_node *value = empty_list ? values : NULL;

        if (values->count)
            value = value_at(lowering, values, i, count);
        tc_declare(lowering, lowering->scope, tc_source_text(lowering, names.items[i]), value);
    }
    return tc_lower_skip(lowering, source);
}

static tc_node *lower_assignment(tc_lowering *lowering, TSNode source)
{
    tc_node *targets = lower_values(lowering, source, "left");
    tc_node *values = lower_values(lowering, source, "right");
    tc_str sign = tc_source_text(lowering, tc_source_field(source, "operator"));

    for (uint32_t i = 0; i < targets->count; i++) {
        tc_node *target = targets->items[i], *value = value_at(lowering, values, i, targets->count);
        tc_write *write;

        if (!tc_str_is(sign, "=")) {
            tc_note_update(lowering, target, sign, value);
            continue;
        }
        write = tc_note_write(lowering, target, value);
        /* x = append(x, more) */
        if (value->kind == TC_NODE_CALL && tc_str_is(tc_node_name(value->left), "append") &&
            value->count && tc_str_equal(tc_node_name(value->items[0]), tc_node_name(target))) {
            write->appends = true;
            write->value = tc_node_new(lowering, TC_NODE_LIST, NULL, NULL);
            for (uint32_t item = 1; item < value->count; item++)
                tc_node_append(lowering, write->value, value->items[item]);
        }
    }
    return tc_lower_skip(lowering, source);
}

static tc_node *lower_step(tc_lowering *lowering, TSNode source)
{
    tc_note_write(lowering, tc_lower_inner(lowering, source), NULL);
    return tc_lower_skip(lowering, source);
}

static tc_node *lower_scoped(tc_lowering *lowering, TSNode source)
{
    tc_outer outer = tc_scope_enter(lowering, NULL);
    tc_node *node;

    if (tc_source_is(source, "if_statement")) {
        tc_lower_optional(lowering, source, "initializer");
        node = tc_lower_if(lowering, source);
    } else {
        node = tc_lower_other(lowering, source);
    }
    tc_scope_leave(lowering, outer);
    return node;
}

static tc_node *lower_for(tc_lowering *lowering, TSNode source)
{
    TSNode range = tc_source_first(lowering, source);
    tc_children names = tc_source_children(lowering, tc_source_field(range, "left"));
    tc_node *loop, *element;
    tc_outer outer;

    if (!tc_source_is(range, "range_clause"))
        return lower_scoped(lowering, source);
    loop = tc_node_new(lowering, TC_NODE_LOOP, tc_lower_field(lowering, range, "right"), NULL);
    loop->flags |= TC_NODE_KEYED;
    outer = tc_scope_enter(lowering, loop);
    element = tc_node_new(lowering, TC_NODE_ELEMENT, NULL, NULL);
    for (uint32_t i = 0; i < names.count; i++)
        tc_declare(lowering, loop->scope, tc_source_text(lowering, names.items[i]),
                   tc_node_element(lowering, element, i));
    tc_lower_field(lowering, source, "body");
    tc_scope_leave(lowering, outer);
    return loop;
}

static tc_node *lower_results(tc_lowering *lowering, TSNode source)
{
    if (tc_source_children(lowering, source).count == 1)
        return tc_lower_inner(lowering, source);
    return tc_lower_list(lowering, source);
}

/* A package goes by the last word of its path, less a version such as /v2. */
static tc_node *lower_import(tc_lowering *lowering, TSNode source)
{
    tc_str path = tc_lower_field(lowering, source, "path")->text, name = tc_path_name(path);
    tc_str alias = tc_source_text(lowering, tc_source_field(source, "name"));
    tc_node *package = tc_node_import(lowering, path);

    if (name.len > 1 && name.ptr[0] == 'v' && name.ptr[1] >= '0' && name.ptr[1] <= '9')
        name = tc_path_name(tc_path_directory(path));
    if (tc_str_is(alias, "."))
        tc_nodes_add(lowering, &lowering->module->star_imports, package);
    return tc_declare(lowering, lowering->scope, alias.len ? alias : name, package);
}

const tc_lower_rule tc_go_rules[] = {
    {"identifier type_identifier package_identifier", NULL, TC_NODE_NAME},
    {"interface_type", NULL, TC_NODE_UNDEFINED},
    {"int_literal float_literal", NULL, TC_NODE_NUMBER},
    {"true", NULL, TC_NODE_TRUE},
    {"false", NULL, TC_NODE_FALSE},
    {"nil", NULL, TC_NODE_NULL},
    {"interpreted_string_literal raw_string_literal", .lower = lower_string},
    {"composite_literal", .lower = lower_composite},
    {"selector_expression qualified_type", .lower = tc_lower_member},
    {"index_expression generic_type type_instantiation_expression", .lower = lower_index},
    {"call_expression", .lower = lower_call},
    {"type_conversion_expression", .lower = lower_conversion},
    {"variadic_argument", .lower = tc_lower_spread},
    {"unary_expression", .lower = lower_unary},
    {"binary_expression", .lower = tc_lower_binary},
    {"parenthesized_expression expression_statement literal_element pointer_type type_arguments "
     "type_elem",
     .lower = tc_lower_inner},
    {"expression_list", .lower = lower_results},
    {"slice_type array_type implicit_length_array_type map_type", .lower = lower_container_type},
    {"struct_type", .lower = lower_struct},
    {"type_spec type_alias", .lower = lower_type},
    {"function_declaration method_declaration func_literal", .lower = lower_function},
    {"const_spec var_spec short_var_declaration", .lower = lower_declaration},
    {"const_declaration var_declaration var_spec_list", .lower = tc_lower_statements},
    {"assignment_statement", .lower = lower_assignment},
    {"inc_statement dec_statement", .lower = lower_step},
    {"block", .lower = tc_lower_block},
    {"return_statement", .lower = tc_lower_return},
    {"if_statement expression_switch_statement expression_case default_case type_case",
     .lower = lower_scoped},
    {"for_statement", .lower = lower_for},
    {"import_spec", .lower = lower_import},
    {"function_type", .lower = tc_lower_skip},
    {0},
};
