/* TypeScript and JavaScript, as people write them and as compilers and bundlers emit them. */
#include "harvest/extract/javascript/lower.h"

#include "harvest/extract/core/words.h"

static tc_node *text_between(tc_lowering *lowering, size_t from, size_t to, bool raw)
{
    tc_str body = tc_str_slice(lowering->module->text, from, to);

    if (raw)
        return tc_node_leaf(lowering, TC_NODE_STRING, body);
    if (!tc_lower_unescape(lowering, body))
        return tc_lower_skip(lowering, (TSNode){0});
    return tc_node_string(lowering);
}

static tc_node *lower_text(tc_lowering *lowering, TSNode source, bool raw)
{
    size_t from = ts_node_start_byte(source) + 1;
    tc_children parts = tc_source_children(lowering, source);
    tc_node *template = NULL, *last;

    if (ts_node_has_error(source))
        return tc_lower_other(lowering, source);
    for (uint32_t i = 0; i < parts.count; i++) {
        if (!tc_source_is(parts.items[i], "template_substitution"))
            continue;
        if (!template)
            template = tc_node_new(lowering, TC_NODE_TEMPLATE, NULL, NULL);
        tc_node_append(lowering, template,
                       text_between(lowering, from, ts_node_start_byte(parts.items[i]), raw));
        tc_node_append(lowering, template, tc_lower_inner(lowering, parts.items[i]));
        from = ts_node_end_byte(parts.items[i]);
    }
    last = text_between(lowering, from, ts_node_end_byte(source) - 1, raw);
    if (!template)
        return last;
    tc_node_append(lowering, template, last);
    return template;
}

static tc_node *lower_string(tc_lowering *lowering, TSNode source)
{
    return lower_text(lowering, source, false);
}

static tc_node *lower_key(tc_lowering *lowering, TSNode key)
{
    if (tc_source_is(key, "string computed_property_name"))
        return tc_lower(lowering, key);
    return tc_node_leaf(lowering, TC_NODE_STRING, tc_source_text(lowering, key));
}

static tc_node *with_default(tc_lowering *lowering, tc_node *value, tc_node *fallback)
{
    tc_node *node = tc_node_new(lowering, TC_NODE_BINARY, value, fallback);

    node->text = TC_STR("=");
    return node;
}

static void bind_pattern(tc_lowering *lowering, tc_scope *scope, TSNode pattern, tc_node *value);

static void bind_part(tc_lowering *lowering, tc_scope *scope, TSNode part, tc_node *rest)
{
    TSNode name = part, target = part;
    tc_node *key;

    if (tc_source_is(part, "rest_pattern")) {
        bind_pattern(lowering, scope, tc_source_first(lowering, part), rest);
        return;
    }
    if (tc_source_is(part, "pair_pattern")) {
        name = tc_source_field(part, "key");
        target = tc_source_field(part, "value");
    } else if (tc_source_is(part, "object_assignment_pattern")) {
        name = tc_source_field(part, "left");
    }
    key = lower_key(lowering, name);
    tc_node_append(lowering, rest, key);
    bind_pattern(lowering, scope, target, tc_node_new(lowering, TC_NODE_INDEX, rest->left, key));
}

/* Binds each name in a pattern to its part of the value. With no scope, it assigns instead. */
static void bind_pattern(tc_lowering *lowering, tc_scope *scope, TSNode pattern, tc_node *value)
{
    tc_children parts = tc_source_children(lowering, pattern);
    tc_str text = tc_source_text(lowering, pattern);

    if (!tc_lower_descend(lowering))
        return;
    if (tc_source_is(pattern, "object_pattern")) {
        tc_node *rest = tc_node_new(lowering, TC_NODE_REST, value, NULL);

        for (uint32_t i = 0; i < parts.count; i++)
            bind_part(lowering, scope, parts.items[i], rest);
    } else if (tc_source_is(pattern, "array_pattern")) {
        size_t at = ts_node_start_byte(pattern), index = 0;

        for (uint32_t i = 0; i < parts.count; i++) {
            for (; at < ts_node_start_byte(parts.items[i]); at++)
                index += lowering->module->text.ptr[at] == ','; /* holes count */
            at = ts_node_end_byte(parts.items[i]);
            bind_pattern(lowering, scope, parts.items[i], tc_node_element(lowering, value, index));
        }
    } else if (tc_source_is(pattern, "assignment_pattern object_assignment_pattern")) {
        bind_pattern(lowering, scope, tc_source_field(pattern, "left"),
                     with_default(lowering, value, tc_lower_field(lowering, pattern, "right")));
    } else if (tc_source_is(pattern, "rest_pattern") && parts.count) {
        bind_pattern(lowering, scope, parts.items[0], tc_lower_skip(lowering, pattern));
    } else if (scope) {
        tc_declare(lowering, scope, text, value);
    } else {
        tc_note_write(lowering, tc_lower(lowering, pattern), NULL);
    }
    lowering->depth--;
}

