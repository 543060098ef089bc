/* Python's expressions and definitions. */
#include "harvest/extract/python/lower.h"

#include "harvest/extract/core/words.h"

tc_scope *tc_python_scope(const tc_lowering *lowering)
{
    tc_scope *scope = lowering->scope;

    while (tc_node_is(scope->owner, TC_NODE_LOOP))
        scope = scope->parent;
    return scope;
}

static tc_node *string_content(tc_lowering *lowering, tc_str body, bool raw, bool formatted)
{
    while (body.len) {
        size_t end = 0;

        while (end < body.len && !(formatted && (body.ptr[end] == '{' || body.ptr[end] == '}')))
            end++;
        end += end < body.len; /* a doubled brace stands for one */
        if (raw)
            tc_buf_put(&lowering->text, tc_str_slice(body, 0, end));
        else if (!tc_lower_unescape(lowering, tc_str_slice(body, 0, end)))
            return tc_lower_skip(lowering, (TSNode){0});
        body = tc_str_slice(body, end + 1, body.len);
    }
    return tc_node_string(lowering);
}

/* {x!r} and {x:.2f} are a UNARY whose text is what follows x. {x=} is not followed. */
static tc_node *lower_interpolation(tc_lowering *lowering, TSNode source)
{
    TSNode first = tc_source_first(lowering, source);
    tc_node *value = tc_lower_inner(lowering, source), *node;
    tc_str rest = ts_node_is_null(first)
                      ? TC_STR("")
                      : tc_str_trim(tc_str_slice(lowering->module->text, ts_node_end_byte(first),
                                                 ts_node_end_byte(source) - 1));

    if (rest.len == 0)
        return value;
    node = tc_node_new(lowering, TC_NODE_UNARY, value, NULL);
    node->text = rest;
    return node;
}

static tc_node *lower_string(tc_lowering *lowering, TSNode source)
{
    tc_children parts = tc_source_children(lowering, source);
    tc_node *template = NULL, *last;
    tc_str file = lowering->module->text, prefix;
    bool raw, formatted;
    size_t from, quotes;

    if (ts_node_has_error(source) || parts.count < 2)
        return tc_lower_other(lowering, source);
    prefix = tc_source_text(lowering, parts.items[0]);
    raw = tc_mentions(prefix, "r");
    formatted = tc_mentions(prefix, "f");
    from = ts_node_end_byte(parts.items[0]);
    for (uint32_t i = 1; i + 1 < parts.count; i++) {
        TSNode part = parts.items[i];

        if (!tc_source_is(part, "interpolation"))
            continue;
        if (!template)
            template = tc_node_new(lowering, TC_NODE_TEMPLATE, NULL, NULL);
        tc_node_append(lowering, template,
                       string_content(lowering, tc_str_slice(file, from, ts_node_start_byte(part)),
                                      raw, true));
        tc_node_append(lowering, template, lower_interpolation(lowering, part));
        from = ts_node_end_byte(part);
    }
    /* The grammar's closing token can take in backslashes, so the quotes are counted instead. */
    quotes = tc_str_ends(prefix, "\"\"\"") || tc_str_ends(prefix, "'''") ? 3 : 1;
    last = string_content(lowering, tc_str_slice(file, from, ts_node_end_byte(source) - quotes),
                          raw, formatted);
    if (!template)
        return last;
    tc_node_append(lowering, template, last);
    return template;
}

static tc_node *lower_concatenation(tc_lowering *lowering, TSNode source)
{
    return tc_lower_items(lowering, tc_node_new(lowering, TC_NODE_TEMPLATE, NULL, NULL), source);
}

static tc_node *lower_collection(tc_lowering *lowering, TSNode source)
{
    tc_node *list = tc_lower_list(lowering, source);

    list->flags |= tc_source_is(source, "set") ? TC_NODE_KEYED : TC_NODE_TUPLE;
    return list;
}

static tc_node *lower_dictionary(tc_lowering *lowering, TSNode source)
{
    return tc_lower_items(lowering, tc_node_new(lowering, TC_NODE_OBJECT, NULL, NULL), source);
}

static tc_node *lower_pair(tc_lowering *lowering, TSNode source)
{
    tc_node *key, *value;

    if (tc_source_is(source, "pair"))
        key = tc_lower_field(lowering, source, "key");
    else
        key = tc_node_leaf(lowering, TC_NODE_STRING,
                           tc_source_text(lowering, tc_source_field(source, "name")));
    value = tc_source_children(lowering, source).count > 2
                ? tc_lower_other(lowering, source)
                : tc_lower_field(lowering, source, "value");
    return tc_node_new(lowering, TC_NODE_PAIR, key, value);
}

