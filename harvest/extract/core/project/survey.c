/* A first look at every file: which are worth parsing, and which belong to the product. */
#include <stdlib.h>

#include "base/json/json.h"
#include "harvest/extract/core/project/project.h"
#include "harvest/extract/core/words.h"
#include "harvest/extract/python/python.h"

#define PROTOCOL_WORDS "mcp modelcontextprotocol"

/* Some part of every path that tc_path_set_aside names. */
#define SET_ASIDE_WORDS "test .spec e2e fixture mocks vendor third packages bower_"

/* Code that we have no grammar for is named if it may define tools. */
static void survey_unread_language(tc_project *project, size_t file, tc_buf *buffer)
{
    tc_str path = tc_str_of(project->files[file].path), text;
    bool script = tc_ends_in(path, ".sh .bash .ps1") || !tc_str_contains(tc_path_name(path), ".");
    tc_error why;

    if ((!script &&
         !tc_ends_in(path,
                     ".rs .java .kt .scala .groovy .clj .cs .fs .swift .m .c .cc .cpp .h .hpp .zig "
                     ".rb .php .pl .lua .r .jl .ex .exs .erl .hs .ml .dart .ipynb .pyw .pyx .vue "
                     ".svelte")) ||
        tc_is_manifest(path.ptr) || !tc_project_text(buffer, project, file))
        return;
    text = tc_buf_str(buffer);
    if (script ? !tc_str_starts(text, "#!") ||
                     !tc_mentions(text, "inputSchema .tool( registerTool( FastMCP")
               : !tc_mentions(text, "inputSchema #[tool @tool( McpServerTool google.adk") &&
                     !(tc_mentions(text, PROTOCOL_WORDS) && tc_mentions(text, "tool instructions")))
        return;
    project->files[file].is_source = true;
    tc_error_set(&why, "it may define tools, in a language or a kind of file that is not read");
    tc_project_fail(project, file, TC_ELIMIT, &why);
}

/* The files whose imports are still to be followed. Each enters once. */
typedef struct {
    size_t *files;
    size_t count;
} queue;

/* A Python file's path as far as it names a module or a package. */
static tc_str module_path(tc_str path)
{
    return tc_str_ends(path, "/__init__.py") ? tc_path_directory(path)
                                             : tc_str_slice(path, 0, path.len - strlen(".py"));
}

static void take_in(tc_project *project, queue *waiting, size_t file)
{
    if (!tc_source_file_set_aside(&project->files[file]))
        return;
    project->files[file].imported = true;
    if (project->slots[file].module)
        project->slots[file].module->set_aside = false;
    waiting->files[waiting->count++] = file;
}

static void follow_import(tc_project *project, queue *waiting, const tc_module *from,
                          tc_str specifier, tc_str member)
{
    size_t first = 0, end = 0;
    tc_import found;

    if (!tc_project_import(&found, project, from, specifier) ||
        (member.ptr &&
         (!found.directory.ptr || !tc_python_submodule(&found, project, found.directory, member))))
        return;
    if (found.module)
        take_in(project, waiting, found.module->file);
    if (from->language == TC_LANGUAGE_GO)
        tc_project_directory(&first, &end, project, found.directory);
    for (size_t file = first; file < end; file++)
        if (!tc_str_ends(tc_str_of(project->files[file].path), "_test.go"))
            take_in(project, waiting, file);
}

/* Code that adds to sys.path can import a module by its name from any folder. */
static void follow_search_path(tc_project *project, queue *waiting, const tc_module *module)
{
    tc_map names = {0};
    tc_import found;

    for (size_t i = 0; i < module->imports.count; i++) {
        tc_str rest = module->imports.items[i]->text, first = TC_STR("");

        if (!tc_project_import(&found, project, module, rest) && tc_str_split(&rest, '.', &first))
            project->out_of_memory |= !tc_map_put(&names, first, NULL);
    }
    for (size_t file = 0; file < project->file_count; file++) {
        tc_str path = tc_str_of(project->files[file].path);

        if (tc_str_ends(path, ".py") && tc_map_find(&names, tc_path_name(module_path(path))))
            take_in(project, waiting, file);
    }
    tc_map_free(&names);
}

/* package.json's "bin" and "main", as one path or an object of them. */
static void follow_paths(tc_project *project, queue *waiting, tc_str directory, json_t *paths)
{
    const tc_map_entry *entry;
    tc_buf path = {0};

    tc_json_each_member(key, member, paths)
        follow_paths(project, waiting, directory, json_is_string(member) ? member : NULL);
    if (json_is_string(paths) && tc_path_join(&path, directory, tc_json_str(paths), '/') &&
        (entry = tc_map_find(&project->paths, tc_buf_str(&path))) &&
        tc_language_of(project->files[entry->value].path) != TC_LANGUAGE_NONE)
        take_in(project, waiting, entry->value);
    tc_buf_free(&path);
}

