#include "analyze/money/guard/exec.h"

#include "analyze/money/guard/call.h"
#include "base/clock.h"
#include "base/process/process.h"

enum { GRACE_MS = 1000 };

typedef struct {
    const tc_money_job *job;
    tc_process *process;
    tc_buf line, output;
    tc_buf calls;   /* a byte a tool: how many were sent for it */
    tc_buf answers; /* a byte a call: 1 if it was stopped */
    size_t sent;
    bool ended;
} asking;

static tc_status take_answer(asking *run, tc_str line, tc_error *err)
{
    line = tc_str_trim(line);
    if (line.len == 0)
        return TC_OK;
    if (!tc_str_is(line, "allow") && !tc_str_is(line, "deny") && !tc_str_starts(line, "deny "))
        return tc_fail(err, TC_EINPUT, "answer %zu is '%.*s', and must be allow or deny",
                       run->answers.len + 1, TC_STR_ARG(tc_str_slice(line, 0, 60)));
    if (run->answers.len == run->sent)
        return tc_fail(err, TC_EINPUT, "it gave more answers than there were calls");
    tc_buf_putc(&run->answers, (char)(line.ptr[0] == 'd'));
    return tc_buf_status(&run->answers, err);
}

/* Writes all the input or, with none, reads to the end. */
static tc_status exchange(asking *run, tc_str *input, tc_error *err)
{
    const int64_t deadline = tc_clock_ms() + (int64_t)TC_GUARD_SECONDS * 1000;
    const size_t answered = run->answers.len;
    tc_status status = TC_OK;

    while (status == TC_OK && !run->ended &&
           (input ? input->len > 0 : run->answers.len == answered)) {
        tc_process_event event;
        tc_str rest, line;

        if ((status = tc_process_exchange(&event, run->process, input, &run->output, deadline,
                                          err)) != TC_OK)
            break;
        if (event == TC_PROCESS_TIMEOUT || tc_clock_ms() > deadline)
            return tc_fail(err, TC_ELIMIT, "it neither read nor answered for %d seconds",
                           TC_GUARD_SECONDS);
        run->ended = event == TC_PROCESS_EOF;
        tc_buf_repeat(&run->output, '\n', run->ended);
        for (rest = tc_buf_str(&run->output);
             status == TC_OK && memchr(rest.ptr, '\n', rest.len);) {
            tc_str_split(&rest, '\n', &line);
            status = take_answer(run, line, err);
        }
        if (rest.len > TC_MAX_GUARD_ANSWER_BYTES)
            return tc_fail(err, TC_ELIMIT, "an answer is over %d bytes", TC_MAX_GUARD_ANSWER_BYTES);
        tc_buf_consume(&run->output, run->output.len - rest.len);
    }
    return status;
}

static tc_status send_call(asking *run, const tc_subject *subject, json_t *definition,
                           json_t *arguments, tc_error *err)
{
    json_t *call = json_pack(
        "{s:o, s:O, s:o, s:o}", "server", tc_json_text(subject->name), "tool", definition, "name",
        tc_json_string_or_empty(tc_json_get_str(definition, "name")), "arguments", arguments);
    tc_str line;

    tc_buf_clear(&run->line);
    tc_json_write(&run->line, call, TC_JSON_INERT);
    tc_buf_putc(&run->line, '\n');
    json_decref(call);
    run->sent++;
    line = tc_buf_str(&run->line);
    return call && !run->line.failed ? exchange(run, &line, err) : tc_fail_memory(err);
}

/* A conditional tool is called once for each value that may move money. */
static tc_status send_calls(const tc_subject *subject, const tc_money_verdict *verdicts,
                            void *context, tc_error *err)
{
    asking *run = context;
    tc_status status = TC_OK;

    for (size_t i = 0; verdicts && i < subject->server.tool_count && status == TC_OK; i++) {
        json_t *definition = NULL, *policy = NULL, *values;
        size_t count;

        status = tc_job_policy_entry(&policy, &definition, run->job, subject, i, &verdicts[i], err);
        values = json_object_get(json_object_get(policy, "condition"), "values");
        count = json_array_size(values) > 0 ? json_array_size(values) : 1;
        count = count < TC_MAX_GUARD_CHOICES ? count : TC_MAX_GUARD_CHOICES;
        tc_buf_putc(&run->calls, (char)count);
        for (size_t call = 0; call < count && status == TC_OK; call++)
            status = send_call(run, subject, definition,
                               tc_guard_arguments(definition, policy, json_array_get(values, call)),
                               err);
        json_decref(definition);
        json_decref(policy);
    }
    return status == TC_OK ? tc_buf_status(&run->calls, err) : status;
}

static tc_status finish(asking *run, tc_error *err)
{
    tc_status status = TC_OK;
    tc_process_end end;

    tc_process_close_input(run->process);
    while (status == TC_OK && !run->ended)
        status = exchange(run, NULL, err);
    if (status != TC_OK)
        return status;
    end = tc_process_stop(run->process, GRACE_MS);
    if (end.code == 0 && run->answers.len == run->sent)
        return TC_OK;
    tc_buf_clear(&run->line);
    tc_process_describe_end(&run->line, run->process, end);
    return tc_fail(err, TC_EINPUT, "it answered %zu of %zu calls, and %s", run->answers.len,
                   run->sent, tc_buf_text(&run->line));
}

tc_status tc_guard_ask(tc_buf *stopped, const tc_money_job *job, const char *command, tc_error *err)
{
    const char *const argv[] = {"/bin/sh", "-c", command, NULL};
    asking run = {job};
    tc_status status;

    if ((status = tc_process_start(&run.process, &(tc_process_spec){.argv = argv}, err)) == TC_OK &&
        (status = tc_money_sweep(&job->scope, job->lexicon, send_calls, &run, err)) == TC_OK)
        status = finish(&run, err);
    for (size_t tool = 0, call = 0; status == TC_OK && tool < run.calls.len; tool++) {
        size_t count = (size_t)run.calls.data[tool];

        tc_buf_putc(stopped, (char)!memchr(run.answers.data + call, 0, count));
        call += count;
    }
    tc_process_free(run.process);
    tc_buf_free(&run.line);
    tc_buf_free(&run.output);
    tc_buf_free(&run.calls);
    tc_buf_free(&run.answers);
    return status == TC_OK ? tc_buf_status(stopped, err) : tc_fail_at(err, status, "the guard");
}
