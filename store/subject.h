/* Reading a snapshot's observations back, with their definitions already split. */
#ifndef TC_SUBJECT_H
#define TC_SUBJECT_H

#include "base/hash.h"
#include "scanner/definition/listing.h"
#include "store/side.h"
#include "store/snapshot.h"

/* A stored observation. Strings that the source did not give are NULL. */
typedef struct {
    int64_t id;
    const char *name, *url, *fetched_at, *reply_sha256;
    tc_outcome outcome;
    const char *reason;
    const char *repository, *path, *set_aside;
    const char *provenance; /* a JSON object; an attack's has "poisoned_tools" and "category" */
    const char *group;      /* the name that its side belongs to: see store/side.h */
    size_t repeats;
    tc_side side;
    int64_t list_id;     /* shared by clones: the same definitions in any order; 0 with no tools */
    tc_digest list_hash; /* the same, but equal across stores */
    size_t list_size;    /* its number of tools, also when a cursor omits them */
    tc_server server;
    tc_str others; /* the JSON text of server.others, as in a tc_listing; empty with none */
    const int64_t *definition_ids; /* one a tool; equal ids mean equal canonical JSON */
} tc_subject;

/* Equal for subjects with the same instructions, others and gaps. It needs no tools. */
tc_digest tc_own_text_digest(const tc_subject *subject);

typedef struct tc_cursor tc_cursor;

/* Subjects come in order of name. With `name`, only that one comes; NULL means all. */
tc_status tc_cursor_open(tc_cursor **out, tc_store *store, int64_t snapshot, const char *name,
                         tc_error *err);

/* Allocates the next subject, tools and all, in the arena. *out is NULL after the last. */
tc_status tc_cursor_next(tc_cursor *cursor, const tc_subject **out, tc_arena *arena, tc_error *err);
void tc_cursor_close(tc_cursor *cursor);

/* From now on subjects come without their tools, which is far quicker. `list_id` is still set. */
void tc_cursor_omit_tools(tc_cursor *cursor);

/* Allocates one subject in the arena. *out is NULL when the snapshot has none of that name. */
tc_status tc_subject_find(const tc_subject **out, tc_store *store, int64_t snapshot,
                          const char *name, tc_arena *arena, tc_error *err);

/* Fills an empty listing with what the subject was made from. Free it even after a failure. */
tc_status tc_subject_listing(tc_listing *out, tc_store *store, const tc_subject *subject,
                             tc_error *err);

/* Appends a definition's whole JSON, with its keys in their first order. */
tc_status tc_definition_json(tc_buf *out, tc_store *store, int64_t definition_id, tc_error *err);

/* The same, parsed, for the caller to release. */
tc_status tc_definition_read(json_t **out, tc_store *store, int64_t definition_id, tc_error *err);

/* Parses a subject's `others` or `provenance`, for the caller to release. No text gives NULL. */
tc_status tc_stored_json(json_t **out, const tc_store *store, tc_str text, tc_error *err);

/* Whether a corpus line gives the key a meaning. Its other members are its provenance. */
bool tc_line_defines(tc_str key);
/*
 * Appends a subject as one line of a corpus file, with its line end. The `first` of a snapshot also
 * has what need be said only once: parameters and coverage.
 */
tc_status tc_subject_line(tc_buf *out, tc_store *store, const tc_snapshot *snapshot,
                          const tc_subject *subject, bool first, tc_error *err);

#endif