static tc_node *lower_keywords(tc_lowering *lowering, TSNode source)
{
    tc_node *spread = tc_lower_spread(lowering, source);

    spread->flags |= TC_NODE_KEYWORDS;
    return spread;
}

static tc_node *lower_name(tc_lowering *lowering, TSNode source)
{
    tc_str name = tc_source_text(lowering, source);
    bool self = tc_word_in(name, "self cls") && tc_scope_of_kind(lowering->scope, TC_NODE_CLASS);

    return tc_node_leaf(lowering, self ? TC_NODE_THIS : TC_NODE_NAME, name);
}

/* x[a] and x[a, b], in an expression or in an annotation. */
static tc_node *lower_subscript(tc_lowering *lowering, TSNode source)
{
    tc_children parts = tc_source_children(lowering, source);
    tc_node *object, *indexes = tc_node_new(lowering, TC_NODE_LIST, NULL, NULL);

    if (parts.count < 2)
        return tc_lower_other(lowering, source);
    object = tc_lower(lowering, parts.items[0]);
    if (tc_source_is(parts.items[1], "type_parameter"))
        tc_lower_items(lowering, indexes, parts.items[1]);
    else
        for (uint32_t i = 1; i < parts.count; i++)
            tc_node_append(lowering, indexes, tc_lower(lowering, parts.items[i]));
    return tc_node_new(lowering, TC_NODE_INDEX, object,
                       indexes->count == 1 ? indexes->items[0] : indexes);
}

/* A comparison or a union of types: two operands, and the operator's text between them. */
static tc_node *lower_infix(tc_lowering *lowering, TSNode source)
{
    tc_children parts = tc_source_children(lowering, source);
    tc_node *left, *node;

    if (parts.count != 2)
        return tc_lower_other(lowering, source);
    left = tc_lower(lowering, parts.items[0]);
    node = tc_node_new(lowering, TC_NODE_BINARY, left, tc_lower(lowering, parts.items[1]));
    node->text = tc_str_trim(tc_str_slice(lowering->module->text, ts_node_end_byte(parts.items[0]),
                                          ts_node_start_byte(parts.items[1])));
    return node;
}

static tc_node *lower_unary(tc_lowering *lowering, TSNode source)
{
    tc_str sign = tc_source_text(lowering, tc_source_field(source, "operator"));
    tc_node *node =
        tc_node_new(lowering, TC_NODE_UNARY, tc_lower_field(lowering, source, "argument"), NULL);

    node->text = sign.len ? sign : TC_STR("!");
    return node;
}

static tc_node *lower_conditional(tc_lowering *lowering, TSNode source)
{
    tc_children parts = tc_source_children(lowering, source);
    tc_node *left, *node;

    if (parts.count != 3)
        return tc_lower_other(lowering, source);
    left = tc_lower(lowering, parts.items[0]);
    node = tc_node_new(lowering, TC_NODE_CHOICE, left, tc_lower(lowering, parts.items[2]));
    node->condition = tc_lower(lowering, parts.items[1]);
    return node;
}

static tc_outer enter_loop(tc_lowering *lowering, tc_node **loop, TSNode clause)
{
    tc_outer outer;

    *loop = tc_node_new(lowering, TC_NODE_LOOP, tc_lower_field(lowering, clause, "right"), NULL);
    outer = tc_scope_enter(lowering, *loop);
    tc_python_bind(lowering, lowering->scope, tc_source_field(clause, "left"),
                   tc_node_new(lowering, TC_NODE_ELEMENT, NULL, NULL));
    return outer;
}

static tc_node *lower_for(tc_lowering *lowering, TSNode source)
{
    tc_node *loop;
    tc_outer outer = enter_loop(lowering, &loop, source);

    tc_node_append(lowering, loop, tc_lower_field(lowering, source, "body"));
    tc_scope_leave(lowering, outer);
    tc_lower_optional(lowering, source, "alternative");
    return loop;
}

static tc_node *lower_jump(tc_lowering *lowering, TSNode source)
{
    if (tc_node_is(lowering->scope->owner, TC_NODE_LOOP))
        lowering->scope->owner->flags |= TC_NODE_JUMPS;
    return tc_lower_skip(lowering, source);
}

