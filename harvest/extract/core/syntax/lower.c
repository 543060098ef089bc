#include "harvest/extract/core/syntax/lower.h"

#include <stdio.h>

#include "base/array.h"
#include "harvest/extract/core/words.h"

void tc_lower_abandon(tc_lowering *lowering, tc_status status)
{
    longjmp(lowering->escape, (int)status);
}

void *tc_lower_allocate(tc_lowering *lowering, tc_arena *arena, size_t size)
{
    void *memory = tc_arena_alloc(arena, size);

    if (!memory)
        tc_lower_abandon(lowering, TC_ENOMEM);
    return memory;
}

tc_children tc_source_children(tc_lowering *lowering, TSNode source)
{
    uint32_t room = ts_node_is_null(source) ? 0 : ts_node_named_child_count(source);
    tc_children children = {0};

    if (room == 0)
        return children;
    children.items = tc_lower_allocate(lowering, &lowering->scratch, room * sizeof(TSNode));
    ts_tree_cursor_reset(&lowering->cursor, source);
    for (bool more = ts_tree_cursor_goto_first_child(&lowering->cursor);
         more && children.count < room;
         more = ts_tree_cursor_goto_next_sibling(&lowering->cursor)) {
        TSNode child = ts_tree_cursor_current_node(&lowering->cursor);

        if (ts_node_is_named(child) && (!ts_node_is_extra(child) || tc_source_is(child, "ERROR")))
            children.items[children.count++] = child;
    }
    return children;
}

TSNode tc_source_first(tc_lowering *lowering, TSNode source)
{
    tc_children children = tc_source_children(lowering, source);

    return children.count ? children.items[0] : (TSNode){0};
}

TSNode tc_source_field(TSNode source, const char *name)
{
    if (ts_node_is_null(source))
        return source;
    return ts_node_child_by_field_name(source, name, (uint32_t)strlen(name));
}

tc_str tc_source_text(const tc_lowering *lowering, TSNode source)
{
    if (ts_node_is_null(source))
        return TC_STR("");
    return tc_str_slice(lowering->module->text, ts_node_start_byte(source),
                        ts_node_end_byte(source));
}

bool tc_source_is(TSNode source, const char *types)
{
    return !ts_node_is_null(source) && tc_word_in(tc_str_of(ts_node_type(source)), types);
}

bool tc_lower_descend(tc_lowering *lowering)
{
    if (lowering->depth >= TC_SOURCE_MAX_DEPTH) {
        lowering->module->too_deep = true;
        return false;
    }
    lowering->depth++;
    return true;
}

tc_node *tc_lower(tc_lowering *lowering, TSNode source)
{
    uint32_t outer_line = lowering->line;
    const tc_lower_rule *rule;
    TSSymbol symbol;
    tc_node *node;

    if (ts_node_is_null(source) || ts_node_is_missing(source) || !tc_lower_descend(lowering))
        return tc_lower_skip(lowering, source);
    symbol = ts_node_symbol(source);
    rule = symbol < lowering->rule_count ? lowering->rules[symbol] : NULL;
    lowering->line = ts_node_start_point(source).row + 1;
    if (!rule)
        node = tc_lower_other(lowering, source);
    else if (rule->lower)
        node = rule->lower(lowering, source);
    else
        node = tc_node_leaf(lowering, rule->leaf, tc_source_text(lowering, source));
    lowering->depth--;
    lowering->line = outer_line;
    return node;
}

tc_node *tc_lower_field(tc_lowering *lowering, TSNode source, const char *name)
{
    return tc_lower(lowering, tc_source_field(source, name));
}

tc_node *tc_lower_optional(tc_lowering *lowering, TSNode source, const char *name)
{
    TSNode field = tc_source_field(source, name);

    return ts_node_is_null(field) ? NULL : tc_lower(lowering, field);
}

void tc_nodes_add(tc_lowering *lowering, tc_nodes *nodes, tc_node *node)
{
    if (!TC_RESERVE(nodes->items, nodes->cap, nodes->count + 1))
        tc_lower_abandon(lowering, TC_ENOMEM);
    nodes->items[nodes->count++] = node;
}

tc_node *tc_node_leaf(tc_lowering *lowering, tc_node_kind kind, tc_str text)
{
    tc_module *module = lowering->module;
    tc_node *node = tc_lower_allocate(lowering, &module->arena, sizeof *node);

    if (++module->node_count > TC_SOURCE_MAX_NODES)
        tc_lower_abandon(lowering, TC_ELIMIT);
    node->kind = (uint8_t)kind;
    node->line = lowering->line;
    node->order = (uint32_t)module->node_count;
    node->text = text;
    node->scope = lowering->scope;
    if (kind == TC_NODE_CALL || kind == TC_NODE_OBJECT || kind == TC_NODE_CLASS)
        tc_nodes_add(lowering, &module->notable, node);
    return node;
}

