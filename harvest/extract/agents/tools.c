/* The entries of an agent's `tools`. */
#include "harvest/extract/agents/adk.h"
#include "harvest/extract/python/python.h"

static json_t *entry_of(tc_str name, const char *kind)
{
    return json_pack("{s:o, s:s}", "name", tc_json_string_or_empty(name), "kind", kind);
}

/* The module that `a.b.c` starts from, if `a` is imported. */
static tc_str module_of(const tc_node *node)
{
    const tc_binding *binding;

    while (node->left && node->kind != TC_NODE_IMPORT)
        node = node->left;
    binding = node->kind == TC_NODE_NAME ? tc_scope_find(node->scope, node->text) : NULL;
    for (node = binding ? binding->value : NULL; node && node->left;)
        node = node->left;
    return tc_node_is(node, TC_NODE_IMPORT) ? node->text : TC_STR("");
}

static void note_call(json_t *calls, const tc_node *call)
{
    const tc_node *mode = call->count > 1 ? call->items[1] : NULL;
    tc_str name = tc_node_name(call->left);
    tc_buf text = {0};

    if (tc_node_keyed(call, "mode"))
        mode = tc_node_keyed(call, "mode");
    if (tc_str_is(name, "open") && mode && mode->kind == TC_NODE_STRING &&
        tc_mentions(mode->text, "w a x"))
        name = TC_STR("write");
    tc_buf_printf(&text, "%.*s.%.*s", TC_STR_ARG(module_of(call->left)), TC_STR_ARG(name));
    json_object_set_new(calls, tc_buf_text(&text), json_true());
    tc_buf_free(&text);
}

/* Notes what a function calls, and what the project's helpers that it calls do. */
static void note_calls(tc_eval *eval, json_t *calls, const tc_node *function, int levels)
{
    const tc_nodes *notable = &function->scope->module->notable;

    for (size_t i = 0; tc_eval_spend(eval, i % 16 == 0) && i < notable->count; i++) {
        const tc_node *call = notable->items[i];
        const tc_value *callee;

        if (call->kind != TC_NODE_CALL || call->order < function->order ||
            tc_scope_of_kind(call->scope, TC_NODE_FUNCTION) != function->scope)
            continue;
        note_call(calls, call);
        callee = levels > 0 && call->left->kind == TC_NODE_NAME
                     ? tc_evaluate(eval, call->left, NULL)
                     : &tc_unknown;
        if (callee->kind == TC_VALUE_FUNCTION)
            note_calls(eval, calls, callee->node, levels - 1);
    }
}

static void add_unread(tc_agent_reading *reading, const tc_value *value, tc_str name, bool toolset)
{
    tc_agent_list(reading, "tools",
                  entry_of(name.len ? name : TC_STR(TC_HOLE), toolset ? "toolset" : "unknown"));
    if (toolset)
        tc_agent_gap(reading, NULL, "the tools of its %.*s are not read", TC_STR_ARG(name));
    else if (name.len)
        tc_agent_gap(reading, value, "its tool %.*s is not defined in the project",
                     TC_STR_ARG(name));
    else
        tc_agent_gap(reading, value, "only running the code would reveal all of its tools");
}

/* Lists what has been read of a definition. `more` has further members of the entry. */
static void add_definition(tc_agent_reading *reading, tc_reading *tool, const char *kind,
                           json_t *more)
{
    tc_str name = tc_json_get_str(tool->definition, "name");
    json_t *entry = entry_of(name, kind);

    if (tool->unknown)
        tc_agent_gap(reading, &(tc_value){.needs = tool->needs},
                     "only running the code would reveal all of its tool %.*s", TC_STR_ARG(name));
    json_object_update_new(entry, more);
    entry = tc_json_with(entry, "definition", tool->definition);
    entry = tc_json_with(entry, "unknown", tc_json_count(tool->unknown));
    entry = tc_json_with(entry, "file", tc_json_text(tool->site->scope->module->path));
    tc_agent_list(reading, "tools", tc_json_with(entry, "line", tc_json_count(tool->site->line)));
}

/* `named` may be a wrapper that gives the function another name or description. */
static void read_function(tc_agent_reading *reading, const tc_value *function,
                          const tc_value *named)
{
    enum { HELPER_LEVELS = 2 };
    tc_eval *eval = reading->eval;
    tc_reading tool = {eval, function->node};
    const tc_value *served = tc_python_served(&tool, function);
    const tc_value *name = tc_value_find(eval, named, TC_STR("name")),
                   *text = tc_value_find(eval, named, TC_STR("description"));
    json_t *calls;

    if (served->kind == TC_VALUE_FUNCTION)
        tool.site = served->node;
    if (!name)
        name = served->kind == TC_VALUE_FUNCTION && !served->node->text.len
                   ? tc_value_string(eval, TC_STR("<lambda>"))
                   : tc_member(eval, served, TC_STR("__name__"));
    if (!tc_reading_begin(&tool, TC_RANK_REGISTERED, name)) {
        add_unread(reading, name, TC_STR(""), false);
        return;
    }
    tc_reading_field(
        &tool, TC_FIELD_DESCRIPTION,
        text ? text
             : tc_dedent(eval, tc_member(eval, served, TC_STR("__doc__")), TC_DEDENT_CLEANDOC));
    tool.field = TC_FIELD_INPUT_SCHEMA;
    tool.plain_notes = true;
    tc_reading_set(&tool, TC_FIELD_INPUT_SCHEMA, tc_python_signature_schema(&tool, served, NULL));
    tc_python_read_result(&tool, served);
    note_calls(eval, calls = json_object(), tool.site, HELPER_LEVELS);
    add_definition(reading, &tool, "function", json_pack("{s:o}", "calls", calls));
}

