/* From an import's specifier to one of the project's files. Nothing outside it is ever opened. */
#include "harvest/extract/core/project/project.h"
#include "harvest/extract/core/words.h"

/* Sets `out` to directory/path without "." and ".."; false if that leaves the project. */
static bool join(tc_buf *out, tc_str directory, tc_str path, char separator)
{
    tc_buf_clear(out);
    tc_buf_put(out, directory);
    for (tc_str part; tc_str_split(&path, separator, &part);) {
        if (tc_str_is(part, "..")) {
            if (out->len == 0)
                return false;
            tc_buf_truncate(out, tc_path_directory(tc_buf_str(out)).len);
        } else if (part.len && !tc_str_is(part, ".")) {
            tc_buf_puts(out, out->len ? "/" : "");
            tc_buf_put(out, part);
        }
    }
    return !out->failed;
}

/* The first file that is there among the path with each of the endings. */
static tc_module *with_ending(tc_project *project, tc_buf *path, const char *endings)
{
    const tc_map_entry *entry = NULL;
    size_t len = path->len;

    for (tc_str rest = tc_str_of(endings), ending; !entry && tc_str_split(&rest, ' ', &ending);) {
        tc_buf_put(path, tc_str_slice(ending, len == 0 && ending.ptr[0] == '/', ending.len));
        entry = tc_map_find(&project->paths, tc_buf_str(path));
        tc_buf_truncate(path, len);
    }
    return entry ? tc_project_module(project, entry->value) : NULL;
}

static tc_module *script_at(tc_project *project, tc_buf *path, tc_str directory, tc_str specifier)
{
    const tc_map_entry *exact;

    if (!join(path, directory, specifier, '/'))
        return NULL;
    if ((exact = tc_map_find(&project->paths, tc_buf_str(path))))
        return tc_project_module(project, exact->value);
    /* TypeScript imports a file by the name that it will have once compiled. */
    if (tc_ends_in(specifier, ".js .mjs .cjs .jsx"))
        tc_buf_truncate(path, path->len - (tc_ends_in(specifier, ".js") ? 3 : 4));
    return with_ending(project, path,
                       ".ts .tsx .mts .cts .js .mjs .cjs .jsx /index.ts /index.tsx /index.js");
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
    if (join(&sources, top, TC_STR("src"), '/'))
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

static bool directory_at(tc_import *out, const tc_project *project, tc_str path)
{
    const tc_map_entry *entry = tc_map_find(&project->directories, path);

    if (entry)
        out->directory = entry->key;
    return entry != NULL;
}

bool tc_project_submodule(tc_import *out, tc_project *project, tc_str directory, tc_str name)
{
    tc_buf path = {0};

    *out = (tc_import){0};
    if (join(&path, directory, name, '.')) {
        out->module = with_ending(project, &path, "/__init__.py");
        if (out->module || name.len == 0 || !(out->module = with_ending(project, &path, ".py")))
            directory_at(out, project, tc_buf_str(&path));
    }
    tc_buf_free(&path);
    return out->module || out->directory.ptr;
}

static bool import_python(tc_import *out, tc_project *project, tc_buf *path, tc_str directory,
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
        return tc_project_submodule(out, project, directory, rest);
    }
    tc_str_split(&rest, '.', &package);
    if (tc_word_in(package, "mcp fastmcp typing enum pydantic textwrap inspect functools json os"))
        return false;
    for (;; directory = tc_path_directory(directory)) {
        if (tc_project_submodule(out, project, directory, specifier) ||
            (join(path, directory, TC_STR("src"), '/') &&
             tc_project_submodule(out, project, tc_buf_str(path), specifier)))
            return true;
        if (directory.len == 0)
            break;
    }
    /* The project may be the inside of the package itself. */
    return rest.len && tc_map_find(&project->paths, TC_STR("__init__.py")) &&
           tc_project_submodule(out, project, directory, rest);
}

static bool import_go(tc_import *out, const tc_project *project, tc_buf *path, tc_str specifier)
{
    tc_str rest = specifier, part;

    for (tc_str module = specifier; module.len; module = tc_path_directory(module)) {
        const tc_map_entry *entry = tc_map_find(&project->go_modules, module);

        if (entry)
            return join(path, tc_path_directory(tc_str_of(project->files[entry->value].path)),
                        tc_str_slice(specifier, module.len, specifier.len), '/') &&
                   directory_at(out, project, tc_buf_str(path));
    }
    if (project->go_modules.count)
        return false;
    /* Without a go.mod, take what follows host/owner/repository, unless that is an SDK. */
    for (int parts = 0; parts < 3; parts++)
        if (!tc_str_split(&rest, '/', &part) ||
            tc_word_in(part, "mcp-go go-sdk go-mcp mcp-golang jsonschema-go"))
            return false;
    return rest.len && directory_at(out, project, rest);
}

bool tc_project_import(tc_import *out, tc_project *project, const tc_module *from, tc_str specifier)
{
    tc_str directory = tc_path_directory(tc_str_of(from->path));
    tc_buf path = {0};
    bool found;

    *out = (tc_import){0};
    if (from->language == TC_LANGUAGE_PYTHON)
        found = import_python(out, project, &path, directory, specifier);
    else if (from->language == TC_LANGUAGE_GO)
        found = import_go(out, project, &path, specifier);
    else
        found = (out->module = import_script(project, &path, directory, specifier)) != NULL;
    project->out_of_memory |= path.failed;
    tc_buf_free(&path);
    return found;
}
