#include "harvest/extract/core/evaluate/contexts.h"

#include <stdlib.h>

#include "base/array.h"
#include "harvest/extract/core/words.h"

enum { MAX_ASSUMPTIONS = 10, MAX_SUBCLASS_LEVELS = 6 };

static bool add_user(tc_users *users, tc_str name, tc_node *node)
{
    tc_map_entry *entry;
    tc_nodes *list;
    bool added;

    if (name.len == 0)
        return true;
    if (!TC_RESERVE(users->lists, users->cap, users->names.count + 1) ||
        !(entry = tc_map_put(&users->names, name, &added)))
        return false;
    if (added)
        entry->value = users->names.count - 1;
    list = &users->lists[entry->value];
    if (list->count && list->items[list->count - 1] == node)
        return true;
    return TC_PUSH(list, node);
}

static bool takes_callback(const tc_node *call)
{
    return tc_node_is(call, TC_NODE_CALL) && call->count && call->left->kind == TC_NODE_MEMBER &&
           tc_word_in(call->left->text, "forEach map flatMap");
}

/* A call also goes under the name of what made its callee: f(a)(b), or g = f(a) and then g(b). */
static bool add_call(tc_users *users, tc_node *call)
{
    const tc_node *callee = takes_callback(call) ? call->items[0] : call->left, *source = callee;
    const tc_binding *binding;

    if (callee->kind == TC_NODE_CALL)
        source = callee->left;
    if (source->kind == TC_NODE_NAME && (binding = tc_scope_find(source->scope, source->text)) &&
        binding->value &&
        !add_user(users,
                  tc_node_name(binding->value->kind == TC_NODE_CALL ? binding->value->left
                                                                    : binding->value),
                  call))
        return false;
    return add_user(users, tc_node_name(source), call);
}

bool tc_users_add(tc_users *users, const tc_module *module)
{
    for (size_t i = 0; i < module->notable.count; i++) {
        tc_node *node = module->notable.items[i];

        if (node->kind == TC_NODE_CALL && !add_call(users, node))
            return false;
        if (node->kind == TC_NODE_OBJECT && !add_user(users, tc_node_name(node->type), node))
            return false;
        for (uint32_t base = 0; node->kind == TC_NODE_CLASS && base < node->left->count; base++)
            if (!add_user(users, tc_node_name(node->left->items[base]), node))
                return false;
    }
    return true;
}

void tc_users_free(tc_users *users)
{
    for (size_t i = 0; i < users->names.count; i++)
        free(users->lists[i].items);
    free(users->lists);
    tc_map_free(&users->names);
    *users = (tc_users){0};
}

typedef struct {
    tc_eval *eval;
    const tc_scope *scope;
    tc_context_visit *visit;
    void *context;
    size_t visited;
} expansion;

const tc_nodes *tc_users_of(const tc_users *users, tc_str name)
{
    static const tc_nodes none = {0};
    const tc_map_entry *entry = tc_map_find(&users->names, name);

    return entry ? &users->lists[entry->value] : &none;
}

static void visit_under(expansion *e, tc_frame assumption, const tc_node *place)
{
    assumption.scope = e->scope;
    assumption.parent = e->eval->assumptions;
    e->eval->assumptions = &assumption;
    e->eval->era++;
    e->visit(place, e->context);
    e->eval->assumptions = assumption.parent;
    e->eval->era++;
    e->visited++;
}

static void visit_plainly(const tc_node *place, void *context)
{
    expansion *e = context;

    e->visit(place, e->context);
    e->visited++;
}

static void each_element(expansion *e, const tc_node *loop)
{
    size_t open_reads = e->eval->open_reads;
    const tc_value *elements = tc_evaluate_elements(e->eval, loop, NULL);
    bool settled = open_reads == e->eval->open_reads;

    /* If the list itself waits for something, settle that; the site will ask for the loop again. */
    if (elements->needs && tc_contexts_each(e->eval, elements->needs, visit_plainly, e) > 0)
        return;
    for (size_t i = 0; i < elements->count && e->eval->steps_left; i++) {
        const tc_value *element = elements->items[i].value;

        visit_under(e,
                    (tc_frame){.call = loop,
                               .element = element,
                               .index = i,
                               .of = elements->count,
                               .settled = settled},
                    element->node);
    }
}

static bool is_within(const tc_node *node, const tc_scope *scope)
{
    for (const tc_scope *around = node->scope; around; around = around->parent)
        if (around == scope)
            return true;
    return false;
}

/* We rarely know what object a method is called on, so a distinctive name has to do. */
static bool may_be_method_call(const tc_node *function, const tc_node *call, const tc_value *callee)
{
    return !tc_value_known(callee) && (function->flags & TC_NODE_METHOD) &&
           call->left->kind == TC_NODE_MEMBER && tc_str_equal(call->left->text, function->text) &&
           tc_node_language(call) == tc_node_language(function) &&
           !tc_str_starts(tc_value_root(callee), "mcp.") &&
           !tc_mentions(tc_value_root(callee), "fastmcp modelcontextprotocol mcp-go") &&
           (tc_mentions(function->text, "tool regist") || call->left->left->kind == TC_NODE_THIS) &&
           !(tc_word_in(function->text, "tool registerTool add_tool addTool AddTool") &&
             tc_ends_in(tc_node_name(call->left->left), "server mcp"));
}