static tc_node *lower_comprehension(tc_lowering *lowering, TSNode source)
{
    tc_children parts = tc_source_children(lowering, source);
    tc_node *loop, *body;
    tc_outer outer;

    if (parts.count < 2)
        return tc_lower_other(lowering, source);
    outer = enter_loop(lowering, &loop, parts.items[1]);
    for (uint32_t i = 2; i < parts.count; i++) {
        TSNode clause = parts.items[i];

        if (tc_source_is(clause, "for_in_clause"))
            tc_python_bind(lowering, lowering->scope, tc_source_field(clause, "left"),
                           tc_lower_skip(lowering, clause));
        loop->condition = i == 2 && tc_source_is(clause, "if_clause")
                              ? tc_lower_inner(lowering, clause)
                              : tc_lower_other(lowering, clause);
    }
    body = tc_lower(lowering, parts.items[0]);
    loop->right = tc_node_adopt(loop, body);
    tc_scope_leave(lowering, outer);
    return loop;
}

static tc_node *docstring_of(tc_lowering *lowering, TSNode definition)
{
    TSNode statement = tc_source_first(lowering, tc_source_field(definition, "body"));
    TSNode text = tc_source_first(lowering, statement);

    if (ts_node_has_error(definition) &&
        (ts_node_is_null(statement) || ts_node_has_error(statement) ||
         tc_source_children(lowering, definition).count > 4))
        return tc_lower_skip(lowering, definition);
    if (!tc_source_is(statement, "expression_statement") ||
        !tc_source_is(text, "string concatenated_string") ||
        tc_mentions(tc_str_slice(tc_source_text(lowering, text), 0, 1), "f b"))
        return NULL;
    return tc_lower(lowering, text);
}

/* Defaults and annotations are read in the scope around the function. */
static void lower_parameter(tc_lowering *lowering, tc_node *function, TSNode source)
{
    TSNode name = tc_source_is(source, "typed_parameter default_parameter typed_default_parameter")
                      ? tc_source_first(lowering, source)
                      : source;
    tc_node *parameter;

    if (tc_source_is(source, "keyword_separator positional_separator") ||
        ((function->flags & TC_NODE_METHOD) &&
         tc_word_in(tc_source_text(lowering, name), "self cls")))
        return;
    parameter = tc_node_new(lowering, TC_NODE_PARAMETER, NULL, NULL);
    if (tc_source_is(name, "list_splat_pattern dictionary_splat_pattern")) {
        parameter->flags =
            tc_source_is(name, "list_splat_pattern") ? TC_NODE_VARIADIC : TC_NODE_KEYWORDS;
        name = tc_source_first(lowering, name);
    }
    parameter->text = tc_source_text(lowering, name);
    lowering->scope = function->scope->parent;
    parameter->left = tc_lower_optional(lowering, source, "value");
    parameter->type = tc_lower_optional(lowering, source, "type");
    lowering->scope = function->scope;
    tc_node_append(lowering, function, parameter);
    tc_declare(lowering, function->scope, parameter->text, parameter);
}

static tc_node *lower_function(tc_lowering *lowering, TSNode source)
{
    tc_str name = tc_source_text(lowering, tc_source_field(source, "name"));
    tc_children parameters = tc_source_children(lowering, tc_source_field(source, "parameters"));
    tc_node *function = tc_node_leaf(lowering, TC_NODE_FUNCTION, name), *body;
    tc_outer outer = tc_scope_enter(lowering, function);
    bool lambda = tc_source_is(source, "lambda");

    if (tc_node_is(outer.scope->owner, TC_NODE_CLASS))
        function->flags |= TC_NODE_METHOD;
    for (uint32_t i = 0; i < parameters.count; i++)
        lower_parameter(lowering, function, parameters.items[i]);
    body = tc_lower_field(lowering, source, "body");
    function->left =
        tc_node_adopt(function, lambda ? tc_node_new(lowering, TC_NODE_RETURN, body, NULL) : body);
    function->right = lambda ? NULL : docstring_of(lowering, source);
    tc_scope_leave(lowering, outer);
    function->scope->result = tc_lower_optional(lowering, source, "return_type");
    if (!lambda)
        tc_declare(lowering, tc_python_scope(lowering), name, function);
    return function;
}

static tc_node *lower_class(tc_lowering *lowering, TSNode source)
{
    tc_node *bases = tc_lower_list(lowering, tc_source_field(source, "superclasses"));
    tc_node *class = tc_node_new(lowering, TC_NODE_CLASS, bases, docstring_of(lowering, source));
    tc_outer outer = tc_scope_enter(lowering, class);

    class->text = tc_source_text(lowering, tc_source_field(source, "name"));
    tc_lower_field(lowering, source, "body");
    tc_scope_leave(lowering, outer);
    tc_declare(lowering, tc_python_scope(lowering), class->text, class);
    return class;
}

