/* Decorators and calls that define a tool in Python. */
#include "harvest/extract/docstring.h"
#include "harvest/extract/reading.h"
#include "harvest/extract/words.h"

enum { FASTMCP_3_2_4 = 3002004 };

/* The official SDK serves a docstring as it is; the fastmcp package cleans it first. */
static bool cleans_docstrings(const tc_reading *reading, const tc_value *callee)
{
    tc_str root = tc_value_root(callee);

    if (tc_str_starts(root, "fastmcp") || tc_str_starts(root, "mcp."))
        return tc_str_starts(root, "fastmcp");
    if (reading->affinity.fastmcp || reading->affinity.python_sdk)
        return !reading->affinity.python_sdk;
    return reading->eval->project->uses_fastmcp;
}

/*
 * The function whose name, docstring and signature the SDK sees. A decorator is taken to keep
 * them, as functools.wraps does, unless it is the project's own and we see that it does not.
 */
static const tc_value *served_function(tc_reading *reading, const tc_value *function, int levels)
{
    const tc_node *decorators = function->kind == TC_VALUE_FUNCTION ? function->node->type : NULL;
    tc_eval *eval = reading->eval;

    for (uint32_t i = decorators ? decorators->count : 0; levels > 0 && i-- > 0;) {
        const tc_node *call = decorators->items[i], *decorator = call->left;
        const tc_value *result;

        if (call == reading->site)
            break;
        if (decorator->kind == TC_NODE_CALL && decorator->count &&
            tc_str_is(tc_node_name(decorator->left), "wraps")) {
            result = tc_evaluate(eval, decorator->items[0], function->frame);
            return function->count ? function : served_function(reading, result, levels - 1);
        }
        result = tc_evaluate(eval, call, function->frame);
        if (result->kind == TC_VALUE_FUNCTION && tc_value_find(eval, result, TC_STR("__doc__")) &&
            result->node == function->node)
            return result;
    }
    return function;
}

/* A wrapper that sets its own __name__ or __doc__ has the rest from the function that it wraps. */
static const tc_value *wrapped_function(tc_reading *reading, const tc_value *function)
{
    enum { MAX_WRAPPERS = 8 };
    tc_builder merged = {0};
    tc_value plain;

    function = served_function(reading, function, MAX_WRAPPERS);
    if (function->kind != TC_VALUE_FUNCTION || function->count == 0)
        return function;
    plain = *function;
    plain.count = 0;
    merged.value = *served_function(reading, &plain, MAX_WRAPPERS);
    for (size_t i = 0; i < function->count; i++)
        tc_builder_put(reading->eval, &merged, function->items[i].key, function->items[i].value);
    return tc_value_keep(reading->eval, merged.value);
}

static const tc_value *given_or_member(tc_reading *reading, const tc_value *given,
                                       const tc_value *function, const char *member)
{
    if (!tc_value_known(given) || tc_value_true(given, TC_LANGUAGE_PYTHON))
        return given;
    if (function->kind != TC_VALUE_FUNCTION)
        return tc_value_because(reading->eval, function);
    return tc_member(reading->eval, function, tc_str_of(member));
}

static void read_function(tc_reading *reading, tc_rank rank, const tc_value *function,
                          const tc_value *options, const tc_value *name, bool cleans)
{
    const tc_value *given = tc_reading_member(reading, options, "description"), *described = NULL;
    const tc_value *description, *docstring;
    tc_eval *eval = reading->eval;

    function = wrapped_function(reading, function);
    if (!tc_reading_begin(reading, rank, given_or_member(reading, name, function, "__name__")))
        return;
    description = given_or_member(reading, given, function, "__doc__");
    if (cleans) {
        docstring = tc_dedent(eval, given_or_member(reading, &tc_null, function, "__doc__"),
                              TC_DEDENT_CLEANDOC);
        if (eval->project->pins.fastmcp >= FASTMCP_3_2_4)
            docstring = tc_docstring_split(eval, docstring, &described);
        description = description == given ? given : docstring;
    } else if (tc_value_absent(description)) {
        description = tc_value_string(eval, TC_STR(""));
    }
    tc_reading_members(reading, options, TC_FIELD_TITLE);
    tc_reading_field(reading, TC_FIELD_DESCRIPTION, description);
    reading->field = TC_FIELD_INPUT_SCHEMA;
    reading->plain_notes = cleans;
    tc_reading_set(reading, TC_FIELD_INPUT_SCHEMA,
                   tc_python_signature_schema(reading, function, described));
    tc_reading_members(reading, options,
                       TC_FIELD_OUTPUT_SCHEMA | TC_FIELD_ANNOTATIONS | TC_FIELD_META);
    if (rank == TC_RANK_LOOSE)
        tc_reading_doubt_missing(reading, TC_FIELD_ANNOTATIONS);
}