static void assume_call(expansion *e, const tc_node *call, const tc_value *callee)
{
    const tc_frame *made_by = callee->kind == TC_VALUE_FUNCTION ? callee->frame : NULL;
    const tc_frame *outer = e->eval->assumptions, *assumed;
    size_t open_reads = e->eval->open_reads;
    tc_frame frame = {.call = call}, maker = {.parent = outer};

    /* A closure's call also fixes the call that made the closure. */
    if (made_by && tc_node_is(made_by->call, TC_NODE_CALL)) {
        if ((assumed = tc_frame_for(e->eval->assumptions, made_by->scope)) &&
            assumed->call != made_by->call)
            return;
        maker.scope = made_by->scope;
        maker.call = made_by->call;
    }
    frame.arguments = tc_evaluate_items(e->eval, call, NULL);
    frame.settled = open_reads == e->eval->open_reads;
    if (maker.scope)
        e->eval->assumptions = &maker;
    visit_under(e, frame, call);
    e->eval->assumptions = outer;
}

static void each_call_named(expansion *e, const tc_node *function, tc_str name)
{
    const tc_nodes *calls = tc_users_of(e->eval->users, name);

    for (size_t i = 0; i < calls->count && tc_eval_spend(e->eval, 1); i++) {
        const tc_node *call = calls->items[i];
        const tc_value *callee;

        if (call->kind != TC_NODE_CALL || is_within(call, e->scope))
            continue;
        callee = tc_evaluate(e->eval, takes_callback(call) ? call->items[0] : call->left, NULL);
        if (callee->kind == TC_VALUE_FUNCTION && callee->node == function && takes_callback(call))
            each_element(e, call);
        else if ((callee->kind == TC_VALUE_FUNCTION && callee->node == function) ||
                 (callee->kind == TC_VALUE_CLASS && tc_constructor_of(callee->node) == function) ||
                 may_be_method_call(function, call, callee))
            assume_call(e, call, callee);
    }
}

static void each_call(expansion *e, const tc_node *function)
{
    const tc_scope *around = e->scope->parent;
    const tc_scope *maker = tc_scope_of_kind(e->scope->parent, TC_NODE_FUNCTION);
    const tc_node *parent = function->parent;

    if (takes_callback(parent) && parent->items[0] == function) {
        each_element(e, parent);
    } else if (tc_node_is(parent, TC_NODE_CALL) && parent->left == function) {
        assume_call(e, parent, &tc_unknown);
    } else if (tc_node_is(around->owner, TC_NODE_CLASS) &&
               tc_constructor_of(around->owner) == function) {
        each_call_named(e, function, around->owner->text);
    } else {
        each_call_named(e, function, function->text);
        if (e->visited == 0 && maker)
            each_call_named(e, function, maker->owner->text);
    }
}

/* `this` is an instance of each class that is derived from this one and has none derived from it.
 */
static void each_subclass(expansion *e, const tc_node *class, int levels)
{
    const tc_nodes *users = tc_users_of(e->eval->users, class->text);
    size_t visited = e->visited;

    for (size_t i = 0; levels > 0 && i < users->count && tc_eval_spend(e->eval, 1); i++) {
        const tc_node *derived = users->items[i];

        for (uint32_t at = 0; derived->kind == TC_NODE_CLASS && at < derived->left->count; at++) {
            const tc_value *base = tc_evaluate(e->eval, derived->left->items[at], NULL);

            if (base->kind == TC_VALUE_CLASS && base->node == class && derived != class &&
                !tc_node_set_aside(derived))
                each_subclass(e, derived, levels - 1);
        }
    }
    if (e->visited == visited)
        visit_under(e,
                    (tc_frame){.self = tc_value_keep(
                                   e->eval, (tc_value){.kind = TC_VALUE_INSTANCE, .node = class})},
                    class == e->scope->owner ? NULL : class);
}

/* A Go receiver is each literal of its type. */
static void each_literal(expansion *e, const tc_node *type)
{
    const tc_nodes *users = tc_users_of(e->eval->users, type->text);

    for (size_t i = 0; i < users->count && tc_eval_spend(e->eval, 1); i++) {
        const tc_node *literal = users->items[i];

        if (literal->kind == TC_NODE_OBJECT &&
            tc_evaluate(e->eval, literal->type, NULL)->node == type)
            visit_under(e, (tc_frame){.call = literal}, literal);
    }
}

/* A function that nothing calls is taken with its defaults, and is itself the place. */
static void assume_defaults(expansion *e, const tc_node *function)
{
    tc_builder arguments = {.value = tc_open_list};

    for (uint32_t i = 0; i < function->count; i++)
        if (function->items[i]->left)
            tc_builder_put(e->eval, &arguments, function->items[i]->text, &tc_undefined);
    visit_under(e,
                (tc_frame){.arguments = tc_value_keep(e->eval, arguments.value), .settled = true},
                function);
}

size_t tc_contexts_each(tc_eval *eval, const tc_scope *scope, tc_context_visit *visit,
                        void *context)
{
    expansion e = {eval, scope, visit, context, 0};

    if (eval->expansions >= MAX_ASSUMPTIONS || tc_frame_for(eval->assumptions, scope))
        return 0;
    eval->expansions++;
    if (scope->owner->kind == TC_NODE_LOOP)
        each_element(&e, scope->owner);
    else if (scope->owner->kind == TC_NODE_FUNCTION)
        each_call(&e, scope->owner);
    else if (scope->module->language == TC_LANGUAGE_GO)
        each_literal(&e, scope->owner);
    else
        each_subclass(&e, scope->owner, MAX_SUBCLASS_LEVELS);
    if (e.visited == 0 && eval->follows_flow && scope->owner->kind == TC_NODE_FUNCTION)
        assume_defaults(&e, scope->owner);
    eval->expansions--;
    return e.visited;
}