static tc_node *lower_decorated(tc_lowering *lowering, TSNode source)
{
    tc_children parts = tc_source_children(lowering, source);
    tc_node *definition = tc_lower_field(lowering, source, "definition");
    tc_node *decorators = tc_node_new(lowering, TC_NODE_LIST, NULL, NULL);

    for (uint32_t i = 0; i + 1 < parts.count; i++) {
        tc_node *decorator = tc_lower_inner(lowering, parts.items[i]);
        tc_node *call = tc_node_new(lowering, TC_NODE_CALL, decorator, NULL);

        call->flags |= TC_NODE_DECORATOR;
        call->line = decorator->line;
        tc_node_append(lowering, call, definition);
        tc_node_append(lowering, decorators, call);
        if (tc_word_in(tc_node_name(decorator), "property cached_property"))
            definition->flags |= TC_NODE_GETTER;
    }
    definition->type = decorators;
    return definition;
}

static tc_node *lower_call(tc_lowering *lowering, TSNode source)
{
    tc_node *call = tc_lower_call(lowering, source);
    tc_scope *members = NULL;

    if (tc_str_is(tc_node_name(call->left), "__init__") &&
        (members = tc_scope_of_kind(lowering->scope, TC_NODE_CLASS)))
        members->super_call = call;
    if (members && call->count &&
        call->items[0]->kind == TC_NODE_THIS) { /* Base.__init__(self, ...) */
        call->items++;
        call->count--;
    }
    if (call->count == 3 && tc_str_is(tc_node_name(call->left), "setattr") &&
        call->items[1]->kind == TC_NODE_STRING)
        tc_note_write(lowering, tc_node_member(lowering, call->items[0], call->items[1]->text),
                      call->items[2]);
    if (call->count && tc_word_in(tc_node_name(call->left), "import_module __import__") &&
        call->items[0]->kind == TC_NODE_STRING)
        tc_node_import(lowering, call->items[0]->text);
    return call;
}

const tc_lower_rule tc_python_rules[] = {
    {"integer float", NULL, TC_NODE_NUMBER},
    {"true", NULL, TC_NODE_TRUE},
    {"false", NULL, TC_NODE_FALSE},
    {"none", NULL, TC_NODE_NULL},
    {"ellipsis", NULL, TC_NODE_UNDEFINED},
    {"identifier", .lower = lower_name},
    {"string", .lower = lower_string},
    {"concatenated_string", .lower = lower_concatenation},
    {"list", .lower = tc_lower_list},
    {"set tuple expression_list", .lower = lower_collection},
    {"break_statement continue_statement", .lower = lower_jump},
    {"dictionary", .lower = lower_dictionary},
    {"pair keyword_argument", .lower = lower_pair},
    {"list_splat", .lower = tc_lower_spread},
    {"dictionary_splat", .lower = lower_keywords},
    {"attribute member_type", .lower = tc_lower_member},
    {"subscript generic_type", .lower = lower_subscript},
    {"call", .lower = lower_call},
    {"not_operator unary_operator", .lower = lower_unary},
    {"binary_operator boolean_operator", .lower = tc_lower_binary},
    {"comparison_operator union_type", .lower = lower_infix},
    {"conditional_expression", .lower = lower_conditional},
    {"parenthesized_expression expression_statement await type else_clause",
     .lower = tc_lower_inner},
    {"assignment", .lower = tc_python_assignment},
    {"augmented_assignment", .lower = tc_python_update},
    {"global_statement nonlocal_statement", .lower = tc_python_global},
    {"delete_statement", .lower = tc_python_delete},
    {"as_pattern_target named_expression", .lower = tc_python_alias},
    {"if_statement elif_clause", .lower = tc_python_if},
    {"with_statement", .lower = tc_python_with},
    {"try_statement", .lower = tc_python_try},
    {"for_statement", .lower = lower_for},
    {"list_comprehension set_comprehension dictionary_comprehension generator_expression",
     .lower = lower_comprehension},
    {"block", .lower = tc_lower_statements},
    {"return_statement", .lower = tc_lower_return},
    {"function_definition lambda", .lower = lower_function},
    {"class_definition", .lower = lower_class},
    {"decorated_definition", .lower = lower_decorated},
    {"import_statement import_from_statement", .lower = tc_python_import},
    {0},
};
