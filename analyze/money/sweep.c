#include "analyze/money/sweep.h"

typedef struct {
    const tc_lexicon *lexicon;
    tc_fields supplied;
    tc_money_visit *visit;
    tc_pass_end *end;
    void *context;
} sweep;

static tc_status classify_tools(void **result, void *worker, const tc_subject *subject,
                                tc_arena *arena, void *context, tc_error *err)
{
    const sweep *job = context;
    const tc_server *server = &subject->server;
    tc_money_verdict *verdicts = tc_arena_alloc(arena, (server->tool_count + 1) * sizeof *verdicts);

    (void)worker;
    if (!verdicts)
        return tc_fail_memory(err);
    for (size_t i = 0; i < server->tool_count; i++)
        verdicts[i] = tc_money_classify(job->lexicon, &server->tools[i],
                                        job->supplied & ~server->tools[i].unknown);
    *result = verdicts;
    return TC_OK;
}

static tc_status hand_over(const tc_subject *subject, void *result, void *context, tc_error *err)
{
    const sweep *job = context;

    return job->visit(subject, result, job->context, err);
}

static tc_status finish(void *context, tc_status status, tc_error *err)
{
    const sweep *job = context;

    return job->end ? job->end(job->context, status, err) : status;
}

void tc_money_join(tc_pass *pass, const tc_lexicon *lexicon, tc_money_visit *visit,
                   tc_pass_end *end, void *context)
{
    sweep *job = tc_arena_alloc(&pass->arena, sizeof *job);

    if (!job)
        return;
    *job = (sweep){lexicon, pass->scope.snapshot->supplied, visit, end, context};
    tc_pass_walk(pass, (tc_walker){job, .work = classify_tools, .consume = hand_over}, finish);
}

tc_status tc_money_sweep(const tc_scope *scope, const tc_lexicon *lexicon, tc_money_visit *visit,
                         void *context, tc_error *err)
{
    tc_pass pass = {*scope};

    tc_money_join(&pass, lexicon, visit, NULL, context);
    return tc_pass_run(&pass, err);
}
