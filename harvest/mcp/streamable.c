/* Streamable HTTP: each message is a POST, answered by one JSON body or by an event stream. */
#include "harvest/mcp/session.h"

enum { MAX_RESUMPTIONS = 20, MAX_ID_BYTES = 4096, DEFAULT_RESUME_MS = 100 };

static tc_status on_reply(const tc_reply *reply, void *context, tc_error *err);

/* Makes "Name: value", or nothing if the value cannot stand in a header. */
static void make_header(tc_buf *out, const char *name, tc_str value)
{
    tc_buf_clear(out);
    tc_buf_printf(out, "%s: ", name);
    tc_buf_put(out, value);
    if (value.len == 0 || value.len > MAX_ID_BYTES || !tc_header_is_valid(tc_buf_str(out)))
        tc_buf_clear(out);
}

/* Called for replies that speak MCP, since a redirect to a login page is no address to keep. */
static void settle_in(tc_session *session, const tc_reply *reply)
{
    tc_session_move(session, reply, reply->url);
    if (session->dialog.step == TC_STEP_INITIALIZE && session->resumptions == 0)
        make_header(&session->id_header, "Mcp-Session-Id",
                    tc_reply_header(reply, "mcp-session-id"));
}

/* True while more is wanted. */
static bool read_events(tc_session *session, tc_str bytes)
{
    tc_dialog *dialog = &session->dialog;
    tc_sse_event event;

    while (!tc_dialog_ready(dialog) && !session->saw_endpoint) {
        if (!tc_session_next_event(&event, session, &bytes))
            return dialog->step != TC_STEP_DONE;
        if (tc_str_is(event.type, "endpoint"))
            session->saw_endpoint = true;
        else
            tc_dialog_hear(dialog, event.data, true);
    }
    return false;
}

static bool on_stream(const tc_reply *reply, tc_str bytes, void *context)
{
    tc_session *session = context;
    bool more;

    if (!session->streamed)
        settle_in(session, reply);
    session->streamed = true;
    more = read_events(session, bytes);
    tc_dialog_shelve(&session->dialog);
    session->status = tc_session_answer(session, session->exchange);
    return more && session->status == TC_OK;
}

static tc_request fresh_request(tc_session *session)
{
    session->streamed = false;
    tc_sse_restart(&session->events);
    return (tc_request){.done = on_reply, .stream = on_stream, .context = session};
}

static tc_status post(tc_session *session, tc_error *err)
{
    session->resumptions = 0;
    tc_buf_clear(&session->events.last_id);
    return tc_session_post(session, fresh_request(session), err);
}

/* A legacy server may close the stream, or say 202, and give the reply on a GET. */
static bool can_resume(const tc_session *session, const tc_reply *reply)
{
    const tc_dialog *dialog = &session->dialog;

    return !dialog->modern && dialog->step != TC_STEP_DISCOVER && reply->status / 100 == 2 &&
           reply->result != TC_HTTP_TIMEOUT && session->resumptions < MAX_RESUMPTIONS &&
           (session->events.last_id.len || (reply->status == 202 && session->resumptions == 0));
}

static tc_status resume(tc_session *session, const tc_reply *reply, tc_error *err)
{
    int64_t longest = (int64_t)(session->plan.run->options->http.timeout * 1000);
    tc_request request = fresh_request(session);
    tc_buf header = {0};
    tc_status status;

    settle_in(session, reply);
    session->resumptions++;
    if (session->events.last_id.len)
        request.delay_ms = session->events.retry_ms ? session->events.retry_ms : DEFAULT_RESUME_MS;
    if (request.delay_ms > longest)
        request.delay_ms = longest;
    session->spent_ms += request.delay_ms;
    make_header(&header, "Last-Event-ID", tc_buf_str(&session->events.last_id));
    status =
        tc_session_send(&session->exchange, session, request, header.len ? header.data : NULL, err);
    tc_buf_free(&header);
    return status;
}

static void read_body(tc_session *session, const tc_reply *reply)
{
    if (session->streamed || reply->result != TC_HTTP_ANSWERED)
        return;
    /* Events come under other content types too. */
    if (!tc_dialog_hear(&session->dialog, reply->body, true) && read_events(session, reply->body))
        read_events(session, TC_STR("\n\n"));
    if (session->dialog.reply && tc_reply_ok(reply))
        settle_in(session, reply);
}

