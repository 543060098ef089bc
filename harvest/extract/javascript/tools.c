/* Calls that define a tool in TypeScript and JavaScript. */
#include "harvest/extract/core/words.h"
#include "harvest/extract/javascript/javascript.h"

static bool has_any(tc_reading *reading, const tc_value *object, const char *keys)
{
    for (tc_str rest = tc_str_of(keys), key; tc_str_split(&rest, ' ', &key);) {
        const tc_value *member = tc_value_find(reading->eval, object, key);

        /* In a zod shape these would be parameters of the same names. */
        if (member && (member->kind != TC_VALUE_APPLIED || tc_ends_in(key, "Schema")))
            return true;
    }
    return false;
}

/* registerTool(name, {description, inputSchema}), as against tool(name, {description: z.string()}).
 */
static bool is_configuration(tc_reading *reading, const tc_value *value, tc_str callee)
{
    if (value->kind == TC_VALUE_INSTANCE || value->kind == TC_VALUE_MODULE)
        return true;
    return value->kind == TC_VALUE_OBJECT &&
           (has_any(reading, value, "description inputSchema annotations") ||
            tc_str_starts(callee, "register"));
}

static bool is_annotations(tc_reading *reading, const tc_value *value)
{
    const tc_value *title = tc_value_find(reading->eval, value, TC_STR("title"));

    return value->kind == TC_VALUE_OBJECT &&
           (has_any(reading, value, TC_HINT_KEYS) || (title && title->kind == TC_VALUE_STRING));
}

/* Whether an argument that could not be evaluated is written like text. */
static bool looks_like_text(const tc_node *node)
{
    return node->kind == TC_NODE_TEMPLATE || node->kind == TC_NODE_STRING ||
           (node->kind == TC_NODE_BINARY && tc_str_is(node->text, "+")) ||
           tc_mentions(tc_node_name(node->kind == TC_NODE_CALL ? node->left : node), "desc");
}

/* What follows the name: [description] [schema] [annotations] handler, or a configuration. */
static void read_rest(tc_reading *reading, const tc_value *arguments, size_t at, tc_str callee)
{
    size_t end = arguments->open ? arguments->sure : arguments->count;
    const tc_value *next = tc_value_at(reading->eval, arguments, at);
    bool has_schema = false;

    if (is_configuration(reading, next, callee) ||
        (!tc_value_known(next) && tc_str_starts(callee, "register") && end <= at + 2)) {
        tc_reading_members(reading, next, TC_FIELDS_OF_TOOL);
        return;
    }
    if (at < end && reading->rank == TC_RANK_REGISTERED && !arguments->open)
        end--; /* the handler */
    /* A zod schema cannot be the description; anything else that is not known may be. */
    if (at < end && (next->kind == TC_VALUE_STRING || next->kind == TC_VALUE_UNKNOWN ||
                     (!tc_value_known(next) && !tc_word_in(tc_value_root(next), "zod z")))) {
        tc_reading_field(reading, TC_FIELD_DESCRIPTION, next);
        if (next->kind != TC_VALUE_STRING &&
            (at >= reading->site->count || !looks_like_text(reading->site->items[at])))
            reading->unknown |= TC_FIELD_INPUT_SCHEMA;
        at++;
    }
    for (; at < end; at++) {
        next = arguments->items[at].value;
        if (tc_value_known(next) && next->kind != TC_VALUE_OBJECT)
            continue;
        if (has_schema || is_annotations(reading, next)) {
            if (reading->rank == TC_RANK_REGISTERED || is_annotations(reading, next))
                tc_reading_field(reading, TC_FIELD_ANNOTATIONS, next);
        } else {
            tc_reading_field(reading, TC_FIELD_INPUT_SCHEMA, next);
            has_schema = true;
        }
    }
    if (arguments->open) {
        reading->field = 0;
        tc_reading_doubt(reading, arguments);
        tc_reading_doubt_missing(reading, TC_FIELDS_OF_TOOL);
    }
}

/* `const add = server.registerTool.bind(server)` makes `add` that method. */
static const tc_node *real_callee(const tc_node *callee)
{
    const tc_binding *binding =
        callee->kind == TC_NODE_NAME ? tc_scope_find(callee->scope, callee->text) : NULL;
    const tc_node *value = binding ? binding->value : NULL;

    if (tc_node_is(value, TC_NODE_CALL) && value->left->kind == TC_NODE_MEMBER &&
        tc_str_is(value->left->text, "bind"))
        return value->left->left;
    return callee;
}

/* A bundle holds the SDK's own server class, whose insides are no sites. */
static bool is_inside_sdk(const tc_node *node)
{
    const tc_scope *members = tc_scope_of_kind(node->scope, TC_NODE_CLASS);

    return members && tc_scope_own(members, TC_STR("_registeredTools"));
}

