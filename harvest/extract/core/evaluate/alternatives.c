/* The values that an unknown one may be. */
#include "harvest/extract/core/evaluate/sketch.h"
#include "harvest/extract/core/words.h"

typedef struct tc_unfolding {
    tc_eval *eval;
    const tc_value *value;
    tc_value_visit *visit;
    void *context;
    const struct tc_unfolding *outer;
} unfolding;

static void offer(const unfolding *u, const tc_value *value)
{
    if (value)
        tc_alternatives_each(u->eval, value, u->visit, u->context);
}

static void offer_node(const unfolding *u, const tc_node *node)
{
    if (node)
        offer(u, tc_evaluate(u->eval, node, u->value->frame));
}

static void offer_assumed(const tc_node *place, void *context)
{
    const unfolding *u = context;

    if (!place || !tc_node_set_aside(place) || tc_node_set_aside(u->value->origin))
        offer_node(u, u->value->origin);
}

/* Given each thing that the left side of `a.b` or `a[b]` may be. */
static void offer_part(const tc_value *whole, void *context)
{
    const unfolding *u = context;
    const tc_node *node = u->value->origin;
    const tc_value *key = node->kind == TC_NODE_MEMBER
                              ? tc_value_string(u->eval, node->text)
                              : tc_evaluate(u->eval, node->right, u->value->frame);

    if (tc_value_absent(whole))
        return;
    if (whole->kind == TC_VALUE_UNKNOWN ||
        (key->kind != TC_VALUE_STRING && whole->kind != TC_VALUE_LIST &&
         whole->kind != TC_VALUE_OBJECT))
        u->visit(tc_value_either(u->eval, whole, NULL), u->context);
    else if (key->kind == TC_VALUE_STRING)
        offer(u, tc_member(u->eval, whole, key->text));
    else if (key->kind == TC_VALUE_NUMBER && !whole->open && key->number >= 0 &&
             key->number < (double)whole->count)
        offer(u, whole->items[(size_t)key->number].value);
    else
        for (size_t i = 0; i < whole->count; i++)
            offer(u, whole->items[i].value);
}

static void offer_choice(const unfolding *u, const tc_node *choice)
{
    const tc_value *condition = tc_evaluate(u->eval, choice->condition, u->value->frame);
    bool known = tc_value_known(condition),
         holds = tc_value_true(condition, tc_node_language(choice));

    offer_node(u, !known || holds ? choice->left : NULL);
    offer_node(u, !known || !holds ? choice->right : NULL);
}

/* False if the expression makes something new, rather than choosing among values. */
static bool unfold_origin(unfolding *u, const tc_node *node)
{
    switch (node->kind) {
    case TC_NODE_RETURN:
        offer_node(u, node->left);
        return true;
    case TC_NODE_FUNCTION:
        for (const tc_node *each = node->scope->last_return; each; each = each->right)
            offer_node(u, each->left);
        return true;
    case TC_NODE_CHOICE:
        offer_choice(u, node);
        return true;
    case TC_NODE_BINARY:
        if (!tc_word_in(node->text, "|| or ?? = && and"))
            return false;
        offer_node(u, tc_word_in(node->text, "&& and") ? NULL : node->left);
        offer_node(u, node->right);
        return true;
    case TC_NODE_MEMBER:
    case TC_NODE_INDEX:
        tc_alternatives_each(u->eval, tc_evaluate(u->eval, node->left, u->value->frame), offer_part,
                             u);
        return true;
    case TC_NODE_TEMPLATE:
    case TC_NODE_OTHER:
        return false;
    default:
        if (u->value->needs && tc_contexts_each(u->eval, u->value->needs, offer_assumed, u))
            return true;
        offer_node(u, node->kind == TC_NODE_PARAMETER ? node->left : NULL);
        return false;
    }
}

/* A variable that is made from itself, or a function that calls itself. */
static bool is_circular(const unfolding *u)
{
    enum { MAX_REPEATS = 4 };
    size_t repeats = 0;

    for (const unfolding *outer = u->outer; outer && tc_eval_spend(u->eval, 1);
         outer = outer->outer) {
        if (u->value->variable && outer->value->variable == u->value->variable)
            return true;
        repeats += u->value->origin && outer->value->origin == u->value->origin;
    }
    return repeats >= MAX_REPEATS;
}

static bool unfold(unfolding *u)
{
    const tc_value *value = u->value;

    if (value->kind == TC_VALUE_APPLIED) {
        /* os.getenv("NAME", default), and `call() or default`. */
        if (tc_word_in(tc_value_callee(value), "getenv get") && value->count > 1)
            offer(u, value->items[1].value);
        offer(u, value->either[0]);
        return false;
    }
    if (value->variable) {
        for (const tc_write *write = value->variable->assignments; write; write = write->next)
            offer_node(u, write->value);
        return value->variable->assignments != NULL;
    }
    offer(u, value->either[0]);
    offer(u, value->either[1]);
    return value->either[0] || (value->origin && unfold_origin(u, value->origin));
}

void tc_alternatives_each(tc_eval *eval, const tc_value *value, tc_value_visit *visit,
                          void *context)
{
    unfolding u = {eval, value, visit, context, eval->unfolding};

    if (value->kind != TC_VALUE_UNKNOWN && value->kind != TC_VALUE_APPLIED) {
        visit(value, context);
    } else if (is_circular(&u) || !tc_eval_enter(eval)) {
        visit(&tc_unknown, context);
    } else {
        eval->unfolding = &u;
        if (!unfold(&u))
            visit(value, context);
        eval->unfolding = u.outer;
        tc_eval_leave(eval, NULL);
    }
}