/* A type says only what a value is for, so its text is enough. */
static tc_node *type_label(tc_lowering *lowering, TSNode source, const char *field)
{
    TSNode type = tc_source_field(source, field);

    if (ts_node_is_null(type))
        return NULL;
    return tc_node_leaf(lowering, TC_NODE_STRING, tc_source_text(lowering, type));
}

static tc_node *lower_declaration(tc_lowering *lowering, TSNode source)
{
    tc_children declarators = tc_source_children(lowering, source);
    tc_scope *scope = lowering->scope;

    if (tc_source_is(source, "variable_declaration"))
        while (scope->parent && !tc_node_is(scope->owner, TC_NODE_FUNCTION))
            scope = scope->parent;
    for (uint32_t i = 0; i < declarators.count; i++) {
        TSNode declarator = declarators.items[i], name = tc_source_field(declarator, "name");
        tc_node *value = tc_lower_optional(lowering, declarator, "value");

        if (value && ts_node_has_error(source) && value->kind != TC_NODE_OBJECT &&
            value->kind != TC_NODE_LIST && value->kind != TC_NODE_FUNCTION)
            value = tc_lower_skip(lowering, source);
        if (tc_source_is(name, "identifier"))
            tc_declare(lowering, scope, tc_source_text(lowering, name), value)->type =
                type_label(lowering, declarator, "type");
        else if (value)
            bind_pattern(lowering, scope, name, value);
        else
            tc_lower(lowering, declarator);
    }
    return tc_lower_skip(lowering, source);
}

static void lower_parameter(tc_lowering *lowering, tc_node *function, TSNode source)
{
    bool bare = tc_source_is(source, "identifier");
    TSNode pattern = bare ? source : tc_source_field(source, "pattern");
    tc_node *parameter;

    if (tc_source_is(pattern, "this"))
        return;
    parameter = tc_node_new(lowering, TC_NODE_PARAMETER,
                            tc_lower_optional(lowering, source, "value"), NULL);
    if (tc_source_is(pattern, "rest_pattern")) {
        parameter->flags |= TC_NODE_VARIADIC;
        pattern = tc_source_first(lowering, pattern);
    }
    parameter->text = tc_source_text(lowering, pattern);
    tc_node_append(lowering, function, parameter);
    bind_pattern(lowering, lowering->scope, pattern, parameter);

    /* constructor(private name: string) also declares a member. */
    if (!bare && ts_node_start_byte(pattern) > ts_node_start_byte(source) &&
        tc_str_is(function->text, "constructor"))
        tc_declare(lowering, lowering->scope->parent, parameter->text, parameter);
}

static tc_node *lower_function(tc_lowering *lowering, TSNode source)
{
    tc_str name = tc_source_text(lowering, tc_source_field(source, "name"));
    tc_node *function = tc_node_leaf(lowering, TC_NODE_FUNCTION, name), *body;
    tc_children parameters = tc_source_children(lowering, tc_source_field(source, "parameters"));
    TSNode only = tc_source_field(source, "parameter"), code = tc_source_field(source, "body");
    tc_outer outer = tc_scope_enter(lowering, function);

    if (!ts_node_is_null(only))
        lower_parameter(lowering, function, only);
    for (uint32_t i = 0; i < parameters.count; i++)
        lower_parameter(lowering, function, parameters.items[i]);
    if (tc_source_is(code, "statement_block"))
        body = tc_lower_statements(lowering, code);
    else
        body = tc_node_new(lowering, TC_NODE_RETURN, tc_lower(lowering, code), NULL);
    function->left = tc_node_adopt(function, body);
    tc_scope_leave(lowering, outer);
    if (tc_source_is(source, "function_declaration generator_function_declaration"))
        tc_declare(lowering, lowering->scope, name, function);
    return function;
}

