#include "harvest/mcp/answer.h"

#include <stdio.h>

#include "base/json/json.h"
#include "base/text.h"
#include "harvest/mcp/echoes.h"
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

void tc_answer_succeed(tc_answer *answer)
{
    json_t *tools = answer->listed.tools, *kept = json_array();
    size_t dropped;

    tc_json_each(tool, tools)
        if (json_is_object(tool))
            kept = tc_json_push(kept, json_incref(tool));
    dropped = json_array_size(tools) - json_array_size(kept);
    json_decref(tools);
    answer->listed.tools = kept;
    answer->failed |= !kept;
    answer->outcome = json_array_size(kept) ? TC_OUTCOME_OK : TC_OUTCOME_NO_TOOLS;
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
    size_t end = out->len + MAX_REASON_BYTES;

    if (secrets->values.count > 0)
        tc_redact_named(out, secrets, TC_STR(""), reason);
    else
        tc_buf_put(out, reason);
    if (out->len > end) {
        tc_buf_truncate(out, tc_utf8_floor(tc_buf_str(out), end));
        tc_buf_puts(out, "...");
    }
}

static json_t *provenance_of(const tc_answer *answer, const json_t *given,
                             const tc_secrets *secrets)
{
    json_t *all = json_object(), *redacted;

    json_object_update(all, (json_t *)given);
    json_object_update(all, answer->facts);
    redacted = secrets->values.count > 0 ? tc_redact_json(all, secrets) : json_incref(all);
    json_decref(all);
    return redacted;
}

/* Reads the listing anew into `out`, which has its gaps already, without the secrets. */
static tc_status hide(tc_listing *out, const tc_listing *listed, const tc_secrets *secrets,
                      const tc_judge *judge, tc_error *err)
{
    json_t *whole =
        json_pack("{s:o, s:o}", "tools", listed->tools ? json_incref(listed->tools) : json_array(),
                  "instructions", tc_json_string(tc_buf_str(&listed->instructions)));
    json_t *hidden = NULL;
    tc_status status;

    json_object_update(whole, listed->others);
    status = whole ? tc_hide_echoes(&hidden, &out->gaps, whole, secrets, judge, err)
                   : tc_fail_memory(err);
    if (status == TC_OK)
        status = tc_listing_add_server(out, hidden, err);
    json_decref(hidden);
    json_decref(whole);
    return status;
}

tc_status tc_answer_record(tc_run *run, const tc_answer *answer, const tc_answer_subject *subject,
                           tc_error *err)
{
    tc_observation observation = {.name = subject->name,
                                  .url = subject->url,
                                  .reply_sha256 =
                                      answer->reply_sha256[0] ? answer->reply_sha256 : NULL,
                                  .outcome = answer->outcome};
    tc_secrets secrets = {0};
    tc_listing hidden = {0};
    tc_buf reason = {0};
    json_t *provenance;
    tc_status status;
    bool hides;

    tc_secrets_merge(&secrets, subject->secrets);
    tc_secrets_merge(&secrets, &answer->issued);
    if (subject->verbatim)
        tc_secrets_merge(subject->verbatim, &secrets);
    hides = !subject->verbatim && secrets.values.count > 0;
    observation.provenance = provenance = provenance_of(answer, subject->provenance, &secrets);
    put_reason(&reason, tc_buf_str(&answer->reason), &secrets);
    observation.reason = reason.len ? reason.data : NULL;
    for (tc_str rest = tc_buf_str(&answer->listed.gaps), gap; tc_gaps_next(&rest, &gap);) {
        tc_buf_puts(&hidden.gaps, hidden.gaps.len ? "\n" : "");
        put_reason(&hidden.gaps, gap, &secrets);
    }
    status = hides ? hide(&hidden, &answer->listed, &secrets, run->options->judge, err) : TC_OK;
    tc_observation_set_listing(&observation, hides ? &hidden : &answer->listed);
    observation.gaps = tc_buf_str(&hidden.gaps);
    if (!provenance || answer->failed || answer->reason.failed || reason.failed ||
        answer->listed.gaps.failed || hidden.gaps.failed || secrets.status == TC_ENOMEM)
        status = tc_fail_memory(err);
    if (status == TC_OK)
        status = tc_run_record(run, &observation, err);
    json_decref(provenance);
    tc_buf_free(&reason);
    tc_listing_free(&hidden);
    tc_secrets_free(&secrets);
    return status;
}

tc_status tc_answer_recall(tc_answer *out, tc_run *run, const char *name, tc_error *err)
{
    tc_arena arena = {0};
    const tc_subject *subject = NULL;
    tc_status status = tc_subject_find(&subject, run->store, run->snapshot, name, &arena, err);

    if (status == TC_OK && !subject)
        status = tc_fail(err, TC_EIO, "the store has lost %s; start anew with --restart", name);
    if (status == TC_OK) {
        out->outcome = subject->outcome;
        (void)snprintf(out->reply_sha256, sizeof out->reply_sha256, "%s",
                       subject->reply_sha256 ? subject->reply_sha256 : "");
        status = tc_subject_listing(&out->listed, run->store, subject, err);
    }
    tc_arena_free(&arena);
    return status;
}

void tc_answer_free(tc_answer *answer)
{
    tc_buf_free(&answer->reason);
    tc_listing_free(&answer->listed);
    tc_secrets_free(&answer->issued);
    json_decref(answer->facts);
    *answer = (tc_answer){0};
}
