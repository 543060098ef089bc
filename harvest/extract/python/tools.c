/* Decorators and calls that define a tool in Python. */
#include "harvest/extract/core/words.h"
#include "harvest/extract/python/python.h"

enum { FASTMCP_3_2_4 = 3002004 };

#define FUNCTION_KEYS "fn func function method handler callback tool_fn tool_func"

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
        /* A wrapper without functools.wraps is served with a docstring of its own. */
        if (result->kind == TC_VALUE_FUNCTION && result->node != function->node &&
            result->node->right && !result->node->type && !result->count)
            return result;
    }
    return function;
}

/* A wrapper that sets its own __name__ or __doc__ has the rest from the function that it wraps. */
const tc_value *tc_python_served(tc_reading *reading, const tc_value *function)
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

/* A function, and what it is registered with. */
typedef struct {
    const tc_value *callee; /* such as server.tool */
    const tc_value *function, *options, *name;
} registration;

/* The call that made a server, of an SDK's class or of a subclass; NULL for anything else. */
static const tc_node *made_at(const tc_value *server)
{
    if (server->kind == TC_VALUE_INSTANCE && server->base)
        return server->base->node;
    return server->kind == TC_VALUE_APPLIED ? server->node : NULL;
}

/* The prefix that one call of mount() or import_server() gives to this server, or NULL. */
static const tc_value *mount_prefix(tc_reading *reading, const tc_value *server, const char *method)
{
    const tc_nodes *calls = tc_users_of(reading->eval->users, tc_str_of(method));
    const tc_value *prefix = NULL;
    tc_eval *eval = reading->eval;

    for (size_t i = 0; i < calls->count && tc_eval_spend(eval, 1); i++) {
        const tc_value *arguments, *mounted;
        bool prefix_first;

        if (calls->items[i]->kind != TC_NODE_CALL || tc_node_set_aside(calls->items[i]))
            continue;
        arguments = tc_evaluate_items(eval, calls->items[i], NULL);
        prefix_first = tc_value_at(eval, arguments, 0)->kind == TC_VALUE_STRING;
        mounted = tc_argument(eval, arguments, "server", prefix_first);
        if (made_at(mounted) != made_at(server))
            continue;
        if (prefix)
            return NULL;
        prefix = tc_argument(eval, arguments, "prefix", !prefix_first);
        if (tc_value_absent(prefix))
            prefix = tc_argument(eval, arguments, "namespace", SIZE_MAX);
    }
    return prefix && prefix->kind == TC_VALUE_STRING && prefix->text.len &&
                   !tc_str_starts(prefix->text, "/")
               ? prefix
               : NULL;
}

/* fastmcp serves the tools of a mounted server as prefix_name. */
static const tc_value *mounted_name(tc_reading *reading, const tc_value *callee,
                                    const tc_value *name)
{
    const tc_value *server = callee->base, *prefix;
    tc_builder parts = {.value.kind = TC_VALUE_LIST};

    if (!server || !made_at(server) || name->kind != TC_VALUE_STRING ||
        (!(prefix = mount_prefix(reading, server, "mount")) &&
         !(prefix = mount_prefix(reading, server, "import_server"))))
        return name;
    tc_builder_add(reading->eval, &parts, prefix);
    tc_builder_add(reading->eval, &parts, name);
    return tc_join(reading->eval, &parts.value, tc_value_string(reading->eval, TC_STR("_")),
                   TC_LANGUAGE_PYTHON);
}

/* A function from a file that is absent goes by the name that it is imported under. */
static const tc_value *absent_name(tc_eval *eval, const registration *r, bool fastmcp)
{
    const tc_value *function = r->function;

    /* fastmcp's add_tool takes an object, whose variable may be named anything. */
    if (function->kind != TC_VALUE_SYMBOL || !function->base || !tc_value_absent(r->name) ||
        (fastmcp && tc_str_is(r->callee->text, "add_tool")) ||
        tc_word_in(function->text, FUNCTION_KEYS " run execute tool __call__"))
        return NULL;
    return tc_value_string(eval, function->text);
}

