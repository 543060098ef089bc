/* One agent's name, texts and sub-agents. */
#include <stdarg.h>

#include "harvest/extract/agents/adk.h"
#include "harvest/extract/core/library/library.h"

enum { MAX_NAME_BYTES = 256, BYTES_PER_STEP = 64 };

static void set(tc_agent_reading *reading, const char *key, json_t *value)
{
    reading->eval->project->out_of_memory |= json_object_set_new(reading->record, key, value) != 0;
}

void tc_agent_list(tc_agent_reading *reading, const char *key, json_t *entry)
{
    json_t *list = json_object_get(reading->record, key);
    bool listed = !tc_eval_spend(reading->eval, json_array_size(list));

    for (size_t i = 0; !listed && i < json_array_size(list); i++)
        listed = json_equal(json_array_get(list, i), entry);
    reading->eval->project->out_of_memory |= !listed && json_array_append(list, entry) != 0;
    json_decref(entry);
}

static bool encloses(const tc_scope *scope, const tc_node *node)
{
    const tc_scope *around = node ? node->scope : NULL;

    while (around && around != scope)
        around = around->parent;
    return around != NULL;
}

/*
 * What differs with the callers of the code that makes an agent is read once for each. What other
 * functions add, as a decorator does to a registry, belongs to the one agent.
 */
static void note_needs(tc_agent_reading *reading, const tc_scope *scope)
{
    bool bears =
        scope && (scope->owner->kind == TC_NODE_CLASS || (scope->owner->flags & TC_NODE_METHOD));

    while (reading->user)
        reading = reading->user;
    for (const tc_frame *assumed = reading->eval->assumptions; assumed; assumed = assumed->parent)
        bears |= encloses(scope, assumed->call);
    if (!reading->needs && (bears || encloses(scope, reading->site)))
        reading->needs = scope;
}

void tc_agent_gap(tc_agent_reading *reading, const tc_value *cause, const char *format, ...)
{
    tc_buf reason = {0};
    va_list arguments;

    va_start(arguments, format);
    tc_buf_vprintf(&reason, format, arguments);
    va_end(arguments);
    tc_agent_list(reading, "gaps", tc_json_string(tc_buf_str(&reason)));
    tc_buf_free(&reason);
    if (cause)
        note_needs(reading, cause->needs);
}

void tc_agent_fallback(tc_agent_reading *reading, tc_str text)
{
    tc_buf all = {0};

    if (text.len == 0)
        return;
    tc_buf_put(&all, tc_json_get_str(reading->record, "fallbacks"));
    tc_buf_puts(&all, all.len ? "\n\n" : "");
    tc_buf_put(&all, text);
    if (tc_eval_spend(reading->eval, all.len / BYTES_PER_STEP))
        set(reading, "fallbacks", tc_json_string(tc_buf_str(&all)));
    tc_buf_free(&all);
}

typedef struct {
    tc_agent_reading *reading;
    tc_value_visit *visit;
} item_walk;

static void walk_items(const tc_value *value, void *context)
{
    const item_walk *walk = context;
    tc_eval *eval = walk->reading->eval;

    if (value->kind != TC_VALUE_LIST) {
        if (!tc_value_absent(value))
            walk->visit(value, walk->reading);
        return;
    }
    if (!tc_eval_enter(eval))
        return;
    for (size_t i = 0; i < value->count; i++)
        tc_items_each(walk->reading, value->items[i].value, walk->visit);
    if (value->unseen)
        tc_items_each(walk->reading,
                      value->either[0] ? value->either[0] : tc_value_because(eval, value),
                      walk->visit);
    tc_eval_leave(eval, NULL);
}

void tc_items_each(tc_agent_reading *reading, const tc_value *list, tc_value_visit *visit)
{
    if (list->kind == TC_VALUE_UNKNOWN)
        note_needs(reading, list->needs);
    tc_alternatives_each(reading->eval, list, walk_items, &(item_walk){reading, visit});
}

