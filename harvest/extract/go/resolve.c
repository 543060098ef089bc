/* From an import's path to a package, and from a name to a member of a package or a struct. */
#include "harvest/extract/core/words.h"
#include "harvest/extract/go/go.h"

bool tc_go_resolve(tc_import *out, tc_project *project, tc_buf *path, tc_str directory,
                   tc_str specifier)
{
    tc_str rest = specifier, part;

    (void)directory;
    for (tc_str module = specifier; module.len; module = tc_path_directory(module)) {
        const tc_map_entry *entry = tc_map_find(&project->go_modules, module);

        if (entry)
            return tc_path_join(path,
                                tc_path_directory(tc_str_of(project->files[entry->value].path)),
                                tc_str_slice(specifier, module.len, specifier.len), '/') &&
                   tc_project_directory_at(out, project, tc_buf_str(path));
    }
    if (project->go_modules.count)
        return false;
    /* Without a go.mod, take what follows host/owner/repository, unless that is an SDK. */
    for (int parts = 0; parts < 3; parts++)
        if (!tc_str_split(&rest, '/', &part) ||
            tc_word_in(part, "mcp-go go-sdk go-mcp mcp-golang jsonschema-go"))
            return false;
    return rest.len && tc_project_directory_at(out, project, rest);
}

/* A name is a constant of a Go package if one file declares it and no other assigns to it. */
static const tc_value *go_member(tc_eval *eval, const tc_module *from, tc_str directory,
                                 tc_str name)
{
    bool with_tests = tc_str_ends(tc_str_of(from->path), "_test.go");
    tc_binding *found = NULL;
    size_t first, end;

    tc_project_directory(&first, &end, eval->project, directory);
    if (!tc_eval_spend(eval, end - first))
        return &tc_unknown;
    for (size_t file = first; file < end; file++) {
        tc_str path = tc_str_of(eval->project->files[file].path);
        const tc_module *module;
        tc_binding *binding;

        if (!tc_str_ends(path, ".go") || (!with_tests && tc_str_ends(path, "_test.go")) ||
            !(module = tc_project_module(eval->project, file)))
            continue;
        if (tc_scope_own(module->exports, name))
            return &tc_unknown;
        binding = tc_scope_own(module->top, name);
        if (!binding || tc_node_is(binding->value, TC_NODE_IMPORT))
            continue;
        /* Two declarations are for different builds; a file's own is the one that it is built with.
         */
        if (found && module != from && found->scope->module != from)
            return &tc_unknown;
        if (!found || module == from)
            found = binding;
    }
    return found ? tc_evaluate_binding(eval, found, NULL) : NULL;
}

const tc_value *tc_go_package_member(tc_eval *eval, const tc_module *from, tc_str name)
{
    return go_member(eval, from, tc_path_directory(tc_str_of(from->path)), name);
}

const tc_value *tc_go_member(tc_eval *eval, const tc_value *module, tc_str name)
{
    return go_member(eval, module->node->scope->module, module->text, name);
}

static const tc_value *go_method(tc_eval *eval, const tc_node *type, tc_str key)
{
    tc_buf name = {0};
    const tc_value *method;

    tc_buf_printf(&name, "%.*s.%.*s", TC_STR_ARG(type->text), TC_STR_ARG(key));
    method = tc_go_package_member(eval, type->scope->module, tc_buf_str(&name));
    tc_buf_free(&name);
    return method;
}

/* What a Go struct has besides the fields that its literal gives: methods, and embedded structs. */
const tc_value *tc_go_struct_member(tc_eval *eval, const tc_value *object, tc_str key)
{
    const tc_node *type = object->base->node;
    const tc_value *found = go_method(eval, type, key);

    if (found)
        return tc_received(eval, found, object);
    if (!tc_eval_enter(eval))
        return &tc_unknown;
    for (uint32_t i = 0; i < type->count && (!found || tc_value_absent(found)); i++) {
        const tc_node *field = type->items[i];
        const tc_value *embedded;

        if (tc_str_equal(field->text, key))
            return tc_eval_leave(eval, NULL);
        if (!field->text.len && (embedded = tc_value_find(eval, object, tc_node_name(field->type))))
            found = tc_member(eval, embedded, key);
    }
    return tc_eval_leave(eval, found);
}