static void read_function(tc_reading *reading, tc_rank rank, const registration *r)
{
    const tc_value *given = tc_reading_member(reading, r->options, "description"),
                   *described = NULL;
    const tc_value *function = tc_python_served(reading, r->function), *description, *docstring,
                   *unseen;
    const tc_value *name = given_or_member(reading, r->name, function, "__name__");
    bool cleans = cleans_docstrings(reading, r->callee);
    tc_eval *eval = reading->eval;
    const tc_value *structured = tc_value_find(eval, r->options, TC_STR("structured_output"));

    if (rank == TC_RANK_REGISTERED && (unseen = absent_name(eval, r, cleans)))
        name = unseen;
    if (!tc_reading_begin(reading, rank, cleans ? mounted_name(reading, r->callee, name) : name))
        return;
    description = given_or_member(reading, given, function, "__doc__");
    if (cleans) {
        docstring = tc_dedent(eval, given_or_member(reading, &tc_null, function, "__doc__"),
                              TC_DEDENT_CLEANDOC);
        if (eval->project->pins.fastmcp >= FASTMCP_3_2_4)
            docstring = tc_docstring_split(eval, docstring, &described);
        description = description == given && !tc_value_absent(given) ? given : docstring;
    } else if (tc_value_absent(description)) {
        description = tc_value_string(eval, TC_STR(""));
    }
    tc_reading_members(reading, r->options, TC_FIELD_TITLE);
    tc_reading_field(reading, TC_FIELD_DESCRIPTION, description);
    reading->field = TC_FIELD_INPUT_SCHEMA;
    reading->plain_notes = cleans;
    tc_reading_set(reading, TC_FIELD_INPUT_SCHEMA,
                   tc_python_signature_schema(reading, function, described));
    if (tc_value_find(eval, r->options, TC_STR("exclude_args")))
        tc_reading_doubt(reading, &tc_unknown);
    tc_reading_members(reading, r->options,
                       TC_FIELD_OUTPUT_SCHEMA | TC_FIELD_ANNOTATIONS | TC_FIELD_META);
    if (!tc_value_find(eval, r->options, TC_STR("output_schema")) &&
        (!structured || !tc_value_known(structured) || tc_value_absent(structured) ||
         tc_value_true(structured, TC_LANGUAGE_PYTHON)))
        tc_python_read_result(reading, function);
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
           (!tc_ends_in(receiver, "agent toolset") &&
            (!reading->affinity.foreign || tc_ends_in(receiver, "server") ||
             (reading->eval->project->speaks_mcp && tc_word_in(receiver, "app srv"))));
}

static tc_str decorator_name(const tc_node *decorator)
{
    return tc_node_name(decorator->kind == TC_NODE_CALL ? decorator->left : decorator);
}

static bool is_tool_decorator(const tc_node *decorator)
{
    tc_str name = decorator_name(decorator);
    const tc_node *callee = decorator->kind == TC_NODE_CALL ? decorator->left : decorator;
    const tc_node *hints = callee == decorator ? NULL : tc_node_keyed(decorator, "annotations");

    if (callee->kind == TC_NODE_MEMBER && tc_word_in(name, "register add") &&
        tc_ends_in(tc_node_name(callee->left), "tools tool_registry"))
        return true;
    if (hints && !tc_mentions(name, "resource prompt") &&
        (tc_node_keyed(hints, TC_HINT_KEYS) ||
         tc_str_is(tc_node_name(hints->left), "ToolAnnotations")))
        return true;
    return tc_ends_in(name, "tool") && tc_names_tool_maker(name) &&
           !tc_mentions(name, "trac audit monitor instrument function_tool");
}

/* A project's own decorator, such as @register_tool, where it is the only one of its kind. */
static bool is_own_decorator(const tc_reading *reading, const tc_node *callee,
                             const tc_value *value)
{
    const tc_node *call = reading->site, *decorators = call->items[0]->type;

    if (!(call->flags & TC_NODE_DECORATOR) || call->items[0]->kind != TC_NODE_FUNCTION ||
        !is_tool_decorator(call->left) || !tc_reading_trusted(reading) ||
        tc_is_foreign_package(tc_value_root(value), TC_LANGUAGE_PYTHON) ||
        tc_ends_in(tc_node_name(callee->left), "agent"))
        return false;
    for (uint32_t i = 0; i < decorators->count; i++) {
        const tc_node *other = decorators->items[i]->left;

        if (other != call->left && is_tool_decorator(other) &&
            (other->line < call->line || tc_str_is(decorator_name(other), "tool")))
            return false;
    }
    return true;
}

/* A first argument that other functions of the file are decorated with too is a group's name. */
static bool shares_first_option(const tc_reading *reading, const tc_value *option)
{
    const tc_nodes *uses = tc_users_of(reading->eval->users, decorator_name(reading->site->left));

    for (size_t i = 0; i < uses->count && tc_eval_spend(reading->eval, 1); i++) {
        const tc_node *use = uses->items[i];

        if (use != reading->site && use->scope->module == reading->site->scope->module &&
            (use->flags & TC_NODE_DECORATOR) && use->left->kind == TC_NODE_CALL &&
            use->left->count &&
            tc_str_equal(tc_evaluate(reading->eval, use->left->items[0], NULL)->text, option->text))
            return true;
    }
    return false;
}