/* What a package installs as its command is the product, whatever it is named. */
static void follow_entry_points(tc_project *project, queue *waiting, size_t file, tc_buf *buffer)
{
    const tc_str path = tc_str_of(project->files[file].path), directory = tc_path_directory(path);
    bool among_scripts = false;
    json_t *package = NULL;
    tc_buf scratch = {0};
    tc_import found;

    if (tc_path_set_aside(path.ptr) ||
        !tc_word_in(tc_path_name(path), "package.json pyproject.toml") ||
        !tc_project_text(buffer, project, file))
        return;
    if (tc_json_parse(&package, tc_buf_str(buffer), 0, NULL, NULL) == TC_OK) {
        follow_paths(project, waiting, directory, json_object_get(package, "bin"));
        follow_paths(project, waiting, directory, json_object_get(package, "main"));
    }
    for (tc_str rest = tc_buf_str(buffer), line, name;
         !package && tc_str_split(&rest, '\n', &line);) {
        const char quote = tc_str_contains(line, "'") ? '\'' : '"';

        if (tc_str_starts(line, "["))
            among_scripts = tc_str_contains(line, "scripts]");
        else if (among_scripts && tc_str_split(&line, '=', &name) &&
                 tc_str_split(&line, quote, &name) && tc_str_split(&line, ':', &name) &&
                 tc_python_resolve(&found, project, &scratch, directory, name) && found.module)
            take_in(project, waiting, found.module->file);
    }
    json_decref(package);
    tc_buf_free(&scratch);
}

static void follow_imports(tc_project *project, queue *waiting, const tc_module *module)
{
    for (size_t i = 0; i < module->imports.count; i++)
        follow_import(project, waiting, module, module->imports.items[i]->text, (tc_str){0});
    if (module->language == TC_LANGUAGE_PYTHON && tc_str_contains(module->text, "sys.path"))
        follow_search_path(project, waiting, module);
    /* from package import module */
    for (size_t i = 0; module->language == TC_LANGUAGE_PYTHON && i < module->names.count; i++) {
        const tc_node *value = module->bindings[i]->value;

        if (tc_node_is(value, TC_NODE_MEMBER) && value->left->kind == TC_NODE_IMPORT)
            follow_import(project, waiting, module, value->left->text, value->text);
    }
}

static void note_python_name(tc_project *project, size_t file, tc_buf *buffer)
{
    tc_str path = tc_str_of(project->files[file].path);
    tc_map_entry *entry;
    bool added;

    path = module_path(path);
    if (tc_path_join(buffer, tc_path_directory(path), TC_STR("__init__.py"), '/') &&
        tc_map_find(&project->paths, tc_buf_str(buffer)))
        return;
    if ((entry = tc_map_put(&project->python_names, tc_path_name(path), &added)))
        entry->value = added ? file : SIZE_MAX;
    project->out_of_memory |= !entry;
}

/* True if the file may import one that is set aside. */
static bool survey_source(tc_project *project, size_t file, tc_str text)
{
    tc_str path = tc_str_of(project->files[file].path);
    bool product = !tc_path_set_aside(path.ptr);

    project->slots[file].wanted =
        tc_mentions(path, "tool") ||
        tc_mentions(text, "tool inputSchema description instructions mcp");
    if (!project->speaks_mcp)
        project->speaks_mcp =
            tc_mentions(path, "mcp") || tc_mentions(text, PROTOCOL_WORDS " " TC_HINT_KEYS);
    if (tc_language_of(path.ptr) == TC_LANGUAGE_PYTHON) {
        project->slots[file].has_agents = tc_mentions(text, "agent adk");
        project->uses_adk |=
            tc_mentions(text, "google.adk") || tc_str_contains(text, "google import adk");
    }
    project->uses_fastmcp |= product && tc_str_contains(text, "from fastmcp");
    return product && tc_mentions(text, SET_ASIDE_WORDS);
}

void tc_project_survey(tc_project *project)
{
    queue waiting = {calloc(project->file_count + 1, sizeof *waiting.files), 0};
    bool some_set_aside = false;
    tc_buf buffer = {0};

    project->out_of_memory |= !waiting.files;
    for (size_t file = 0; file < project->file_count && !project->out_of_memory; file++) {
        tc_source_file *source = &project->files[file];

        if (tc_language_of(source->path) == TC_LANGUAGE_NONE) {
            survey_unread_language(project, file, &buffer);
            project->uses_adk |=
                tc_ends_in(tc_str_of(source->path), "root_agent.yaml root_agent.yml");
            continue;
        }
        source->is_source = true;
        some_set_aside |= tc_path_set_aside(source->path) != NULL;
        if (tc_project_text(&buffer, project, file) &&
            survey_source(project, file, tc_buf_str(&buffer)))
            waiting.files[waiting.count++] = file;
        if (tc_language_of(source->path) == TC_LANGUAGE_PYTHON && !tc_path_set_aside(source->path))
            note_python_name(project, file, &buffer);
    }
    for (size_t file = 0; project->uses_adk && file < project->file_count; file++)
        project->slots[file].wanted |= project->slots[file].has_agents;
    for (size_t file = 0; some_set_aside && file < project->file_count; file++)
        follow_entry_points(project, &waiting, file, &buffer);
    for (size_t next = 0; some_set_aside && next < waiting.count; next++) {
        const tc_module *module;

        if (project->node_count > TC_BATCH_NODES)
            tc_project_unload(project);
        if ((module = tc_project_module(project, waiting.files[next])))
            follow_imports(project, &waiting, module);
    }
    /* A small project's modules stay for its one batch. */
    if (project->node_count > TC_BATCH_NODES / 2)
        tc_project_unload(project);
    free(waiting.files);
    tc_buf_free(&buffer);
}