/* What an instruction provider returns, or the text of a Content's parts. */
static const tc_value *text_of(tc_eval *eval, const tc_value *value)
{
    tc_builder parts = {.value.kind = TC_VALUE_LIST};
    tc_str callee = value->kind == TC_VALUE_APPLIED ? tc_value_callee(value) : TC_STR("");

    if (!tc_eval_enter(eval))
        return &tc_unknown;
    if (value->kind == TC_VALUE_INSTANCE &&
        tc_member(eval, value, TC_STR("__call__"))->kind == TC_VALUE_FUNCTION)
        value = tc_member(eval, value, TC_STR("__call__"));
    if (value->kind == TC_VALUE_FUNCTION || tc_str_is(callee, "partial")) {
        tc_builder_add(eval, &parts, &tc_unknown);
        value = tc_call(eval, value, tc_value_keep(eval, parts.value), NULL);
    } else if (tc_word_in(callee, "Content UserContent Part from_text")) {
        value = text_of(
            eval, tc_argument(eval, value, tc_str_ends(callee, "Content") ? "parts" : "text", 0));
    } else if (value->kind == TC_VALUE_LIST && !value->open) {
        for (size_t i = 0; i < value->count; i++)
            tc_builder_add(eval, &parts, text_of(eval, value->items[i].value));
        value =
            tc_join(eval, &parts.value, tc_value_string(eval, TC_STR("\n\n")), TC_LANGUAGE_PYTHON);
        if (value->kind != TC_VALUE_STRING)
            value = tc_value_keep(eval, parts.value);
    }
    return tc_eval_leave(eval, value);
}

static void read_text(tc_agent_reading *reading, const char *key, const tc_value *value)
{
    value = text_of(reading->eval, value);
    if (value->kind != TC_VALUE_STRING && !tc_value_absent(value)) {
        set(reading, "resolved", json_false());
        tc_agent_gap(reading, value, "only running the code would reveal all of its %s", key);
        value = tc_sketch(reading->eval, value);
    }
    if (value && value->kind == TC_VALUE_STRING &&
        tc_eval_spend(reading->eval, value->text.len / BYTES_PER_STEP))
        set(reading, key, tc_json_string(value->text));
}

static bool add_sub_agent(tc_agent_reading *reading, const tc_value *value)
{
    const tc_value *call = tc_agent_call(reading->eval, value);
    const json_t *agent = call ? tc_read_agent(reading, call) : NULL;

    if (agent)
        tc_agent_list(reading, "sub_agents",
                      json_pack("{s:O, s:O}", "name", json_object_get(agent, "name"), "agent",
                                json_object_get(agent, "id")));
    return agent != NULL;
}

static void read_sub_agent(const tc_value *value, void *context)
{
    tc_agent_reading *reading = context;

    if (add_sub_agent(reading, value))
        return;
    if (value->kind == TC_VALUE_SYMBOL && value->base) {
        tc_agent_list(reading, "sub_agents",
                      json_pack("{s:o}", "name", tc_json_string(value->text)));
        tc_agent_gap(reading, value, "its sub-agent %.*s is not defined in the project",
                     TC_STR_ARG(value->text));
    } else {
        tc_agent_gap(reading, value, "only running the code would reveal all of its sub-agents");
    }
}

/* A workflow's edges hold agents among functions and labels, in tuples, dicts and Edge(...). */
static void read_edge(const tc_value *value, void *context)
{
    tc_agent_reading *reading = context;

    if (add_sub_agent(reading, value) || !tc_eval_enter(reading->eval))
        return;
    for (size_t i = 0; i < value->count; i++)
        tc_items_each(reading, value->items[i].value, read_edge);
    tc_eval_leave(reading->eval, NULL);
}

void tc_read_agent_member(tc_agent_reading *reading, tc_str key, const tc_value *value)
{
    tc_buf terminated = {0};

    tc_buf_put(&terminated, key);
    if (tc_word_in(key, TC_AGENT_LISTS))
        tc_items_each(reading, value,
                      tc_str_is(key, "tools") ? tc_read_agent_tool : read_sub_agent);
    else
        read_text(reading, tc_buf_text(&terminated), value);
    tc_buf_free(&terminated);
}

static const tc_value *argument(tc_eval *eval, const tc_value *call, tc_str key)
{
    const tc_value *given = tc_value_find(eval, call, key);

    return given ? given : &tc_undefined;
}

