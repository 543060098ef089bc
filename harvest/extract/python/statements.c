/* Python's statements: imports, assignments and control. */
#include "harvest/extract/python/lower.h"

static bool is_import(const tc_node *value)
{
    return tc_node_is(tc_node_is(value, TC_NODE_MEMBER) ? value->left : value, TC_NODE_IMPORT);
}

static bool repeats(const tc_node *earlier, const tc_node *member)
{
    return earlier->left && tc_str_equal(earlier->text, member->text) &&
           tc_str_equal(earlier->left->text, member->left->text);
}

/* A second import of one name, on some condition, is a fallback for the first. */
static void bind_import(tc_lowering *lowering, TSNode source, tc_node *module)
{
    bool aliased = tc_source_is(source, "aliased_import");
    tc_str name = tc_source_text(lowering, aliased ? tc_source_field(source, "name") : source);
    tc_str alias = tc_source_text(lowering, tc_source_field(source, "alias"));
    tc_scope *scope = tc_python_scope(lowering);
    const tc_binding *earlier;
    tc_node *value;

    if (!module && !aliased) {
        tc_str dotted = name;

        tc_node_import(lowering, dotted);
        tc_str_split(&dotted, '.', &name); /* `import a.b` binds a */
    }
    value = module ? tc_node_member(lowering, module, name) : tc_node_import(lowering, name);
    name = aliased ? alias : name;
    earlier = tc_scope_own(scope, name);
    if (!earlier || !is_import(earlier->value) ||
        (!lowering->branch && module && !repeats(earlier->value, value)))
        tc_declare(lowering, scope, name, value);
}

tc_node *tc_python_import(tc_lowering *lowering, TSNode source)
{
    tc_children parts = tc_source_children(lowering, source);
    tc_node *module = NULL;

    for (uint32_t i = 0; i < parts.count; i++) {
        if (i == 0 && tc_source_is(source, "import_from_statement"))
            module = tc_node_import(lowering, tc_source_text(lowering, parts.items[0]));
        else if (module && tc_source_is(parts.items[i], "wildcard_import"))
            tc_nodes_add(lowering, &lowering->module->star_imports, module);
        else
            bind_import(lowering, parts.items[i], module);
    }
    return tc_lower_skip(lowering, source);
}

/* After `global x`, a function has the binding "global x", and none of its own for x. */
static tc_str global_key(tc_lowering *lowering, tc_str name)
{
    return tc_lower_join(lowering, TC_STR("global"), " ", name);
}

static bool is_own_name(tc_lowering *lowering, const tc_scope *scope, TSNode target)
{
    return tc_source_is(target, "identifier") &&
           !(scope->has_globals &&
             tc_scope_own(scope, global_key(lowering, tc_source_text(lowering, target))));
}

tc_node *tc_python_global(tc_lowering *lowering, TSNode source)
{
    tc_node *names = tc_lower_list(lowering, source);
    tc_scope *scope = tc_python_scope(lowering);

    for (uint32_t i = 0; scope->owner && i < names->count; i++) {
        scope->has_globals = true;
        tc_declare(lowering, scope, global_key(lowering, names->items[i]->text), NULL);
        if (tc_source_is(source, "global_statement"))
            tc_declare(lowering, lowering->module->top, names->items[i]->text, NULL);
    }
    return tc_lower_skip(lowering, source);
}

void tc_python_bind(tc_lowering *lowering, tc_scope *scope, TSNode target, tc_node *value)
{
    if (is_own_name(lowering, scope, target)) {
        tc_declare(lowering, scope, tc_source_text(lowering, target), value);
    } else if (tc_source_is(target, "identifier attribute subscript")) {
        tc_note_write(lowering, tc_lower(lowering, target), value);
    } else if (tc_lower_descend(lowering)) {
        tc_children parts = tc_source_children(lowering, target);
        for (uint32_t i = 0; i < parts.count; i++) {
            if (!tc_source_is(target, "pattern_list tuple_pattern list_pattern") ||
                tc_source_is(parts.items[i], "list_splat_pattern"))
                value = tc_lower_skip(lowering, target);
            tc_python_bind(lowering, scope, parts.items[i], tc_node_element(lowering, value, i));
        }
        lowering->depth--;
    }
}