static tc_node *lower_method(tc_lowering *lowering, TSNode source)
{
    TSNode name = tc_source_field(source, "name");
    tc_node *function = lower_function(lowering, source);
    tc_str before = tc_str_slice(lowering->module->text, ts_node_start_byte(source),
                                 ts_node_is_null(name) ? 0 : ts_node_start_byte(name));

    function->flags |= TC_NODE_METHOD;
    if (tc_str_ends(tc_str_trim(before), "get"))
        function->flags |= TC_NODE_GETTER;
    return tc_node_new(lowering, TC_NODE_PAIR, lower_key(lowering, name), function);
}

static tc_node *lower_bases(tc_lowering *lowering, TSNode source)
{
    tc_children parts = tc_source_children(lowering, source);
    tc_node *bases = tc_node_new(lowering, TC_NODE_LIST, NULL, NULL);

    for (uint32_t i = 0; i < parts.count; i++) {
        TSNode clause = tc_source_first(lowering, parts.items[i]);

        if (tc_source_is(parts.items[i], "decorator"))
            tc_lower(lowering, parts.items[i]);
        else if (tc_source_is(clause, "extends_clause"))
            tc_node_append(lowering, bases, tc_lower_field(lowering, clause, "value"));
        else if (tc_source_is(clause, "implements_clause"))
            bases->text = tc_source_text(lowering, clause);
    }
    return bases;
}

static tc_node *lower_class(tc_lowering *lowering, TSNode source)
{
    tc_children members = tc_source_children(lowering, tc_source_field(source, "body"));
    tc_node *class = tc_node_new(lowering, TC_NODE_CLASS, lower_bases(lowering, source), NULL);
    tc_outer outer = tc_scope_enter(lowering, class);

    class->text = tc_source_text(lowering, tc_source_field(source, "name"));
    for (uint32_t i = 0; i < members.count; i++) {
        TSNode member = members.items[i];
        tc_node *node;

        if (tc_source_is(member, "public_field_definition")) {
            tc_declare(lowering, class->scope,
                       lower_key(lowering, tc_source_field(member, "name"))->text,
                       tc_lower_optional(lowering, member, "value"));
        } else if ((node = tc_lower(lowering, member))->kind == TC_NODE_PAIR) {
            tc_declare(lowering, class->scope, node->left->text, node->right);
        }
    }
    tc_scope_leave(lowering, outer);
    if (!tc_source_is(source, "class"))
        tc_declare(lowering, lowering->scope, class->text, class);
    return class;
}

static tc_node *lower_enum(tc_lowering *lowering, TSNode source)
{
    tc_children members = tc_source_children(lowering, tc_source_field(source, "body"));
    tc_node *object = tc_node_new(lowering, TC_NODE_OBJECT, NULL, NULL);

    for (uint32_t i = 0; i < members.count; i++) {
        TSNode member = members.items[i];
        bool valued = tc_source_is(member, "enum_assignment");
        tc_node *key = lower_key(lowering, valued ? tc_source_field(member, "name") : member);

        tc_node_append(
            lowering, object,
            tc_node_new(lowering, TC_NODE_PAIR, key, tc_lower_field(lowering, member, "value")));
    }
    return tc_declare(lowering, lowering->scope,
                      tc_source_text(lowering, tc_source_field(source, "name")), object);
}

static tc_node *lower_object(tc_lowering *lowering, TSNode source)
{
    tc_node *object = tc_node_new(lowering, TC_NODE_OBJECT, NULL, NULL);

    return tc_lower_items(lowering, object, source);
}

