/*
 * Hosts and URLs whose owners have asked not to be contacted. One entry a line:
 *
 *   example.com                  # that host and every host under it
 *   https://shared.example/acme  # that path and all below it, on any scheme and port
 */
#ifndef TC_OPTOUT_H
#define TC_OPTOUT_H

#include "base/map.h"
#include "net/url.h"

/* Start it as {0}. */
typedef struct {
    tc_map entries;
} tc_opt_out;

tc_status tc_opt_out_read(tc_opt_out *list, const char *path, tc_error *err);
tc_status tc_opt_out_add(tc_opt_out *list, tc_str line, tc_error *err);

/* True as well when memory runs out, since asking is the choice that cannot be undone. */
bool tc_opt_out_covers(const tc_opt_out *list, const tc_url *url);
void tc_opt_out_free(tc_opt_out *list);

#endif
