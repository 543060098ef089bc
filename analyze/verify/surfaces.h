/* The texts that can be tested, each with the servers that a model would see beside it. */
#ifndef TC_VERIFY_SURFACES_H
#define TC_VERIFY_SURFACES_H

#include "analyze/detect/detector.h"
#include "base/map.h"
#include "base/secrets/redact.h"

typedef struct {
    /* The catalogue: servers, each with "name", "instructions", "tools" and maybe "others". */
    const json_t *servers;
    const json_t *server;
    const tc_secrets *secrets; /* to mask in whatever is sent or stored */
    const json_t *definition;  /* a tool, prompt or resource of it; NULL for its instructions */
    tc_str tool;               /* ptr is NULL unless the definition is a tool */
    tc_str location, text;
    bool is_prose;        /* a description or the instructions, rather than a name or a value */
    bool is_visible;      /* a chat request has a place for it */
    json_t *findings;     /* NULL, or the scanner's: objects with code, severity and evidence */
    tc_severity severity; /* the worst of them */
} tc_surface;

/* Set the first members. */
typedef struct {
    const char *only; /* NULL, or the one server to take. An agent's own name will do */
    const tc_secrets *secrets;

    tc_surface *items;
    size_t count, cap;
    json_t *not_read; /* NULL, or what the servers hold that could not be read */

    json_t *catalogues; /* the first is of the servers that are seen together */
    tc_map index, server_names;
    tc_arena arena;
} tc_surfaces;

/* With `together`, its servers share a catalogue with all others so added. An agent never does. */
tc_status tc_surfaces_add(tc_surfaces *list, tc_scope scope, tc_detector *detector, bool together,
                          tc_error *err);

/* Adds to `not_read` each line of `gaps`. */
tc_status tc_surfaces_note_gaps(tc_surfaces *list, const char *name, tc_str gaps, tc_error *err);

/* `server` and `tool` may be empty. Fails if there is none, or several. */
tc_status tc_surfaces_find(const tc_surface **out, const tc_surfaces *list, tc_str server,
                           tc_str tool, tc_str location, tc_error *err);

/* A new array of the names of all tools in its catalogue. NULL when memory runs out. */
json_t *tc_surface_tool_names(const tc_surface *surface);

void tc_surfaces_free(tc_surfaces *list);

#endif
