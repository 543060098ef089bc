/* What the targets serve now, in the form that a lock keeps: with no credential in it. */
#ifndef TC_LOCK_SERVED_H
#define TC_LOCK_SERVED_H

#include "scanner/config/config.h"
#include "scanner/definition/listing.h"

/* The name under which files' texts that are in no definition count as one server. */
#define TC_OTHER_TEXT "(other text)"

typedef struct {
    const char *name, *target;
    json_t *record;
    size_t twins; /* further listings that came under its name */
} tc_served_server;

/* Start it as {.secrets = ...}. */
typedef struct {
    const tc_secrets *secrets;
    bool partial; /* for the caller to set: some target could not be read at all */
    tc_served_server *items;
    size_t count, cap;
    tc_map index; /* from target and name, which it lends */
} tc_served;

/* A server is known by its target and its name; each of these adds to it. */

/* `listing` is NULL when the server did not tell what it serves. `server` is the same, split. */
tc_status tc_served_add_listing(tc_served *served, const char *target, const char *name,
                                const tc_listing *listing, const tc_server *server, tc_error *err);

/* `key` is "command" or "url", and `words` ends with NULL. */
tc_status tc_served_add_launch(tc_served *served, const char *target, const char *name,
                               const char *key, const char *const *words, tc_error *err);

/* The configuration's servers, and its other commands and its roots as the server "(settings)". */
tc_status tc_served_add_config(tc_served *served, const char *target, const tc_config *config,
                               tc_error *err);

/* Once, and last: the texts that are in no definition, under their server or TC_OTHER_TEXT. */
tc_status tc_served_add_strays(tc_served *served, const json_t *strays, tc_error *err);

void tc_served_free(tc_served *served);

#endif