static void begin_record(tc_agent_reading *reading, const tc_value *call)
{
    tc_eval *eval = reading->eval;
    const tc_value *config = argument(eval, call, TC_STR(TC_CONFIG_FILE));
    const tc_node *site = config->kind == TC_VALUE_NUMBER ? NULL : call->node;
    const tc_source_file *file =
        &eval->project->files[site ? site->scope->module->file : (size_t)config->number];
    const tc_value *name = tc_argument(eval, call, "name", 0);
    const tc_value *shown = name->kind == TC_VALUE_STRING ? name : tc_sketch(eval, name);
    tc_str rest = shown ? shown->text : TC_STR(TC_HOLE), text = TC_STR("");
    tc_buf id = {0};

    tc_str_split(&rest, '\n', &text);
    text = tc_str_slice(text, 0, MAX_NAME_BYTES);
    tc_buf_printf(&id, "%s:%u:%.*s", file->path, site ? (unsigned)site->order : 0,
                  TC_STR_ARG(text));
    reading->record = json_pack(
        "{s:o, s:o, s:o, s:o, s:I, s:s*, s:b, s:[], s:[], s:[]}", "id",
        tc_json_string(tc_buf_str(&id)), "name", tc_json_string_or_empty(text), "class",
        tc_json_string(call->base->text), "file", tc_json_text(file->path), "line",
        (json_int_t)(site ? site->line : 1), "set_aside", tc_source_file_set_aside(file),
        "resolved", name->kind == TC_VALUE_STRING && !call->open, "gaps", "tools", "sub_agents");
    tc_buf_free(&id);
    if (call->open)
        tc_agent_gap(reading, call, "only running the code would reveal all of its arguments");
    if (name->kind != TC_VALUE_STRING)
        tc_agent_gap(reading, name, "only running the code would reveal its name");
}

static json_t *record_in_progress(const tc_agent_reading *reading)
{
    for (const tc_agent_reading *user = reading->user; user; user = user->user)
        if (json_equal(json_object_get(user->record, "id"), json_object_get(reading->record, "id")))
            return user->record;
    return NULL;
}

/* A planner of the project's own adds to the instruction. */
static void read_planner(tc_agent_reading *reading, const tc_value *planner)
{
    const tc_value *text;

    if (planner->kind != TC_VALUE_INSTANCE)
        return;
    text = tc_member(reading->eval, planner, TC_STR("build_planning_instruction"));
    if (text->kind != TC_VALUE_FUNCTION)
        return;
    text = tc_call(reading->eval, text, &tc_open_list, NULL);
    if (!tc_value_known(text))
        tc_agent_gap(reading, text, "only running the code would reveal all that its planner says");
    if ((text = tc_sketch(reading->eval, text)))
        tc_agent_fallback(reading, text->text);
}

static void read_members(tc_agent_reading *reading, const tc_value *call)
{
    tc_eval *eval = reading->eval;
    json_t *schema = tc_agent_schema(reading, argument(eval, call, TC_STR("output_schema")));

    if (schema)
        set(reading, "outputSchema", schema);
    for (tc_str rest = TC_STR(TC_AGENT_TEXTS " " TC_AGENT_LISTS), key;
         tc_str_split(&rest, ' ', &key);)
        tc_read_agent_member(reading, key, argument(eval, call, key));
    tc_items_each(reading, argument(eval, call, TC_STR("edges")), read_edge);
    if (!tc_value_absent(argument(eval, call, TC_STR("code_executor"))))
        set(reading, "runs_code", json_true());
    read_planner(reading, argument(eval, call, TC_STR("planner")));
    if (tc_str_starts(call->base->text, "Remote"))
        tc_agent_gap(reading, NULL, "it runs elsewhere, and its card is not read");
}

json_t *tc_read_agent(tc_agent_reading *user, const tc_value *call)
{
    enum { RECORD_STEPS = 200, MAX_LEVELS = 100 };
    tc_agent_reading reading = {user->eval, user->found, .user = user}, *outermost = user;
    const uintptr_t address = (uintptr_t)call;
    const tc_str key = {(const char *)&address, sizeof address};
    tc_map_entry *entry;
    json_t *circular;
    int levels = 0;

    for (; outermost->user; outermost = outermost->user)
        levels++;
    if ((entry = tc_map_find(&outermost->read, key)))
        return json_array_get(user->found, entry->value);
    if (levels > MAX_LEVELS ||
        (!call->node && !tc_value_find(user->eval, call, TC_STR(TC_CONFIG_FILE))) ||
        !tc_eval_spend(user->eval, RECORD_STEPS))
        return NULL;
    begin_record(&reading, call);
    if ((circular = record_in_progress(&reading))) {
        json_decref(reading.record);
        return circular;
    }
    if (json_array_append_new(user->found, reading.record) != 0 ||
        !(entry = tc_map_put(&outermost->read, key, NULL))) {
        user->eval->project->out_of_memory = true;
        return NULL;
    }
    entry->value = json_array_size(user->found) - 1;
    read_members(&reading, call);
    return reading.record;
}

void tc_agent_reading_free(tc_agent_reading *outermost)
{
    json_decref(outermost->found);
    tc_map_free(&outermost->read);
}
