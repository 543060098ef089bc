#include "analyze/money/vocab.h"

#include <stdlib.h>

#include "analyze/money/sweep.h"

/* The rates over tools, each gathered as one cluster a server. */
enum { DROPPED, CONFIRMED, ANNOTATED, MONEY_ANNOTATED, READ_ONLY, SHARE_COUNT };

typedef struct {
    tc_vocab *vocab;
    tc_map lists;
    tc_clusters shares[SHARE_COUNT];
} census;

static void count_if(tc_cluster *share, bool eligible, bool counted)
{
    share->of += eligible;
    share->count += eligible && counted;
}

static void count_tool(tc_vocab *vocab, tc_cluster shares[SHARE_COUNT], const tc_tool *tool,
                       const tc_money_verdict *verdict)
{
    bool agreed = verdict->named && verdict->moves_money;
    bool hints_known = !(tool->unknown & TC_FIELD_ANNOTATIONS);

    vocab->funnel.mentioned += verdict->name_words.len > 0;
    vocab->funnel.named += verdict->named;
    vocab->funnel.agreed += agreed;
    vocab->funnel.described += verdict->moves_money && !agreed;
    vocab->money_tools += verdict->moves_money;
    vocab->kinds[verdict->kind] += verdict->moves_money;
    count_if(&shares[DROPPED], verdict->named && !(tool->unknown & TC_FIELD_DESCRIPTION), !agreed);
    count_if(&shares[CONFIRMED], agreed && !(tool->unknown & TC_FIELD_INPUT_SCHEMA),
             verdict->confirmed);
    count_if(&shares[ANNOTATED], hints_known, tool->hints_declared != 0);
    count_if(&shares[MONEY_ANNOTATED], verdict->moves_money && hints_known,
             tool->hints_declared != 0);
    count_if(&shares[READ_ONLY], verdict->moves_money && hints_known,
             tool->hints_true & TC_HINT_READ_ONLY);
}

static tc_status add_money_tools(tc_vocab *vocab, const tc_subject *subject,
                                 const tc_money_verdict *verdicts, bool clone, tc_error *err)
{
    tc_status status = tc_spread_add_server(&vocab->spread, subject->name, clone, err);

    for (size_t i = 0; i < subject->server.tool_count && status == TC_OK; i++) {
        const tc_money_verdict *verdict = &verdicts[i];

        if (!verdict->moves_money)
            continue;
        status =
            tc_spread_add_name(&vocab->spread, subject->server.tools[i].name, verdict->kind, err);
        if (status == TC_OK)
            status = tc_tally_add(&vocab->verbs, verdict->verb, err);
        if (status == TC_OK && verdict->object.len > 0)
            status = tc_tally_add(&vocab->objects, verdict->object, err);
    }
    return status;
}

static tc_status count_subject(const tc_subject *subject, const tc_money_verdict *verdicts,
                               void *context, tc_error *err)
{
    census *run = context;
    tc_vocab *vocab = run->vocab;
    size_t money_before = vocab->money_tools;
    tc_cluster shares[SHARE_COUNT] = {{0}};
    tc_str list = {(const char *)&subject->list_id, sizeof subject->list_id};
    tc_status status = TC_OK;
    bool first;

    vocab->subjects++;
    vocab->outcomes[subject->outcome]++;
    if (subject->outcome != TC_OUTCOME_OK)
        return TC_OK;
    if (!tc_map_put(&run->lists, list, &first))
        return tc_fail_memory(err);
    vocab->definitions += subject->server.tool_count;
    for (size_t i = 0; i < subject->server.tool_count; i++)
        count_tool(vocab, shares, &subject->server.tools[i], &verdicts[i]);
    for (size_t i = 0; i < SHARE_COUNT && status == TC_OK; i++)
        status = tc_clusters_add(&run->shares[i], shares[i].count, shares[i].of, err);
    if (status == TC_OK && vocab->money_tools > money_before)
        status = add_money_tools(vocab, subject, verdicts, !first, err);
    return status;
}

