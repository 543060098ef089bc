#include "harvest/mcp/stdio.h"

#include <stdio.h>

#include "base/clock.h"
#include "harvest/mcp/dialog.h"

enum { EXIT_GRACE_MS = 500 };

typedef struct {
    tc_dialog *dialog;
    tc_process *process;
    int64_t timeout_ms, end_ms;
    tc_buf outbox, inbox;
    size_t received;
    bool closed;
} conversation;

/* Hears each finished line. Only the bytes from `from` on are new, so a long line is read once. */
static void hear_lines(conversation *talk, size_t from)
{
    tc_buf *inbox = &talk->inbox;
    const char *last =
        inbox->len > from ? memrchr(inbox->data + from, '\n', inbox->len - from) : NULL;
    size_t whole = last ? (size_t)(last - inbox->data) + 1 : 0;
    tc_str rest = tc_str_slice(tc_buf_str(inbox), 0, talk->closed ? inbox->len : whole);
    tc_str line;

    while (tc_str_split(&rest, '\n', &line))
        tc_dialog_hear(talk->dialog, line, false); /* servers also log to stdout */
    if (whole)
        tc_buf_consume(inbox, whole);
    tc_buf_put(&talk->outbox, tc_buf_str(&talk->dialog->answers));
    tc_buf_clear(&talk->dialog->answers);
}

/* Returns with a reply, at the deadline, or when the server has closed its output. */
static tc_status await_reply(conversation *talk, int64_t deadline, tc_error *err)
{
    tc_process_event event = TC_PROCESS_PROGRESS;

    while (event == TC_PROCESS_PROGRESS && !tc_dialog_ready(talk->dialog)) {
        tc_str unsent = tc_buf_str(&talk->outbox);
        size_t had = talk->inbox.len;
        tc_status status = tc_buf_status(&talk->outbox, err);

        if (status == TC_OK)
            status =
                tc_process_exchange(&event, talk->process, &unsent, &talk->inbox, deadline, err);
        if (status != TC_OK)
            return status;
        tc_buf_consume(&talk->outbox, talk->outbox.len - unsent.len);
        talk->closed = event == TC_PROCESS_EOF;
        if ((talk->received += talk->inbox.len - had) > TC_HTTP_MAX_BYTES)
            tc_dialog_fail(talk->dialog, TC_OUTCOME_BAD_REPLY, "the output is over the size limit");
        hear_lines(talk, had);
    }
    return TC_OK;
}

static tc_status take_step(conversation *talk, tc_error *err)
{
    tc_dialog *dialog = talk->dialog;
    int64_t deadline = tc_clock_ms() + dialog->pause_ms + talk->timeout_ms;
    char why[64];
    tc_status status;

    if (dialog->pause_ms > 0 &&
        (status = await_reply(talk, tc_clock_ms() + dialog->pause_ms, err)) != TC_OK)
        return status;
    tc_dialog_compose(&talk->outbox, dialog);
    tc_buf_putc(&talk->outbox, '\n');
    status = await_reply(talk, deadline < talk->end_ms ? deadline : talk->end_ms, err);
    if (status != TC_OK || (talk->closed && !dialog->reply))
        return status;
    (void)snprintf(why, sizeof why, "no reply within %g s", (double)talk->timeout_ms / 1000);
    if (tc_dialog_ready(dialog) || dialog->step == TC_STEP_DISCOVER)
        tc_dialog_advance(dialog);
    else if (deadline < talk->end_ms)
        tc_dialog_fail_list(dialog, TC_OUTCOME_TIMEOUT, why);
    else
        tc_dialog_fail(dialog, TC_OUTCOME_TIMEOUT, "the listing took too long in all");
    return TC_OK;
}

static void explain_exit(conversation *talk)
{
    tc_process_end end = tc_process_stop(talk->process, EXIT_GRACE_MS);
    tc_dialog *dialog = talk->dialog;
    bool greeted = dialog->step > TC_STEP_INITIALIZE;
    tc_buf why = {0};

    tc_buf_puts(&why, end.forced ? "the server closed its output" : "the server ");
    if (!end.forced)
        tc_process_describe_end(&why, talk->process, end);
    tc_dialog_fail(dialog, greeted ? TC_OUTCOME_BAD_REPLY : TC_OUTCOME_UNREACHABLE,
                   tc_buf_text(&why));
    tc_buf_free(&why);
}

tc_status tc_stdio_list(tc_answer *out, const tc_process_spec *command, double timeout,
                        tc_error *err)
{
    tc_dialog dialog = {0};
    conversation talk = {.dialog = &dialog, .timeout_ms = (int64_t)(timeout * 1000)};
    tc_error why;
    tc_status status = tc_process_start(&talk.process, command, &why);

    if (status == TC_EINPUT) {
        tc_answer_fail(out, TC_OUTCOME_UNREACHABLE, "%s", why.text);
        return TC_OK;
    }
    if (status != TC_OK)
        return tc_fail(err, status, "%s", why.text);
    talk.end_ms = tc_clock_ms() + talk.timeout_ms * TC_MCP_TIME_FACTOR;
    while (status == TC_OK && dialog.step != TC_STEP_DONE && !talk.closed)
        status = take_step(&talk, err);
    if (status == TC_OK && dialog.step != TC_STEP_DONE)
        explain_exit(&talk);
    tc_process_stop(talk.process, EXIT_GRACE_MS);
    if (status == TC_OK) {
        tc_answer_note(&dialog.answer, "transport", json_string("stdio"));
        *out = dialog.answer;
        dialog.answer = (tc_answer){0};
    }
    tc_process_free(talk.process);
    tc_buf_free(&talk.outbox);
    tc_buf_free(&talk.inbox);
    tc_dialog_free(&dialog);
    return status;
}
