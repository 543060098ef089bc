#include "harvest/mcp/answer.h"

#include <stdio.h>

#include "base/json/json.h"
#include "base/text.h"
#include "store/subject.h"

enum { MAX_REASON_BYTES = 300 };

void tc_answer_fail(tc_answer *answer, tc_outcome outcome, const char *format, ...)
{
    tc_buf reason = {0}; /* the old reason may be among the arguments */
    va_list args;

    va_start(args, format);
    tc_buf_vprintf(&reason, format, args);
    va_end(args);
    tc_buf_free(&answer->reason);
    answer->reason = reason;
    answer->outcome = outcome;
}

void tc_answer_note(tc_answer *answer, const char *fact, json_t *value)
{
    answer->facts = tc_json_with(answer->facts ? answer->facts : json_object(), fact, value);
    answer->failed |= !answer->facts;
}

void tc_answer_succeed(tc_answer *answer, json_t *tools)
{
    json_t *kept = json_array();
    json_t *tool;
    size_t index;
    size_t dropped;

    json_array_foreach(tools, index, tool) {
        if (json_is_object(tool))
            kept = tc_json_push(kept, json_incref(tool));
    }
    dropped = json_array_size(tools) - json_array_size(kept);
    answer->failed |= !tools || !kept;
    json_decref(tools);
    json_decref(answer->tools);
    answer->tools = kept;
    answer->outcome = json_array_size(kept) ? TC_OUTCOME_OK : TC_OUTCOME_NO_TOOLS;
    tc_buf_clear(&answer->reason);
    if (dropped && answer->outcome == TC_OUTCOME_NO_TOOLS)
        tc_answer_fail(answer, TC_OUTCOME_BAD_REPLY, "no entry of the tool list is an object");
    else if (dropped)
        tc_answer_note(answer, "dropped_entries", tc_json_count(dropped));
}

size_t tc_count_containers(tc_str text)
{
    size_t count = 0;
    bool quoted = false;

    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];

        if (c == '"')
            quoted = !quoted;
        else if (c == '\\')
            i++;
        else if (!quoted && (c == '{' || c == '['))
            count++;
    }
    return count;
}

/* Cut only after redacting, since half a secret would no longer be recognised. */
static void put_reason(tc_buf *out, tc_str reason, const tc_secrets *secrets)
{
    if (secrets)
        tc_redact_named(out, secrets, TC_STR(""), reason);
    else
        tc_buf_put(out, reason);
    if (out->len > MAX_REASON_BYTES) {
        tc_buf_truncate(out, tc_utf8_floor(tc_buf_str(out), MAX_REASON_BYTES));
        tc_buf_puts(out, "...");
    }
}

/* Everything that the server had a say in, as one object, so that one pass redacts it all. */
static json_t *gather(const tc_answer *answer, const tc_answer_subject *subject)
{
    json_t *provenance = json_object();
    json_t *all = json_array();

    if (subject->provenance)
        json_object_update(provenance, (json_t *)subject->provenance);
    json_object_update(provenance, answer->facts);
    all = tc_json_push(all, provenance);
    all = tc_json_push(all, answer->tools ? json_incref(answer->tools) : json_null());
    all = tc_json_push(all, answer->instructions ? json_incref(answer->instructions) : json_null());
    if (all && subject->secrets && subject->secrets->values.count) {
        json_t *redacted = tc_redact_json(all, subject->secrets);

        json_decref(all);
        return redacted;
    }
    return all;
}

tc_status tc_answer_record(tc_run *run, const tc_answer *answer, const tc_answer_subject *subject,
                           tc_error *err)
{
    enum { PROVENANCE, TOOLS, INSTRUCTIONS };
    json_t *said = gather(answer, subject);
    tc_buf reason = {0};
    tc_observation observation = {
        .name = subject->name,
        .url = subject->url,
        .reply_sha256 = answer->reply_sha256[0] ? answer->reply_sha256 : NULL,
        .outcome = answer->outcome,
        .tools = answer->outcome == TC_OUTCOME_OK ? json_array_get(said, TOOLS) : NULL,
        .instructions = tc_json_str(json_array_get(said, INSTRUCTIONS)),
        .provenance = json_array_get(said, PROVENANCE)};
    tc_status status;

    put_reason(&reason, tc_buf_str(&answer->reason), subject->secrets);
    observation.reason = reason.len ? reason.data : NULL;
    if (!said || answer->failed || answer->reason.failed || reason.failed)
        status = tc_fail_memory(err);
    else
        status = tc_run_record(run, &observation, err);
    json_decref(said);
    tc_buf_free(&reason);
    return status;
}

static tc_status recall_tools(json_t **out, tc_store *store, const tc_subject *subject,
                              tc_error *err)
{
    tc_buf text = {0};
    tc_status status = TC_OK;

    tc_buf_putc(&text, '[');
    for (size_t i = 0; i < subject->server.tool_count && status == TC_OK; i++) {
        tc_buf_puts(&text, i ? "," : "");
        status = tc_definition_json(&text, store, subject->definition_ids[i], err);
    }
    tc_buf_putc(&text, ']');
    if (status == TC_OK && (status = tc_buf_status(&text, err)) == TC_OK)
        status = tc_json_parse(out, tc_buf_str(&text), 0, NULL, err);
    tc_buf_free(&text);
    return status;
}

tc_status tc_answer_recall(tc_answer *out, tc_run *run, const char *name, tc_error *err)
{
    tc_arena arena = {0};
    tc_cursor *cursor = NULL;
    const tc_subject *subject = NULL;
    tc_status status = tc_cursor_open(&cursor, run->store, run->snapshot, name, err);

    if (status == TC_OK)
        status = tc_cursor_next(cursor, &subject, &arena, err);
    if (status == TC_OK && !subject)
        status = tc_fail(err, TC_EIO, "the store has lost %s; start anew with --restart", name);
    if (status == TC_OK) {
        out->outcome = subject->outcome;
        (void)snprintf(out->reply_sha256, sizeof out->reply_sha256, "%s",
                       subject->reply_sha256 ? subject->reply_sha256 : "");
        if (subject->server.instructions.len)
            out->failed |= !(out->instructions = tc_json_string(subject->server.instructions));
        status = recall_tools(&out->tools, run->store, subject, err);
    }
    tc_cursor_close(cursor);
    tc_arena_free(&arena);
    return status;
}

void tc_answer_free(tc_answer *answer)
{
    tc_buf_free(&answer->reason);
    json_decref(answer->tools);
    json_decref(answer->instructions);
    json_decref(answer->facts);
    *answer = (tc_answer){0};
}
