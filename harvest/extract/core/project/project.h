/* The files of one project, parsed when they are first needed, and the imports between them. */
#ifndef TC_EXTRACT_PROJECT_H
#define TC_EXTRACT_PROJECT_H

#include "harvest/extract/core/syntax/syntax.h"
#include "harvest/extract/extract.h"
#include "scanner/definition/gap.h"

/* A project is read in batches of about this many nodes; imports may take a batch to the second. */
enum { TC_BATCH_NODES = 500000, TC_BATCH_MAX_NODES = 900000 };

/* What a project's manifests pin. A version is major * 1000000 + minor * 1000 + patch, or 0. */
typedef struct {
    long python, fastmcp;
} tc_pins;

typedef struct {
    tc_module *module; /* NULL while it is not parsed */
    bool wanted;       /* it is worth parsing for its own sake */
    bool has_agents;   /* it may define an agent, or call what does */
    bool tried;        /* the parser is known to survive it */
    bool guessed;      /* its bytes are not all UTF-8 */
} tc_slot;

typedef struct {
    const char *name;
    tc_source_file *files; /* by directory, then name */
    size_t file_count;
    tc_source_read *read;
    void *context;

    tc_slot *slots; /* by file */
    size_t node_count;
    tc_map paths; /* to a file's number */
    tc_map
        directories;   /* to the number of its first file, or SIZE_MAX if it has only directories */
    tc_map go_modules; /* a module's path, to the number of its go.mod */
    tc_map packages;   /* a package's name, to the number of its package.json */
    tc_map python_names; /* a top-level module or package, to its file; SIZE_MAX if there are two */

    bool uses_adk;     /* some file imports Google's Agent Development Kit */
    bool speaks_mcp;   /* some file mentions the protocol */
    bool uses_fastmcp; /* some file imports the fastmcp package */
    tc_pins pins;
    bool out_of_memory;
} tc_project;

/* Sorts the files and reads the manifests among them. Set the first five members before. */
tc_status tc_project_open(tc_project *project, tc_error *err);
void tc_project_close(tc_project *project);

/* Reads a file as UTF-8 with LF line ends. False when it cannot be, with the reason recorded. */
bool tc_project_text(tc_buf *out, tc_project *project, size_t file);

void tc_project_fail(tc_project *project, size_t file, tc_status status, const tc_error *why);

/* trial.c: tries the parser on this file, and on as many wanted ones after it as it survives. */
void tc_project_try(tc_project *project, size_t first);

/* NULL when the file cannot be parsed, with the reason recorded, or when the batch is full. */
tc_module *tc_project_module(tc_project *project, size_t file);

/* Frees every module, to make room for the next batch. */
void tc_project_unload(tc_project *project);

/* What an import leads to. Python and Go can import a directory, which may have no module. */
typedef struct {
    tc_module *module;
    tc_str directory; /* ptr is NULL for a plain file */
} tc_import;

/* False for a module from outside the project. */
bool tc_project_import(tc_import *out, tc_project *project, const tc_module *from,
                       tc_str specifier);

/* The first file that is there among the path with each of the endings. */
tc_module *tc_project_module_at(tc_project *project, tc_buf *path, const char *endings);
bool tc_project_directory_at(tc_import *out, const tc_project *project, tc_str path);

/* The range of file numbers directly in a directory. */
void tc_project_directory(size_t *first, size_t *end, const tc_project *project, tc_str directory);

/* manifests.c: files such as go.mod and uv.lock, which tell how the source around them is read. */
bool tc_is_manifest(const char *path);
void tc_project_read_manifest(tc_project *project, size_t file, tc_str text);

/* survey.c: marks the files worth parsing, and learns what the project is about. */
void tc_project_survey(tc_project *project);

/* Whether a node is in a test, a fixture or vendored code. */
static inline bool tc_node_set_aside(const tc_node *node)
{
    return node->scope->module->set_aside;
}

#endif
