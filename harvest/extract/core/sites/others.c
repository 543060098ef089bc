/* A server's instructions, prompts and resources, in the shapes that all the languages share. */
#include "base/json/json.h"
#include "harvest/extract/core/sites/reading.h"
#include "harvest/extract/core/words.h"

#define INSTRUCTION_KEYS "instructions Instructions"
#define URI_KEYS "uri URI"
#define TEMPLATE_KEYS "uriTemplate uri_template URITemplate"

void tc_read_instructions(tc_reading *reading, const tc_value *text)
{
    if (tc_value_absent(text))
        return;
    reading->kind = TC_FIELD_INSTRUCTIONS;
    if (tc_reading_begin(reading, TC_RANK_REGISTERED,
                         tc_value_string(reading->eval, TC_STR("instructions"))))
        tc_reading_field(reading, TC_FIELD_DESCRIPTION, text);
}

bool tc_read_other(tc_reading *reading, tc_fields kind, const tc_value *name, const tc_value *uri,
                   const tc_value *object)
{
    bool addressed = uri && uri->kind == TC_VALUE_STRING;

    reading->kind = kind == TC_FIELD_RESOURCES && addressed && tc_str_contains(uri->text, "{")
                        ? TC_FIELD_RESOURCE_TEMPLATES
                        : kind;
    if (!tc_reading_begin(reading, TC_RANK_REGISTERED,
                          addressed && tc_value_absent(name) ? uri : name))
        return false;
    if (addressed)
        tc_reading_put_value(reading, reading->definition,
                             reading->kind == TC_FIELD_RESOURCES ? "uri" : "uriTemplate", uri);
    tc_reading_members(reading, object, TC_FIELD_TITLE | TC_FIELD_DESCRIPTION);
    return true;
}

void tc_reading_arguments(tc_reading *reading)
{
    json_t *schema = json_object_get(reading->definition, "inputSchema"), *list = json_array();

    tc_json_each_member(name, property, json_object_get(schema, "properties"))
        list = tc_json_push(list, json_pack("{s:s, s:O*}", "name", name.ptr, "description",
                                            json_object_get(property, "description")));
    reading->eval->project->out_of_memory |= !list;
    tc_reading_put(reading, json_array_size(list) ? reading->definition : NULL, TC_STR("arguments"),
                   list);
    json_object_del(reading->definition, "inputSchema");
}

/* The class that a call constructs, by its own name or, in `super(...)`, by its base's. */
static tc_str class_made_by(const tc_node *call)
{
    const tc_scope *members = tc_scope_of_kind(call->scope, TC_NODE_CLASS);
    const tc_binding *binding = tc_scope_find(call->scope, call->left->text);

    if (members && members->super_call == call && members->owner->left->count)
        return tc_node_name(members->owner->left->items[0]);
    if (call->left->kind == TC_NODE_NAME && binding && tc_node_is(binding->value, TC_NODE_MEMBER))
        return binding->value->text; /* imported under another name */
    return tc_node_name(call->left);
}

static bool makes_server(tc_reading *reading, const tc_node *call)
{
    tc_str name = class_made_by(call);

    if (reading->affinity.foreign || call->count == 0)
        return false;
    return tc_ends_in(name, "mcp mcpserver mcphandler InitializationOptions InitializeResult") ||
           (reading->affinity.mcp &&
            (tc_ends_in(name, "server") || tc_word_in(name, "from_openapi from_fastapi")));
}

/* The instructions among a constructor's keywords or in its options. */
static const tc_value *instructions_given(tc_reading *reading, const tc_node *call)
{
    tc_eval *eval = reading->eval;
    const tc_value *arguments = tc_evaluate_items(eval, call, NULL),
                   *second = tc_value_at(eval, arguments, 1);
    bool sdk = tc_word_in(class_made_by(call), "FastMCP MCPServer McpServer Server");

    if (tc_node_language(call) == TC_LANGUAGE_PYTHON) {
        const tc_value *given = tc_value_find(eval, arguments, TC_STR("instructions"));

        if (given || !sdk || tc_node_is(call->items[call->count - 1], TC_NODE_SPREAD))
            return given ? given
                   : sdk ? tc_reading_member(reading, arguments, "instructions")
                         : &tc_undefined;
        return tc_str_is(class_made_by(call), "FastMCP") ? second : tc_value_at(eval, arguments, 2);
    }
    for (size_t i = 0; i < arguments->count; i++)
        if (arguments->items[i].value->kind == TC_VALUE_OBJECT &&
            tc_value_find(eval, arguments->items[i].value, TC_STR("instructions")))
            return tc_member(eval, arguments->items[i].value, TC_STR("instructions"));
    return sdk && (!tc_value_known(second) || second->open)
               ? tc_reading_member(reading, second, "instructions")
               : &tc_undefined;
}

/* Whether the nearest telling name around a site says that it is a prompt. */
static bool is_among_prompts(const tc_node *site)
{
    enum { MAX_LEVELS = 6 };
    const tc_node *node = site;

    for (int level = 0; node && level < MAX_LEVELS; node = node->parent, level++) {
        tc_str label = node->kind == TC_NODE_PAIR     ? node->left->text
                       : node->kind == TC_NODE_CALL   ? tc_node_name(node->left)
                       : node->kind == TC_NODE_OBJECT ? tc_node_name(node->type)
                                                      : node->text;

        if (tc_mentions(label, "argument"))
            return false;
        if (tc_ends_in(label, "prompt prompts"))
            return true;
    }
    return false;
}