static const char *what_came_instead(const tc_session *session, const tc_reply *reply)
{
    tc_str body = tc_str_trim(reply->body);

    if (session->streamed)
        return "the event stream ended before the reply";
    if (tc_str_starts(body, "<"))
        return "the reply is an HTML page, not JSON-RPC";
    return body.len ? "the reply is not JSON-RPC, or is cut" : "the reply is empty";
}

static bool session_expired(const tc_session *session, const tc_reply *reply)
{
    json_int_t code = tc_dialog_error_code(&session->dialog);

    return session->id_header.len && !session->reopened && session->dialog.step == TC_STEP_LIST &&
           (reply->status == 404 || reply->status == 400) && code != TC_RPC_UNKNOWN_METHOD &&
           code != TC_RPC_INVALID_PARAMETERS;
}

/* Whether the dialog can judge the reply by itself. Else the HTTP failure is the better reason. */
static bool dialog_can_go_on(const tc_session *session, const tc_reply *reply)
{
    const tc_dialog *dialog = &session->dialog;

    if (dialog->step == TC_STEP_DISCOVER && dialog->modern)
        return true;
    /* A lost notification could leave tools unlisted; an odd answer to it does no harm. */
    if (dialog->step == TC_STEP_INITIALIZED)
        return reply->status / 100 == 2 || !tc_reply_is_transient(reply);
    return dialog->reply && !tc_reply_is_transient(reply);
}

/* Moves the dialog on, or ends it. It stays as it is if the message is to be sent once more. */
static void judge(tc_session *session, const tc_reply *reply)
{
    tc_dialog *dialog = &session->dialog;

    if (session_expired(session, reply)) {
        session->reopened = true;
        tc_buf_clear(&session->id_header);
        tc_dialog_restart(dialog);
    } else if (dialog_can_go_on(session, reply)) {
        tc_dialog_advance(dialog);
    } else if (session->streamed && reply->result == TC_HTTP_BROKEN && !session->resent) {
        session->resent = true;
    } else if (tc_reply_ok(reply)) {
        tc_dialog_fail_list(dialog, TC_OUTCOME_BAD_REPLY, what_came_instead(session, reply));
    } else if (reply->result == TC_HTTP_ANSWERED) {
        tc_dialog_fail_list(dialog, tc_reply_outcome(reply), reply->reason);
    } else {
        tc_session_fail(session, reply);
    }
}

static bool suggests_legacy_sse(const tc_session *session, const tc_reply *reply)
{
    return session->dialog.step <= TC_STEP_DISCOVER && !session->dialog.modern &&
           reply->result == TC_HTTP_ANSWERED &&
           (reply->status / 100 == 4 || reply->status == 501) &&
           tc_dialog_error_code(&session->dialog) != TC_RPC_UNSUPPORTED_VERSION;
}

static tc_status on_reply(const tc_reply *reply, void *context, tc_error *err)
{
    tc_session *session = context;
    tc_dialog *dialog = &session->dialog;
    bool try_sse = false;

    session->exchange = NULL;
    if (session->status != TC_OK)
        return tc_session_finish(session, reply, err);
    tc_dialog_unshelve(dialog);
    tc_session_learn(session, reply);
    read_body(session, reply);
    if (tc_session_is_verdict(reply)) {
        tc_session_fail(session, reply);
    } else if (session->saw_endpoint) {
        tc_dialog_fail(dialog, TC_OUTCOME_BAD_REPLY, "a POST was answered with an SSE endpoint");
        try_sse = true;
    } else if (!tc_dialog_ready(dialog) && can_resume(session, reply)) {
        tc_session_spend(session, reply->elapsed_ms);
        if (dialog->step != TC_STEP_DONE)
            return resume(session, reply, err);
    } else if (dialog->step != TC_STEP_DONE) {
        try_sse = suggests_legacy_sse(session, reply);
        judge(session, reply);
        tc_session_spend(session, reply->elapsed_ms);
    }
    if (dialog->step != TC_STEP_DONE)
        return post(session, err);
    if (try_sse && !session->tried_sse)
        return tc_legacy_sse_begin(session, err);
    return tc_session_finish(session, reply, err);
}

tc_status tc_streamable_begin(tc_session *session, tc_error *err)
{
    session->tried_streamable = true;
    tc_dialog_restart(&session->dialog);
    return post(session, err);
}
