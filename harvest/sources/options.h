/* The settings that every harvest shares. */
#ifndef TC_HARVEST_OPTIONS_H
#define TC_HARVEST_OPTIONS_H

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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

typedef struct {
    double rate;        /* requests a second to one host; 0 for no limit */
    size_t per_host;    /* transfers at once to one host */
    size_t concurrency; /* transfers at once in all */
    double timeout;     /* seconds for one request, not counting its wait for a turn */
    size_t retries;
    bool allow_private;
    const char *contact; /* NULL, or an address for the User-Agent */
    const char *opt_out; /* NULL, or the path of a list of hosts and URLs never to contact */

    const char *base_url; /* NULL: the service's own */
    size_t limit;         /* the most subjects; 0 for all */
    bool restart;         /* drop an unfinished snapshot instead of resuming it */

    const volatile sig_atomic_t *stop; /* NULL, or a flag that ends the work with TC_ESTOPPED */
    void (*progress)(const tc_progress *progress, void *context); /* NULL, or called often */
    void *progress_context;
} tc_harvest_options;

/* The defaults, as an initialiser and as a value. */
#define TC_HARVEST_INIT                                                           \
    {                                                                             \
        .rate = 5, .per_host = 4, .concurrency = 512, .timeout = 30, .retries = 2 \
    }
#define TC_HARVEST_DEFAULTS ((tc_harvest_options)TC_HARVEST_INIT)

#endif
