/* `vocab --policy`. */
#include "scanner/money/policy.h"

#include "analyze/money/judged.h"

typedef struct {
    tc_money_job *job;
    json_t *unjudged;
} listing;

tc_status tc_job_policy_entry(json_t **entry, json_t **definition, const tc_money_job *job,
                              const tc_subject *subject, size_t tool,
                              const tc_money_verdict *verdict, tc_error *err)
{
    tc_status status =
        tc_definition_read(definition, job->scope.store, subject->definition_ids[tool], err);

    if (status != TC_OK || !verdict->moves_money)
        return status;
    *entry = tc_policy_entry(job->lexicon, &subject->server.tools[tool], *definition, verdict);
    return *entry ? TC_OK : tc_fail_memory(err);
}

static tc_status list_tools(const tc_subject *subject, const tc_money_verdict *verdicts,
                            void *context, tc_error *err)
{
    listing *run = context;
    tc_status status = TC_OK;

    for (size_t i = 0; verdicts && i < subject->server.tool_count && status == TC_OK; i++) {
        json_t *definition = NULL, *entry = NULL, *row;

        if (tc_is_unjudged(subject, i, &verdicts[i]))
            run->unjudged =
                tc_json_push(run->unjudged, tc_judged_json(run->job, subject, i, &verdicts[i]));
        if (!verdicts[i].moves_money)
            continue;
        status = tc_job_policy_entry(&entry, &definition, run->job, subject, i, &verdicts[i], err);
        row = tc_judged_json(run->job, subject, i, &verdicts[i]);
        if (status == TC_OK && json_object_update(row, entry) != 0)
            status = tc_fail_memory(err);
        tc_doc_row(run->job->doc, row);
        json_decref(entry);
        json_decref(definition);
    }
    return status;
}

tc_status tc_job_policy(tc_money_job *job, tc_error *err)
{
    listing run = {job, json_array()};
    tc_status status = TC_OK;

    tc_job_open(job, "tools", NULL);
    while (status == TC_OK && tc_job_next(job))
        status = tc_money_sweep(&job->scope, job->lexicon, list_tools, &run, err);
    tc_doc_set(job->doc, "unjudged", run.unjudged);
    if (job->target)
        tc_doc_set(job->doc, "complete", json_boolean(job->gaps == 0));
    if (job->gaps > 0)
        job->end = TC_JOB_INCOMPLETE;
    return status;
}
