/* From whatever makes an agent or a tool to the call of ADK's own class that it comes to. */
#include "harvest/extract/agents/adk.h"
#include "harvest/extract/core/library/files.h"
#include "harvest/extract/python/python.h"

enum { MAX_BASES = 12 };

bool tc_is_adk(const tc_value *value)
{
    for (; !tc_value_known(value) && value->base; value = value->base)
        if (tc_str_is(value->text, "adk") && tc_str_is(value->base->text, "google"))
            return true;
    return value->kind == TC_VALUE_SYMBOL && tc_str_starts(value->text, "google.adk");
}

/* A name that is bound nowhere comes from `import *`, and only ADK has one like these. */
static bool is_agent_class(const tc_value *class)
{
    if (class->kind != TC_VALUE_SYMBOL)
        return false;
    if (!class->base)
        return tc_word_in(class->text,
                          "Agent LlmAgent SequentialAgent ParallelAgent LoopAgent BaseAgent");
    return tc_is_adk(class) &&
           (tc_str_ends(class->text, "Agent") || tc_str_is(class->text, "Workflow"));
}

/* What a class gives a member: a default, or what its constructor assigns and appends. */
static void apply_member(tc_eval *eval, tc_builder *call, tc_binding *binding,
                         const tc_frame *frame)
{
    const tc_value *given = tc_value_find(eval, &call->value, binding->name), *value = given;
    const tc_node *class = binding->scope->owner;

    if (binding->assignments && (!given || binding->assignments->target)) {
        value = tc_python_attribute(eval, class, binding->name,
                                    tc_evaluate_binding(eval, binding, frame));
        if (given && value->kind == TC_VALUE_UNKNOWN)
            value = tc_value_either(eval, given, value);
    } else if (binding->writes) {
        value = tc_after_writes(eval, binding, given ? given : &tc_empty_list, frame);
    }
    if (value && value != given)
        tc_builder_put(eval, call, binding->name, value);
}

static const tc_value *construct(tc_eval *eval, const tc_value *class, const tc_value *self,
                                 const tc_value *arguments, int levels)
{
    const tc_node *node = class->node;
    const tc_frame *frame = tc_construction_frame(eval, class, self, arguments);
    const tc_value *made = NULL;
    tc_builder call;

    if (tc_constructor_of(node))
        arguments = node->scope->super_call
                        ? tc_evaluate_items(eval, node->scope->super_call, frame)
                        : &tc_empty_list;
    for (uint32_t i = 0; !(made && tc_is_adk(made)) && levels > 0 && i < node->left->count; i++) {
        const tc_value *base = tc_evaluate(eval, node->left->items[i], class->frame);

        if (base->kind == TC_VALUE_CLASS)
            made = construct(eval, base, self, arguments, levels - 1);
        else if (base->kind == TC_VALUE_SYMBOL)
            made = tc_call(eval, base, arguments, NULL);
    }
    if (!made || made->kind != TC_VALUE_APPLIED)
        return NULL;
    call = (tc_builder){.value = *made};
    call.value.node = self->base && self->base->node ? self->base->node : self->node;
    for (tc_str rest = TC_STR("name " TC_AGENT_TEXTS " " TC_AGENT_LISTS), key;
         tc_str_split(&rest, ' ', &key);)
        if (tc_scope_own(node->scope, key))
            apply_member(eval, &call, tc_scope_own(node->scope, key), frame);
    return tc_value_keep(eval, call.value);
}

const tc_value *tc_construction_of(tc_eval *eval, const tc_value *value)
{
    const tc_value *made = NULL;

    if (value->kind == TC_VALUE_INSTANCE)
        made = construct(eval, value, value, value->base ? value->base : &tc_open_list, MAX_BASES);
    return made ? made : value;
}

/* agent.clone(update={...}) */
static const tc_value *cloned(tc_eval *eval, const tc_value *clone)
{
    const tc_value *original = tc_agent_call(eval, clone->base->base);
    tc_builder call;

    if (!original)
        return NULL;
    call = (tc_builder){.value = *original};
    call.value.node = clone->node;
    tc_builder_spread(eval, &call, tc_argument(eval, clone, "update", 0), true);
    return tc_value_keep(eval, call.value);
}

/* Agent.model_validate({...}) and Agent.model_construct(name=...) */
static const tc_value *validated(tc_eval *eval, const tc_value *made)
{
    tc_builder call = {.value = *made};

    call.value.base = made->base->base;
    if (!tc_value_absent(tc_value_at(eval, made, 0)))
        tc_builder_spread(eval, &call, tc_value_at(eval, made, 0), true);
    return tc_value_keep(eval, call.value);
}

/* config_agent_utils.from_config(path) */
static const tc_value *configured(tc_eval *eval, const tc_value *call)
{
    tc_str directory = tc_path_directory(tc_str_of(call->node->scope->module->path));
    const tc_value *agent =
        tc_agent_config(eval, tc_file_at(eval->project, directory,
                                         tc_argument(eval, call, "config_path", 0)->text));

    return agent->kind == TC_VALUE_APPLIED ? agent : NULL;
}

const tc_value *tc_agent_call(tc_eval *eval, const tc_value *value)
{
    const tc_value *call = NULL;

    value = tc_construction_of(eval, value);
    if (value->kind != TC_VALUE_APPLIED || !tc_eval_enter(eval))
        return NULL;
    if (is_agent_class(value->base))
        call = value;
    else if (value->base->base && tc_word_in(value->base->text, "clone model_copy"))
        call = cloned(eval, value);
    else if (value->base->base && tc_word_in(value->base->text, "model_validate model_construct") &&
             is_agent_class(value->base->base))
        call = validated(eval, value);
    else if (value->node && tc_is_adk(value) && tc_str_is(value->base->text, "from_config"))
        call = configured(eval, value);
    return tc_eval_leave(eval, call);
}
