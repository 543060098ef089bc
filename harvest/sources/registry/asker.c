#include "harvest/sources/registry/asker.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/json/json.h"
#include "harvest/mcp/crawl.h"

#define ASKED_NOTE "asked"

/* An entry that waits for the remote at `place` in its plan. */
typedef struct waiter {
    const char *name;
    size_t place;
    struct waiter *next;
} waiter;

typedef struct endpoint {
    tc_asker *asker;
    tc_remote remote; /* as the first entry to list the URL gave it */
    waiter *waiters;  /* NULL unless it is being asked */
    bool asked;       /* by this run */
    json_t *doubt;    /* the note of a silent failure, until it is believed */
    struct endpoint *next_in_doubt;
} endpoint;

struct tc_asker {
    tc_run *run;
    tc_crawl *crawl;
    bool list_only;
    tc_arena arena;
    tc_map by_url;
    endpoint **endpoints;
    size_t endpoint_cap;
    endpoint *in_doubt;
    size_t doubts;
};

static bool is_settled(const json_t *remote)
{
    return json_object_get(remote, "outcome") != NULL;
}

/* Of a settled remote, or of the note about an asked one. */
static tc_outcome outcome_of(const json_t *result)
{
    tc_outcome outcome = TC_OUTCOME_SKIPPED;

    tc_outcome_parse(&outcome, tc_json_get_str(result, "outcome"));
    return outcome;
}

/* NULL when memory runs out. */
static endpoint *endpoint_of(tc_asker *asker, const json_t *remote)
{
    const json_t *lines = json_object_get(remote, "headers");
    const char **headers;
    tc_map_entry *entry;
    endpoint *made;
    bool added;

    if (!TC_RESERVE(asker->endpoints, asker->endpoint_cap, asker->by_url.count + 1) ||
        !(entry = tc_map_put(&asker->by_url, tc_json_get_str(remote, "url"), &added)))
        return NULL;
    if (!added)
        return asker->endpoints[entry->value];
    entry->value = asker->by_url.count - 1;
    headers = tc_arena_alloc(&asker->arena, (json_array_size(lines) + 1) * sizeof *headers);
    if (!headers || !(made = tc_arena_alloc(&asker->arena, sizeof *made)))
        return NULL;
    for (size_t i = 0; i < json_array_size(lines); i++)
        headers[i] = tc_arena_str(&asker->arena, tc_json_str(json_array_get(lines, i))).ptr;
    made->asker = asker;
    made->remote = (tc_remote){.url = entry->key.ptr,
                               .headers = headers,
                               .legacy_sse = json_is_true(json_object_get(remote, "sse"))};
    asker->endpoints[entry->value] = made;
    return asker->arena.failed ? NULL : made;
}

static tc_status record(tc_asker *asker, const char *name, const json_t *plan, size_t place,
                        const tc_answer *answer, tc_error *err)
{
    const json_t *remote = json_array_get(json_object_get(plan, "remotes"), place);
    tc_answer_subject subject = {.name = name, .provenance = json_object_get(plan, "provenance")};
    tc_buf url = {0};
    tc_status status;

    tc_redact(&url, tc_json_get_str(remote, "url"));
    subject.url = url.len ? url.data : NULL;
    if ((status = tc_buf_status(&url, err)) == TC_OK)
        status = tc_answer_record(asker->run, answer, &subject, err);
    tc_buf_free(&url);
    return status;
}

static tc_status record_result(tc_asker *asker, const char *name, const json_t *plan, size_t place,
                               const json_t *result, tc_error *err)
{
    const char *holder = tc_json_get_text(result, "holder");
    tc_answer answer = {.outcome = outcome_of(result),
                        .facts = json_incref(json_object_get(result, "facts"))};
    tc_status status = holder ? tc_answer_recall(&answer, asker->run, holder, err) : TC_OK;

    tc_buf_put(&answer.reason, tc_json_get_str(result, "reason"));
    if (status == TC_OK)
        status = record(asker, name, plan, place, &answer, err);
    tc_answer_free(&answer);
    return status;
}

