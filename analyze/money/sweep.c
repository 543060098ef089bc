#include "analyze/money/sweep.h"

typedef struct {
    const tc_lexicon *lexicon;
    tc_fields supplied;
    tc_money_visit *visit;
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

tc_status tc_money_sweep(const tc_scope *scope, const tc_lexicon *lexicon, tc_money_visit *visit,
                         void *context, tc_error *err)
{
    sweep job = {lexicon, scope->snapshot->supplied, visit, context};
    tc_walker walker = {.context = &job, .work = classify_tools, .consume = hand_over};

    return tc_walk(scope, &walker, err);
}
