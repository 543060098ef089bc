/* Scopes, declarations, and the later writes that make a variable no constant. */
#include "harvest/extract/core/syntax/lower.h"
#include "harvest/extract/core/words.h"

void tc_branch_enter(tc_lowering *lowering, tc_branch_kind kind, const tc_node *node)
{
    tc_branch *branch = tc_lower_allocate(lowering, &lowering->module->arena, sizeof *branch);

    *branch =
        (tc_branch){kind, (uint32_t)lowering->module->node_count + 1, 0, node, lowering->branch};
    lowering->branch = branch;
}

void tc_branch_leave(tc_lowering *lowering)
{
    lowering->branch->end = (uint32_t)lowering->module->node_count + 1;
    lowering->branch = lowering->branch->parent;
}

tc_outer tc_scope_enter(tc_lowering *lowering, tc_node *owner)
{
    tc_outer outer = {lowering->scope, lowering->branch, lowering->returns};
    tc_scope *scope = tc_lower_allocate(lowering, &lowering->module->arena, sizeof *scope);

    scope->parent = outer.scope;
    scope->module = lowering->module;
    scope->owner = owner;
    scope->varies = owner || (outer.scope && outer.scope->varies);
    if (owner)
        owner->scope = scope;
    if (tc_node_is(owner, TC_NODE_LOOP))
        tc_branch_enter(lowering, TC_BRANCH_EACH, owner);
    else if (owner)
        lowering->branch = NULL;
    lowering->scope = scope;
    return outer;
}

void tc_scope_leave(tc_lowering *lowering, tc_outer outer)
{
    if (tc_node_is(lowering->scope->owner, TC_NODE_FUNCTION))
        lowering->returns = outer.returns;
    if (tc_node_is(lowering->scope->owner, TC_NODE_LOOP))
        tc_branch_leave(lowering);
    lowering->scope = outer.scope;
    lowering->branch = outer.branch;
}

static tc_binding *add_binding(tc_lowering *lowering, tc_scope *scope, tc_str name)
{
    tc_binding *binding = tc_scope_add(scope, name);

    if (!binding)
        tc_lower_abandon(lowering, TC_ENOMEM);
    return binding;
}

tc_node *tc_declare(tc_lowering *lowering, tc_scope *scope, tc_str name, tc_node *value)
{
    tc_node *variable = tc_node_new(lowering, TC_NODE_VARIABLE, value, NULL);
    tc_binding *binding = add_binding(lowering, scope, name);

    variable->text = name;
    if (value)
        tc_note_write(lowering, NULL, value)->declares = binding;
    if (value && binding->value) {
        binding->reassigned = true;
    } else if (!binding->value) {
        binding->value = value;
        binding->branch = lowering->branch;
    }
    if ((tc_node_is(value, TC_NODE_FUNCTION) || tc_node_is(value, TC_NODE_CLASS)) &&
        value->text.len == 0)
        value->text = name;
    return variable;
}

tc_write *tc_note_write(tc_lowering *lowering, tc_node *target, tc_node *value)
{
    tc_write *write = tc_lower_allocate(lowering, &lowering->module->arena, sizeof *write);

    *write = (tc_write){target,
                        value,
                        lowering->scope,
                        lowering->branch,
                        (uint32_t)lowering->module->node_count,
                        .earlier = lowering->module->last_write};
    return lowering->module->last_write = write;
}

void tc_note_update(tc_lowering *lowering, tc_node *target, tc_str sign, tc_node *more)
{
    tc_node *value = tc_node_new(lowering, TC_NODE_BINARY, target, more);

    value->text = tc_str_slice(sign, 0, sign.len - 1);
    tc_note_write(lowering, target, value);
}

/* `x.push(a, b)` appends the list [a, b], and `x.extend(more)` appends [...more]. */
static tc_node *appended_by(tc_lowering *lowering, const tc_node *call, tc_str method)
{
    tc_node *list = tc_node_new(lowering, TC_NODE_LIST, NULL, NULL);

    list->text = method;
    for (uint32_t i = tc_str_is(method, "insert"); i < call->count; i++)
        tc_node_append(lowering, list,
                       tc_str_is(method, "extend")
                           ? tc_node_new(lowering, TC_NODE_SPREAD, call->items[i], NULL)
                           : call->items[i]);
    return list;
}

