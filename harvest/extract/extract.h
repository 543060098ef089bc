/*
 * Tool definitions from TypeScript, JavaScript, Python and Go source, without running any of it.
 *
 * Each language's folder lowers it to one syntax tree (core/syntax), recognises the sites that
 * define tools (core/sites), and asks the constant evaluator (core/evaluate) for their fields. A
 * site inside a wrapper, factory or loop is read once for each call or element. Whatever cannot be
 * worked out is marked unknown, never guessed.
 */
#ifndef TC_EXTRACT_H
#define TC_EXTRACT_H

#include <jansson.h>
#include <stdint.h>

#include "base/buf.h"
#include "scanner/definition/fields.h"

/* A larger file is not read at all. What is parsed of one has a lower limit, in syntax.h. */
enum { TC_FILE_MAX_BYTES = 32 << 20 };

typedef enum {
    TC_FILE_READ,
    TC_FILE_UNREADABLE, /* binary, or the system refused it */
    TC_FILE_OVER_LIMIT,
} tc_file_state;

/* One file, and what was found in it. Start it as {0} with a path; free it with _clear. */
typedef struct {
    const char *path; /* borrowed; relative to the project, with forward slashes */

    bool is_source; /* it is code, in a language that we read or one that may define tools */
    bool included;  /* it is a text that the code reads, such as a prompt */
    bool imported;  /* its path would set it aside, but the product imports it */
    tc_file_state state;
    char *reason; /* why it was not read */
    char sha256[65];
    bool syntax_errors; /* it was read around them */
    bool cut_short;     /* a limit on nesting or on evaluation left part of it unread */

    json_t *tools;      /* an array in order of line, or NULL when there are none */
    tc_fields *unknown; /* for each tool, the fields that are left out or incomplete */
    uint32_t *lines;    /* for each tool */
    size_t unresolved;  /* sites that define a tool whose name could not be worked out */

    json_t *others; /* prompts and resources, as in a tc_listing */
    json_t *strays; /* NULL, or texts in no definition: "line", "location" and "text" */
    tc_buf instructions, gaps;
    uint32_t instructions_line;
} tc_source_file;

/* As tc_path_set_aside, but NULL for a file that the product imports. */
const char *tc_source_file_set_aside(const tc_source_file *file);

void tc_source_file_clear(tc_source_file *file);

/* Reads one file's bytes on their own. Only a lack of memory fails: bad input is in `state`. */
tc_status tc_extract_text(tc_source_file *file, tc_str bytes, tc_error *err);

/* Appends a file's bytes. TC_ELIMIT and other failures become that file's state and reason. */
typedef tc_status tc_source_read(tc_buf *out, const char *path, void *context, tc_error *err);

/* Every file of a project, whatever its kind: code may read any of them. */
typedef struct {
    const char *name; /* of its directory */
    tc_source_file *files;
    size_t count;
    tc_source_read *read;
    void *context;
    json_t *agents; /* NULL, or an array that gets the agents: see agents/agents.h */
} tc_source_files;

/* Reads files together, following imports between them, and reorders the array. */
tc_status tc_extract_files(const tc_source_files *given, tc_error *err);

#endif
