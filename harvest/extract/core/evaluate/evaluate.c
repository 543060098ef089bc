#include "harvest/extract/core/evaluate/evaluate.h"

#include <stdlib.h>

#include "harvest/extract/core/library/library.h"
#include "harvest/extract/core/words.h"

bool tc_eval_enter(tc_eval *eval)
{
    if (eval->depth >= TC_EVAL_MAX_DEPTH) {
        eval->exhausted = true;
        return false;
    }
    if (!tc_eval_spend(eval, 1))
        return false;
    eval->depth++;
    return true;
}

const tc_value *tc_eval_leave(tc_eval *eval, const tc_value *result)
{
    eval->depth--;
    return result;
}

static const tc_value *evaluate_number(tc_eval *eval, const tc_node *node)
{
    tc_value value = {.kind = TC_VALUE_NUMBER};
    char digits[40], *end;
    size_t len = 0;

    for (size_t i = 0; i < node->text.len && len + 1 < sizeof digits; i++)
        if (node->text.ptr[i] != '_')
            digits[len++] = node->text.ptr[i];
    digits[len] = '\0';
    value.number = strtod(digits, &end);
    /* A leading zero may mean octal. */
    if (*end || len == 0 || len + 1 == sizeof digits ||
        (digits[0] == '0' && digits[1] >= '0' && digits[1] <= '9'))
        return &tc_unknown;
    if (tc_mentions(node->text, ". e") && !tc_mentions(node->text, "x"))
        value.text = node->text;
    return tc_value_keep(eval, value);
}

static const tc_value *evaluate_template(tc_eval *eval, const tc_node *node, const tc_frame *frame)
{
    return tc_join(eval, tc_evaluate_items(eval, node, frame), tc_value_string(eval, TC_STR("")),
                   tc_node_language(node));
}

static void add_pair(tc_eval *eval, tc_builder *builder, const tc_node *pair, const tc_frame *frame)
{
    const tc_value *key = NULL;
    tc_buf text = {0};

    if (pair->left->kind != TC_NODE_STRING) {
        key = tc_evaluate(eval, pair->left, frame);
        if (key->kind == TC_VALUE_NUMBER && tc_value_print(&text, key, TC_LANGUAGE_GO))
            key = tc_value_take(eval, &text);
    }
    if (key && key->kind != TC_VALUE_STRING)
        tc_builder_open(builder, key);
    else
        tc_builder_put(eval, builder, key ? key->text : pair->left->text,
                       tc_evaluate(eval, pair->right, frame));
}

static const tc_value *iterated(tc_eval *eval, const tc_value *subject, tc_language language)
{
    tc_builder members = {.value.kind = TC_VALUE_LIST};

    if (subject->kind == TC_VALUE_OBJECT && language == TC_LANGUAGE_PYTHON)
        return tc_entries(eval, subject, TC_STR("keys"));
    if (subject->kind == TC_VALUE_OBJECT && subject->is_map)
        return tc_entries(eval, subject, TC_STR("entries"));
    if (subject->kind != TC_VALUE_CLASS)
        return subject;
    for (uint32_t i = 0; i < subject->node->count; i++) /* a Python enum */
        tc_builder_add(eval, &members, tc_member(eval, subject, subject->node->items[i]->text));
    return tc_value_keep(eval, members.value);
}

static void add_items(tc_eval *eval, tc_builder *builder, const tc_node *node,
                      const tc_frame *frame)
{
    for (uint32_t i = 0; i < node->count; i++) {
        const tc_node *item = node->items[i];
        bool keyed = node->kind == TC_NODE_OBJECT || (item->flags & TC_NODE_KEYWORDS);

        if (!eval->steps_left) {
            tc_builder_open(builder, &tc_unknown);
            break;
        }
        if (item->kind == TC_NODE_PAIR) {
            add_pair(eval, builder, item, frame);
        } else if (item->kind == TC_NODE_SPREAD) {
            const tc_value *source = tc_evaluate(eval, item->left, frame);

            tc_builder_spread(eval, builder,
                              keyed ? source : iterated(eval, source, tc_node_language(node)),
                              keyed);
        } else if (node->kind != TC_NODE_OBJECT) {
            tc_builder_add(eval, builder, tc_evaluate(eval, item, frame));
        } else if (builder->value.base && builder->value.base->kind == TC_VALUE_CLASS &&
                   i < builder->value.base->node->count) {
            /* A Go struct's fields, given in order. */
            tc_builder_put(eval, builder, builder->value.base->node->items[i]->text,
                           tc_evaluate(eval, item, frame));
        } else {
            tc_builder_open(builder, &tc_unknown);
        }
    }
}

