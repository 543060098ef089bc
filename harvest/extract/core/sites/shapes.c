/*
 * Literals and classes with a tool's members. Prompts, resources, commands and other frameworks'
 * tools have a name and a description too, so the members and the surroundings must both fit.
 */
#include "harvest/extract/core/sites/reading.h"
#include "harvest/extract/core/words.h"

#define NAME_KEYS "name Name toolName tool_name ToolName getName get_name GetName"
#define DESCRIPTION_KEYS \
    "description Description toolDescription tool_description getDescription get_description"
#define PROTOCOL_SCHEMA_KEYS "inputSchema InputSchema RawInputSchema"
#define SCHEMA_KEYS                                                                       \
    "input_schema schema Schema parameters Parameters params Params paramsSchema args "   \
    "argsShape zodSchema input inputs shape inputShape parameterSchema parametersSchema " \
    "toolSchema"
#define HANDLER_KEYS "handler Handler execute Execute run callback cb invoke handle call fn func"
#define OWN_HINT_KEYS                                                               \
    "annotations Annotations readOnly ReadOnly read_only ReadOnlyHint destructive " \
    "Destructive " TC_HINT_KEYS
#define CONFIGURATION_KEYS \
    "getConfig get_config getToolConfig toolConfig config definition metadata"

#define GROUP_WORDS \
    "toolset toolsets toolkit toolbox toolgroup toolsetgroup toolcategory toolsetmetadata"

typedef enum { SAYS_NOTHING, SAYS_TOOL, SAYS_OTHER } verdict;

static verdict label_says(tc_str label)
{
    if (tc_ends_in(label, "toolcall toolcalls tool_call tool_calls tool_use toolresult toolparam "
                          "toolparameter toolarg"))
        return SAYS_OTHER;
    if (tc_mentions(label, "tool"))
        return SAYS_TOOL;
    if (tc_ends_in(label, "prompt prompts resource resources template templates command commands "
                          "option options flag flags agent agents flow example examples") ||
        tc_word_in(label, "function Function functions functionDeclarations function_declarations "
                          "parameters params args arguments properties fields inputs"))
        return SAYS_OTHER;
    return SAYS_NOTHING;
}

static verdict class_says(const tc_node *class)
{
    verdict said = label_says(class->left->text);

    for (uint32_t i = 0; !said && i < class->left->count; i++)
        said = label_says(tc_node_name(class->left->items[i]));
    return said ? said : label_says(class->text);
}

static verdict node_says(const tc_node *node)
{
    verdict said;

    switch (node->kind) {
    case TC_NODE_PAIR:
        return label_says(node->left->text);
    case TC_NODE_CALL:
        if (tc_word_in(tc_node_name(node->left), "push append extend"))
            return label_says(tc_node_name(node->left->left));
        return label_says(tc_node_name(node->left));
    case TC_NODE_VARIABLE:
        said = node->type ? label_says(node->type->text) : SAYS_NOTHING;
        return said ? said : label_says(node->text);
    case TC_NODE_FUNCTION:
        return label_says(node->text);
    case TC_NODE_OBJECT:
        return label_says(tc_node_name(node->type));
    default:
        return SAYS_NOTHING;
    }
}

/* What the nearest telling name around a node, or failing that its path, says that it is. */
static verdict surroundings_say(const tc_node *node)
{
    enum { MAX_LEVELS = 12 };
    const tc_scope *members = tc_scope_of_kind(node->scope, TC_NODE_CLASS);
    tc_str path = tc_str_of(node->scope->module->path);
    verdict said = SAYS_NOTHING;

    for (int level = 0; node && !said && level < MAX_LEVELS; node = node->parent, level++)
        said = node_says(node);
    if (!said && members)
        said = class_says(members->owner);
    return !said && tc_mentions(path, "tool") ? SAYS_TOOL : said;
}

