/* From an import's specifier to a file, and from a name to what that file exports. */
#include "harvest/extract/core/words.h"
#include "harvest/extract/javascript/javascript.h"

static tc_module *script_at(tc_project *project, tc_buf *path, tc_str directory, tc_str specifier)
{
    const tc_map_entry *exact;

    if (!tc_path_join(path, directory, specifier, '/'))
        return NULL;
    if ((exact = tc_map_find(&project->paths, tc_buf_str(path))))
        return tc_project_module(project, exact->value);
    /* TypeScript imports a file by the name that it will have once compiled. */
    if (tc_ends_in(specifier, ".js .mjs .cjs .jsx"))
        tc_buf_truncate(path, path->len - (tc_ends_in(specifier, ".js") ? 3 : 4));
    return tc_project_module_at(
        project, path, ".ts .tsx .mts .cts .js .mjs .cjs .jsx /index.ts /index.tsx /index.js");
}

/* A package of the same workspace, whose sources are in its src/ or at its top. */
static tc_module *import_package(tc_project *project, tc_buf *path, tc_str specifier)
{
    const tc_map_entry *entry = NULL;
    tc_str name = specifier, top, inner;
    tc_module *module = NULL;
    tc_buf sources = {0};

    while (name.len && !(entry = tc_map_find(&project->packages, name)))
        name = tc_path_directory(name);
    if (!entry || tc_str_starts(name, "@modelcontextprotocol/sdk") ||
        tc_word_in(name, "zod fastmcp"))
        return NULL;
    top = tc_path_directory(tc_str_of(project->files[entry->value].path));
    inner = tc_str_slice(specifier, name.len, specifier.len);
    if (tc_path_join(&sources, top, TC_STR("src"), '/'))
        module = script_at(project, path, tc_buf_str(&sources), inner);
    project->out_of_memory |= sources.failed;
    tc_buf_free(&sources);
    return module ? module : script_at(project, path, top, inner);
}

static tc_module *import_script(tc_project *project, tc_buf *path, tc_str directory,
                                tc_str specifier)
{
    tc_module *module;

    if (tc_str_starts(specifier, "."))
        return script_at(project, path, directory, specifier);
    if ((module = import_package(project, path, specifier)))
        return module;
    /* The usual aliases: @/a, ~/a, #a, @folder/a and folder/a. A lone word is a package. */
    if (!tc_str_contains(specifier, "/") && !tc_str_starts(specifier, "#"))
        return NULL;
    if (tc_word_in(tc_str_slice(specifier, 0, 1), "@ ~ #"))
        specifier = tc_str_slice(specifier, 1, specifier.len);
    for (;; directory = tc_path_directory(directory)) {
        bool root = directory.len == 0 || tc_str_starts(specifier, "src/") ||
                    tc_word_in(tc_path_name(directory), "src dist build lib");
        module = root ? script_at(project, path, directory, specifier) : NULL;

        if (module || directory.len == 0)
            return module;
    }
}

bool tc_javascript_resolve(tc_import *out, tc_project *project, tc_buf *path, tc_str directory,
                           tc_str specifier)
{
    return (out->module = import_script(project, path, directory, specifier)) != NULL;
}

const tc_value *tc_javascript_member(tc_eval *eval, const tc_value *value, tc_str name)
{
    const tc_module *module = value->module;
    tc_binding *binding = tc_scope_own(module->exports, name);
    tc_binding *whole = tc_scope_own(module->exports, TC_STR("="));
    const tc_value *found;

    if (binding)
        return tc_evaluate_binding(eval, binding, NULL);
    if (whole) {
        found = tc_evaluate_binding(eval, whole, NULL);
        return tc_str_is(name, "default") ? found : tc_member(eval, found, name);
    }
    if ((binding = tc_scope_own(module->top, name)) && binding->exported)
        return tc_evaluate_binding(eval, binding, NULL);
    if (tc_str_is(name, "default"))
        return value;
    return tc_star_member(eval, module, name);
}