const tc_value *tc_evaluate_items(tc_eval *eval, const tc_node *node, const tc_frame *frame)
{
    tc_builder list = {.value = {.kind = TC_VALUE_LIST, .node = node}};

    /* No item of a set has a place that is sure. */
    list.value.open =
        node->kind == TC_NODE_LIST && (node->flags & TC_NODE_KEYED) && node->count > 1;
    add_items(eval, &list, node, frame);
    return tc_value_keep(eval, list.value);
}

static const tc_value *evaluate_object(tc_eval *eval, const tc_node *node, const tc_frame *frame)
{
    tc_builder object = {.value = {.kind = TC_VALUE_OBJECT, .node = node}};

    if (tc_node_language(node) == TC_LANGUAGE_GO && !(node->flags & TC_NODE_KEYED))
        object.value.base = node->type ? tc_evaluate(eval, node->type, frame) : &tc_unknown;
    add_items(eval, &object, node, frame);
    return tc_value_keep(eval, object.value);
}

static const tc_value *evaluate_rest(tc_eval *eval, const tc_node *node, const tc_frame *frame)
{
    tc_builder object = {.value.kind = TC_VALUE_OBJECT};

    tc_builder_spread(eval, &object, tc_evaluate(eval, node->left, frame), true);
    for (uint32_t i = 0; i < node->count; i++)
        tc_builder_put(eval, &object, node->items[i]->text, &tc_undefined);
    return tc_value_keep(eval, object.value);
}

static const tc_value *evaluate_member(tc_eval *eval, const tc_node *node, const tc_frame *frame)
{
    const tc_value *object = tc_evaluate(eval, node->left, frame);

    return object->kind == TC_VALUE_UNKNOWN ? tc_value_traced(eval, object, node, frame)
                                            : tc_member(eval, object, node->text);
}

static const tc_value *evaluate_index(tc_eval *eval, const tc_node *node, const tc_frame *frame)
{
    const tc_value *object = tc_evaluate(eval, node->left, frame), *index;
    tc_language language = tc_node_language(node);
    bool script = language != TC_LANGUAGE_PYTHON && language != TC_LANGUAGE_GO;
    tc_builder indexes = {.value = {.kind = TC_VALUE_SUBSCRIPTED, .base = object}};

    /* Type arguments change nothing that we read. */
    if (object->kind == TC_VALUE_UNKNOWN ||
        (!script && (object->kind == TC_VALUE_FUNCTION || object->kind == TC_VALUE_CLASS)))
        return object;
    index = tc_evaluate(eval, node->right, frame);
    if (!tc_value_known(object) && !(script && index->kind == TC_VALUE_STRING)) {
        if (node->right->kind == TC_NODE_LIST)
            tc_builder_spread(eval, &indexes, index, false);
        else
            tc_builder_add(eval, &indexes, index);
        return tc_value_keep(eval, indexes.value);
    }
    if (index->kind == TC_VALUE_STRING)
        return tc_member(eval, object, index->text);
    if (index->kind == TC_VALUE_NUMBER && object->kind == TC_VALUE_LIST && !script &&
        !object->open && index->number < 0 && -index->number <= (double)object->count)
        return tc_value_at(eval, object, object->count - (size_t)-index->number);
    if (index->kind == TC_VALUE_NUMBER && object->kind == TC_VALUE_LIST && index->number >= 0 &&
        index->number < UINT32_MAX)
        return tc_value_at(eval, object, (size_t)index->number);
    return tc_value_because(eval, index);
}

static const tc_value *evaluate_choice(tc_eval *eval, const tc_node *node, const tc_frame *frame)
{
    const tc_value *condition = tc_evaluate(eval, node->condition, frame);

    if (!tc_value_known(condition))
        return tc_value_because(eval, condition);
    return tc_evaluate(
        eval, tc_value_true(condition, tc_node_language(node)) ? node->left : node->right, frame);
}

const tc_value *tc_evaluate_elements(tc_eval *eval, const tc_node *loop, const tc_frame *frame)
{
    bool callback = loop->kind == TC_NODE_CALL;
    const tc_value *subject = tc_evaluate(eval, callback ? loop->left->left : loop->left, frame);

    if (!callback && (loop->flags & TC_NODE_KEYED))
        return tc_entries(eval, subject, TC_STR("entries"));
    subject = iterated(eval, subject, tc_node_language(loop));
    return subject->kind == TC_VALUE_LIST ? subject : tc_value_because(eval, subject);
}

