/*
 * The split of servers into a side to tune rules on and a side to test them on.
 *
 * A side belongs to a name: a server's, a file's repository, or the `target` that an attack names.
 * It is fixed when the first snapshot that read the name's tools is finished, and never changes.
 * Until then a subject has a provisional side, worked out in the same way.
 */
#ifndef TC_SIDE_H
#define TC_SIDE_H

#include "base/str.h"

typedef enum { TC_SIDE_TUNE, TC_SIDE_TEST } tc_side;

/* "tune" and "test". */
const char *tc_side_name(tc_side side);
bool tc_side_parse(tc_side *out, tc_str name);

/* Who published a server: "acme" in "acme/notes", the host in an address, else the name. */
tc_str tc_publisher_of(const char *server);

#endif
