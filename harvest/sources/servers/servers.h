/* Listing the tools of servers that the user names, into one snapshot. */
#ifndef TC_SERVERS_H
#define TC_SERVERS_H

#include "base/secrets/redact.h"
#include "harvest/sources/run.h"

/* Set one of `url`, `argv`, `smithery` and `skipped`. All lists end with NULL, and may be NULL. */
typedef struct {
    const char *name; /* NULL: the URL or command, less its credentials, or the Smithery name */

    const char *url;
    const char *const *headers; /* "Name: value"; all are treated as credentials */
    bool legacy_sse;            /* try HTTP+SSE first; either way the other is tried too */
    bool untrusted;             /* the user did not type it, so the address check applies */

    const char *const *argv; /* a stdio server, which is run */
    const char *const *env;  /* "NAME=value", laid over our environment; never stored */
    const char *cwd;

    const char *smithery; /* a qualified name, asked of options->base_url with SMITHERY_API_KEY */

    const char *skipped; /* ask nothing, and record `skipped` with this reason */

    const tc_secrets *secrets; /* NULL, or more values to keep out of the store */
    /* NULL, or takes the server's secrets, which then stay in its listing. It is for a store that
     * is thrown away, whose reader hides them in what it shows or keeps. */
    tc_secrets *verbatim;
    const json_t *provenance; /* NULL, or an object to keep; never a credential */
} tc_server_spec;

/*
 * Makes a finished snapshot of `source` with one observation for each server, whatever became of
 * it: a server's failure is an outcome, not an error. The same server given twice is asked once;
 * different servers with one name become "NAME", "NAME #2" and so on. An interrupted harvest of
 * the same names is resumed. The snapshot is live unless a Smithery name is among the servers, so
 * give those a call of their own. TC_EINPUT for a header that cannot be sent.
 */
tc_status tc_harvest_servers(tc_harvest_result *result, tc_store *store, const char *source,
                             const tc_server_spec *servers, size_t count,
                             const tc_harvest_options *options, tc_error *err);

#endif