tc_node *tc_node_adopt(tc_node *parent, tc_node *child)
{
    if (child && !child->parent)
        child->parent = parent;
    return child;
}

tc_node *tc_node_new(tc_lowering *lowering, tc_node_kind kind, tc_node *left, tc_node *right)
{
    tc_node *node = tc_node_leaf(lowering, kind, TC_STR(""));

    node->left = tc_node_adopt(node, left);
    node->right = tc_node_adopt(node, right);
    return node;
}

tc_node *tc_node_member(tc_lowering *lowering, tc_node *object, tc_str name)
{
    tc_node *node = tc_node_new(lowering, TC_NODE_MEMBER, object, NULL);

    node->text = name;
    return node;
}

tc_node *tc_node_element(tc_lowering *lowering, tc_node *list, size_t index)
{
    enum { DIGITS = 24 };
    char *digits = tc_lower_allocate(lowering, &lowering->module->arena, DIGITS);

    snprintf(digits, DIGITS, "%zu", index);
    return tc_node_new(lowering, TC_NODE_INDEX, list,
                       tc_node_leaf(lowering, TC_NODE_NUMBER, tc_str_of(digits)));
}

tc_node *tc_node_pair(tc_lowering *lowering, tc_str key, tc_node *value)
{
    return tc_node_new(lowering, TC_NODE_PAIR, tc_node_leaf(lowering, TC_NODE_STRING, key), value);
}

tc_node *tc_node_import(tc_lowering *lowering, tc_str specifier)
{
    tc_node *node = tc_node_leaf(lowering, TC_NODE_IMPORT, specifier);

    tc_nodes_add(lowering, &lowering->module->imports, node);
    return node;
}

static tc_str take_text(tc_lowering *lowering)
{
    tc_str text = tc_arena_str(&lowering->module->arena, tc_buf_str(&lowering->text));

    if (lowering->text.failed || lowering->module->arena.failed)
        tc_lower_abandon(lowering, TC_ENOMEM);
    tc_buf_clear(&lowering->text);
    return text;
}

tc_node *tc_node_string(tc_lowering *lowering)
{
    return tc_node_leaf(lowering, TC_NODE_STRING, take_text(lowering));
}

tc_str tc_lower_join(tc_lowering *lowering, tc_str first, const char *between, tc_str second)
{
    tc_buf_put(&lowering->text, first);
    tc_buf_puts(&lowering->text, between);
    tc_buf_put(&lowering->text, second);
    return take_text(lowering);
}

void tc_node_append(tc_lowering *lowering, tc_node *parent, tc_node *item)
{
    size_t count = parent->count;

    /* The room is the next power of two, from 2 on. */
    if (count != 1 && (count & (count - 1)) == 0) {
        tc_node **items = tc_lower_allocate(lowering, &lowering->module->arena,
                                            (count ? 2 * count : 2) * sizeof(void *));

        for (size_t i = 0; i < count; i++)
            items[i] = parent->items[i];
        parent->items = items;
    }
    parent->items[parent->count++] = tc_node_adopt(parent, item);
}

tc_node *tc_lower_items(tc_lowering *lowering, tc_node *parent, TSNode source)
{
    tc_children children = tc_source_children(lowering, source);
    bool after_error = false;

    for (uint32_t i = 0; i < children.count; i++) {
        TSNode child = children.items[i];
        tc_node *item = tc_lower(lowering, child);
        bool beside_error =
            after_error || (i + 1 < children.count && tc_source_is(children.items[i + 1], "ERROR"));

        after_error = tc_source_is(child, "ERROR");
        if (after_error)
            item = tc_node_new(lowering, TC_NODE_SPREAD, item, NULL);
        else if (beside_error && item->kind == TC_NODE_PAIR)
            item->right = tc_lower_skip(lowering, child);
        else if (beside_error)
            item = tc_lower_skip(lowering, child);
        tc_node_append(lowering, parent, item);
    }
    return parent;
}

tc_node *tc_lower_skip(tc_lowering *lowering, TSNode source)
{
    (void)source;
    return tc_node_leaf(lowering, TC_NODE_OTHER, TC_STR(""));
}

tc_node *tc_lower_other(tc_lowering *lowering, TSNode source)
{
    tc_children children = tc_source_children(lowering, source);
    tc_node *node = tc_lower_skip(lowering, source);

    tc_branch_enter(lowering, TC_BRANCH_MAYBE, NULL);
    for (uint32_t i = 0; i < children.count; i++)
        tc_node_append(lowering, node, tc_lower(lowering, children.items[i]));
    tc_branch_leave(lowering);
    return node;
}

