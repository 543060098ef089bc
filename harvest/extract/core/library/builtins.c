/* The parts of the standard libraries that build lists and objects. */
#include "harvest/extract/core/frontend.h"
#include "harvest/extract/core/words.h"
#include "harvest/extract/python/python.h"

static void add_entry(tc_eval *eval, tc_builder *list, tc_str part, const tc_value *key,
                      const tc_value *value)
{
    tc_builder entry = {.value = {.kind = TC_VALUE_LIST, .node = value->node}};

    if (tc_word_in(part, "keys values")) {
        tc_builder_add(eval, list, tc_str_is(part, "keys") ? key : value);
        return;
    }
    tc_builder_add(eval, &entry, key);
    tc_builder_add(eval, &entry, value);
    tc_builder_add(eval, list, tc_value_keep(eval, entry.value));
}

/* `import * as tools`: what a module exports, and what the modules that it re-exports do. */
static void add_exports(tc_eval *eval, tc_builder *object, const tc_value *value, int levels)
{
    const tc_module *module = value->kind == TC_VALUE_MODULE ? value->module : NULL;

    if (!module || levels == 0 || !tc_eval_spend(eval, module->names.count))
        return;
    for (size_t i = 0; i < module->star_imports.count; i++)
        add_exports(eval, object, tc_evaluate_import(eval, module->star_imports.items[i]),
                    levels - 1);
    for (size_t i = 0; i < module->names.count; i++) {
        const tc_binding *binding = module->bindings[i];

        if (binding->scope == module->exports || binding->exported)
            tc_builder_put(eval, object, binding->name, tc_member(eval, value, binding->name));
    }
}

const tc_value *tc_entries(tc_eval *eval, const tc_value *object, tc_str part)
{
    tc_builder list = {.value.kind = TC_VALUE_LIST};
    tc_builder exports = {.value = {.kind = TC_VALUE_OBJECT, .open = true}};

    if (object->kind == TC_VALUE_MODULE) {
        add_exports(eval, &exports, object, TC_EVAL_MAX_CALLS);
        object = &exports.value;
    }
    if (object->kind != TC_VALUE_OBJECT && object->kind != TC_VALUE_LIST)
        return tc_value_absent(object) ? tc_value_keep(eval, list.value)
                                       : tc_value_because(eval, object);
    if (object->open)
        tc_builder_open(&list, object);
    for (size_t i = 0; i < object->count && eval->steps_left; i++) {
        tc_item item = object->items[i];
        tc_value earlier = {.items = object->items, .count = i};

        if (!item.key.ptr)
            add_entry(eval, &list, part,
                      object->open ? &tc_unknown : tc_value_number(eval, (double)i), item.value);
        else if (!tc_value_find(eval, &earlier, item.key))
            add_entry(eval, &list, part,
                      tc_value_through(eval, tc_value_string(eval, item.key), item.value->node),
                      tc_value_find(eval, object, item.key));
    }
    return tc_value_keep(eval, list.value);
}

/* Object.assign({}, a, b), dict(a, b=1), Object.fromEntries(pairs), new Map(pairs). */
const tc_value *tc_builtin_merge(const tc_builtin *call)
{
    tc_builder object = {.value = {.kind = TC_VALUE_OBJECT, .node = call->arguments->node}};
    tc_eval *eval = call->eval;

    object.value.is_map = tc_str_is(call->name, "Map");
    if (call->arguments->open || object.value.is_map) /* a Map's set() is not followed */
        tc_builder_open(&object, call->arguments);
    for (size_t i = 0; i < call->arguments->count; i++) {
        tc_item item = call->arguments->items[i];

        if (item.key.ptr) {
            tc_builder_put(eval, &object, item.key, item.value);
        } else if (item.value->kind != TC_VALUE_LIST) {
            tc_builder_spread(eval, &object, item.value, true);
        } else {
            for (size_t at = 0; at < item.value->count; at++) {
                const tc_value *pair = item.value->items[at].value;
                const tc_value *key = tc_value_at(eval, pair, 0);

                if (key->kind != TC_VALUE_STRING || item.value->open)
                    tc_builder_open(&object, key);
                if (key->kind == TC_VALUE_STRING)
                    tc_builder_put(eval, &object, key->text, tc_value_at(eval, pair, 1));
            }
        }
    }
    return tc_value_keep(eval, object.value);
}

const tc_value *tc_builtin_function(const tc_builtin *call)
{
    const tc_value *first = tc_builtin_argument(call, 0);

    if (tc_str_is(call->name, "len") && first->kind == TC_VALUE_LIST && !first->open)
        return tc_value_number(call->eval, (double)first->count);
    return tc_frontends[call->language].function(call);
}

