/* An incremental parser of server-sent events. The bytes may be cut anywhere between calls. */
#ifndef TC_SSE_H
#define TC_SSE_H

#include "base/buf.h"

/* Lent until the next call on the parser. Both are terminated, and neither is checked as UTF-8. */
typedef struct {
    tc_str type; /* "message" unless the event names one */
    tc_str data; /* its data lines joined by LF; ptr is NULL when no event is ready */
} tc_sse_event;

/* Start it as {.limit = N}. */
typedef struct {
    size_t limit;      /* the most bytes of one event, field names included */
    tc_buf last_id;    /* of the last finished event that had one, for resuming */
    unsigned retry_ms; /* 0 until the stream names a delay */

    /* The rest is private. */
    tc_buf line, type, data, id;
    bool has_id, after_cr, past_first_line, delivered;
} tc_sse;

/*
 * Reads from the front of *bytes, which it shortens, up to the end of the next event with data:
 *
 *   while ((status = tc_sse_next(&event, &sse, &bytes, err)) == TC_OK && event.data.ptr) ...
 *
 * An event is finished by a blank line, so one that the stream's end cuts is never given. To read
 * a saved frame that may lack it, feed "\n\n" last. TC_ELIMIT when an event is over the limit.
 */
tc_status tc_sse_next(tc_sse_event *event, tc_sse *sse, tc_str *bytes, tc_error *err);

/* Readies the parser for a new stream, and keeps `limit`, `last_id` and `retry_ms`. */
void tc_sse_restart(tc_sse *sse);
void tc_sse_free(tc_sse *sse);

#endif
