/*
 * What the two HTTP transports share. A session ends only in a transfer's `done` callback: `stream`
 * callbacks run inside libcurl, so they just return false and let `done` follow.
 */
#ifndef TC_SESSION_H
#define TC_SESSION_H

#include "harvest/mcp/dialog.h"
#include "harvest/mcp/remote.h"
#include "net/sse.h"

struct tc_session {
    tc_session_plan plan;
    const char *const *user_headers; /* NULL once a redirect has led to another origin */
    tc_buf url;                      /* where messages go */
    bool trusted;
    tc_buf id_header; /* "Mcp-Session-Id: ...", or empty */
    tc_dialog dialog;
    tc_http_account account;
    int64_t spent_ms; /* waiting for the server, rather than for our turn */
    tc_status status; /* a failure of ours inside a `stream` callback */

    tc_transfer *exchange; /* the message under way */
    tc_sse events;
    bool tried_streamable, tried_sse;

    /* Streamable HTTP */
    bool streamed, saw_endpoint, resent, reopened;
    size_t resumptions;

    /* HTTP+SSE */
    tc_transfer *listener;
    bool has_endpoint;
    int64_t posted_ms;
    tc_answer earlier_failure; /* of Streamable HTTP, to report if this is no better */
};

/* session.c */

/* Adds the session's URL, headers and account to a request, and sends it. */
tc_status tc_session_send(tc_transfer **out, tc_session *session, tc_request request,
                          const char *extra_header, tc_error *err);

/* Sends the dialog's next message as session->exchange. `request` gives the callbacks. */
tc_status tc_session_post(tc_session *session, tc_request request, tc_error *err);

/* Takes the next event off *bytes. False when there is none yet, or the dialog has ended of it. */
bool tc_session_next_event(tc_sse_event *event, tc_session *session, tc_str *bytes);

/* Sends the answers that the dialog owes the server, whose open `stream` waits for them. */
tc_status tc_session_answer(tc_session *session, tc_transfer *stream);

/* Sends later messages to `url`, under the conditions that the reply's redirects have left. */
void tc_session_move(tc_session *session, const tc_reply *reply, const char *url);

/* Notes the session id and the cookies that a reply gives out, to keep them out of the store. */
void tc_session_learn(tc_session *session, const tc_reply *reply);

/* Counts time, and ends the dialog when the listing has taken too long in all. */
void tc_session_spend(tc_session *session, int64_t ms);

/* Whether a reply is a verdict that no other era or transport would change. */
bool tc_session_is_verdict(const tc_reply *reply);

/* Ends the dialog with the outcome of a reply that is not tc_reply_ok. */
void tc_session_fail(tc_session *session, const tc_reply *reply);

/* Hands the listing over, or NULL if `reply` was crowded out, and frees the session. */
tc_status tc_session_finish(tc_session *session, const tc_reply *reply, tc_error *err);

/* streamable.c and legacy_sse.c */
tc_status tc_streamable_begin(tc_session *session, tc_error *err);
tc_status tc_legacy_sse_begin(tc_session *session, tc_error *err);

#endif
