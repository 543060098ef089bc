/*
 * HTTP+SSE: a GET stays open, its first event names where to POST, and the replies come on it. A
 * reply and the end of its POST may come in either order, and the next message waits for both.
 */
#include "base/clock.h"
#include "harvest/mcp/session.h"
#include "net/url.h"

static tc_status on_posted(const tc_reply *reply, void *context, tc_error *err);

static bool has_had_enough(const tc_reply *reply, tc_str bytes, void *context)
{
    (void)reply, (void)bytes, (void)context;
    return false;
}

static tc_status post(tc_session *session, tc_error *err)
{
    tc_transfer_make_room(session->listener);
    tc_transfer_stop_clock(session->listener);
    return tc_session_post(session, (tc_request){.done = on_posted, .stream = has_had_enough}, err);
}

static tc_status go_on(tc_session *session, tc_error *err)
{
    tc_dialog_advance(&session->dialog);
    tc_session_spend(session, tc_clock_ms() - session->posted_ms);
    return session->dialog.step == TC_STEP_DONE ? TC_OK : post(session, err);
}

static tc_status on_posted(const tc_reply *reply, void *context, tc_error *err)
{
    tc_session *session = context;
    tc_dialog *dialog = &session->dialog;
    tc_status status = TC_OK;

    session->exchange = NULL;
    tc_session_learn(session, reply);
    session->posted_ms = tc_clock_ms() - reply->elapsed_ms;
    if (tc_reply_ok(reply))
        tc_dialog_hear(dialog, reply->body, true);
    else if (!dialog->reply || reply->result == TC_HTTP_CROWDED)
        tc_session_fail(session, reply);
    if (tc_dialog_ready(dialog))
        status = go_on(session, err);
    else
        tc_transfer_restart_clock(session->listener);
    if (status == TC_OK && dialog->step == TC_STEP_DONE)
        return tc_session_finish(session, reply, err);
    return status;
}

/* An endpoint on another origin would let a server aim our POSTs, and the user's headers. */
static tc_status take_endpoint(tc_session *session, const tc_reply *reply, const char *text)
{
    tc_url stream = {0};
    tc_url endpoint = {0};
    tc_status status = TC_OK;

    session->has_endpoint = true;
    if (tc_url_parse(&stream, reply->url, NULL, NULL) == TC_OK &&
        tc_url_parse(&endpoint, text, reply->url, NULL) == TC_OK &&
        strcmp(stream.origin, endpoint.origin) == 0) {
        tc_session_learn(session, reply);
        tc_secrets_learn(&session->dialog.answer.issued, TC_STR(""), tc_str_of(text));
        tc_session_move(session, reply, endpoint.text);
        status = post(session, NULL);
    } else {
        tc_dialog_fail(&session->dialog, TC_OUTCOME_BAD_REPLY,
                       "the SSE endpoint is not a URL on the server's own origin");
    }
    tc_url_free(&stream);
    tc_url_free(&endpoint);
    return status;
}

static tc_status take_event(tc_session *session, const tc_reply *reply, const tc_sse_event *event)
{
    tc_status status;

    if (!session->has_endpoint)
        return tc_str_is(event->type, "endpoint") ? take_endpoint(session, reply, event->data.ptr)
                                                  : TC_OK;
    tc_dialog_hear(&session->dialog, event->data, false);
    status = tc_session_answer(session, session->listener);
    if (status == TC_OK && session->dialog.reply && !session->exchange)
        status = go_on(session, NULL);
    tc_dialog_shelve(&session->dialog);
    return status;
}

static bool on_events(const tc_reply *reply, tc_str bytes, void *context)
{
    tc_session *session = context;
    tc_dialog *dialog = &session->dialog;
    tc_sse_event event;

    while (session->status == TC_OK && dialog->step != TC_STEP_DONE) {
        if (!tc_session_next_event(&event, session, &bytes))
            return dialog->step != TC_STEP_DONE;

        session->status = take_event(session, reply, &event);
    }
    return false;
}

/* The GET was no HTTP+SSE stream. */
static tc_status fall_back(tc_session *session, const tc_reply *reply, tc_error *err)
{
    const tc_answer *earlier = &session->earlier_failure;

    if (!session->tried_streamable)
        return tc_streamable_begin(session, err);
    tc_answer_fail(&session->dialog.answer, earlier->outcome, "%s", tc_buf_text(&earlier->reason));
    return tc_session_finish(session, reply, err);
}

static tc_status on_closed(const tc_reply *reply, void *context, tc_error *err)
{
    tc_session *session = context;
    tc_dialog *dialog = &session->dialog;

    session->listener = NULL;
    if (!session->has_endpoint && session->status == TC_OK && !tc_session_is_verdict(reply))
        return fall_back(session, reply, err);
    if (dialog->reply)
        tc_dialog_advance(dialog);
    if (tc_reply_ok(reply))
        tc_dialog_fail(dialog, TC_OUTCOME_BAD_REPLY, "the event stream ended before the reply");
    else
        tc_session_fail(session, reply);
    return tc_session_finish(session, reply, err);
}

tc_status tc_legacy_sse_begin(tc_session *session, tc_error *err)
{
    const tc_answer *failure = &session->dialog.answer;
    tc_request request = {.done = on_closed, .stream = on_events, .context = session};

    session->tried_sse = true;
    tc_answer_fail(&session->earlier_failure, failure->outcome, "%s",
                   tc_buf_text(&failure->reason));
    tc_dialog_restart(&session->dialog);
    tc_sse_restart(&session->events);
    return tc_session_send(&session->listener, session, request, NULL, err);
}