static tc_node *lower_pair(tc_lowering *lowering, TSNode source)
{
    tc_node *key = lower_key(lowering, tc_source_field(source, "key"));
    tc_node *value = tc_source_children(lowering, source).count > 2
                         ? tc_lower_other(lowering, source)
                         : tc_lower_field(lowering, source, "value");

    if (value->kind == TC_NODE_FUNCTION && value->text.len == 0)
        value->text = key->text;
    return tc_node_new(lowering, TC_NODE_PAIR, key, value);
}

static tc_node *lower_shorthand(tc_lowering *lowering, TSNode source)
{
    tc_str name = tc_source_text(lowering, source);

    return tc_node_pair(lowering, name, tc_node_leaf(lowering, TC_NODE_NAME, name));
}

static tc_node *lower_member(tc_lowering *lowering, TSNode source)
{
    return tc_node_member(lowering, tc_lower_field(lowering, source, "object"),
                          tc_source_text(lowering, tc_source_field(source, "property")));
}

static tc_node *lower_subscript(tc_lowering *lowering, TSNode source)
{
    tc_node *object = tc_lower_field(lowering, source, "object");

    return tc_node_new(lowering, TC_NODE_INDEX, object, tc_lower_field(lowering, source, "index"));
}

static tc_node *lower_call(tc_lowering *lowering, TSNode source)
{
    TSNode callee = tc_source_field(source, "function");
    TSNode arguments = tc_source_field(source, "arguments");
    tc_scope *members = NULL;
    tc_node *call;

    if (tc_source_is(arguments, "template_string") &&
        tc_str_is(tc_source_text(lowering, callee), "String.raw"))
        return lower_text(lowering, arguments, true);
    call = tc_lower_call(lowering, source);
    if (tc_source_is(callee, "super"))
        members = tc_scope_of_kind(lowering->scope, TC_NODE_CLASS);
    if (members)
        members->super_call = call;
    return tc_javascript_module_call(lowering, call);
}

static tc_node *lower_new(tc_lowering *lowering, TSNode source)
{
    tc_node *call =
        tc_node_new(lowering, TC_NODE_CALL, tc_lower_field(lowering, source, "constructor"), NULL);

    call->flags |= TC_NODE_NEW;
    return tc_lower_items(lowering, call, tc_source_field(source, "arguments"));
}

static tc_node *lower_unary(tc_lowering *lowering, TSNode source)
{
    tc_str sign = tc_source_text(lowering, tc_source_field(source, "operator"));
    tc_node *operand = tc_lower_field(lowering, source, "argument");
    tc_node *node = tc_node_new(
        lowering, tc_str_is(sign, "void") ? TC_NODE_UNDEFINED : TC_NODE_UNARY, operand, NULL);

    if (tc_word_in(sign, "delete ++ --"))
        tc_note_write(lowering, operand, NULL);
    node->text = sign;
    return node;
}

static tc_node *lower_assignment(tc_lowering *lowering, TSNode source)
{
    TSNode left = tc_source_field(source, "left");
    tc_node *value = tc_lower_field(lowering, source, "right"), *target;

    if (tc_source_is(left, "object_pattern array_pattern")) {
        bind_pattern(lowering, NULL, left, value);
        return value;
    }
    target = tc_lower(lowering, left);
    if (!tc_source_is(source, "assignment_expression")) {
        tc_note_update(lowering, target,
                       tc_source_text(lowering, tc_source_field(source, "operator")), value);
        return tc_lower_skip(lowering, source);
    }
    if (!tc_javascript_module_assignment(lowering, target, value))
        tc_note_write(lowering, target, value);
    tc_node_new(lowering, TC_NODE_VARIABLE, value, NULL)->text = tc_node_name(target);
    return value;
}

/* `(a, b)` and `<T>b` have the value of b. */
static tc_node *lower_last(tc_lowering *lowering, TSNode source)
{
    tc_children parts = tc_source_children(lowering, source);

    for (uint32_t i = 0; i + 1 < parts.count; i++)
        tc_lower(lowering, parts.items[i]);
    return tc_lower(lowering, parts.count ? parts.items[parts.count - 1] : (TSNode){0});
}

