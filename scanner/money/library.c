/* The library's public way to a policy: a listing as JSON text in, answers and JSON text out. */
#include <stdlib.h>

#include "base/json/json.h"
#include "scanner/definition/listing.h"
#include "scanner/money/policy.h"

struct tc_policy {
    tc_map answers; /* by the tool's name */
    tc_buf json;
};

static tc_spending spending_of(const tc_money_verdict *verdict)
{
    if (verdict->moves_money)
        return verdict->conditional ? TC_SPENDS_CONDITIONALLY : TC_SPENDS;
    return verdict->blind ? TC_SPENDING_UNKNOWN : TC_SPENDS_NOTHING;
}

static tc_status judge(tc_policy *policy, const tc_lexicon *lexicon, const tc_server *server,
                       const json_t *definitions, tc_error *err)
{
    json_t *tools = json_array(), *unjudged = json_array(), *document;
    bool failed = false;

    for (size_t i = 0; i < server->tool_count; i++) {
        const tc_tool *tool = &server->tools[i];
        tc_money_verdict verdict = tc_money_classify(lexicon, tool, TC_FIELDS_ALL);
        tc_map_entry *answer = tc_map_put(&policy->answers, tool->name, NULL);

        failed |= !answer;
        if (answer && spending_of(&verdict) > answer->value) /* a name may be listed twice */
            answer->value = spending_of(&verdict);
        if (verdict.moves_money)
            tools = tc_json_push(
                tools, tc_policy_entry(lexicon, tool, json_array_get(definitions, i), &verdict));
        else if (verdict.blind)
            unjudged = tc_json_push(
                unjudged, json_pack("{s:o}", "tool", tc_json_string_or_empty(tool->name)));
    }
    document = json_pack("{s:o, s:o, s:b}", "tools", tools, "unjudged", unjudged, "complete",
                         server->gaps.len == 0);
    tc_json_write(&policy->json, document, 0);
    failed |= !document || policy->json.failed;
    json_decref(document);
    return failed ? tc_fail_memory(err) : TC_OK;
}

tc_status tc_policy_new(tc_policy **out, const tc_lexicon *lexicon, const char *json, size_t len,
                        tc_error *err)
{
    tc_policy *policy = calloc(1, sizeof *policy);
    tc_listing listing = {0};
    tc_arena arena = {0};
    tc_server server;
    tc_status status;

    if (!policy)
        return tc_fail_memory(err);
    if ((status = tc_listing_read(&listing, (tc_str){json, len}, err)) == TC_OK &&
        (status = tc_listing_server(&server, &listing, &arena, err)) == TC_OK)
        status = judge(policy, lexicon, &server, listing.tools, err);
    tc_listing_free(&listing);
    tc_arena_free(&arena);
    if (status == TC_OK)
        *out = policy;
    else
        tc_policy_free(policy);
    return status;
}

void tc_policy_free(tc_policy *policy)
{
    if (!policy)
        return;
    tc_map_free(&policy->answers);
    tc_buf_free(&policy->json);
    free(policy);
}

tc_spending tc_policy_answer(const tc_policy *policy, const char *tool)
{
    const tc_map_entry *answer = tc_map_find(&policy->answers, tc_str_of(tool));

    return answer ? (tc_spending)answer->value : TC_SPENDING_UNKNOWN;
}

const char *tc_policy_json(const tc_policy *policy)
{
    return tc_buf_text(&policy->json);
}
