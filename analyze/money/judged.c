#include "analyze/money/judged.h"

bool tc_is_unjudged(const tc_subject *subject, size_t tool, const tc_money_verdict *verdict)
{
    return verdict->blind || (!verdict->moves_money && subject->server.tools[tool].unknown &
                                                           (TC_FIELD_NAME | TC_FIELD_DESCRIPTION));
}

json_t *tc_judged_json(const tc_money_job *job, const tc_subject *subject, size_t tool,
                       const tc_money_verdict *verdict)
{
    const char *answer =
        tc_is_unjudged(subject, tool, verdict) ? "unknown" : tc_money_answer_of(verdict);
    tc_buf reason = {0};
    json_t *row;

    tc_money_reason(&reason, verdict);
    row =
        json_pack("{s:o, s:o, s:o, s:b, s:s?, s:o}", "source",
                  tc_json_text(job->scope.snapshot->source), "server", tc_json_text(subject->name),
                  "tool", tc_json_string_or_empty(subject->server.tools[tool].name), "moves_money",
                  verdict->moves_money, "kind", tc_money_kind_name(verdict->kind), "reason",
                  reason.failed ? NULL : tc_json_string(tc_buf_str(&reason)));
    tc_buf_free(&reason);
    return tc_json_with(row, "answer", json_string(answer));
}

void tc_show_judged(tc_doc *doc, const json_t *row)
{
    const char *kind = tc_json_get_text(row, "kind");

    tc_doc_line(doc, 1);
    tc_buf_printf(tc_doc_span(doc, kind ? TC_TINT_YELLOW : TC_TINT_DIM), "%-10s",
                  kind ? kind : tc_json_get_text(row, "answer"));
    tc_buf_puts(tc_doc_mark(doc, TC_TINT_NAME, tc_json_get_str(row, "tool")), "  ");
    tc_doc_mark(doc, TC_TINT_PLACE, tc_json_get_str(row, "server"));
    tc_doc_item(doc, 2);
    tc_doc_mark(doc, TC_TINT_FOREIGN, tc_json_get_str(row, "reason"));
}

static size_t tier_of(const tc_money_verdict *verdict)
{
    if (!verdict->named)
        return 0;
    return verdict->confirmed ? 3 : verdict->moves_money ? 2 : 1;
}

static tc_status list_candidates(const tc_subject *subject, const tc_money_verdict *verdicts,
                                 void *context, tc_error *err)
{
    const tc_money_job *job = context;

    for (size_t i = 0; verdicts && i < subject->server.tool_count; i++) {
        const tc_money_verdict *verdict = &verdicts[i];
        tc_fields known = job->scope.snapshot->supplied & ~subject->server.tools[i].unknown;
        json_t *row;

        if (verdict->cause == TC_MONEY_SILENT)
            continue;
        row = tc_json_with(tc_judged_json(job, subject, i, verdict), "tier",
                           tc_json_count(tier_of(verdict)));
        /* A fact that rests on a field is null, not false, where the field is not known. */
        row = tc_json_with(row, "confirmed",
                           known & TC_FIELD_INPUT_SCHEMA ? json_boolean(verdict->confirmed)
                                                         : json_null());
        row = tc_json_with(row, "claims_read_only",
                           known & TC_FIELD_ANNOTATIONS
                               ? json_boolean(verdict->signs & TC_MONEY_SIGN_READ_ONLY)
                               : json_null());
        row = tc_json_with(row, "verb", tc_json_string(verdict->verb));
        row = tc_json_with(row, "object", tc_json_string(verdict->object));
        tc_show_judged(job->doc, row);
        tc_doc_row(job->doc, tc_json_with(row, "snapshot", json_integer(job->scope.snapshot->id)));
    }
    return tc_buf_status(job->doc->out, err);
}

tc_status tc_job_tools(tc_money_job *job, tc_error *err)
{
    tc_status status = TC_OK;

    tc_job_open(job, "tools",
                TC_JUDGED_COLUMNS ",tier,confirmed,claims_read_only,verb,object,snapshot,answer");
    while (status == TC_OK && tc_job_next(job)) {
        tc_show_snapshot_heading(job->doc, job->scope.snapshot);
        status = tc_money_sweep(&job->scope, job->lexicon, list_candidates, job, err);
    }
    tc_job_close(job);
    return status;
}
