/*
 * What the parts of the importer share.
 *
 *   import.c  reads a file's values and hands each to line.c or loose.c
 *   line.c    a corpus line
 *   loose.c   replies, arrays of tools and Smithery details
 *   target.c  the snapshots that the observations go into
 */
#ifndef TC_IMPORTER_H
#define TC_IMPORTER_H

#include "base/io/reader.h"
#include "base/map.h"
#include "harvest/import/import.h"
#include "store/observation.h"

/* In one file. */
enum { TC_IMPORT_MAX_SNAPSHOTS = 10000 };

/* A snapshot in the making. */
typedef struct {
    int64_t id;
    bool invented;
    bool may_be_part; /* of a harvest that comes in several files */
    const char *shortfall;
    json_t *parameters, *coverage;
    size_t subjects, subjects_stated;
} tc_import_target;

/* The one server that a file's replies and tools add up to. */
typedef struct {
    size_t line; /* of the first of them; 0 with none */
    tc_listing listing;
    tc_buf error;
} tc_loose_server;

typedef struct {
    tc_store *store;
    const tc_import_options *options;
    const char *origin;           /* for messages */
    const char *file_name;        /* without its folder */
    const char *stem;             /* and without its extensions */
    size_t line;                  /* of the value in hand */
    size_t guessed_line;          /* as tc_reader_guessed_line gave it once that was read */
    const tc_tool_list *prepared; /* NULL, or of that value's tools */
    bool has_lines;               /* a corpus line has been met */
    tc_loose_server loose;

    tc_import_target *targets;
    size_t target_count, target_cap;
    tc_map target_index;
    tc_map suffixes; /* the last number given to a conflicting name */
    size_t subjects, skipped_lines, conflicts;
    tc_arena lasting; /* lives as long as the import */
    tc_arena scratch; /* is emptied after each value */
} tc_importer;

/* As tc_import_path, for corpus lines that `produce` makes and gives to tc_import_value. */
typedef tc_status tc_import_producer(tc_importer *importer, void *context, tc_error *err);
tc_status tc_import_with(tc_imported *out, tc_store *store, const tc_import_options *options,
                         tc_import_producer *produce, void *context, tc_error *err);
tc_status tc_import_value(tc_importer *importer, const json_t *line, tc_error *err);

/* Fails with the place in front of the cause, or warns and goes on. */
tc_status tc_import_reject(tc_importer *importer, size_t line, tc_status status, tc_error *err);

/* Below, TC_EINPUT means that the value is at fault and that nothing of it was stored. */

bool tc_is_corpus_line(const json_t *value);
tc_status tc_import_line(tc_importer *importer, const json_t *line, tc_error *err);

bool tc_is_tool_array(const json_t *value);
tc_status tc_import_loose(tc_importer *importer, const json_t *value, tc_error *err);

/* Stores the server that the file's replies add up to, if there is one. */
tc_status tc_import_loose_server(tc_importer *importer, tc_error *err);
void tc_loose_server_free(tc_loose_server *server);

/*
 * Finds or begins the snapshot of a source. `stated` is NULL, or the "snapshot" member of an
 * exported line. The target is valid until the next call.
 */
tc_status tc_import_find_target(tc_import_target **out, tc_importer *importer, const char *source,
                                tc_unit unit, const json_t *stated, tc_error *err);

/* Ends the listing, and stores it as the observation's. */
tc_status tc_import_add(tc_importer *importer, tc_import_target *target, tc_observation observation,
                        tc_listing *listing, tc_error *err);

/* Finishes the snapshots, drops those that the store held already, and commits. */
tc_status tc_import_finish(tc_imported *out, tc_importer *importer, tc_error *err);

void tc_import_warn(const tc_importer *importer, const char *format, ...) TC_PRINTF(2, 3);

/* A copy as C text, with U+2400 for each NUL; NULL when it is empty. */
const char *tc_import_text(tc_arena *arena, tc_str text);

/* Appends an "error" member as text; nothing for null, false, 0 and blank text. */
void tc_import_put_error(tc_buf *out, const json_t *error);

/* The outcome that an error's text stands for. */
tc_outcome tc_outcome_of_error(tc_str error);

#endif
