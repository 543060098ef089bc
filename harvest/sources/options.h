/* The settings that every harvest shares. */
#ifndef TC_HARVEST_OPTIONS_H
#define TC_HARVEST_OPTIONS_H

#include <jansson.h>

#include "base/hash.h"
#include "net/http/http.h"
#include "store/outcome.h"

/* Where a harvest stands. The counts include what earlier runs of a resumed one did. */
typedef struct {
    size_t done, total; /* subjects stored, and subjects known so far */
    size_t resumed;     /* the part of `done` that earlier runs stored */
    size_t outcomes[TC_OUTCOME_COUNT];
    bool listing;         /* `total` is still growing */
    int64_t elapsed_ms;   /* of this run */
    const char *activity; /* NULL, or a few words such as "waiting for the rate limit" */
} tc_progress;

/* Gives a digest that is equal for two listings in which a scanner finds the same. */
typedef struct {
    tc_status (*findings)(tc_digest *out, const json_t *listing, void *context, tc_error *err);
    void *context;
} tc_judge;

typedef struct {
    tc_http_options http;
    const tc_judge *judge; /* see harvest/mcp/echoes.h */

    const char *base_url; /* NULL: the service's own */
    size_t limit;         /* the most subjects; 0 for all */
    bool keep_others;     /* of named servers: see harvest/sources/servers/carry.h */
    bool restart;         /* drop an unfinished snapshot instead of resuming it */

    void (*progress)(const tc_progress *progress, void *context); /* NULL, or called often */
    void *progress_context;
} tc_harvest_options;

/* The defaults, as an initialiser. */
#define TC_HARVEST_INIT      \
    {                        \
        .http = TC_HTTP_INIT \
    }

#endif
