/*
 * Importing what people have into a store: corpus files, a saved tools/list reply (bare result,
 * JSON-RPC envelope, batch or SSE frames), an array of tools, one tool, a Smithery detail reply.
 */
#ifndef TC_IMPORT_H
#define TC_IMPORT_H

#include "store/snapshot.h"

/* All zero is the default. */
typedef struct {
    const char *source; /* in place of the lines' own, or of a loose document's file name */
    const char *name;   /* a loose document's server, in place of its file name */
    const char *series;
    bool live;
    tc_fields supplies, selected_on;
    bool skip_bad;   /* warn about broken lines and count them, instead of failing */
    bool one_thread; /* else a second one reads ahead in a large corpus file */

    /*
     * For scanning, where no text may be lost. A second, different listing of a name is kept as
     * "NAME (2)", and so are tools on a line that failed; a file that the store holds already is
     * imported again; and each subject's provenance has the "line" that it starts on.
     */
    bool keep_conflicts;

    /* All three may be NULL. Messages can hold corpus text: escape them before printing. */
    void (*warn)(const char *message, void *context);
    void (*progress)(size_t subjects, void *context);

    /*
     * Sees a file that is not of corpus lines, before the importer tries its own shapes. `document`
     * is NULL unless it is one JSON document (comments and trailing commas allowed). `text` is the
     * decoded file from line 1. If it sets *taken, nothing is imported. Both are lent.
     */
    tc_status (*claim)(bool *taken, json_t *document, tc_str text, void *context, tc_error *err);
    void *context;
} tc_import_options;

typedef struct {
    int64_t id;
    bool duplicate; /* the store held it already, under this id, and nothing was added */
    int64_t joined; /* the snapshot that held another part of its harvest, and is gone; or 0 */
} tc_imported_snapshot;

/* Start it as {0}. Each import adds to it. */
typedef struct {
    tc_imported_snapshot *items; /* in order of first appearance */
    size_t count, cap;
    size_t skipped_lines, conflicts;
    size_t guessed_line; /* of the last file, as tc_reader_guessed_line gives it */
} tc_imported;

void tc_imported_free(tc_imported *imported);

/*
 * Imports a path or "-" as finished snapshots, one for each source in it, and commits. After a
 * failure, whose message gives file, line and cause, nothing of the file is stored.
 */
tc_status tc_import_path(tc_imported *out, tc_store *store, const char *path,
                         const tc_import_options *options, tc_error *err);

#endif
