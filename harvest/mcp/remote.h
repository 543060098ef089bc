/* Listing one remote server's tools, over Streamable HTTP of either era or over HTTP+SSE. */
#ifndef TC_REMOTE_H
#define TC_REMOTE_H

#include "harvest/mcp/answer.h"

/* Everything must outlive the session. */
typedef struct {
    const char *url;
    const char *const *headers; /* NULL, or ended by NULL; they never leave the URL's origin */
    bool trusted;
    bool legacy_sse; /* which transport to try first */
} tc_remote;

typedef struct tc_session tc_session;

/* The answer is lent. It is NULL when the session was crowded out (see tc_http_account). */
typedef tc_status tc_session_done(const tc_answer *answer, void *context, tc_error *err);

typedef struct {
    tc_run *run;
    bool roomy;
    tc_session_done *done;
    void *context;
} tc_session_plan;

/* The session frees itself after `done`, which is called from tc_http_step and never from here. */
tc_status tc_session_start(tc_session **out, const tc_remote *remote, const tc_session_plan *plan,
                           tc_error *err);

/* Ends a session whose `done` has not been called. Accepts NULL. */
void tc_session_cancel(tc_session *session);

#endif
