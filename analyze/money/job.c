#include "analyze/money/job.h"

#include "scanner/definition/gap.h"

bool tc_job_next(tc_money_job *job)
{
    size_t next =
        job->scope.snapshot ? (size_t)(job->scope.snapshot - job->snapshots->items) + 1 : 0;

    job->scope.snapshot = next < job->snapshots->count ? &job->snapshots->items[next] : NULL;
    return job->scope.snapshot != NULL;
}

tc_status tc_job_measure(tc_vocab *out, tc_money_job *job, tc_error *err)
{
    tc_status status = tc_vocab_measure(out, &job->scope, job->lexicon, err);

    if (out->definitions > 0)
        job->end = TC_JOB_FINE;
    else if (job->scope.snapshot == job->snapshots->items)
        job->end = TC_JOB_NO_DATA;
    return status;
}

void tc_job_open(const tc_money_job *job, const char *key, const char *columns)
{
    json_t *stamp = tc_json_with(tc_stamp_json(&job->stamp), "lexicon",
                                 tc_json_text(tc_lexicon_name(job->lexicon)));

    tc_doc_stamp(job->doc, tc_json_with(stamp, "lexicon_digest",
                                        tc_json_text(tc_lexicon_digest(job->lexicon))));
    tc_doc_list(job->doc, key, columns);
}

void tc_job_close(const tc_money_job *job)
{
    if (job->snapshots->count == 0)
        return;
    tc_show_stamp(job->doc, &job->stamp);
    tc_buf_puts(tc_doc_line(job->doc, 0), "lexicon ");
    tc_doc_mark(job->doc, TC_TINT_PLACE, tc_str_of(tc_lexicon_digest(job->lexicon)));
    tc_buf_printf(tc_doc_span(job->doc, TC_TINT_DIM), " (%s)", tc_lexicon_name(job->lexicon));
}

typedef struct {
    tc_money_job *job;
    size_t read;
} reach;

static tc_status note_reach(const tc_subject *subject, void *result, void *context, tc_error *err)
{
    reach *seen = context;
    tc_str gaps = subject->server.gaps, gap;

    (void)result;
    (void)err;
    if (subject->outcome == TC_OUTCOME_OK || subject->outcome == TC_OUTCOME_NO_TOOLS)
        seen->read++;
    else if (seen->job->gaps++ == 0)
        tc_error_set(&seen->job->first_gap, "%s: %s%s%s", subject->name,
                     tc_outcome_name(subject->outcome), subject->reason ? ": " : "",
                     subject->reason ? subject->reason : "");
    if (tc_gaps_next(&gaps, &gap) && seen->job->gaps++ == 0)
        tc_error_set(&seen->job->first_gap, "%s: %.*s", subject->name, TC_STR_ARG(gap));
    for (size_t i = 0; i < subject->server.tool_count; i++) {
        const tc_tool *tool = &subject->server.tools[i];

        if ((tool->name.len == 0 || tool->unknown & (TC_FIELD_NAME | TC_FIELD_DESCRIPTION)) &&
            seen->job->gaps++ == 0)
            tc_error_set(&seen->job->first_gap,
                         "%s: the name or description of tool %zu is not known", subject->name,
                         i + 1);
    }
    return TC_OK;
}

tc_status tc_job_measure_reach(tc_money_job *job, const char *name, tc_error *err)
{
    reach seen = {job};
    tc_status status = TC_OK;

    while (status == TC_OK && tc_job_next(job)) {
        status = tc_walk(&job->scope, &(tc_walker){.context = &seen, .consume = note_reach}, err);
        if (job->scope.snapshot->shortfall && job->gaps++ == 0)
            tc_error_set(&job->first_gap, "%s", job->scope.snapshot->shortfall);
    }
    if (status == TC_OK && seen.read == 0)
        return tc_fail(err, TC_EINPUT, "%s: no tools could be read%s%s", name,
                       job->gaps > 0 ? ": " : "", job->first_gap.text);
    return status;
}
