/* Functions of Python's standard library. */
#include "base/array.h"
#include "base/text.h"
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

const tc_value *tc_python_attribute(tc_eval *eval, const tc_node *class, tc_str key,
                                    const tc_value *value)
{
    tc_str callee = value->kind == TC_VALUE_APPLIED ? tc_value_callee(value) : TC_STR("");

    if (tc_word_in(callee, "Field field")) {
        const tc_value *factory = tc_value_find(eval, value, TC_STR("default_factory"));
        const tc_value *given = tc_argument(eval, value, "default", 0);

        if (factory)
            return tc_str_is(tc_value_callee(factory), "list")
                       ? &tc_empty_list
                       : tc_call(eval, factory, &tc_empty_list, NULL);
        return given->kind == TC_VALUE_UNDEFINED ? value : given;
    }
    /* In a StrEnum, auto() is the member's name in lower case. */
    if (!tc_str_is(callee, "auto") || class->left->count != 1 ||
        !tc_str_is(tc_node_name(class->left->items[0]), "StrEnum") ||
        tc_scope_own(class->scope, TC_STR("_generate_next_value_")))
        return value;
    return tc_string_method(&(tc_builtin){eval, TC_LANGUAGE_PYTHON, TC_STR("lower"),
                                          tc_value_string(eval, key), &tc_empty_list});
}

static const tc_value *range(tc_eval *eval, const tc_value *from, const tc_value *to)
{
    enum { MAX_ROUNDS = 100 };
    tc_builder list = {.value.kind = TC_VALUE_LIST};

    if (from->kind != TC_VALUE_NUMBER || to->kind != TC_VALUE_NUMBER ||
        !(to->number - from->number <= MAX_ROUNDS))
        return tc_value_because(eval, to);
    for (int i = 0; i < MAX_ROUNDS && from->number + i < to->number; i++)
        tc_builder_add(eval, &list, tc_value_number(eval, from->number + i));
    return tc_value_keep(eval, list.value);
}

static const tc_value *mapped(const tc_builtin *call, const tc_value *function,
                              const tc_value *list)
{
    tc_builder results = {.value.kind = TC_VALUE_LIST};

    if (list->kind != TC_VALUE_LIST || list->unseen)
        return tc_value_because(call->eval, list);
    for (size_t i = 0; i < list->count; i++) {
        tc_builder arguments = {.value = {.kind = TC_VALUE_LIST, .node = call->arguments->node}};

        tc_builder_add(call->eval, &arguments, list->items[i].value);
        tc_builder_add(
            call->eval, &results,
            tc_call(call->eval, function, tc_value_keep(call->eval, arguments.value), NULL));
    }
    if (list->open)
        tc_builder_open(&results, list);
    return tc_value_keep(call->eval, results.value);
}

static const tc_value *zipped(const tc_builtin *call)
{
    tc_builder rows = {.value.kind = TC_VALUE_LIST};

    while (tc_builtin_argument(call, 0)->kind != TC_VALUE_UNDEFINED && call->eval->steps_left) {
        tc_builder row = {.value.kind = TC_VALUE_LIST};

        for (size_t i = 0; i < call->arguments->count && !call->arguments->items[i].key.ptr; i++) {
            const tc_value *list = call->arguments->items[i].value;

            if (list->kind != TC_VALUE_LIST || list->open)
                return tc_value_because(call->eval, list);
            if (rows.value.count == list->count)
                return tc_value_keep(call->eval, rows.value);
            tc_builder_add(call->eval, &row, list->items[rows.value.count].value);
        }
        tc_builder_add(call->eval, &rows, tc_value_keep(call->eval, row.value));
    }
    return &tc_unknown;
}

/* isinstance, for plain values and the built-in types. */
static const tc_value *is_instance(tc_eval *eval, const tc_value *value, const tc_value *type)
{
    tc_str name = type->kind == TC_VALUE_SYMBOL ? type->text : TC_STR("");

    if (!tc_value_known(value) || value->kind == TC_VALUE_INSTANCE ||
        !tc_word_in(name, "str dict Path list"))
        return tc_value_because(eval, value);
    if (value->kind == TC_VALUE_STRING)
        return tc_value_boolean(tc_str_is(name, value->is_path ? "Path" : "str"));
    return tc_value_boolean((value->kind == TC_VALUE_OBJECT && tc_str_is(name, "dict")) ||
                            (value->kind == TC_VALUE_LIST && tc_str_is(name, "list")));
}

static const tc_value *text_function(const tc_builtin *call, const tc_value *first)
{
    tc_buf text = {0};

    if (tc_str_is(call->name, "str") && call->arguments->count == 1)
        return first->kind == TC_VALUE_STRING ? tc_string_as_method(call, TC_STR("toString"))
               : tc_value_known(first)        ? tc_python_formatted(call->eval, first, TC_STR("!s"))
                                              : tc_value_because(call->eval, first);
    if (tc_str_is(call->name, "getdoc"))
        return tc_dedent(call->eval, tc_member(call->eval, first, TC_STR("__doc__")),
                         TC_DEDENT_CLEANDOC);
    if (tc_word_in(call->name, "dedent cleandoc") && call->arguments->count == 1)
        return tc_dedent(call->eval, first,
                         tc_str_is(call->name, "dedent") ? TC_DEDENT_TEXTWRAP : TC_DEDENT_CLEANDOC);
    if (tc_str_is(call->name, "dumps") && tc_str_is(call->receiver->text, "json"))
        return tc_python_dumps(call);
    if (tc_word_in(call->name, "substitute safe_substitute render") &&
        call->receiver->kind == TC_VALUE_APPLIED &&
        tc_str_is(tc_value_callee(call->receiver), "Template"))
        return tc_python_rendered(call);
    if (!tc_str_is(call->name, "chr") || first->kind != TC_VALUE_NUMBER ||
        !(first->number >= 0 && first->number < 0xD800))
        return NULL;
    tc_utf8_put(&text, (uint32_t)first->number);
    return tc_value_take(call->eval, &text);
}

const tc_value *tc_python_function(const tc_builtin *call)
{
    const tc_value *first = tc_builtin_argument(call, 0), *second = tc_builtin_argument(call, 1),
                   *found;

    if ((found = text_function(call, first)) || (found = tc_python_file_function(call)))
        return found;
    if (tc_str_is(call->name, "range") && call->arguments->count <= 2)
        return call->arguments->count == 2
                   ? range(call->eval, first, second)
                   : range(call->eval, tc_value_number(call->eval, 0), first);
    /* ADK fills a session's state into a template, as it does into a plain instruction. */
    if (tc_word_in(call->name, "run_until_complete inject_session_state") ||
        (tc_str_is(call->name, "run") && tc_str_is(call->receiver->text, "asyncio")))
        return first;
    if (tc_str_is(call->name, "map") && call->arguments->count == 2)
        return mapped(call, first, second);
    if (tc_str_is(call->name, "zip"))
        return zipped(call);
    if (tc_str_is(call->name, "isinstance"))
        return is_instance(call->eval, first, second);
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
