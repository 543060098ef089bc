/* What a list or an object is after code has written to it: `x.a = 1`, `x.push(2)`. */
#include "harvest/extract/core/library/library.h"

static bool takes_members(const tc_value *value)
{
    return value->kind == TC_VALUE_OBJECT || value->kind >= TC_VALUE_FUNCTION;
}

static bool is_root(const tc_node *target)
{
    return target->kind == TC_NODE_NAME ||
           (target->kind == TC_NODE_MEMBER && target->left->kind == TC_NODE_THIS);
}

typedef struct {
    tc_eval *eval;
    const tc_write *write;
    const tc_frame *frame;
    tc_timing timing;
} change;

/* What a member is once `new` may have replaced `old`, which is NULL if there was none. */
static const tc_value *replaced(const change *c, const tc_value *old, const tc_value *new)
{
    return c->timing == TC_WRITTEN_BEFORE ? new : tc_value_either(c->eval, old, new);
}

/* Python's dict.update. */
static const tc_value *updated(const change *c, const tc_value *old, const tc_value *arguments)
{
    const tc_value *more = tc_builtin_merge(&(tc_builtin){.eval = c->eval, .arguments = arguments});
    tc_builder object = {.value = *old};

    if (more->kind != TC_VALUE_OBJECT || more->open)
        return tc_value_either(c->eval, old, more);
    for (size_t i = 0; i < more->count; i++)
        tc_builder_put(
            c->eval, &object, more->items[i].key,
            replaced(c, tc_value_find(c->eval, old, more->items[i].key), more->items[i].value));
    return tc_value_keep(c->eval, object.value);
}

static const tc_value *appended(const change *c, const tc_value *old)
{
    const tc_node *more = c->write->value;
    tc_builder list = {.value = *old};

    if (old->kind != TC_VALUE_LIST && old->kind != TC_VALUE_OBJECT)
        return old;
    if (!more)
        return tc_value_either(c->eval, old, NULL);
    if (old->kind == TC_VALUE_OBJECT)
        return updated(c, old, tc_evaluate(c->eval, more, c->frame));
    if (c->timing != TC_WRITTEN_BEFORE || tc_str_is(more->text, "insert"))
        tc_builder_open(&list, &tc_open_list);
    tc_builder_spread(c->eval, &list, tc_evaluate(c->eval, more, c->frame), false);
    return tc_value_keep(c->eval, list.value);
}

/* `old` after the write, where path[0] is the step from `old` towards the target. */
static const tc_value *changed(const change *c, const tc_value *old, const tc_node **path,
                               size_t steps)
{
    tc_builder copy = {.value = *old};
    const tc_value *key, *member, *new;

    if (steps == 0)
        return appended(c, old);
    if (!takes_members(old))
        return tc_value_either(c->eval, old, NULL);
    key = path[0]->kind == TC_NODE_MEMBER ? tc_value_string(c->eval, path[0]->text)
                                          : tc_evaluate(c->eval, path[0]->right, c->frame);
    if (key->kind != TC_VALUE_STRING) {
        tc_builder_open(&copy, key);
        return tc_value_keep(c->eval, copy.value);
    }
    member = tc_value_find(c->eval, old, key->text);
    if (steps > 1 || c->write->appends) {
        if (!member && old->kind != TC_VALUE_OBJECT)
            return old;
        member = member ? changed(c, member, path + 1, steps - 1) : &tc_unknown;
    } else {
        new = c->write->value ? tc_evaluate(c->eval, c->write->value, c->frame) : &tc_unknown;
        if (member || c->timing == TC_WRITTEN_MAYBE || old->kind == TC_VALUE_INSTANCE ||
            old->kind == TC_VALUE_MODULE ||
            (old->kind == TC_VALUE_CLASS && tc_scope_own(old->node->scope, key->text)))
            new = replaced(c, member, new);
        member = new;
    }
    tc_builder_put(c->eval, &copy, key->text, member);
    return tc_value_keep(c->eval, copy.value);
}

const tc_value *tc_after_write(tc_eval *eval, const tc_write *write, tc_timing timing,
                               const tc_value *value, const tc_frame *frame)
{
    enum { MAX_STEPS = 8 };
    const tc_node *path[MAX_STEPS], *target = write->target;
    size_t first = MAX_STEPS;

    /* What is added to a list that we do not know may still be in it. */
    if (value->kind == TC_VALUE_UNKNOWN && write->appends && write->value && is_root(target))
        return tc_value_either(eval, value, tc_evaluate(eval, write->value, frame));
    if (!tc_value_known(value))
        return value;
    for (; !is_root(target) && first > 0; target = target->left)
        path[--first] = target;
    if (!is_root(target) || !tc_eval_spend(eval, 1))
        return &tc_unknown;
    return changed(&(change){eval, write, frame, timing}, value, path + first, MAX_STEPS - first);
}

const tc_value *tc_after_writes(tc_eval *eval, const tc_binding *binding, const tc_value *value,
                                const tc_frame *frame)
{
    for (const tc_write *write = binding->writes; write && eval->steps_left; write = write->next)
        value =
            tc_after_write(eval, write,
                           !write->branch || write->branch == binding->branch ? TC_WRITTEN_SOMETIME
                                                                              : TC_WRITTEN_MAYBE,
                           value, frame);
    return value;
}
