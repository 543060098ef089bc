/* From an import's dotted name to a module or package, and from a name to its member. */
#include "harvest/extract/core/words.h"
#include "harvest/extract/python/python.h"

bool tc_python_submodule(tc_import *out, tc_project *project, tc_str directory, tc_str name)
{
    tc_buf path = {0};

    *out = (tc_import){0};
    if (tc_path_join(&path, directory, name, '.')) {
        out->module = tc_project_module_at(project, &path, "/__init__.py");
        if (out->module || name.len == 0 ||
            !(out->module = tc_project_module_at(project, &path, ".py")))
            tc_project_directory_at(out, project, tc_buf_str(&path));
    }
    tc_buf_free(&path);
    return out->module || out->directory.ptr;
}

/* Agents' projects often add to sys.path, so a name that only one module or package has is it. */
static bool import_from_afar(tc_import *out, tc_project *project, tc_str package, tc_str specifier)
{
    const tc_map_entry *entry = tc_map_find(&project->python_names, package);
    tc_str path = entry && entry->value != SIZE_MAX ? tc_str_of(project->files[entry->value].path)
                                                    : TC_STR("");

    if (tc_str_ends(path, "/__init__.py"))
        path = tc_path_directory(path);
    return path.len &&
           !tc_word_in(package,
                       "pathlib yaml asyncio importlib logging datetime string requests") &&
           tc_python_submodule(out, project, tc_path_directory(path), specifier);
}

bool tc_python_resolve(tc_import *out, tc_project *project, tc_buf *path, tc_str directory,
                       tc_str specifier)
{
    tc_str rest = specifier, package = {0};

    if (tc_str_starts(specifier, ".")) {
        for (rest = tc_str_slice(rest, 1, rest.len); tc_str_starts(rest, ".");
             rest = tc_str_slice(rest, 1, rest.len)) {
            if (directory.len == 0)
                return false;
            directory = tc_path_directory(directory);
        }
        return tc_python_submodule(out, project, directory, rest);
    }
    tc_str_split(&rest, '.', &package);
    if (tc_word_in(package,
                   "mcp fastmcp typing enum pydantic textwrap inspect functools json os google"))
        return false;
    for (;; directory = tc_path_directory(directory)) {
        if (tc_python_submodule(out, project, directory, specifier) ||
            (tc_path_join(path, directory, TC_STR("src"), '/') &&
             tc_python_submodule(out, project, tc_buf_str(path), specifier)))
            return true;
        if (directory.len == 0)
            break;
    }
    /* The project may be the inside of the package itself. */
    if ((tc_str_is(package, project->name) ||
         (rest.len && tc_map_find(&project->paths, TC_STR("__init__.py")))) &&
        tc_python_submodule(out, project, directory, rest))
        return true;
    return project->uses_adk && import_from_afar(out, project, package, specifier);
}

const tc_value *tc_python_member(tc_eval *eval, const tc_value *module, tc_str name)
{
    const tc_value *found = NULL;
    tc_binding *binding;
    tc_import inner;

    /* `from . import x` in a package's own __init__.py is being evaluated, and means the file. */
    if (module->module && (binding = tc_scope_own(module->module->top, name)) &&
        (!binding->evaluating || tc_node_is(binding->value, TC_NODE_CALL)))
        return tc_evaluate_binding(eval, binding, NULL);
    if (module->module)
        found = tc_star_member(eval, module->module, name);
    if (!found && module->text.ptr &&
        tc_python_submodule(&inner, eval->project, module->text, name))
        return tc_module_value(eval, inner, module->node);
    return found;
}