static bool has(tc_reading *reading, const tc_value *object, const char *keys)
{
    for (tc_str rest = tc_str_of(keys), key; tc_str_split(&rest, ' ', &key);)
        if (tc_value_find(reading->eval, object, key))
            return true;
    return false;
}

/* A member such as `readOnly` is likely turned into annotations by code that we did not follow. */
static bool has_own_hints(const tc_value *object)
{
    for (size_t i = 0; i < object->count; i++)
        if (tc_mentions(object->items[i].key,
                        "read write destruct idempot mutat hint annot access type kind "
                        "risk effect"))
            return true;
    return false;
}

/* setRequestHandler(ListToolsRequestSchema, f), or Python's @server.list_tools(). */
static bool sets_listing(const tc_node *call)
{
    if (!tc_node_is(call, TC_NODE_CALL) || call->count == 0)
        return false;
    if (call->flags & TC_NODE_DECORATOR)
        return call->left->kind == TC_NODE_CALL &&
               tc_str_is(tc_node_name(call->left->left), "list_tools");
    return call->count == 2 && (tc_mentions(tc_node_name(call->items[0]), "ListTools") ||
                                tc_str_is(call->items[0]->text, "tools/list"));
}

bool tc_lists_unknown_tools(tc_eval *eval, const tc_node *call)
{
    const tc_value *handler, *tools;

    if (!sets_listing(call))
        return false;
    handler = tc_evaluate(eval, call->items[call->count - 1], NULL);
    tools = tc_call(eval, handler, &tc_open_list, NULL);
    if (tools->kind != TC_VALUE_LIST)
        tools = tc_member(eval, tools, TC_STR("tools"));
    return handler->kind == TC_VALUE_FUNCTION &&
           (tools->kind != TC_VALUE_LIST || tools->unseen || (tools->open && tools->count == 0));
}

/* The code that answers tools/list serves what it builds. */
static bool answers_listing(const tc_node *node)
{
    for (tc_scope *scope = node->scope; (scope = tc_scope_of_kind(scope, TC_NODE_FUNCTION));
         scope = scope->parent) {
        if (tc_mentions(scope->owner->text, "listtools list_tools toolslist tools_list") ||
            sets_listing(scope->owner->parent))
            return true;
    }
    return false;
}

static bool has_spread(const tc_node *literal)
{
    for (uint32_t i = 0; i < literal->count; i++)
        if (literal->items[i]->kind == TC_NODE_SPREAD)
            return true;
    return false;
}

/* Go's mcp.Tool{...}, by whatever name the package is imported. */
static bool is_typed_tool(tc_reading *reading)
{
    const tc_node *type = reading->site->type;

    return tc_node_is(type, TC_NODE_MEMBER) && tc_str_is(type->text, "Tool") &&
           (tc_mentions(tc_node_name(type->left), "mcp") ||
            tc_mentions(tc_value_root(tc_evaluate(reading->eval, type, NULL)), "mcp"));
}

/* A variable that is declared as a tool, or as a list of them, in a file that imports an SDK. */
static bool is_declared_tool(const tc_reading *reading, const tc_value *object)
{
    const tc_node *holder = reading->site->parent;

    if (tc_node_is(holder, TC_NODE_LIST))
        holder = holder->parent;
    /* With nothing but a name and a description, most types are for a help text. */
    return reading->affinity.mcp && tc_node_is(holder, TC_NODE_VARIABLE) && holder->type &&
           (object->open ? tc_ends_in(holder->type->text, "Tool Tool[]")
                         : holder == reading->site->parent && tc_str_is(holder->text, "metadata") &&
                               tc_ends_in(holder->type->text, "ToolMetadata"));
}

/* Only the protocol's tools have these hints. */
static bool has_hints(tc_reading *reading, const tc_value *object)
{
    const tc_value *hints = tc_value_find(reading->eval, object, TC_STR("annotations"));

    if (!hints)
        hints = tc_value_find(reading->eval, object, TC_STR("Annotations"));
    for (size_t i = 0; hints && i < hints->count; i++)
        if (tc_ends_in(hints->items[i].key, TC_HINT_KEYS))
            return true;
    return false;
}