/* What is known of a remote, for the caller to release; NULL if it is still to be asked. */
static tc_status result_of(json_t **out, tc_asker *asker, json_t *remote, tc_error *err)
{
    const endpoint *target;

    *out = NULL;
    if (is_settled(remote)) {
        *out = json_incref(remote);
        return TC_OK;
    }
    if (asker->list_only) {
        *out = json_pack("{s:s,s:s}", "outcome", tc_outcome_name(TC_OUTCOME_NOT_LISTED), "reason",
                         "the registry holds no tools, and the server was not asked");
        return *out ? TC_OK : tc_fail_memory(err);
    }
    if (!(target = endpoint_of(asker, remote)))
        return tc_fail_memory(err);
    if (!target->asked && !asker->run->resumed)
        return TC_OK;
    return tc_run_get_json(out, asker->run, ASKED_NOTE, target->remote.url, err);
}

static tc_status wait_for(tc_asker *asker, const json_t *remote, const char *name, size_t place,
                          tc_error *err)
{
    endpoint *target = endpoint_of(asker, remote);
    waiter *entry = tc_arena_alloc(&asker->arena, sizeof *entry);

    if (!target || !entry)
        return tc_fail_memory(err);
    *entry = (waiter){tc_arena_text(&asker->arena, name), place, target->waiters};
    target->waiters = entry;
    if (asker->arena.failed)
        return tc_fail_memory(err);
    return entry->next ? TC_OK : tc_crawl_add(asker->crawl, &target->remote, target, err);
}

/* When no remote answers, the failure that tells most about the server is the one kept. */
static int worth(tc_outcome outcome)
{
    static const int ranks[TC_OUTCOME_COUNT] = {[TC_OUTCOME_SKIPPED] = 1,
                                                [TC_OUTCOME_UNREACHABLE] = 2,
                                                [TC_OUTCOME_TIMEOUT] = 3,
                                                [TC_OUTCOME_BAD_REPLY] = 4,
                                                [TC_OUTCOME_PAYMENT_REQUIRED] = 5,
                                                [TC_OUTCOME_AUTH_REQUIRED] = 6,
                                                [TC_OUTCOME_NOT_LISTED] = 7,
                                                [TC_OUTCOME_NO_TOOLS] = 8,
                                                [TC_OUTCOME_OK] = 8};

    return ranks[outcome];
}

/* Records the entry if what is known decides it, and else has it wait for its next remote. */
static tc_status advance(tc_asker *asker, const char *name, const json_t *plan, tc_error *err)
{
    const json_t *remotes = json_object_get(plan, "remotes");
    json_t *best = NULL;
    size_t best_place = 0;
    tc_status status = TC_OK;

    for (size_t place = 0;
         place < json_array_size(remotes) && !tc_outcome_is_read(outcome_of(best)); place++) {
        json_t *remote = json_array_get(remotes, place);
        json_t *result;

        if ((status = result_of(&result, asker, remote, err)) != TC_OK || !result) {
            json_decref(best);
            return status == TC_OK ? wait_for(asker, remote, name, place, err) : status;
        }
        if (!best || worth(outcome_of(result)) > worth(outcome_of(best))) {
            json_decref(best);
            best = json_incref(result);
            best_place = place;
        }
        json_decref(result);
    }
    status = record_result(asker, name, plan, best_place, best, err);
    json_decref(best);
    return status;
}

/* NULL when memory runs out. */
static json_t *make_note(const endpoint *target, const tc_answer *answer)
{
    json_t *note = tc_json_with(answer->failed ? NULL : json_object(), "outcome",
                                tc_json_text(tc_outcome_name(answer->outcome)));
    json_t *reason = tc_json_string(tc_buf_str(&answer->reason));

    if (tc_outcome_is_read(answer->outcome))
        note = tc_json_with(note, "holder", tc_json_text(target->waiters->name));
    else
        note = tc_json_with(note, "reason", tc_redact_json(reason, &answer->issued));
    json_decref(reason);
    return answer->facts
               ? tc_json_with(note, "facts", tc_redact_json(answer->facts, &answer->issued))
               : note;
}

