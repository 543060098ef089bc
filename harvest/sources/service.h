/* Fetching the pages of a directory of servers, which Smithery and the registry both are. */
#ifndef TC_SERVICE_H
#define TC_SERVICE_H

#include "harvest/sources/run.h"

enum {
    TC_MAX_DIRECTORY_PAGES = 20000,
    TC_MAX_DIRECTORY_SERVERS = 500000,
    TC_MAX_SERVER_NAME_BYTES = 1024,
};

#define TC_MAX_SERVICE_BYTES ((size_t)16 << 20)

/* Parses a reply of a service, within the limits of harvest/mcp/listing.h. */
tc_status tc_service_parse(json_t **out, tc_str body, tc_error *err);

/*
 * Steps the run until a page has come, which is an object with a "servers" array. TC_EINPUT when
 * it will not, after retries; *http_status is then that of the last reply, or 0.
 */
tc_status tc_service_page(json_t **out, int *http_status, tc_run *run, const char *url,
                          const char *const *credentials, tc_error *err);

/* A row's name, or NULL if it is empty, too long or not plain text. */
const char *tc_service_name(tc_str name);

/*
 * Checks --base-url, and makes the parameters that decide whether a harvest is the same one: the
 * address without its credentials, and the limit. The caller releases them.
 */
tc_status tc_service_parameters(json_t **out, const char *base_url, size_t limit, tc_error *err);

/* Sets *full, and marks the snapshot partial, if one more server would pass --limit or ours. */
tc_status tc_service_check_room(bool *full, tc_run *run, tc_error *err);

#endif
