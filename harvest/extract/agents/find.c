/* The places where agents are made or changed. */
#include <stdlib.h>

#include "base/array.h"
#include "harvest/extract/agents/adk.h"

typedef struct {
    tc_agents *agents;
    tc_eval *eval;
    const tc_node *site;   /* a call or a class, or what is written to */
    const tc_write *write; /* or NULL */
    bool uncalled;         /* it is read with the defaults of a function that nothing calls */
    bool applied;          /* the write was to an agent */
    bool cut_short;
} search;

static bool is_tentative(const search *s, const tc_agent_reading *reading)
{
    return s->uncalled || reading->needs || s->eval->steps_left == 0;
}

static void keep_all(const search *s, const tc_agent_reading *reading, size_t first)
{
    for (size_t i = first; i < json_array_size(reading->found); i++)
        tc_agents_keep(s->agents, s->eval, json_array_get(reading->found, i),
                       is_tentative(s, reading));
}

/* Works the agent's own texts out again, to learn which `except` was passed over for them. */
static void add_fallbacks(const search *s, json_t *record, const tc_value *value)
{
    tc_eval *eval = s->eval;
    tc_agent_reading again = {eval, .record = json_pack("{s:[]}", "gaps")};
    const tc_value *call, *text;

    eval->generation++;
    eval->passed_over = NULL;
    for (uint32_t i = 0; s->site->kind == TC_NODE_CALL && i < s->site->count; i++)
        if (s->site->items[i]->kind == TC_NODE_PAIR &&
            tc_mentions(s->site->items[i]->left->text, "instruction prompt description"))
            tc_evaluate(eval, s->site->items[i]->right, NULL);
    if ((call = tc_agent_call(eval, value)))
        tc_read_agent_member(&again, TC_STR("instruction"),
                             tc_argument(eval, call, "instruction", SIZE_MAX));
    json_decref(again.record);
    again.record = record;
    if (eval->passed_over && (text = tc_sketch(eval, eval->passed_over)) &&
        !tc_str_contains(tc_json_get_str(record, "fallbacks"), text->text.ptr))
        tc_agent_fallback(&again, text->text);
}

/* agent.tools.append(t), agent.instruction = text. What a text replaces is still scanned. */
static void apply_write(const search *s, json_t *record)
{
    tc_agent_reading reading = {s->eval, json_array(), record};
    tc_str key = s->write->target->text;
    json_t *old = json_incref(json_object_getn(record, key.ptr, key.len));

    tc_read_agent_member(&reading, key, tc_evaluate(s->eval, s->write->value, NULL));
    if (json_is_string(old) &&
        !tc_str_contains(tc_json_str(json_object_getn(record, key.ptr, key.len)),
                         json_string_value(old)))
        tc_agent_fallback(&reading, tc_json_str(old));
    keep_all(s, &reading, 0);
    json_decref(old);
    tc_agent_reading_free(&reading);
}

static void search_site(const tc_node *place, void *context);

static bool search_contexts(search *s, const tc_scope *needs)
{
    return needs && tc_contexts_each(s->eval, needs, search_site, s) > 0;
}

static void search_value(const tc_value *value, void *context)
{
    search *s = context;
    const tc_value *call = tc_agent_call(s->eval, value);
    tc_agent_reading top = {s->eval, call ? json_array() : NULL, .site = s->site};
    json_t *record = call ? tc_read_agent(&top, call) : NULL;

    if (record && !search_contexts(s, top.needs) &&
        (s->site->kind != TC_NODE_CLASS || !tc_str_is(tc_json_get_str(record, "name"), TC_HOLE))) {
        record = tc_agents_keep(s->agents, s->eval, record, is_tentative(s, &top));
        keep_all(s, &top, 1);
        s->applied = true;
        if (record && s->write)
            apply_write(s, record);
        else if (record)
            add_fallbacks(s, record, value);
    }
    tc_agent_reading_free(&top);
}

static void search_site(const tc_node *place, void *context)
{
    search *s = context;
    bool uncalled = s->uncalled;
    const tc_value *value;

    if (place && tc_node_set_aside(place) && !tc_node_set_aside(s->site))
        return;
    s->uncalled |= tc_node_is(place, TC_NODE_FUNCTION);
    value = tc_evaluate(s->eval, s->site, NULL);
    if (s->site->kind == TC_NODE_CLASS)
        value = tc_call(s->eval, value, &tc_empty_list, NULL);
    if (value->kind != TC_VALUE_UNKNOWN || !search_contexts(s, value->needs))
        tc_alternatives_each(s->eval, value, search_value, s);
    s->uncalled = uncalled;
}

/*
 * One site may use only part of the file's budget. If following the statements in order costs more,
 * it is read again without: a variable then stands for all that is ever assigned to it.
 */
static void search_within_share(search *s)
{
    tc_eval *eval = s->eval;
    bool finished = false;

    for (unsigned attempt = 0; attempt < 2 && !finished; attempt++) {
        size_t steps_held = tc_eval_hold_back(&eval->steps_left, eval->steps_left / 2);
        size_t bytes_held = tc_eval_hold_back(&eval->bytes_left, eval->bytes_left / 2);

        eval->follows_flow = attempt == 0;
        eval->generation += attempt;
        s->applied = false;
        search_site(NULL, s);
        finished = eval->steps_left > 0 && (attempt == 0 || s->applied);
        eval->generation += attempt;
        eval->steps_left += steps_held;
        eval->bytes_left += bytes_held;
    }
    eval->follows_flow = true;
    s->cut_short |= !finished;
}

