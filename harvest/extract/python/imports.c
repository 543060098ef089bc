/* Python's imports. */
#include "harvest/extract/python/lower.h"

static void bind_import(tc_lowering *lowering, TSNode source, tc_node *module)
{
    bool aliased = tc_source_is(source, "aliased_import");
    tc_str name = tc_source_text(lowering, aliased ? tc_source_field(source, "name") : source);
    tc_str alias = tc_source_text(lowering, tc_source_field(source, "alias"));
    tc_scope *scope = tc_python_scope(lowering);

    if (!module && !aliased) {
        tc_str dotted = name;

        tc_node_import(lowering, dotted);
        tc_str_split(&dotted, '.', &name); /* `import a.b` binds a */
    }
    /* A second import of one name is a fallback for the first. */
    if (!tc_scope_own(scope, aliased ? alias : name))
        tc_declare(lowering, scope, aliased ? alias : name,
                   module ? tc_node_member(lowering, module, name)
                          : tc_node_import(lowering, name));
    else if (!lowering->branch && module)
        tc_note_write(lowering, tc_node_leaf(lowering, TC_NODE_NAME, aliased ? alias : name), NULL);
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