/* In a file of tools, `listPrompts` is a tool about prompts. */
static bool is_named_for_action(const tc_node *literal)
{
    tc_str name =
        tc_node_is(literal->parent, TC_NODE_VARIABLE) ? literal->parent->text : TC_STR("");

    return tc_mentions(tc_str_of(literal->scope->module->path), "tool") &&
           tc_word_in(tc_str_slice(name, 0, 3), "lis get cre upd del run exe sea");
}

static tc_rank literal_rank(tc_reading *reading, const tc_value *object)
{
    const tc_node *site = reading->site, *parent = site->parent;
    const tc_value *type = tc_value_find(reading->eval, object, TC_STR("type"));
    bool schema = has(reading, object, SCHEMA_KEYS), handler = has(reading, object, HANDLER_KEYS);
    bool argument = tc_node_is(parent, TC_NODE_CALL), hinted = has_hints(reading, object);
    verdict said = surroundings_say(site);

    if (is_typed_tool(reading))
        return TC_RANK_SHAPED;
    if (tc_ends_in(tc_node_name(site->type), GROUP_WORDS))
        return TC_RANK_NONE;
    if (site->type &&
        tc_is_foreign_package(tc_value_root(tc_evaluate(reading->eval, site->type, NULL)),
                              tc_node_language(site)))
        return TC_RANK_NONE;
    if (hinted || (schema && handler && is_named_for_action(site)))
        said = SAYS_TOOL;
    /* A server may use another framework inside, whose own tools are arguments of its calls. */
    if (reading->affinity.foreign && !hinted &&
        (argument || !reading->eval->project->speaks_mcp ||
         !(handler || has(reading, object, PROTOCOL_SCHEMA_KEYS))))
        return TC_RANK_NONE;
    if (has(reading, object, PROTOCOL_SCHEMA_KEYS)) {
        if (argument && !hinted && node_says(parent) == SAYS_OTHER)
            return TC_RANK_NONE;
        return answers_listing(site) ? TC_RANK_REGISTERED : TC_RANK_SHAPED;
    }
    if (said == SAYS_OTHER || !has(reading, object, DESCRIPTION_KEYS) ||
        (type && tc_str_is(type->text, "function")) ||
        has(reading, object,
            "uri uriTemplate URI mimeType argsSchema in required Required tools Tools") ||
        (has(reading, object, "input_schema") && !tc_reading_trusted(reading)))
        return TC_RANK_NONE;
    if (said == SAYS_TOOL && (schema || handler || has(reading, object, OWN_HINT_KEYS) ||
                              is_declared_tool(reading, object) ||
                              (argument && tc_names_tool_maker(tc_node_name(parent->left)))))
        return TC_RANK_LOOSE;
    return schema && handler && tc_reading_trusted(reading) ? TC_RANK_LOOSE : TC_RANK_NONE;
}

/* A literal in a variable is read with what is written to that variable later. */
static const tc_value *literal_value(tc_reading *reading)
{
    const tc_node *site = reading->site, *variable = site->parent;
    tc_binding *binding = NULL;

    if (tc_node_is(variable, TC_NODE_VARIABLE))
        binding = tc_scope_find(variable->scope, variable->text);
    if (binding && binding->value == site && !binding->reassigned)
        return tc_evaluate_binding(reading->eval, binding, NULL);
    return tc_evaluate(reading->eval, site, NULL);
}

static bool is_table_of_tools(const tc_node *table)
{
    return tc_node_is(table->parent, TC_NODE_VARIABLE) &&
           tc_ends_in(table->parent->text,
                      "tools tooldefs tooldefinitions tool_definitions toolregistry tool_registry");
}

/* In `{list_items: {description, inputSchema}}`, or with a helper's call around it, the key is the
 * name. */
