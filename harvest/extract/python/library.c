/* Functions of Python's standard library. */
#include "base/array.h"
#include "harvest/extract/core/words.h"
#include "harvest/extract/python/python.h"

static int by_text(const void *left, const void *right)
{
    return tc_str_compare(((const tc_item *)left)->value->text,
                          ((const tc_item *)right)->value->text);
}

/* Python's sorted, for the texts of a list, a set's literal or a dict's keys. */
static const tc_value *sorted(tc_eval *eval, const tc_value *source)
{
    tc_builder list = {.value.kind = TC_VALUE_LIST};
    bool set;

    if (source->kind == TC_VALUE_OBJECT)
        source = tc_entries(eval, source, TC_STR("keys"));
    set = tc_node_is(source->node, TC_NODE_LIST) && (source->node->flags & TC_NODE_KEYED);
    if (source->kind != TC_VALUE_LIST || source->unseen ||
        (set ? source->count != source->node->count : source->open))
        return tc_value_because(eval, source);
    for (size_t i = 0; i < source->count; i++) {
        if (source->items[i].value->kind != TC_VALUE_STRING ||
            !tc_eval_spend(eval, 1 + source->items[i].value->text.len))
            return &tc_unknown;
        tc_builder_add(eval, &list, source->items[i].value);
    }
    tc_sort(list.room, list.value.count, sizeof *list.room, by_text);
    for (size_t i = 1; set && i < list.value.count; i++)
        if (by_text(&list.room[i - 1], &list.room[i]) == 0)
            return &tc_unknown;
    return tc_value_keep(eval, list.value);
}

const tc_value *tc_python_function(const tc_builtin *call)
{
    const tc_value *first = tc_builtin_argument(call, 0), *second = tc_builtin_argument(call, 1),
                   *found;

    if (tc_str_is(call->name, "str") && call->arguments->count == 1)
        return tc_string_as_method(call, TC_STR("toString"));
    if (tc_str_is(call->name, "getdoc"))
        return tc_dedent(call->eval, tc_member(call->eval, first, TC_STR("__doc__")),
                         TC_DEDENT_CLEANDOC);
    if (tc_word_in(call->name, "dedent cleandoc") && call->arguments->count == 1)
        return tc_dedent(call->eval, first,
                         tc_str_is(call->name, "dedent") ? TC_DEDENT_TEXTWRAP : TC_DEDENT_CLEANDOC);
    if (tc_word_in(call->name, "dict MappingProxyType"))
        return tc_builtin_merge(call);
    if (tc_word_in(call->name, "list tuple deepcopy copy") && call->arguments->count == 1)
        return first->kind == TC_VALUE_OBJECT && tc_word_in(call->name, "list tuple")
                   ? tc_entries(call->eval, first, TC_STR("keys"))
                   : first;
    if (tc_str_is(call->name, "set") && call->arguments->count == 0)
        return call->arguments;
    if (tc_str_is(call->name, "sorted") && call->arguments->count == 1)
        return sorted(call->eval, first);
    if (tc_str_is(call->name, "cast"))
        return second;
    if (tc_str_is(call->name, "callable") && tc_value_known(first))
        return tc_value_boolean(first->kind >= TC_VALUE_FUNCTION);
    if (tc_word_in(call->name, "callable enumerate") && first->needs)
        return tc_value_because(call->eval, first);
    if (tc_str_is(call->name, "enumerate") && call->arguments->count == 1)
        return tc_entries(call->eval, first, TC_STR("entries"));
    if (!tc_str_is(call->name, "getattr"))
        return NULL;
    if (second->kind != TC_VALUE_STRING)
        return tc_value_because(call->eval, second);
    found = tc_member(call->eval, first, second->text);
    return found->kind == TC_VALUE_UNDEFINED ? tc_builtin_argument(call, 2) : found;
}
