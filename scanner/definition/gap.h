/*
 * A gap is something of a server that a model would see and we did not read, such as a further page
 * of tools. A server's gaps are one text, with a reason on each line:
 *
 *   for (tc_str rest = server->gaps, reason; tc_gaps_next(&rest, &reason);) ...
 */
#ifndef TC_GAP_H
#define TC_GAP_H

#include "base/buf.h"

/* Further reasons are dropped: one is enough to make a scan incomplete. */
enum { TC_MAX_GAP_BYTES = 64 << 10 };

/* Adds a reason, unless it is there already. Line ends in it become spaces. */
void tc_gap_add(tc_buf *gaps, const char *format, ...) TC_PRINTF(2, 3);

bool tc_gaps_next(tc_str *rest, tc_str *reason);

#endif