/* Gives positional options their keywords: the decorator's own if we see it, else the SDKs'. */
static void read_own_decorator(tc_reading *reading, registration r)
{
    const tc_node *own = r.callee->kind == TC_VALUE_FUNCTION ? r.callee->node : NULL;
    tc_builder named = {.value = *r.options};

    for (size_t i = 0; i < r.options->count && !r.options->items[i].key.ptr; i++) {
        const tc_value *option = r.options->items[i].value;
        bool sentence = tc_str_contains(option->text, " ");

        if (own && i < own->count && !own->items[i]->flags)
            tc_builder_put(reading->eval, &named, own->items[i]->text, option);
        else if (i < 2 && sentence &&
                 !tc_value_find(reading->eval, r.options, TC_STR("description")))
            tc_builder_put(reading->eval, &named, TC_STR("description"), option);
        else if (i == 0 && !tc_value_find(reading->eval, r.options, TC_STR("name")) &&
                 !shares_first_option(reading, option))
            tc_builder_put(reading->eval, &named, TC_STR("name"), option);
    }
    r.options = tc_value_keep(reading->eval, named.value);
    r.name = tc_reading_member(reading, r.options, "name tool_name");
    read_function(reading, TC_RANK_LOOSE, &r);
}

/* `@read_only("x")`, where the helper or a functools.partial comes down to `server.tool(...)`. */
static bool read_forwarded(tc_reading *reading, const tc_value *function)
{
    const tc_value *made = tc_evaluate(reading->eval, reading->site->left, NULL);
    tc_value options = *made;

    if (made->kind != TC_VALUE_APPLIED || made->base->kind != TC_VALUE_SYMBOL ||
        !made->base->base || !tc_str_is(made->base->text, "tool") || !tc_reading_trusted(reading) ||
        (made->node == reading->site->left && tc_str_is(decorator_name(made->node), "tool")) ||
        tc_is_foreign_package(tc_value_root(made), TC_LANGUAGE_PYTHON))
        return false;
    options.kind = TC_VALUE_LIST;
    read_function(reading, TC_RANK_REGISTERED,
                  &(registration){made->base, function, &options,
                                  tc_argument(reading->eval, made, "name", 0)});
    return true;
}

/* After the name come a title and a description, but older SDKs have no title. */
static const tc_value *with_positional_text(tc_eval *eval, const tc_value *options, size_t name_at)
{
    const tc_value *second = tc_value_at(eval, options, name_at + 1),
                   *third = tc_value_at(eval, options, name_at + 2);
    tc_builder named = {.value = *options};

    if (second->kind != TC_VALUE_STRING || tc_value_find(eval, options, TC_STR("description")))
        return options;
    tc_builder_put(eval, &named, TC_STR("description"),
                   third->kind == TC_VALUE_STRING ? third : tc_value_either(eval, second, NULL));
    return tc_value_keep(eval, named.value);
}