/* Whether `x.tool`, `x.add_tool` or `Tool.from_function` is an MCP SDK's. */
static bool is_sdk(const tc_reading *reading, const tc_node *callee, const tc_value *value)
{
    tc_str root = tc_value_root(value), receiver = tc_node_name(callee->left);

    if (tc_str_starts(root, "mcp.") || tc_str_starts(root, "fastmcp"))
        return true;
    if (tc_is_foreign_package(root, TC_LANGUAGE_PYTHON) || callee->kind != TC_NODE_MEMBER ||
        value->kind == TC_VALUE_FUNCTION)
        return false;
    return tc_mentions(receiver, "mcp") ||
           (tc_reading_trusted(reading) && !tc_ends_in(receiver, "agent"));
}

static bool is_tool_decorator(const tc_node *decorator)
{
    tc_str name = tc_node_name(decorator->kind == TC_NODE_CALL ? decorator->left : decorator);

    return tc_ends_in(name, "tool") && tc_names_tool_maker(name);
}

/* A project's own decorator, such as @register_tool, where it is the only one of its kind. */
static bool is_own_decorator(const tc_reading *reading, const tc_value *callee)
{
    const tc_node *call = reading->site, *decorators = call->items[0]->type;

    if (!(call->flags & TC_NODE_DECORATOR) || !is_tool_decorator(call->left) ||
        !tc_reading_trusted(reading) ||
        tc_is_foreign_package(tc_value_root(callee), TC_LANGUAGE_PYTHON))
        return false;
    for (uint32_t i = 0; i < decorators->count; i++) {
        const tc_node *other = decorators->items[i]->left;
        const tc_node *named = other->kind == TC_NODE_CALL ? other->left : other;

        if (other != call->left && is_tool_decorator(other) &&
            (other->line < call->line || tc_str_is(tc_node_name(named), "tool")))
            return false;
    }
    return !tc_ends_in(tc_node_name(call->left->left), "agent");
}

/* Only a word can be the name in a decorator whose parameters we do not know. */
static void read_own_decorator(tc_reading *reading, const tc_value *function,
                               const tc_value *options, bool cleans)
{
    const tc_value *name = tc_argument(reading->eval, options, "name", SIZE_MAX);
    const tc_value *first = tc_value_at(reading->eval, options, 0);
    const tc_value *second = tc_value_at(reading->eval, options, 1);
    tc_builder named = {.value = *options};

    if (tc_value_absent(name) && first->kind == TC_VALUE_STRING)
        name = first;
    if (name == first && tc_str_contains(second->text, " "))
        tc_builder_put(reading->eval, &named, TC_STR("description"), second);
    read_function(reading, TC_RANK_LOOSE, function, tc_value_keep(reading->eval, named.value), name,
                  cleans);
}

/* tool(options)(function), tool(function, options), add_tool(function, options), and the like. */
static void read_registration(tc_reading *reading, const tc_node *callee,
                              const tc_node *options_call)
{
    static const tc_value no_options = {.kind = TC_VALUE_LIST};
    tc_eval *eval = reading->eval;
    const tc_value *value = tc_evaluate(eval, callee, NULL);
    const tc_value *arguments = tc_evaluate_items(eval, reading->site, NULL), *options = arguments;
    const tc_value *function = tc_argument(eval, arguments, "fn", 0);
    bool cleans = cleans_docstrings(reading, value);

    if (options_call)
        options = tc_evaluate_items(eval, options_call, NULL);
    if (tc_word_in(tc_node_name(callee), "tool add_tool from_function") &&
        is_sdk(reading, callee, value)) {
        /* Neither tool("name") on its own nor add_tool(Tool(...)) has a function. */
        if ((tc_value_known(function) && function->kind != TC_VALUE_FUNCTION) ||
            function->kind == TC_VALUE_APPLIED)
            return;
        read_function(reading, TC_RANK_REGISTERED, function, options,
                      tc_argument(eval, options, "name", options_call ? 0 : 1), cleans);
    } else if (is_own_decorator(reading, value)) {
        read_own_decorator(reading, function, options_call ? options : &no_options, cleans);
    }
}