/* A dict's pop(key) or setdefault(key, value). */
static void note_keyed_change(tc_lowering *lowering, const tc_node *call, tc_node *member)
{
    if (tc_str_is(call->left->text, "setdefault") && call->count == 2)
        tc_note_update(lowering, member, TC_STR("=="), call->items[1]); /* "=" gives a default */
    else
        tc_note_write(lowering, member, tc_node_leaf(lowering, TC_NODE_UNDEFINED, TC_STR("")));
}

void tc_note_mutating_call(tc_lowering *lowering, tc_node *call)
{
    bool python = lowering->module->language == TC_LANGUAGE_PYTHON;
    tc_node *receiver = call->left->left;
    tc_str method = call->left->text;

    if (call->left->kind != TC_NODE_MEMBER)
        return;
    if (lowering->module->language == TC_LANGUAGE_GO) {
        if (call->count && tc_str_is(method, "WriteString"))
            tc_note_update(lowering, receiver, TC_STR("+="), call->items[0]);
    } else if (tc_word_in(method, python ? "append extend insert add update" : "push unshift")) {
        tc_note_write(lowering, receiver, appended_by(lowering, call, method))->appends = true;
    } else if (python && call->count && tc_word_in(method, "pop setdefault")) {
        note_keyed_change(lowering, call,
                          tc_node_new(lowering, TC_NODE_INDEX, receiver, call->items[0]));
    } else if (tc_word_in(method, python ? "clear pop remove sort reverse"
                                         : "splice pop shift sort reverse")) {
        tc_note_write(lowering, receiver, NULL)->appends = true;
    } else if (call->count && tc_str_is(method, "assign") &&
               tc_str_is(tc_node_name(receiver), "Object")) {
        tc_note_write(lowering, call->items[0], NULL)->appends = true;
    }
}

/* The variable at the root of `x.a[0]`, or the member at the root of `this.x.a`. */
static tc_binding *written_binding(tc_lowering *lowering, const tc_write *write, bool *whole)
{
    const tc_node *root = write->target;
    tc_binding *binding;

    while ((root->kind == TC_NODE_MEMBER && root->left->kind != TC_NODE_THIS) ||
           root->kind == TC_NODE_INDEX)
        root = root->left;
    *whole = root == write->target && !write->appends;
    if (root->kind == TC_NODE_MEMBER) {
        tc_scope *members = tc_scope_of_kind(write->scope, TC_NODE_CLASS);

        return members ? add_binding(lowering, members, root->text) : NULL;
    }
    if (root->kind != TC_NODE_NAME)
        return NULL;
    binding = tc_scope_find(write->scope, root->text);
    if (!binding && *whole && lowering->module->language == TC_LANGUAGE_GO)
        add_binding(lowering, lowering->module->exports, root->text);
    return binding;
}

static void match_write(tc_lowering *lowering, tc_write *write)
{
    bool whole = true;
    tc_binding *binding =
        write->declares ? write->declares : written_binding(lowering, write, &whole);
    tc_write **list;

    if (!binding)
        return;
    list = whole ? &binding->assignments : &binding->writes;
    write->next = *list;
    *list = write;
    if (!whole || write->declares)
        return;
    /* `let x; x = 1` is how bundlers and constructors write constants. */
    if (!binding->value && write->value && (!write->branch || write->branch == binding->branch))
        binding->value = write->value;
    else
        binding->reassigned = true;
}

void tc_match_writes(tc_lowering *lowering)
{
    tc_module *module = lowering->module;

    for (tc_write *write = module->last_write; write; write = write->earlier)
        match_write(lowering, write);
    for (size_t i = 0; i < module->names.count; i++) {
        tc_write *write = module->bindings[i]->assignments, *reversed = NULL;

        for (tc_write *next; write; reversed = write, write = next) {
            next = write->next;
            write->next = reversed;
        }
        module->bindings[i]->assignments = reversed;
    }
}