/* tool(options)(function), tool(function, options), add_tool(function, options), and the like. */
static void read_registration(tc_reading *reading, const tc_node *callee,
                              const tc_node *options_call)
{
    tc_eval *eval = reading->eval;
    const tc_value *arguments = tc_evaluate_items(eval, reading->site, NULL);
    registration r = {.callee = tc_evaluate(eval, callee, NULL),
                      .function = tc_argument(eval, arguments, "fn", 0),
                      .options =
                          options_call ? tc_evaluate_items(eval, options_call, NULL) : arguments};

    if (tc_word_in(tc_node_name(callee), "tool add_tool from_function") &&
        is_sdk(reading, callee, r.callee)) {
        /* Neither tool("name") on its own nor add_tool(Tool(...)) has a function. */
        if (!options_call &&
            ((tc_value_known(r.function) && r.function->kind != TC_VALUE_FUNCTION) ||
             r.function->kind == TC_VALUE_APPLIED))
            return;
        r.name = tc_argument(eval, r.options, "name", options_call ? 0 : 1);
        r.options = with_positional_text(eval, r.options, options_call ? 0 : 1);
        read_function(reading, TC_RANK_REGISTERED, &r);
    } else if (!read_forwarded(reading, r.function) &&
               is_own_decorator(reading, callee, r.callee)) {
        r.options = options_call ? r.options : &tc_empty_list;
        read_own_decorator(reading, r);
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
    if (!shaped && (tc_value_absent(tc_reading_member(reading, object, "description")) ||
                    tc_value_absent(tc_reading_member(reading, object, "name"))))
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

/* Whether an argument is a function of the project, or a method of the class around it. */
static bool is_function(tc_reading *reading, const tc_node *argument)
{
    const tc_scope *members = tc_scope_of_kind(argument->scope, TC_NODE_CLASS);
    const tc_binding *method;

    if (argument->kind != TC_NODE_MEMBER || argument->left->kind != TC_NODE_THIS)
        return tc_evaluate(reading->eval, argument, NULL)->kind == TC_VALUE_FUNCTION;
    method = members ? tc_scope_own(members, argument->text) : NULL;
    return method && tc_node_is(method->value, TC_NODE_FUNCTION);
}

/* register_tool(server, f), Spec(fn=f) or Spec("name", "A text", ...), where the code is absent. */
static void read_absent_helper(tc_reading *reading, tc_str name)
{
    const tc_node *call = reading->site, *function = tc_node_keyed(call, FUNCTION_KEYS);
    tc_eval *eval = reading->eval;
    registration r = {tc_evaluate(eval, call->left, NULL), &tc_unknown,
                      tc_evaluate_items(eval, call, NULL), NULL};
    const tc_value *first = tc_value_at(eval, r.options, 0),
                   *second = tc_value_at(eval, r.options, 1);
    bool registers = tc_mentions(name, "register add_");
    bool positional = call->count > 2 && first->kind == TC_VALUE_STRING &&
                      second->kind == TC_VALUE_STRING && tc_str_contains(second->text, " ");

    if (!tc_reading_trusted(reading) ||
        tc_is_foreign_package(tc_value_root(r.callee), TC_LANGUAGE_PYTHON) ||
        tc_ends_in(tc_node_name(call->left->left), "agent toolset") || tc_ends_in(name, "tools"))
        return;
    if (r.callee->needs && tc_node_is(call->left->left, TC_NODE_THIS))
        r.callee = tc_member(eval, tc_evaluate(eval, r.callee->needs->owner, NULL), name);
    if (tc_value_known(r.callee))
        return;
    if (positional) {
        if (tc_value_at(eval, r.options, 2)->kind == TC_VALUE_STRING)
            second = tc_value_either(eval, second,
                                     tc_value_at(eval, r.options, 2)); /* either may be the title */
        if (tc_reading_begin(reading, TC_RANK_LOOSE, first)) {
            tc_reading_field(reading, TC_FIELD_DESCRIPTION, second);
            tc_reading_doubt_missing(reading, TC_FIELD_INPUT_SCHEMA | TC_FIELD_ANNOTATIONS);
        }
        return;
    }
    for (uint32_t i = 0; i < call->count && call->items[i]->kind != TC_NODE_PAIR; i++) {
        if (tc_value_at(eval, r.options, i)->kind == TC_VALUE_STRING)
            return; /* it may be the name, or anything else */
        if (!function && registers && is_function(reading, call->items[i]))
            function = call->items[i];
    }
    if (!function || !is_function(reading, function))
        return;
    r.function = tc_evaluate(eval, function, NULL);
    r.name = tc_reading_member(reading, r.options, "name tool_name");
    read_function(reading, TC_RANK_LOOSE, &r);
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
    /* In tool(...)(function), the outer call is the site; tool(name=...) alone awaits a function.
     */
    if (call->count == 0 ||
        (tc_node_is(call->parent, TC_NODE_CALL) && call->parent->left == call) ||
        (!curried && tc_str_is(name, "tool") && !tc_node_keyed(call, "fn") &&
         (call->items[0]->kind == TC_NODE_PAIR || call->items[0]->kind == TC_NODE_SPREAD)))
        return;
    if (tc_str_is(name, "from_function")
            ? tc_mentions(tc_node_name(callee->left), "tool")
            : tc_word_in(name, "tool add_tool") || (call->flags & TC_NODE_DECORATOR))
        read_registration(reading, callee, options);
    if (!reading->rank && !curried && !(call->flags & TC_NODE_DECORATOR) &&
        (tc_names_tool_maker(name) ||
         (tc_node_keyed(call, "inputSchema") && tc_node_keyed(call, "name"))))
        read_construction(reading);
    if (!reading->rank && !curried && !(call->flags & TC_NODE_DECORATOR) &&
        (tc_names_tool_maker(name) && !tc_word_in(name, "tool add_tool")))
        read_absent_helper(reading, name);
}

void tc_python_read(tc_reading *reading)
{
    if (reading->site->kind == TC_NODE_CALL)
        read_call(reading);
    else if (reading->site->kind == TC_NODE_OBJECT)
        tc_read_literal(reading);
    else
        tc_read_class(reading);
}
