#include "harvest/mcp/session.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum { FAREWELL_SECONDS = 5, FAREWELL_BYTES = 4096, MAX_COOKIES = 256 };

/* A second copy of one of these would make the request invalid. */
static bool is_ours_to_set(const char *header)
{
    static const char *const names[] = {
        "accept:",         "accept-encoding:",   "content-type:",
        "content-length:", "transfer-encoding:", "connection:",
        "mcp-method:",     "mcp-session-id:",    "mcp-protocol-version:",
        "last-event-id:"};

    return TC_ANY(tc_str_starts_caseless, tc_str_of(header), names);
}

/* The caller frees the array. */
static const char **list_credentials(const tc_session *session)
{
    const char *const *given = session->user_headers;
    const char **list;
    size_t count = 0;

    while (given && given[count])
        count++;
    if (!(list = calloc(count + 2, sizeof *list)))
        return NULL;
    for (count = 0; given && *given; given++)
        if (!is_ours_to_set(*given))
            list[count++] = *given;
    if (session->id_header.len)
        list[count] = session->id_header.data;
    return list;
}

tc_status tc_session_send(tc_transfer **out, tc_session *session, tc_request request,
                          const char *extra_header, tc_error *err)
{
    const tc_dialog *dialog = &session->dialog;
    bool probing = dialog->step == TC_STEP_DISCOVER;
    const char **credentials = list_credentials(session);
    const char *headers[6] = {"Accept: text/event-stream"};
    size_t count = 1;
    char version[64];
    tc_status status;

    if (request.body.len) {
        headers[0] = "Accept: application/json, text/event-stream";
        headers[count++] = "Content-Type: application/json";
        headers[count++] = "Expect:";
    }
    if (probing || (dialog->version && dialog->step != TC_STEP_INITIALIZE)) {
        (void)snprintf(version, sizeof version, "MCP-Protocol-Version: %s",
                       probing ? TC_MCP_MODERN_VERSION : dialog->version);
        headers[count++] = version;
    }
    headers[count] = extra_header;
    request.url = tc_buf_text(&session->url);
    request.headers = headers;
    request.credentials = credentials;
    request.trusted = session->trusted;
    request.account = request.context ? &session->account : NULL;
    if (!credentials || session->url.failed || session->id_header.failed)
        status = tc_fail_memory(err);
    else
        status = tc_http_send(out, session->plan.run->http, &request, err);
    free((void *)credentials);
    return status;
}

static bool is_likely_last(const tc_dialog *dialog)
{
    size_t next = dialog->list + 1;

    while (next < TC_MCP_LISTS && !dialog->declared[next])
        next++;
    return dialog->step == TC_STEP_LIST && !dialog->pages.count && next == TC_MCP_LISTS;
}

tc_status tc_session_post(tc_session *session, tc_request request, tc_error *err)
{
    tc_dialog *dialog = &session->dialog;
    bool modern = dialog->modern || dialog->step == TC_STEP_DISCOVER;
    tc_buf message = {0};
    char method[64];
    tc_status status;

    request.delay_ms = dialog->pause_ms;
    tc_dialog_compose(&message, dialog);
    (void)snprintf(method, sizeof method, "Mcp-Method: %s", tc_dialog_method(dialog));
    request.method = "POST";
    request.body = tc_buf_str(&message);
    request.last = is_likely_last(dialog) && !session->id_header.len;
    request.context = session;
    if ((status = tc_buf_status(&message, err)) == TC_OK)
        status = tc_session_send(&session->exchange, session, request, modern ? method : NULL, err);
    tc_buf_free(&message);
    return status;
}

static tc_status ignore(const tc_reply *reply, void *context, tc_error *err)
{
    (void)reply, (void)context, (void)err;
    return TC_OK;
}

/* For messages whose reply we do not need, and which may outlive the session. */
static tc_status send_and_forget(tc_session *session, const char *method, tc_str body,
                                 tc_error *err)
{
    tc_request request = {.method = method,
                          .body = body,
                          .last = body.len == 0,
                          .retry = TC_RETRY_NEVER,
                          .timeout = FAREWELL_SECONDS,
                          .max_bytes = FAREWELL_BYTES,
                          .done = ignore};

    return tc_session_send(NULL, session, request, NULL, err);
}

bool tc_session_next_event(tc_sse_event *event, tc_session *session, tc_str *bytes)
{
    tc_status status = tc_sse_next(event, &session->events, bytes, NULL);

    session->dialog.answer.failed |= status == TC_ENOMEM;
    if (status != TC_OK)
        tc_dialog_fail(&session->dialog, TC_OUTCOME_BAD_REPLY, "an event is too large");
    return status == TC_OK && event->data.ptr;
}