static const tc_value *callback_result(const tc_builtin *call, size_t index)
{
    const tc_value *element = call->receiver->items[index].value,
                   *callback = tc_builtin_argument(call, 0);
    tc_builder arguments = {.value.kind = TC_VALUE_LIST};

    if (tc_str_is(tc_value_callee(callback), "Boolean"))
        return element;
    tc_builder_add(call->eval, &arguments, element);
    tc_builder_add(call->eval, &arguments,
                   call->receiver->open ? &tc_unknown : tc_value_number(call->eval, (double)index));
    return tc_call(call->eval, callback, tc_value_keep(call->eval, arguments.value), NULL);
}

/* map, filter, flatMap, flat and concat. A filter that cannot be decided keeps the element. */
static const tc_value *transformed(const tc_builtin *call)
{
    tc_builder list = {.value.kind = TC_VALUE_LIST};
    bool concat = tc_str_is(call->name, "concat");
    const tc_value *source = concat ? call->arguments : call->receiver;

    if (concat)
        tc_builder_spread(call->eval, &list, call->receiver, false);
    if (source->open)
        tc_builder_open(&list, source);
    for (size_t i = 0; i < source->count && tc_eval_spend(call->eval, 1); i++) {
        const tc_value *element = source->items[i].value;
        const tc_value *result =
            tc_word_in(call->name, "flat concat") ? element : callback_result(call, i);

        if (tc_str_is(call->name, "filter")) {
            if (!tc_value_known(result))
                tc_builder_open(&list, &tc_unknown);
            if (tc_value_true(result, call->language))
                tc_builder_add(call->eval, &list, element);
        } else if (!tc_str_is(call->name, "map") &&
                   (result->kind == TC_VALUE_LIST || !tc_value_known(result))) {
            tc_builder_spread(call->eval, &list, result, false);
        } else {
            tc_builder_add(call->eval, &list, result);
        }
    }
    return tc_value_keep(call->eval, list.value);
}

static const tc_value *includes(tc_eval *eval, const tc_value *list, const tc_value *text)
{
    bool certain = !list->open, found = false;

    if (text->kind != TC_VALUE_STRING || !tc_eval_spend(eval, list->count))
        return tc_value_because(eval, text);
    for (size_t i = 0; i < list->count; i++) {
        certain &= list->items[i].value->kind == TC_VALUE_STRING;
        found |= tc_str_equal(list->items[i].value->text, text->text);
    }
    return certain ? tc_value_boolean(found) : tc_value_because(eval, list);
}

static const tc_value *mapping_method(const tc_builtin *call)
{
    const tc_value *key = tc_builtin_argument(call, 0), *found;

    if (tc_word_in(call->name, "keys values items entries"))
        return tc_entries(call->eval, call->receiver, call->name);
    if (tc_str_is(call->name, "copy"))
        return call->receiver;
    if (!tc_word_in(call->name, "get pop"))
        return NULL;
    if (key->kind != TC_VALUE_STRING)
        return tc_value_because(call->eval, key);
    found = tc_member(call->eval, call->receiver, key->text);
    return found->kind == TC_VALUE_UNDEFINED ? tc_builtin_argument(call, 1) : found;
}

const tc_value *tc_builtin_method(const tc_builtin *call)
{
    const tc_value *receiver = call->receiver;

    switch (receiver->kind) {
    case TC_VALUE_STRING:
    case TC_VALUE_NUMBER:
        return receiver->is_path ? tc_python_path_method(call) : tc_string_method(call);
    case TC_VALUE_OBJECT:
        return call->language == TC_LANGUAGE_PYTHON || receiver->is_map ? mapping_method(call)
                                                                        : NULL;
    case TC_VALUE_FUNCTION:
        return tc_str_is(call->name, "bind") && call->arguments->count == 1 ? receiver : NULL;
    case TC_VALUE_LIST:
        break;
    default:
        return NULL;
    }
    if (tc_str_is(call->name, "join"))
        return tc_join(call->eval, receiver,
                       call->arguments->count ? tc_builtin_argument(call, 0)
                                              : tc_value_string(call->eval, TC_STR(",")),
                       call->language);
    if (tc_str_is(call->name, "includes") && call->arguments->count == 1)
        return includes(call->eval, receiver, tc_builtin_argument(call, 0));
    if (tc_word_in(call->name, "map filter flatMap flat concat"))
        return transformed(call);
    return tc_word_in(call->name, "slice copy") && !call->arguments->count ? receiver : NULL;
}