static void read_keyed(tc_reading *reading)
{
    const tc_node *site = reading->site, *pair = site->parent;
    bool wrapped = tc_node_is(pair, TC_NODE_CALL) && tc_names_tool_maker(tc_node_name(pair->left));
    const tc_value *object, *name;

    if (wrapped)
        pair = pair->parent;
    if (!tc_node_is(pair, TC_NODE_PAIR) || !tc_node_is(pair->parent, TC_NODE_OBJECT) ||
        !tc_reading_trusted(reading) || !tc_node_keyed(site, DESCRIPTION_KEYS) ||
        tc_node_keyed(site, "id method") ||
        tc_node_keyed(pair->parent, NAME_KEYS " " HANDLER_KEYS) ||
        label_says(pair->left->text) == SAYS_OTHER ||
        tc_word_in(pair->left->text, "tool config schema definition spec meta metadata options") ||
        (!tc_node_keyed(site, PROTOCOL_SCHEMA_KEYS) &&
         !(tc_node_keyed(site, SCHEMA_KEYS) && (tc_node_keyed(site, HANDLER_KEYS " annotations") ||
                                                is_table_of_tools(pair->parent)))) ||
        (!wrapped && !tc_node_keyed(site, "annotations") &&
         surroundings_say(pair->parent) != SAYS_TOOL))
        return;
    object = tc_evaluate(reading->eval, site, NULL);
    name = tc_evaluate(reading->eval, pair->left, NULL);
    if (!has(reading, object, NAME_KEYS) && tc_reading_begin(reading, TC_RANK_LOOSE, name)) {
        tc_reading_members(reading, object, TC_FIELDS_OF_TOOL);
        tc_reading_doubt_missing(reading, TC_FIELD_INPUT_SCHEMA |
                                              (has_own_hints(object) ? TC_FIELD_ANNOTATIONS : 0));
    }
}

void tc_read_literal(tc_reading *reading)
{
    const tc_node *site = reading->site;
    const tc_value *object, *name, *method;
    tc_rank rank;

    if (!tc_node_keyed(site, NAME_KEYS))
        read_keyed(reading);
    if (reading->rank)
        return;
    if (has_spread(site)
            ? !tc_node_keyed(site, NAME_KEYS " " PROTOCOL_SCHEMA_KEYS) && !answers_listing(site)
            : !tc_node_keyed(site, NAME_KEYS) ||
                  (!tc_node_keyed(site, DESCRIPTION_KEYS " " PROTOCOL_SCHEMA_KEYS) &&
                   !is_typed_tool(reading)))
        return;
    object = literal_value(reading);
    if (!has(reading, object, NAME_KEYS) && !object->needs)
        return;
    if (!(rank = literal_rank(reading, object))) {
        /* What is spread into it may make it a tool, once that is known. */
        if (object->open && object->needs && answers_listing(site))
            tc_reading_begin(reading, TC_RANK_LOOSE, tc_value_because(reading->eval, object));
        return;
    }
    name = tc_reading_member(reading, object, NAME_KEYS);
    method = tc_value_find(reading->eval, object, TC_STR("method"));
    if (rank == TC_RANK_LOOSE && method && tc_str_contains(name->text, " ") &&
        method->kind == TC_VALUE_STRING &&
        (tc_str_contains(method->text, "_") ||
         !tc_ends_in(method->text, "get post put patch delete")))
        name = method; /* {method: "list_items", name: "List Items"} */
    if (!tc_reading_begin(reading, rank, name))
        return;
    tc_reading_members(reading, object, TC_FIELDS_OF_TOOL);
    /* A Go struct is often filled in later, through a pointer. */
    if (rank == TC_RANK_LOOSE || tc_node_language(site) == TC_LANGUAGE_GO)
        tc_reading_doubt_missing(reading, TC_FIELD_DESCRIPTION | TC_FIELD_INPUT_SCHEMA);
    if (rank != TC_RANK_REGISTERED && has_own_hints(object))
        tc_reading_doubt_missing(reading, TC_FIELD_ANNOTATIONS);
}