/* Tool(name=..., description=..., inputSchema=...), or a project's own class or helper like it. */
static void read_construction(tc_reading *reading)
{
    const tc_node *call = reading->site;
    const tc_value *callee = tc_evaluate(reading->eval, call->left, NULL), *object;
    tc_str root = tc_value_root(callee);
    bool shaped = tc_node_keyed(call, "inputSchema") || tc_str_starts(root, "mcp");

    if (tc_is_foreign_package(root, TC_LANGUAGE_PYTHON) ||
        (!shaped && !tc_reading_trusted(reading)))
        return;
    object = callee->kind == TC_VALUE_CLASS && !tc_node_keyed(call, "name")
                 ? tc_evaluate(reading->eval, call, NULL)
                 : tc_evaluate_items(reading->eval, call, NULL);
    if (!shaped && tc_value_absent(tc_reading_member(reading, object, "description")))
        return;
    if (object->kind == TC_VALUE_INSTANCE && !call->count)
        return;
    if (!tc_reading_begin(reading,
                          !shaped                      ? TC_RANK_LOOSE
                          : tc_str_starts(root, "mcp") ? TC_RANK_REGISTERED
                                                       : TC_RANK_SHAPED,
                          tc_reading_member(reading, object, "name")))
        return;
    tc_reading_members(reading, object,
                       shaped
                           ? TC_FIELDS_OF_TOOL
                           : TC_FIELD_DESCRIPTION | TC_FIELD_INPUT_SCHEMA | TC_FIELD_ANNOTATIONS);
    if (!shaped)
        tc_reading_doubt_missing(reading, TC_FIELD_INPUT_SCHEMA | TC_FIELD_ANNOTATIONS);
}

/* `tool = mcp.tool(...)` or `tool = mcp.tool`, used as a decorator later. */
static const tc_node *real_callee(const tc_node *callee)
{
    const tc_binding *binding =
        callee->kind == TC_NODE_NAME ? tc_scope_find(callee->scope, callee->text) : NULL;
    const tc_node *value = binding && !binding->reassigned ? binding->value : NULL;
    const tc_node *named = tc_node_is(value, TC_NODE_CALL) ? value->left : value;

    return tc_str_is(tc_node_name(named), "tool") ? value : callee;
}

static void read_call(tc_reading *reading)
{
    const tc_node *call = reading->site, *callee = real_callee(call->left);
    bool curried = callee->kind == TC_NODE_CALL;
    const tc_node *options = curried ? callee : NULL;
    tc_str name;

    if (curried)
        callee = real_callee(callee->left);
    name = tc_node_name(callee);
    /* In tool(...)(function), the outer call is the site. */
    if (call->count == 0 || (tc_node_is(call->parent, TC_NODE_CALL) && call->parent->left == call))
        return;
    if (tc_str_is(name, "from_function")
            ? tc_mentions(tc_node_name(callee->left), "tool")
            : tc_word_in(name, "tool add_tool") ||
                  (call->flags & TC_NODE_DECORATOR && tc_ends_in(name, "tool")))
        read_registration(reading, callee, options);
    if (!reading->rank && !curried && !(call->flags & TC_NODE_DECORATOR) &&
        (tc_names_tool_maker(name) ||
         (tc_node_keyed(call, "inputSchema") && tc_node_keyed(call, "name"))))
        read_construction(reading);
}

void tc_read_python(tc_reading *reading)
{
    if (reading->site->kind == TC_NODE_CALL)
        read_call(reading);
    else if (reading->site->kind == TC_NODE_OBJECT)
        tc_read_literal(reading);
    else
        tc_read_class(reading);
}