static void read_listed(tc_reading *reading, const tc_node *site)
{
    tc_fields kind = tc_node_keyed(site, TEMPLATE_KEYS) ? TC_FIELD_RESOURCE_TEMPLATES
                     : tc_node_keyed(site, URI_KEYS)    ? TC_FIELD_RESOURCES
                                                        : TC_FIELD_PROMPTS;
    const tc_value *object;

    /* A link in a tool's result has a "type", and is not listed. */
    if (!tc_node_keyed(site, "name Name") ||
        !tc_node_keyed(site, "description Description arguments Arguments") ||
        tc_node_keyed(site, "type Type") || !tc_reading_trusted(reading) ||
        (kind == TC_FIELD_PROMPTS && !is_among_prompts(site)))
        return;
    object = site->kind == TC_NODE_CALL ? tc_evaluate_items(reading->eval, site, NULL)
                                        : tc_evaluate(reading->eval, site, NULL);
    if (!tc_read_other(reading, kind, tc_reading_member(reading, object, "name Name"),
                       tc_reading_member(reading, object, TEMPLATE_KEYS " " URI_KEYS), object) ||
        kind != TC_FIELD_PROMPTS)
        return;
    object = tc_reading_member(reading, object, "arguments Arguments");
    reading->field = TC_FIELD_INPUT_SCHEMA;
    if (!tc_value_absent(object))
        tc_reading_put_value(reading, reading->definition, "arguments", object);
}

void tc_read_other_shape(tc_reading *reading)
{
    const tc_node *site = reading->site;

    if (site->kind == TC_NODE_CLASS)
        return;
    if (site->kind == TC_NODE_CALL && tc_node_language(site) != TC_LANGUAGE_GO &&
        makes_server(reading, site))
        tc_read_instructions(reading, instructions_given(reading, site));
    else if (tc_node_keyed(site, INSTRUCTION_KEYS) &&
             (tc_node_keyed(site, "protocolVersion serverInfo") ||
              tc_word_in(tc_node_name(site->type), "ServerOptions InitializeResult")))
        tc_read_instructions(
            reading, tc_evaluate(reading->eval, tc_node_keyed(site, INSTRUCTION_KEYS), NULL));
    else
        read_listed(reading, site);
}

/* `const t = server.tool(...)`, and then `t.update({description})`. */
static bool updates_tool(const tc_node *call)
{
    const tc_binding *binding;

    if (call->left->kind != TC_NODE_MEMBER || !tc_str_is(call->left->text, "update") ||
        !call->count || !tc_node_keyed(call->items[0], "description paramsSchema title"))
        return false;
    if (call->left->left->kind == TC_NODE_CALL)
        return tc_ends_in(tc_node_name(call->left->left->left), "tool");
    binding = tc_scope_find(call->scope, call->left->left->text);
    return binding && tc_node_is(binding->value, TC_NODE_CALL) &&
           tc_ends_in(tc_node_name(binding->value->left), "tool");
}

/* Whether a name is imported from a module that the project does not have. */
static bool is_from_outside(const tc_reading *reading, const tc_node *node)
{
    const tc_value *value = node->kind == TC_NODE_NAME || node->kind == TC_NODE_MEMBER
                                ? tc_evaluate(reading->eval, node, NULL)
                                : &tc_unknown;

    while (value->kind == TC_VALUE_SYMBOL && value->base)
        value = value->base;
    return value->kind == TC_VALUE_SYMBOL && tc_node_is(value->node, TC_NODE_IMPORT);
}

/* mcp.mount(other) and register_tools(mcp), where the code of those is absent. */
static bool adds_outside_tools(const tc_reading *reading, const tc_node *call, tc_str name)
{
    if (tc_word_in(name, "mount import_server"))
        return tc_node_language(call) == TC_LANGUAGE_PYTHON &&
               tc_mentions(tc_node_name(call->left->left), "mcp server") &&
               is_from_outside(
                   reading, call->items[call->count > 1 && call->items[0]->kind == TC_NODE_STRING]);
    return tc_ends_in(name, "tools prompts resources") &&
           tc_mentions(name, "register add setup install") &&
           tc_ends_in(tc_node_name(call->items[0]), "mcp server app") &&
           is_from_outside(reading, call->left);
}

const char *tc_unread_form(const tc_reading *reading)
{
    const tc_node *site = reading->site;
    tc_str name = site->kind == TC_NODE_CALL ? tc_node_name(site->left) : TC_STR("");

    if (reading->affinity.mcp &&
        (tc_word_in(name, "from_openapi from_fastapi FastApiMCP FastMCPOpenAPI OpenAPIProvider")))
        return "tools that are made from an API's description when the code runs";
    if (reading->affinity.mcp && tc_word_in(name, "as_proxy create_proxy FastMCPProxy"))
        return "tools that are passed on from another server";
    if (reading->affinity.mcp && name.len && site->count && adds_outside_tools(reading, site, name))
        return "tools that code from outside the folder adds";
    if (name.len && tc_node_keyed(site, "mcp_server") && tc_str_is(name, "launch"))
        return "tools that Gradio makes when the code runs";
    if (name.len && updates_tool(site))
        return "a tool's text is replaced while the server runs";
    if (reading->affinity.foreign && name.len && site->count &&
        tc_word_in(name, "tool tool_plain function_tool createTool StructuredTool "
                         "DynamicStructuredTool LlmAgent") &&
        !(tc_str_is(name, "LlmAgent") && tc_node_language(site) == TC_LANGUAGE_PYTHON))
        return "a tool or an agent of a framework that is not read";
    return NULL;
}
