/* ADK's agent configuration in YAML, as the calls that it stands for. */
#include "harvest/extract/agents/adk.h"
#include "harvest/extract/core/library/files.h"
#include "harvest/extract/python/python.h"

typedef struct config {
    tc_eval *eval;
    size_t file;
    const struct config *outer; /* the file that refers to this one */
} config;

static const tc_value *read_config(tc_eval *eval, size_t file, const config *outer);

static tc_str directory_of(const config *c)
{
    return tc_path_directory(tc_str_of(c->eval->project->files[c->file].path));
}

static const tc_value *adk_member(tc_eval *eval, tc_str name)
{
    return tc_member(
        eval,
        tc_value_keep(eval, (tc_value){.kind = TC_VALUE_SYMBOL, .text = TC_STR("google.adk")}),
        name);
}

/* What "package.module.name" refers to. A lone name is ADK's. */
static const tc_value *named(const config *c, const tc_value *dotted)
{
    const char *dot = dotted->text.len ? memrchr(dotted->text.ptr, '.', dotted->text.len) : NULL;
    tc_str module = tc_str_slice(dotted->text, 0, dot ? (size_t)(dot - dotted->text.ptr) : 0);
    tc_str name = tc_str_slice(dotted->text, dot ? module.len + 1 : 0, dotted->text.len);
    const tc_value *owner, *member = NULL;
    tc_import found = {0};
    tc_buf path = {0};

    if (dotted->kind != TC_VALUE_STRING)
        return &tc_unknown;
    if (!dot)
        return adk_member(c->eval, name);
    if (tc_python_resolve(&found, c->eval->project, &path, directory_of(c), module) && found.module)
        member = tc_python_member(c->eval, tc_module_value(c->eval, found, NULL), name);
    tc_buf_free(&path);
    owner = tc_value_keep(c->eval, (tc_value){.kind = TC_VALUE_SYMBOL, .text = module});
    return member ? member : tc_member(c->eval, owner, name);
}

/* {config_path: other.yaml} or {code: package.module.agent} */
static const tc_value *referred(const config *c, const tc_value *reference)
{
    const tc_value *path = tc_member(c->eval, reference, TC_STR("config_path"));

    if (path->kind != TC_VALUE_STRING)
        return named(c, tc_member(c->eval, reference, TC_STR("code")));
    return read_config(c->eval, tc_file_at(c->eval->project, directory_of(c), path->text), c);
}

static const tc_value *tool_of(const config *c, const tc_value *entry)
{
    const tc_value *tool = named(
        c, entry->kind == TC_VALUE_STRING ? entry : tc_member(c->eval, entry, TC_STR("name")));
    const tc_value *given =
        entry->kind == TC_VALUE_OBJECT ? tc_value_find(c->eval, entry, TC_STR("args")) : NULL;
    tc_builder arguments = {.value.kind = TC_VALUE_LIST};

    if (!given && tool->kind != TC_VALUE_CLASS)
        return tool;
    for (size_t i = 0; given && given->kind == TC_VALUE_OBJECT && i < given->count; i++) {
        tc_item item = given->items[i];

        if (tc_str_is(item.key, "agent"))
            item.value = referred(c, item.value);
        else if (tc_word_in(item.key, "func tool"))
            item.value = named(c, item.value);
        tc_builder_put(c->eval, &arguments, item.key, item.value);
    }
    return tc_call(c->eval, tool,
                   tool->kind == TC_VALUE_FUNCTION ? &tc_open_list
                                                   : tc_value_keep(c->eval, arguments.value),
                   NULL);
}

static const tc_value *mapped(const config *c, const tc_value *list,
                              const tc_value *(*convert)(const config *, const tc_value *))
{
    tc_builder result = {.value.kind = TC_VALUE_LIST};

    for (size_t i = 0; i < list->count; i++)
        tc_builder_add(c->eval, &result, convert(c, list->items[i].value));
    return tc_value_keep(c->eval, result.value);
}

static const tc_value *read_config(tc_eval *eval, size_t file, const config *outer)
{
    const config c = {eval, file, outer};
    const tc_value *data = tc_text_data(eval, tc_file_text(eval, file)), *class, *agent;
    tc_builder arguments = {.value.kind = TC_VALUE_LIST};

    for (; outer; outer = outer->outer)
        if (outer->file == file)
            return &tc_unknown;
    if (data->kind != TC_VALUE_OBJECT || !tc_value_find(eval, data, TC_STR("name")) ||
        !tc_eval_enter(eval))
        return &tc_unknown;
    for (size_t i = 0; i < data->count; i++) {
        tc_item item = data->items[i];

        if (tc_word_in(item.key, TC_AGENT_LISTS))
            item.value = mapped(&c, item.value, tc_str_is(item.key, "tools") ? tool_of : referred);
        else if (tc_word_in(item.key, "input_schema output_schema"))
            item.value = named(&c, tc_member(eval, item.value, TC_STR("name")));
        tc_builder_put(eval, &arguments, item.key, item.value);
    }
    tc_builder_put(eval, &arguments, TC_STR(TC_CONFIG_FILE), tc_value_number(eval, (double)file));
    class = tc_value_find(eval, data, TC_STR("agent_class"));
    class = class ? named(&c, class) : adk_member(eval, TC_STR("LlmAgent"));
    agent = tc_call(eval,
                    class->kind == TC_VALUE_CLASS || tc_is_adk(class)
                        ? class
                        : adk_member(eval, TC_STR("BaseAgent")),
                    tc_value_keep(eval, arguments.value), NULL);
    agent = tc_agent_call(eval, agent);
    return tc_eval_leave(eval, agent ? agent : &tc_unknown);
}

const tc_value *tc_agent_config(tc_eval *eval, size_t file)
{
    return read_config(eval, file, NULL);
}