/* A catalogue lists tools without asking the servers, so its zero would mean nothing. */
static tc_rate rate_behind_auth(const tc_vocab *vocab)
{
    size_t closed = vocab->outcomes[TC_OUTCOME_AUTH_REQUIRED];

    if (vocab->snapshot->unit != TC_UNIT_SERVER)
        return tc_rate_refusal("files are not endpoints");
    if (closed == 0 && !vocab->snapshot->live)
        return tc_rate_refusal("the source does not say which endpoints require authentication");
    return tc_rate_of(closed, vocab->subjects - vocab->outcomes[TC_OUTCOME_SKIPPED], "server");
}

static void make_rates(tc_vocab *vocab, tc_clusters shares[SHARE_COUNT])
{
    const tc_snapshot *snapshot = vocab->snapshot;
    tc_rate rates[SHARE_COUNT];

    for (size_t i = 0; i < SHARE_COUNT; i++)
        rates[i] = tc_rate_clustered(&shares[i], i == ANNOTATED ? "definition" : "tool");
    vocab->dropped = tc_rate_needing(rates[DROPPED], snapshot, TC_FIELD_DESCRIPTION);
    vocab->confirmed = tc_rate_needing(rates[CONFIRMED], snapshot, TC_FIELD_INPUT_SCHEMA);
    vocab->annotated = tc_rate_of_adoption(rates[ANNOTATED], snapshot, TC_FIELD_ANNOTATIONS);
    vocab->money_annotated =
        tc_rate_of_adoption(rates[MONEY_ANNOTATED], snapshot, TC_FIELD_ANNOTATIONS);
    vocab->read_only = tc_rate_of_adoption(rates[READ_ONLY], snapshot, TC_FIELD_ANNOTATIONS);
    vocab->with_money = tc_rate_of(vocab->spread.server_count, vocab->outcomes[TC_OUTCOME_OK],
                                   tc_unit_name(snapshot->unit));
    vocab->behind_auth = rate_behind_auth(vocab);
}

static tc_status finish(void *context, tc_status status, tc_error *err)
{
    census *run = context;
    tc_vocab *out = run->vocab;

    out->distinct_lists = run->lists.count;
    if (status == TC_OK)
        status = tc_spread_finish(&out->spread, out->distinct_lists, err);
    if (status == TC_OK)
        status = tc_tally_rank(&out->verbs, err);
    if (status == TC_OK)
        status = tc_tally_rank(&out->objects, err);
    if (status == TC_OK)
        make_rates(out, run->shares);
    for (size_t i = 0; i < SHARE_COUNT; i++)
        free(run->shares[i].items);
    tc_map_free(&run->lists);
    return status;
}

void tc_vocab_join(tc_vocab *out, tc_pass *pass, const tc_lexicon *lexicon)
{
    census *run = tc_arena_alloc(&pass->arena, sizeof *run);

    *out = (tc_vocab){.snapshot = pass->scope.snapshot};
    if (!run)
        return;
    run->vocab = out;
    tc_money_join(pass, lexicon, count_subject, finish, run);
}

tc_status tc_vocab_measure(tc_vocab *out, const tc_scope *scope, const tc_lexicon *lexicon,
                           tc_error *err)
{
    tc_pass pass = {*scope};

    tc_vocab_join(out, &pass, lexicon);
    return tc_pass_run(&pass, err);
}

void tc_vocab_free(tc_vocab *vocab)
{
    tc_spread_free(&vocab->spread);
    tc_tally_free(&vocab->verbs);
    tc_tally_free(&vocab->objects);
}

bool tc_vocab_is_floor(const tc_vocab *vocab)
{
    return !vocab->snapshot->complete ||
           vocab->outcomes[TC_OUTCOME_OK] + vocab->outcomes[TC_OUTCOME_NO_TOOLS] < vocab->subjects;
}