/* Most calls can be passed over without working out their arguments. */
static bool may_make_agent(tc_eval *eval, const tc_node *site)
{
    tc_str name = site->kind == TC_NODE_CLASS ? site->text : tc_node_name(site->left);
    const tc_value *callee;

    if (site->kind == TC_NODE_CLASS)
        return site->left->count && tc_users_of(eval->users, name)->count == 0;
    if (site->kind != TC_NODE_CALL || name.len == 0)
        return false;
    if (tc_word_in(name, "clone model_copy model_validate model_construct"))
        return true;
    if (name.ptr[0] > 'Z' && !tc_node_keyed(site, "instruction sub_agents"))
        return false;
    callee = tc_evaluate(eval, site->left, NULL);
    if (callee->kind == TC_VALUE_UNKNOWN)
        return tc_node_keyed(site, "instruction sub_agents") != NULL;
    return callee->kind != TC_VALUE_FUNCTION &&
           tc_agent_call(eval, tc_call(eval, callee, &tc_open_list, NULL));
}

static void add_gap(tc_eval *eval, const tc_node *node, const char *what)
{
    tc_gap_add(&eval->project->files[node->scope->module->file].gaps, "line %u: %s",
               (unsigned)node->line, what);
}

/* App(root_agent=a, plugins=[GlobalInstructionPlugin(text)]) is a.global_instruction = text. */
static bool search_plugin(search s)
{
    const tc_node *plugin = s.site, *app = plugin->parent,
                  *text = tc_node_keyed(plugin, "global_instruction");
    tc_node member = {.kind = TC_NODE_MEMBER, .text = TC_STR("global_instruction")};

    while (app && app->kind != TC_NODE_CALL)
        app = app->parent;
    if (!app || !plugin->count || !(s.site = tc_node_keyed(app, "root_agent agent")))
        return false;
    s.write =
        &(tc_write){.target = &member, .value = text ? text->parent->right : plugin->items[0]};
    s.applied = false;
    search_site(NULL, &s);
    return s.applied;
}

static void search_module(search *s, const tc_module *module)
{
    tc_eval *eval = s->eval;

    for (size_t i = 0; i < module->notable.count && eval->steps_left; i++) {
        s->site = module->notable.items[i];
        if (may_make_agent(eval, s->site))
            search_within_share(s);
        else if (s->site->kind == TC_NODE_CALL &&
                 tc_word_in(tc_node_name(s->site->left),
                            "append_instructions GlobalInstructionPlugin") &&
                 !search_plugin(*s))
            add_gap(eval, s->site, "text that is added to agents' instructions is not read");
    }
}

static bool changes_agent(const tc_write *write)
{
    return tc_node_is(write->target, TC_NODE_MEMBER) && write->value &&
           write->target->left->kind != TC_NODE_THIS &&
           tc_word_in(write->target->text, TC_AGENT_TEXTS " " TC_AGENT_LISTS " system_instruction");
}

/* In the order of the code, so that the last text stands. */
static void search_writes(search *s, const tc_module *module)
{
    const tc_write **writes = NULL;
    size_t count = 0, cap = 0;

    for (const tc_write *write = module->last_write; write; write = write->earlier) {
        if (!changes_agent(write))
            continue;
        if (!TC_APPEND(writes, count, cap, write))
            s->eval->project->out_of_memory = true;
    }
    while (count > 0 && s->eval->steps_left) {
        s->write = writes[--count];
        s->site = s->write->target->left;
        s->applied = false;
        if (!tc_str_is(s->write->target->text, "system_instruction"))
            search_within_share(s);
        if (!s->applied && tc_mentions(s->write->target->text, "instruction"))
            add_gap(s->eval, s->site, "an instruction that is set while the code runs is not read");
    }
    free(writes);
}

static bool has_key(tc_str text, const char *keys)
{
    for (tc_str line, key; tc_str_split(&text, '\n', &line);)
        if (tc_str_split(&line, ':', &key) && tc_word_in(key, keys))
            return true;
    return false;
}

/* Other YAML has a name and an instruction too, such as a project's own settings for its code. */
static void search_config(search *s, size_t file)
{
    tc_project *project = s->eval->project;
    bool root = tc_str_starts(tc_path_name(tc_str_of(project->files[file].path)), "root_agent.");
    tc_agent_reading top = {s->eval, json_array()};
    tc_buf text = {0};

    if (tc_project_text(&text, project, file) &&
        (root || has_key(tc_buf_str(&text), "agent_class") ||
         tc_str_contains(tc_buf_str(&text), "AgentConfig.json"))) {
        const tc_value *call = tc_agent_config(s->eval, file);

        if (call->kind != TC_VALUE_APPLIED || !tc_read_agent(&top, call)) {
            project->files[file].is_source = true;
            tc_gap_add(&project->files[file].gaps, "it cannot be read as an agent's configuration");
        }
        keep_all(s, &top, 0);
    }
    tc_agent_reading_free(&top);
    tc_buf_free(&text);
}

void tc_find_agents(tc_agents *agents, tc_eval *eval, size_t file)
{
    tc_source_file *source = &eval->project->files[file];
    const tc_slot *slot = &eval->project->slots[file];
    bool config = tc_ends_in(tc_str_of(source->path), ".yaml .yml");
    search s = {agents, eval};

    if (!config && !(slot->has_agents && slot->module))
        return;
    tc_eval_restart(eval);
    eval->follows_flow = true;
    if (config) {
        search_config(&s, file);
    } else {
        search_module(&s, slot->module);
        search_writes(&s, slot->module);
    }
    eval->follows_flow = false;
    if (eval->steps_left == 0 || s.cut_short) {
        source->is_source = source->cut_short = true;
        tc_gap_add(&source->gaps, "its agents are too costly to evaluate");
    }
}