/* Takes over the note, and moves on the entries that waited. `answer` is NULL after a failure. */
static tc_status settle(endpoint *target, json_t *note, const tc_answer *answer, tc_error *err)
{
    tc_asker *asker = target->asker;
    const waiter *entry = target->waiters;
    tc_status status = tc_run_put_json(asker->run, ASKED_NOTE, target->remote.url, note, err);

    json_decref(note);
    target->waiters = NULL;
    target->asked = true;
    for (; entry && status == TC_OK; entry = entry->next) {
        json_t *plan = NULL;

        status = tc_run_get_json(&plan, asker->run, TC_ENTRY_NOTE, entry->name, err);
        if (status == TC_OK && answer)
            status = record(asker, entry->name, plan, entry->place, answer, err);
        else if (status == TC_OK)
            status = advance(asker, entry->name, plan, err);
        json_decref(plan);
    }
    return status;
}

size_t tc_asker_doubts(const tc_asker *asker)
{
    return asker->doubts;
}

tc_status tc_asker_confirm(tc_asker *asker, tc_error *err)
{
    tc_status status = TC_OK;

    while (asker->in_doubt && status == TC_OK) {
        endpoint *target = asker->in_doubt;

        asker->in_doubt = target->next_in_doubt;
        asker->doubts--;
        status = settle(target, target->doubt, NULL, err);
    }
    return status;
}

static tc_status on_listed(const tc_answer *answer, void *context, tc_error *err)
{
    endpoint *target = context;
    tc_asker *asker = target->asker;
    json_t *note = make_note(target, answer);
    tc_status status;

    if (answer->silent) {
        target->doubt = note;
        target->next_in_doubt = asker->in_doubt;
        asker->in_doubt = target;
        asker->doubts++;
        return TC_OK;
    }
    status = settle(target, note, tc_outcome_is_read(answer->outcome) ? answer : NULL, err);
    /* A server that we refused to contact says nothing about the network. */
    return status == TC_OK && answer->outcome != TC_OUTCOME_SKIPPED ? tc_asker_confirm(asker, err)
                                                                    : status;
}

tc_status tc_asker_add(tc_asker *asker, const char *name, const json_t *plan, tc_error *err)
{
    tc_run *run = asker->run;
    bool stored = false;
    tc_status status = TC_OK;

    run->progress.total++;
    /* In the order of the listing, so that a shared URL is asked alike in every run. */
    tc_json_each(remote, json_object_get(plan, "remotes"))
        if (!is_settled(remote) && !endpoint_of(asker, remote))
            return tc_fail_memory(err);
    if (run->resumed)
        status = tc_observation_exists(&stored, run->store, run->snapshot, name, err);
    return status != TC_OK || stored ? status : advance(asker, name, plan, err);
}

tc_status tc_asker_new(tc_asker **out, tc_run *run, bool list_only, tc_error *err)
{
    tc_asker *asker = malloc(sizeof *asker);
    tc_status status;

    if (!asker)
        return tc_fail_memory(err);
    *asker = (tc_asker){.run = run, .list_only = list_only};
    if ((status = tc_crawl_new(&asker->crawl, run, on_listed, err)) == TC_OK)
        *out = asker;
    else
        free(asker);
    return status;
}

void tc_asker_free(tc_asker *asker)
{
    if (!asker)
        return;
    tc_crawl_free(asker->crawl);
    for (const endpoint *target = asker->in_doubt; target; target = target->next_in_doubt)
        json_decref(target->doubt);
    tc_arena_free(&asker->arena);
    tc_map_free(&asker->by_url);
    free((void *)asker->endpoints);
    free(asker);
}