static tc_node *lower_loop(tc_lowering *lowering, TSNode source)
{
    bool over_values =
        tc_str_is(tc_source_text(lowering, tc_source_field(source, "operator")), "of");
    tc_node *subject = tc_lower_field(lowering, source, "right"), *loop;
    bool declares = !ts_node_is_null(tc_source_field(source, "kind"));
    tc_outer outer;

    if (!over_values) {
        tc_node *object = tc_node_leaf(lowering, TC_NODE_NAME, TC_STR("Object"));
        tc_node *keys = tc_node_new(lowering, TC_NODE_CALL,
                                    tc_node_member(lowering, object, TC_STR("keys")), NULL);

        tc_node_append(lowering, keys, subject);
        subject = keys;
    }
    loop = tc_node_new(lowering, TC_NODE_LOOP, subject, NULL);
    outer = tc_scope_enter(lowering, loop);
    bind_pattern(lowering, declares ? loop->scope : NULL, tc_source_field(source, "left"),
                 tc_node_new(lowering, TC_NODE_ELEMENT, NULL, NULL));
    tc_lower_field(lowering, source, "body");
    tc_scope_leave(lowering, outer);
    return loop;
}

static tc_node *lower_scoped(tc_lowering *lowering, TSNode source)
{
    tc_outer outer = tc_scope_enter(lowering, NULL);
    TSNode caught = tc_source_field(source, "parameter");
    tc_node *node;

    if (!ts_node_is_null(caught))
        bind_pattern(lowering, lowering->scope, caught, tc_lower_skip(lowering, caught));
    node = tc_lower_other(lowering, source);
    tc_scope_leave(lowering, outer);
    return node;
}

const tc_lower_rule tc_javascript_rules[] = {
    {"identifier shorthand_property_identifier_pattern super import", NULL, TC_NODE_NAME},
    {"number", NULL, TC_NODE_NUMBER},
    {"true", NULL, TC_NODE_TRUE},
    {"false", NULL, TC_NODE_FALSE},
    {"null", NULL, TC_NODE_NULL},
    {"undefined", NULL, TC_NODE_UNDEFINED},
    {"this", NULL, TC_NODE_THIS},
    {"regex", NULL, TC_NODE_PATTERN},
    {"string template_string", .lower = lower_string},
    {"array", .lower = tc_lower_list},
    {"object", .lower = lower_object},
    {"pair", .lower = lower_pair},
    {"shorthand_property_identifier", .lower = lower_shorthand},
    {"spread_element", .lower = tc_lower_spread},
    {"member_expression", .lower = lower_member},
    {"subscript_expression", .lower = lower_subscript},
    {"call_expression", .lower = lower_call},
    {"new_expression", .lower = lower_new},
    {"unary_expression update_expression", .lower = lower_unary},
    {"binary_expression", .lower = tc_lower_binary},
    {"ternary_expression if_statement", .lower = tc_lower_if},
    {"assignment_expression augmented_assignment_expression", .lower = lower_assignment},
    {"parenthesized_expression as_expression satisfies_expression non_null_expression "
     "await_expression instantiation_expression computed_property_name expression_statement "
     "else_clause decorator",
     .lower = tc_lower_inner},
    {"sequence_expression type_assertion", .lower = lower_last},
    {"arrow_function function_expression function_declaration generator_function "
     "generator_function_declaration",
     .lower = lower_function},
    {"method_definition", .lower = lower_method},
    {"class class_declaration abstract_class_declaration", .lower = lower_class},
    {"enum_declaration", .lower = lower_enum},
    {"lexical_declaration variable_declaration", .lower = lower_declaration},
    {"statement_block", .lower = tc_lower_block},
    {"return_statement", .lower = tc_lower_return},
    {"for_in_statement", .lower = lower_loop},
    {"for_statement switch_body catch_clause", .lower = lower_scoped},
    {"import_statement", .lower = tc_javascript_import},
    {"export_statement", .lower = tc_javascript_export},
    {"interface_declaration type_alias_declaration ambient_declaration type_annotation "
     "type_arguments function_signature",
     .lower = tc_lower_skip},
    {0},
};