static bool calls_sdk(tc_reading *reading, const tc_node *callee)
{
    const tc_value *function;

    if (!tc_str_is(tc_node_name(callee), "registerAppTool") &&
        (callee->kind != TC_NODE_MEMBER ||
         !tc_word_in(callee->text, "tool registerTool registerToolTask addTool") ||
         tc_str_is(tc_node_name(callee->left), "lm")))
        return false;
    function = tc_evaluate(reading->eval, callee, NULL);
    if (function->kind == TC_VALUE_FUNCTION)
        return is_inside_sdk(function->node);
    if (callee->kind == TC_NODE_MEMBER && callee->left->kind == TC_NODE_THIS)
        return false;
    return tc_reading_trusted(reading) || tc_mentions(tc_node_name(callee->left), "server mcp");
}

/* Whether a call spells out what only a tool has, whatever the function is named. */
static bool has_tool_arguments(const tc_node *call)
{
    enum { MAX_ARGUMENTS = 6 };

    for (uint32_t i = 1; i < call->count && i < MAX_ARGUMENTS; i++) {
        const tc_node *argument = call->items[i], *hints;

        if (argument->kind != TC_NODE_OBJECT || tc_node_keyed(argument, "name"))
            continue;
        hints = tc_node_keyed(argument, "annotations");
        if ((i < 3 && tc_node_keyed(argument, "inputSchema")) ||
            tc_node_keyed(hints ? hints : argument, TC_HINT_KEYS))
            return true;
    }
    return false;
}

/* In tool("group", {name, description}), the first text is not the name. */
static bool names_another(tc_reading *reading, const tc_value *configuration, const tc_value *text)
{
    const tc_value *name = tc_value_find(reading->eval, configuration, TC_STR("name"));

    return name && name->kind == TC_VALUE_STRING && !tc_str_contains(name->text, " ") &&
           !tc_str_equal(name->text, text->text);
}

/* A helper takes a name, perhaps after the server, and then a description or a configuration. */
static void read_helper(tc_reading *reading, tc_str callee)
{
    const tc_node *call = reading->site;

    const tc_value *arguments, *next;
    size_t at = 0;

    if (call->count < 2 || reading->affinity.foreign ||
        (!tc_names_tool_maker(callee) &&
         (!has_tool_arguments(call) || tc_mentions(callee, "prompt resource flow"))))
        return;
    arguments = tc_evaluate_items(reading->eval, call, NULL);
    while (at < 2 && tc_value_at(reading->eval, arguments, at)->kind != TC_VALUE_STRING &&
           !(at < call->count && tc_mentions(tc_node_name(call->items[at]), "name")))
        at++;
    next = tc_value_at(reading->eval, arguments, at + 1);
    if (next->kind == TC_VALUE_OBJECT
            ? !has_any(reading, next, "description inputSchema") ||
                  names_another(reading, next, tc_value_at(reading->eval, arguments, at))
            : at + 2 >= call->count ||
                  !(next->kind == TC_VALUE_STRING ? tc_str_contains(next->text, " ")
                                                  : looks_like_text(call->items[at + 1])))
        return;
    if (!tc_reading_begin(reading, TC_RANK_LOOSE, tc_value_at(reading->eval, arguments, at)))
        return;
    /* Of two texts in a row, either may be the title. */
    if (tc_value_at(reading->eval, arguments, at + 2)->kind == TC_VALUE_STRING)
        tc_reading_field(
            reading, TC_FIELD_DESCRIPTION,
            tc_value_either(reading->eval, next, tc_value_at(reading->eval, arguments, at + 2)));
    else
        read_rest(reading, arguments, at + 1, TC_STR(""));
    tc_reading_doubt_missing(reading, TC_FIELD_INPUT_SCHEMA | TC_FIELD_ANNOTATIONS);
}

static void read_call(tc_reading *reading)
{
    const tc_node *call = reading->site, *callee = real_callee(call->left);
    tc_str name = tc_node_name(callee);
    size_t at = tc_str_is(name, "registerAppTool");
    const tc_value *arguments, *first;

    if (call->count == 0 || !calls_sdk(reading, callee)) {
        read_helper(reading, name);
        return;
    }
    arguments = tc_evaluate_items(reading->eval, call, NULL);
    first = tc_value_at(reading->eval, arguments, at);
    if (first->kind >= TC_VALUE_OBJECT || (call->count == 1 && !arguments->open)) {
        if (first->kind != TC_VALUE_STRING &&
            tc_reading_begin(reading, TC_RANK_REGISTERED,
                             tc_reading_member(reading, first, "name")))
            tc_reading_members(reading, first, TC_FIELDS_OF_TOOL);
    } else if (tc_reading_begin(reading, TC_RANK_REGISTERED, first)) {
        read_rest(reading, arguments, at + 1, name);
    }
}

void tc_javascript_read(tc_reading *reading)
{
    const tc_node *site = reading->site;

    if (is_inside_sdk(site))
        return;
    if (site->kind == TC_NODE_CALL)
        read_call(reading);
    else if (site->kind == TC_NODE_OBJECT)
        tc_read_literal(reading);
    else
        tc_read_class(reading);
}