static bool has_foreign_base(tc_reading *reading, const tc_node *class)
{
    for (uint32_t i = 0; i < class->left->count; i++)
        if (tc_is_foreign_package(
                tc_value_root(tc_evaluate(reading->eval, class->left->items[i], NULL)),
                tc_node_language(class)))
            return true;
    return false;
}

/* In Go, a type with a method that handles the SDK's call is a tool whatever it is named. */
static bool handles_calls(tc_reading *reading, const tc_value *self)
{
    for (tc_str rest = TC_STR("Handle Handler Execute Call Run"), key;
         tc_str_split(&rest, ' ', &key);) {
        const tc_value *method = tc_member(reading->eval, self, key);

        for (uint32_t i = 0; method->kind == TC_VALUE_FUNCTION && i < method->node->count; i++)
            if (tc_str_starts(tc_node_name(method->node->items[i]->type), "CallTool"))
                return true;
    }
    return false;
}

/* `ListGroup extends BaseTool` is a tool, and `ToolGroup` is not. */
static bool is_other_than_tool(const tc_node *class)
{
    return tc_ends_in(class->text, GROUP_WORDS " tools error exception") ||
           (tc_ends_in(class->text, "provider registry group server manager plugin module") &&
            !(class->left->count &&
              tc_ends_in(tc_node_name(class->left->items[0]), "tool toolbase")));
}

static const tc_value *instance_of(tc_eval *eval, const tc_node *class)
{
    if (tc_node_language(class) != TC_LANGUAGE_GO)
        return tc_value_keep(eval, (tc_value){.kind = TC_VALUE_INSTANCE, .node = class});
    return tc_value_keep(eval, (tc_value){.kind = TC_VALUE_OBJECT,
                                          .open = true,
                                          .base = tc_evaluate(eval, class, NULL),
                                          .node = class});
}

void tc_read_class(tc_reading *reading)
{
    const tc_node *class = reading->site;
    const tc_value *self, *name, *description, *configuration;

    if (class_says(class) == SAYS_OTHER || reading->affinity.foreign || is_other_than_tool(class) ||
        tc_str_starts(class->text, "Base") || tc_str_starts(class->text, "Abstract") ||
        has_foreign_base(reading, class))
        return;
    self = instance_of(reading->eval, class);
    if (class_says(class) != SAYS_TOOL && surroundings_say(class) != SAYS_TOOL &&
        !(self->kind == TC_VALUE_OBJECT && reading->affinity.mcp && handles_calls(reading, self)))
        return;
    name = tc_reading_member(reading, self, NAME_KEYS);
    if (name->kind != TC_VALUE_STRING)
        return;
    description = tc_reading_member(reading, self, DESCRIPTION_KEYS " GetDescription");
    if (description->kind != TC_VALUE_STRING &&
        (description->kind != TC_VALUE_UNKNOWN ||
         !tc_scope_own(class->scope, TC_STR("description")))) {
        /* The rest may be in one member, as registerTool takes it. */
        configuration = tc_reading_member(reading, self, CONFIGURATION_KEYS);
        if (configuration->kind != TC_VALUE_OBJECT ||
            !has(reading, configuration, DESCRIPTION_KEYS) ||
            has(reading, configuration, NAME_KEYS))
            return;
        self = configuration;
    }
    if (!tc_reading_begin(reading, TC_RANK_LOOSE, name))
        return;
    tc_reading_members(reading, self,
                       TC_FIELD_DESCRIPTION | TC_FIELD_INPUT_SCHEMA | TC_FIELD_ANNOTATIONS);
    tc_reading_doubt_missing(reading, TC_FIELD_INPUT_SCHEMA | TC_FIELD_ANNOTATIONS);
}