static const tc_value *evaluate_comprehension(tc_eval *eval, const tc_node *loop,
                                              const tc_frame *outer)
{
    const tc_value *elements = tc_evaluate_elements(eval, loop, outer);
    bool keyed = loop->right->kind == TC_NODE_PAIR;
    tc_builder result = {.value.kind = keyed ? TC_VALUE_OBJECT : TC_VALUE_LIST};

    if (elements->kind != TC_VALUE_LIST || elements->open)
        tc_builder_open(&result, elements);
    for (size_t i = 0; i < elements->count; i++) {
        const tc_frame *frame = tc_frame_keep(
            eval,
            (tc_frame){.scope = loop->scope, .element = elements->items[i].value, .parent = outer});
        const tc_value *wanted = tc_value_boolean(true);

        if (!frame)
            return &tc_unknown;
        if (loop->condition)
            wanted = tc_evaluate(eval, loop->condition, frame);
        if (!tc_value_known(wanted))
            tc_builder_open(&result, eval->follows_flow ? &tc_open_list : &tc_unknown);
        else if (!tc_value_true(wanted, TC_LANGUAGE_PYTHON))
            continue;
        if (keyed)
            add_pair(eval, &result, loop->right, frame);
        else
            tc_builder_add(eval, &result, tc_evaluate(eval, loop->right, frame));
    }
    return tc_value_keep(eval, result.value);
}

static const tc_value *leaf(tc_eval *eval, tc_value_kind kind, const tc_node *node)
{
    return tc_value_keep(eval, (tc_value){.kind = kind, .text = node->text, .node = node});
}

static const tc_value *closure(tc_eval *eval, const tc_node *node, const tc_frame *frame)
{
    tc_value_kind kind = node->kind == TC_NODE_CLASS ? TC_VALUE_CLASS : TC_VALUE_FUNCTION;

    eval->variations += node->scope->parent->varies;
    return tc_value_keep(eval, (tc_value){.kind = kind, .node = node, .frame = frame});
}

static const tc_value *evaluate_node(tc_eval *eval, const tc_node *node, const tc_frame *frame)
{
    switch ((tc_node_kind)node->kind) {
    case TC_NODE_NAME:
        return tc_evaluate_name(eval, node, frame);
    case TC_NODE_STRING:
        return leaf(eval, TC_VALUE_STRING, node);
    case TC_NODE_PATTERN:
        return leaf(eval, TC_VALUE_PATTERN, node);
    case TC_NODE_NUMBER:
        return evaluate_number(eval, node);
    case TC_NODE_TRUE:
    case TC_NODE_FALSE:
        return tc_value_boolean(node->kind == TC_NODE_TRUE);
    case TC_NODE_NULL:
        return &tc_null;
    case TC_NODE_UNDEFINED:
        return &tc_undefined;
    case TC_NODE_TEMPLATE:
        return evaluate_template(eval, node, frame);
    case TC_NODE_LIST:
        return tc_evaluate_items(eval, node, frame);
    case TC_NODE_OBJECT:
        return evaluate_object(eval, node, frame);
    case TC_NODE_REST:
        return evaluate_rest(eval, node, frame);
    case TC_NODE_MEMBER:
        return evaluate_member(eval, node, frame);
    case TC_NODE_INDEX:
        return evaluate_index(eval, node, frame);
    case TC_NODE_CALL:
        return tc_evaluate_call(eval, node, frame);
    case TC_NODE_UNARY:
        return tc_evaluate_unary(eval, node, frame);
    case TC_NODE_BINARY:
        return tc_evaluate_binary(eval, node, frame);
    case TC_NODE_CHOICE:
        return evaluate_choice(eval, node, frame);
    case TC_NODE_FUNCTION:
    case TC_NODE_CLASS:
        return closure(eval, node, frame);
    case TC_NODE_PARAMETER:
    case TC_NODE_ELEMENT:
    case TC_NODE_THIS:
        return tc_evaluate_variable(eval, node, frame);
    case TC_NODE_LOOP:
        return node->right ? evaluate_comprehension(eval, node, frame) : &tc_unknown;
    case TC_NODE_IMPORT:
        return tc_evaluate_import(eval, node);
    default:
        return &tc_unknown;
    }
}

/* Whether an UNKNOWN, which already tells where it comes from, is what this node merely hands on.
 */
static bool hands_on(const tc_node *node, const tc_value *value)
{
    switch (node->kind) {
    case TC_NODE_NAME:
    case TC_NODE_MEMBER:
    case TC_NODE_PARAMETER:
    case TC_NODE_ELEMENT:
        return value->origin || value->variable || value->either[0];
    case TC_NODE_CALL:
        return value->origin && value->frame && value->frame->call == node;
    default:
        return false;
    }
}

const tc_value *tc_evaluate(tc_eval *eval, const tc_node *node, const tc_frame *frame)
{
    const tc_value *value;

    if (!node)
        return &tc_undefined;
    if (!tc_eval_enter(eval))
        return &tc_unknown;
    value = evaluate_node(eval, node, frame);
    if (value->kind == TC_VALUE_UNKNOWN && !hands_on(node, value))
        value = tc_value_traced(eval, value, node, frame);
    return tc_eval_leave(eval, value);
}