json_t *tc_agent_schema(tc_agent_reading *reading, const tc_value *model)
{
    tc_reading schema = {reading->eval, model->node, .field = TC_FIELD_INPUT_SCHEMA};
    json_t *json = model->kind == TC_VALUE_CLASS ? tc_python_schema(&schema, model) : NULL;

    if (schema.unknown || (!json && !tc_value_absent(model)))
        tc_agent_gap(reading, model, "only running the code would reveal all of a schema");
    return json;
}

/* The agent's description is scanned with that agent, so here it need not be complete. */
static void read_agent_tool(const tc_value *value, void *context)
{
    tc_agent_reading *reading = context;
    const tc_value *call = tc_agent_call(reading->eval, value);
    const json_t *agent = call ? tc_read_agent(reading, call) : NULL;
    json_t *schema;

    if (!agent) {
        add_unread(reading, value, value->kind == TC_VALUE_SYMBOL ? value->text : TC_STR(""),
                   false);
        return;
    }
    schema =
        tc_agent_schema(reading, tc_value_find(reading->eval, call, TC_STR("input_schema"))
                                     ? tc_argument(reading->eval, call, "input_schema", SIZE_MAX)
                                     : &tc_undefined);
    if (!schema)
        schema = json_pack("{s:s, s:{s:{s:s}}, s:[s]}", "type", "object", "properties", "request",
                           "type", "string", "required", "request");
    tc_agent_list(reading, "tools",
                  json_pack("{s:O, s:s, s:O, s:O, s:O, s:{s:O, s:O*, s:o}}", "name",
                            json_object_get(agent, "name"), "kind", "agent", "agent",
                            json_object_get(agent, "id"), "file", json_object_get(agent, "file"),
                            "line", json_object_get(agent, "line"), "definition", "name",
                            json_object_get(agent, "name"), "description",
                            json_object_get(agent, "description"), "inputSchema", schema));
}

/* A subclass of BaseTool declares its parameters in code, of which the literals are kept. */
static void read_own_tool(tc_agent_reading *reading, const tc_value *instance, const tc_value *call)
{
    tc_eval *eval = reading->eval;
    tc_reading tool = {eval, instance->node};
    const tc_value *method = tc_member(eval, instance, TC_STR("_get_declaration")), *text;

    if (!tc_reading_begin(&tool, TC_RANK_REGISTERED, tc_argument(eval, call, "name", 0))) {
        add_unread(reading, tool.name, TC_STR(""), false);
        return;
    }
    tc_reading_field(&tool, TC_FIELD_DESCRIPTION, tc_argument(eval, call, "description", 1));
    if (method->kind == TC_VALUE_FUNCTION) {
        json_t *schema = tc_schema_new(&tool, "object");

        if ((text = tc_sketch(eval, tc_call(eval, method, &tc_empty_list, NULL))))
            tc_reading_put_value(&tool, schema, "description", text);
        tc_reading_set(&tool, TC_FIELD_INPUT_SCHEMA, schema);
        tool.unknown |= TC_FIELD_INPUT_SCHEMA;
    }
    add_definition(reading, &tool, "function", json_object());
}

/* The class, in a chain such as MCPToolset.from_server(...)[0], that stands for many tools. */
static tc_str toolset_in(const tc_value *value)
{
    tc_str name = TC_STR("");

    for (; value && !tc_value_known(value); value = value->base)
        if (value->kind == TC_VALUE_SYMBOL && value->base && value->text.len &&
            value->text.ptr[0] <= 'Z' &&
            tc_mentions(value->text, "toolset toolbox mcp ApiRegistry"))
            name = value->text;
    return name;
}

/* The name that the model knows one of ADK's own tools by. */
static tc_str builtin_name(tc_str name)
{
    static const char *const names[][2] = {
        {"GoogleSearchTool", "google_search"},
        {"UrlContextTool", "url_context"},
        {"VertexAiSearchTool", "vertex_ai_search"},
        {"DiscoveryEngineSearchTool", "discovery_engine_search"},
        {"EnterpriseWebSearchTool", "enterprise_web_search"},
        {"GoogleMapsGroundingTool google_maps_grounding", "google_maps"},
        {"LoadMemoryTool", "load_memory"},
        {"PreloadMemoryTool", "preload_memory"},
        {"LoadArtifactsTool", "load_artifacts"},
        {"ExampleTool", "example_tool"},
        {"ExecuteBashTool", "execute_bash"},
        {"TransferToAgentTool", "transfer_to_agent"},
    };

    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (tc_word_in(name, names[i][0]))
            return tc_str_of(names[i][1]);
    return tc_str_ends(name, "_tool") ? tc_str_slice(name, 0, name.len - strlen("_tool")) : name;
}