tc_node *tc_lower_branch(tc_lowering *lowering, TSNode source, tc_branch_kind kind,
                         const tc_node *condition)
{
    tc_node *node;

    tc_branch_enter(lowering, kind, condition);
    node = tc_lower(lowering, source);
    tc_branch_leave(lowering);
    return node;
}

/* Whether the node's own parts are in error, rather than something deep inside one of them. */
static bool is_broken(tc_lowering *lowering, TSNode source)
{
    tc_children children = {0};

    if (ts_node_has_error(source))
        children = tc_source_children(lowering, source);
    for (uint32_t i = 0; i < children.count; i++)
        if (tc_source_is(children.items[i], "ERROR"))
            return true;
    return false;
}

tc_node *tc_lower_inner(tc_lowering *lowering, TSNode source)
{
    if (is_broken(lowering, source))
        return tc_lower_other(lowering, source);
    return tc_lower(lowering, tc_source_first(lowering, source));
}

tc_node *tc_lower_statements(tc_lowering *lowering, TSNode source)
{
    tc_children children = tc_source_children(lowering, source);
    tc_node *block = tc_node_new(lowering, TC_NODE_BLOCK, NULL, NULL);

    for (uint32_t i = 0; i < children.count; i++) {
        size_t returns = lowering->returns;
        tc_node *statement = tc_lower(lowering, children.items[i]);

        if (lowering->returns != returns)
            tc_node_append(lowering, block, statement);
    }
    return block;
}

tc_node *tc_lower_block(tc_lowering *lowering, TSNode source)
{
    tc_outer outer = tc_scope_enter(lowering, NULL);
    tc_node *block = tc_lower_statements(lowering, source);

    tc_scope_leave(lowering, outer);
    return block;
}

tc_node *tc_lower_return(tc_lowering *lowering, TSNode source)
{
    tc_node *node = tc_node_new(lowering, TC_NODE_RETURN, tc_lower_inner(lowering, source), NULL);
    tc_scope *function = tc_scope_of_kind(lowering->scope, TC_NODE_FUNCTION);

    lowering->returns++;
    if (function) {
        node->right = function->last_return;
        function->last_return = node;
    }
    return node;
}

tc_node *tc_lower_list(tc_lowering *lowering, TSNode source)
{
    return tc_lower_items(lowering, tc_node_new(lowering, TC_NODE_LIST, NULL, NULL), source);
}

tc_node *tc_lower_spread(tc_lowering *lowering, TSNode source)
{
    return tc_node_new(lowering, TC_NODE_SPREAD, tc_lower_inner(lowering, source), NULL);
}

tc_node *tc_lower_binary(tc_lowering *lowering, TSNode source)
{
    tc_str sign = tc_source_text(lowering, tc_source_field(source, "operator"));
    tc_node *left, *right, *node;

    if (is_broken(lowering, source))
        return tc_lower_other(lowering, source);
    left = tc_lower_field(lowering, source, "left");
    right = tc_lower_branch(lowering, tc_source_field(source, "right"), TC_BRANCH_MAYBE, NULL);
    node = tc_node_new(lowering, TC_NODE_BINARY, left, right);
    node->text = sign;
    return node;
}

tc_node *tc_lower_if(tc_lowering *lowering, TSNode source)
{
    TSNode alternative = tc_source_field(source, "alternative");
    tc_node *node = tc_node_new(lowering, TC_NODE_CHOICE, NULL, NULL);

    node->condition = tc_lower_field(lowering, source, "condition");
    node->left =
        tc_node_adopt(node, tc_lower_branch(lowering, tc_source_field(source, "consequence"),
                                            TC_BRANCH_IF, node->condition));
    if (!ts_node_is_null(alternative))
        node->right = tc_node_adopt(
            node, tc_lower_branch(lowering, alternative, TC_BRANCH_ELSE, node->condition));
    return node;
}

tc_node *tc_lower_call(tc_lowering *lowering, TSNode source)
{
    TSNode arguments = tc_source_field(source, "arguments");
    tc_node *callee = tc_lower_field(lowering, source, "function");
    tc_node *call = tc_node_new(lowering, TC_NODE_CALL, callee, NULL);

    /* In a chain of calls, each is found on the line of its own arguments. */
    if (!ts_node_is_null(arguments))
        call->line = ts_node_start_point(arguments).row + 1;
    if (tc_source_is(arguments, "arguments argument_list"))
        tc_lower_items(lowering, call, arguments);
    else
        tc_node_append(lowering, call, tc_lower(lowering, arguments));
    tc_note_mutating_call(lowering, call);
    return call;
}

tc_node *tc_lower_member(tc_lowering *lowering, TSNode source)
{
    tc_children parts = tc_source_children(lowering, source);

    if (parts.count != 2)
        return tc_lower_other(lowering, source);
    return tc_node_member(lowering, tc_lower(lowering, parts.items[0]),
                          tc_source_text(lowering, parts.items[1]));
}