tc_status tc_session_answer(tc_session *session, tc_transfer *stream)
{
    tc_str rest = tc_buf_str(&session->dialog.answers);
    tc_str line;
    tc_status status = TC_OK;

    if (rest.len)
        tc_transfer_make_room(stream);
    while (status == TC_OK && tc_str_split(&rest, '\n', &line))
        status = send_and_forget(session, "POST", line, NULL);
    tc_buf_clear(&session->dialog.answers);
    return status;
}

void tc_session_move(tc_session *session, const tc_reply *reply, const char *url)
{
    tc_buf_clear(&session->url);
    tc_buf_puts(&session->url, url);
    session->trusted = reply->trusted;
    if (reply->left_origin) {
        session->user_headers = NULL;
        tc_buf_clear(&session->id_header);
    }
}

void tc_session_learn(tc_session *session, const tc_reply *reply)
{
    static const char set_cookie[] = "set-cookie:";
    tc_secrets *issued = &session->dialog.answer.issued;

    tc_secrets_add(issued, tc_reply_header(reply, "mcp-session-id"));
    for (tc_str rest = reply->headers, line, cookie;
         issued->values.count < MAX_COOKIES && tc_str_split(&rest, '\n', &line);) {
        if (line.len > sizeof set_cookie &&
            strncasecmp(line.ptr, set_cookie, sizeof set_cookie - 1) == 0 &&
            tc_str_split(&line, ';', &cookie))
            tc_secrets_add_cookie(issued, cookie);
    }
}

void tc_session_spend(tc_session *session, int64_t ms)
{
    session->spent_ms += ms;
    if ((double)session->spent_ms >
        session->plan.run->options->http.timeout * 1000 * TC_MCP_TIME_FACTOR)
        tc_dialog_fail(&session->dialog, TC_OUTCOME_TIMEOUT, "the listing took too long in all");
}

bool tc_session_is_verdict(const tc_reply *reply)
{
    if (reply->result == TC_HTTP_ANSWERED)
        return (reply->status >= 401 && reply->status <= 403) || reply->status == 429;
    return !reply->connected || reply->result == TC_HTTP_REFUSED ||
           reply->result == TC_HTTP_TOO_LARGE || reply->result == TC_HTTP_CROWDED;
}

void tc_session_fail(tc_session *session, const tc_reply *reply)
{
    tc_answer *answer = &session->dialog.answer;

    if (session->dialog.step == TC_STEP_DONE)
        return;
    tc_dialog_fail(&session->dialog, tc_reply_outcome(reply), reply->reason);
    answer->silent =
        !tc_outcome_is_read(answer->outcome) && reply->status == 0 && tc_reply_is_transient(reply);
    /* Then no message was sent, and naming one would mislead. */
    if (!reply->connected && !session->dialog.version)
        tc_answer_fail(answer, answer->outcome, "%s", reply->reason);
}

void tc_session_cancel(tc_session *session)
{
    if (!session)
        return;
    tc_transfer_cancel(session->exchange);
    tc_transfer_cancel(session->listener);
    tc_http_settle(session->plan.run->http, &session->account);
    tc_dialog_free(&session->dialog);
    tc_answer_free(&session->earlier_failure);
    tc_sse_free(&session->events);
    tc_buf_free(&session->url);
    tc_buf_free(&session->id_header);
    free(session);
}

tc_status tc_session_finish(tc_session *session, const tc_reply *reply, tc_error *err)
{
    tc_answer *answer = &session->dialog.answer;
    tc_status status;

    if (session->dialog.version)
        tc_answer_note(answer, "transport",
                       json_string(session->has_endpoint ? "sse" : "streamable-http"));
    if (session->id_header.len && session->status == TC_OK)
        session->status = send_and_forget(session, "DELETE", (tc_str){0}, NULL);
    answer->failed |= session->status != TC_OK;
    status = session->plan.done(reply->result == TC_HTTP_CROWDED ? NULL : answer,
                                session->plan.context, err);
    tc_session_cancel(session);
    return status;
}

tc_status tc_session_start(tc_session **out, const tc_remote *remote, const tc_session_plan *plan,
                           tc_error *err)
{
    tc_session *session = malloc(sizeof *session);
    tc_status status;

    if (!session)
        return tc_fail_memory(err);
    *session = (tc_session){.plan = *plan,
                            .user_headers = remote->headers,
                            .trusted = remote->trusted,
                            .account.roomy = plan->roomy,
                            .events.limit = TC_HTTP_MAX_BYTES};
    tc_buf_puts(&session->url, remote->url);
    status =
        remote->legacy_sse ? tc_legacy_sse_begin(session, err) : tc_streamable_begin(session, err);
    if (status == TC_OK)
        *out = session;
    else
        tc_session_cancel(session);
    return status;
}