tc_node *tc_python_assignment(tc_lowering *lowering, TSNode source)
{
    TSNode left = tc_source_field(source, "left");
    tc_node *value = tc_lower_optional(lowering, source, "right"), *variable;
    tc_scope *scope = tc_python_scope(lowering);

    if (value && ts_node_has_error(source) && value->kind != TC_NODE_LIST &&
        value->kind != TC_NODE_OBJECT)
        value = tc_lower_skip(lowering, source);
    if (!is_own_name(lowering, scope, left)) {
        if (value)
            tc_python_bind(lowering, scope, left, value);
        return tc_lower_skip(lowering, source);
    }
    variable = tc_declare(lowering, scope, tc_source_text(lowering, left), value);
    variable->type = tc_lower_optional(lowering, source, "type");
    if (tc_node_is(scope->owner, TC_NODE_CLASS))
        tc_node_append(lowering, scope->owner, variable);
    return value ? value : variable;
}

tc_node *tc_python_update(tc_lowering *lowering, TSNode source)
{
    tc_node *target = tc_lower_field(lowering, source, "left");
    tc_node *more = tc_lower_field(lowering, source, "right");

    if (more->kind == TC_NODE_LIST)
        tc_note_write(lowering, target, more)->appends = true;
    else
        tc_note_update(lowering, target,
                       tc_source_text(lowering, tc_source_field(source, "operator")), more);
    return tc_lower_skip(lowering, source);
}

tc_node *tc_python_delete(tc_lowering *lowering, TSNode source)
{
    tc_node *names = tc_lower_list(lowering, source);

    for (uint32_t i = 0; i < names->count; i++)
        tc_note_write(lowering, names->items[i], NULL);
    return tc_lower_skip(lowering, source);
}

/* `except E as x` and `x := a` give x a value that is not followed. */
tc_node *tc_python_alias(tc_lowering *lowering, TSNode source)
{
    TSNode name = tc_source_field(source, "name");

    tc_python_bind(lowering, tc_python_scope(lowering), ts_node_is_null(name) ? source : name,
                   tc_lower_skip(lowering, source));
    return tc_lower_other(lowering, source);
}

tc_node *tc_python_if(tc_lowering *lowering, TSNode source)
{
    tc_children parts = tc_source_children(lowering, source);
    tc_node *first = tc_node_new(lowering, TC_NODE_CHOICE, NULL, NULL), *last = first;
    const tc_branch *outer = lowering->branch;

    first->condition = tc_lower_field(lowering, source, "condition");
    first->left =
        tc_node_adopt(first, tc_lower_branch(lowering, tc_source_field(source, "consequence"),
                                             TC_BRANCH_IF, first->condition));
    for (uint32_t i = 0; i < parts.count; i++) {
        if (!tc_source_is(parts.items[i], "elif_clause else_clause ERROR"))
            continue;
        tc_branch_enter(lowering, TC_BRANCH_ELSE, last->condition);
        last->right = tc_node_adopt(last, tc_lower(lowering, parts.items[i]));
        if (last->right->kind == TC_NODE_CHOICE)
            last = last->right;
    }
    while (lowering->branch != outer)
        tc_branch_leave(lowering);
    return first;
}

/* `with a as x` is taken for `x = a`, as it is for a file. */
tc_node *tc_python_with(tc_lowering *lowering, TSNode source)
{
    tc_children items = tc_source_children(lowering, tc_source_first(lowering, source));

    for (uint32_t i = 0; i < items.count; i++) {
        TSNode item = tc_source_first(lowering, items.items[i]);
        tc_children parts = tc_source_children(lowering, item);

        if (tc_source_is(item, "as_pattern") && parts.count == 2)
            tc_python_bind(lowering, tc_python_scope(lowering),
                           tc_source_first(lowering, parts.items[1]),
                           tc_lower(lowering, parts.items[0]));
        else
            tc_lower(lowering, item);
    }
    return tc_lower_field(lowering, source, "body");
}

tc_node *tc_python_try(tc_lowering *lowering, TSNode source)
{
    tc_children clauses = tc_source_children(lowering, source);
    tc_node *node = tc_node_new(lowering, TC_NODE_TRY, NULL, NULL);

    for (uint32_t i = 0; i < clauses.count; i++) {
        TSNode clause = clauses.items[i];
        tc_children parts = tc_source_children(lowering, clause);

        if (tc_source_is(clause, "block else_clause"))
            *(node->left ? &node->right : &node->left) =
                tc_lower_branch(lowering, clause, TC_BRANCH_TRY, NULL);
        else if (tc_source_is(clause, "except_clause") && parts.count)
            tc_node_append(
                lowering, node,
                tc_lower_branch(lowering, parts.items[parts.count - 1], TC_BRANCH_EXCEPT, NULL));
        else
            tc_node_append(lowering, node, tc_lower_other(lowering, clause));
    }
    return node;
}
