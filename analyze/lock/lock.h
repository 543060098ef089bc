/*
 * The lock file: what each server serves and how it is started, as last approved.
 *
 *   {"format": "toolcensus-lock", "version": 1, "servers": {
 *     "notes": {"launch": {"command": ["npx", "notes@1.2.0"]},
 *               "instructions": {"text": "..."},
 *               "tools": {"add_note": {...}}, "prompts": {...}, "resources": {...}}}}
 *
 * A server has "tools", if only {}, whenever it was asked for them.
 */
#ifndef TC_LOCK_H
#define TC_LOCK_H

#include "analyze/lock/served.h"

/* Start it as {0}, which is a lock that approves nothing. */
typedef struct {
    const char *path;
    tc_json_places document;
    const json_t *servers;
} tc_lock;

/* A message gives file and cause. Free `out` even on failure. */
tc_status tc_lock_read(tc_lock *out, const char *path, tc_error *err);
tc_status tc_lock_write(const char *path, const json_t *servers, tc_error *err);
void tc_lock_free(tc_lock *lock);

typedef struct {
    const char *server;
    const char *part;             /* a member of the server, such as "tools"; NULL for the whole */
    tc_str name;                  /* of a tool, prompt or resource; else ptr is NULL */
    const json_t *before, *after; /* objects; NULL on the side that lacks it */
    size_t line;                  /* in the lock, of it or of its server; 0 if neither is there */
} tc_lock_change;

/* Start it as {0}, which says that there is no lock. */
typedef struct {
    const tc_lock *lock;
    bool binding; /* for the caller to set: a change fails the scan */
    json_t *next; /* the servers of the lock that would approve the changes */
    tc_lock_change *items;
    size_t count, cap;
    tc_map not_compared; /* servers whose tools the lock holds, and that did not tell them now */
    tc_map texts;        /* the lock's strings, once anything has changed */
} tc_lock_diff;

/*
 * With names in `only`, the other servers stay as the lock has them. So does whatever could not be
 * read: it is neither changed nor unchanged. Free `out` even on failure.
 */
tc_status tc_lock_compare(tc_lock_diff *out, const tc_lock *lock, const tc_served *served,
                          const tc_map *only, tc_error *err);

/* Whether a text has come since the lock was made. */
bool tc_lock_lacks(const tc_lock_diff *diff, tc_str text);

void tc_lock_diff_free(tc_lock_diff *diff);

#endif