/* One that is given a name and a description, as VertexAiRagRetrieval is, serves them. */
static void read_builtin(tc_agent_reading *reading, const tc_value *value)
{
    tc_eval *eval = reading->eval;
    const tc_value *name = tc_value_find(eval, value, TC_STR("name")), *text;
    tc_reading tool = {eval, value->node};
    json_t *more;

    if (tc_str_is(tc_value_callee(value), "ExampleTool") && (text = tc_sketch(eval, value)))
        tc_agent_fallback(reading, text->text);
    if (!name || !value->node || !tc_reading_begin(&tool, TC_RANK_REGISTERED, name)) {
        tc_agent_list(reading, "tools", entry_of(builtin_name(tc_value_callee(value)), "builtin"));
        return;
    }
    tc_reading_members(&tool, value, TC_FIELD_DESCRIPTION);
    more = json_pack("{s:{s#:b}}", "calls", tc_value_callee(value).ptr,
                     (int)tc_value_callee(value).len, true);
    add_definition(reading, &tool, "builtin", more);
}

/* FunctionTool(f), partial(f, ...), LangchainTool(tool=t) and whatever else is given a function. */
static bool read_wrapper(tc_agent_reading *reading, const tc_value *call)
{
    tc_eval *eval = reading->eval;
    const tc_value *inner =
        tc_argument(eval, call, tc_value_find(eval, call, TC_STR("tool")) ? "tool" : "func", 0);

    if (inner->kind == TC_VALUE_FUNCTION)
        read_function(reading, inner,
                      tc_str_is(tc_value_callee(call), "partial") ? &tc_empty_list : call);
    else if (tc_ends_in(tc_value_callee(call), "FunctionTool LangchainTool CrewaiTool partial") &&
             !tc_value_absent(inner))
        tc_items_each(reading, inner, tc_read_agent_tool);
    else
        return false;
    return true;
}

static bool read_instance(tc_agent_reading *reading, const tc_value *instance, const tc_value *call)
{
    tc_eval *eval = reading->eval;
    const tc_value *lister = tc_member(eval, instance, TC_STR("get_tools")),
                   *run = tc_member(eval, instance, TC_STR("__call__"));
    tc_builder named = {.value.kind = TC_VALUE_LIST};

    if (lister->kind == TC_VALUE_FUNCTION) {
        tc_items_each(reading, tc_call(eval, lister, &tc_open_list, NULL), tc_read_agent_tool);
    } else if (tc_word_in(tc_value_callee(call),
                          "BaseTool BaseAuthenticatedTool BaseRetrievalTool")) {
        read_own_tool(reading, instance, call);
    } else if (run->kind == TC_VALUE_FUNCTION) {
        tc_builder_put(eval, &named, TC_STR("name"), tc_value_string(eval, instance->node->text));
        if (instance->node->right)
            tc_builder_put(
                eval, &named, TC_STR("description"),
                tc_dedent(eval, tc_docstring_of(eval, instance->node), TC_DEDENT_CLEANDOC));
        read_function(reading, run, &named.value);
    } else {
        return false;
    }
    return true;
}

/* A tool of a class that is not the project's. */
static void read_made_elsewhere(tc_agent_reading *reading, const tc_value *call)
{
    if (toolset_in(call).len)
        add_unread(reading, call, toolset_in(call), true);
    else if (call->kind == TC_VALUE_APPLIED && tc_str_is(tc_value_callee(call), "AgentTool"))
        tc_items_each(reading, tc_argument(reading->eval, call, "agent", 0), read_agent_tool);
    else if (call->kind == TC_VALUE_APPLIED && read_wrapper(reading, call))
        return;
    else if (tc_is_adk(call))
        read_builtin(reading, call);
    else
        add_unread(reading, call, tc_value_callee(call), false);
}

static void read_tool(tc_agent_reading *reading, const tc_value *value)
{
    const tc_value *call = tc_construction_of(reading->eval, value);

    if (value->kind == TC_VALUE_FUNCTION)
        read_function(reading, value, &tc_empty_list);
    else if (tc_agent_call(reading->eval, call))
        read_agent_tool(call, reading);
    else if (value->kind != TC_VALUE_INSTANCE || !read_instance(reading, value, call))
        read_made_elsewhere(reading, call);
}

void tc_read_agent_tool(const tc_value *value, void *context)
{
    tc_agent_reading *reading = context;

    if (!tc_eval_enter(reading->eval))
        return;
    read_tool(reading, value);
    tc_eval_leave(reading->eval, NULL);
}
