#include "analyze/reproduce/reproduce.h"

#include <stdlib.h>

#include "analyze/money/vocab.h"
#include "analyze/rates/rates.h"
#include "analyze/stats/significance.h"
#include "base/array.h"
#include "scanner/definition/fields.h"

const char *tc_agreement_name(tc_agreement agreement)
{
    static const char *const names[] = {"cannot be measured", "consistent", "differs"};

    return names[agreement];
}

tc_claim_verdict tc_claim_judge(const tc_rate *ours, const tc_stated *stated, bool independent)
{
    tc_claim_verdict verdict = {.has_p = independent && stated->of > 0};
    bool differs;

    if (tc_rate_is_refused(ours))
        return (tc_claim_verdict){TC_UNMEASURABLE};
    if (ours->of == 0)
        return (tc_claim_verdict){TC_UNMEASURABLE, "a count grows with the servers that are read"};
    if (verdict.has_p) {
        verdict.p = tc_fisher(ours->count, ours->of, stated->count, stated->of);
        differs = verdict.p < TC_SIGNIFICANCE_LEVEL;
    } else {
        differs = stated->share < ours->interval.low || stated->share > ours->interval.high;
    }
    if (differs && ours->bound == TC_BOUND_FLOOR && tc_rate_value(ours) < stated->share)
        return (tc_claim_verdict){TC_UNMEASURABLE, "ours is lower, but it is only a floor"};
    if (differs && ours->bound == TC_BOUND_CEILING && tc_rate_value(ours) > stated->share)
        return (tc_claim_verdict){TC_UNMEASURABLE, "ours is higher, but it is only a ceiling"};
    verdict.agreement = differs ? TC_DIFFERS : TC_CONSISTENT;
    return verdict;
}

typedef struct {
    const tc_claim *claim;
    size_t gated, decided;
    bool partly_unknown;
} gate_tally;

static tc_fields field_at(tc_str location)
{
    size_t len = 0;

    while (len < location.len && location.ptr[len] != '.' && location.ptr[len] != '[')
        len++;
    return tc_field_named(tc_str_slice(location, 0, len));
}

/* A rule that could run on the claim's source may also read fields that the source did not have. */
static tc_status visit(const tc_subject *subject, const tc_findings *findings, void *context,
                       tc_error *err)
{
    gate_tally *tally = context;
    const tc_claim *claim = tally->claim;
    tc_findings unseen = {0};
    bool gated = false;

    (void)err;
    if (!findings)
        return TC_OK;
    for (size_t i = 0; i < findings->count; i++)
        gated |= findings->items[i].severity >= claim->fail_on &&
                 (field_at(findings->items[i].location) & claim->fields);
    for (size_t i = 0; i < findings->unscanned_count; i++)
        unseen.unscanned_count += findings->unscanned[i].location.len == 0 ||
                                  (field_at(findings->unscanned[i].location) & claim->fields);
    for (size_t i = 0; i < subject->server.tool_count; i++)
        tally->partly_unknown |= (subject->server.tools[i].unknown & claim->fields) != 0;
    tally->gated += gated;
    tally->decided += gated || tc_gate_of(&unseen, claim->fail_on) == TC_GATE_PASSED;
    return TC_OK;
}

static tc_status measure_gate(tc_replica *replica, const tc_scope *scope, tc_error *err)
{
    const tc_claim *claim = replica->claim;
    tc_snapshot as_theirs = *scope->snapshot;
    tc_scope like_for_like = *scope;
    gate_tally tally = {claim};
    tc_rates rates = {0};
    tc_status status;

    as_theirs.supplied = claim->fields;
    like_for_like.snapshot = &as_theirs;
    status = tc_detect(&like_for_like, &(tc_detection){{claim->detector}, visit, &tally}, err);
    if (status != TC_OK)
        return status;
    replica->measured = tc_gate_rate(tally.gated, tally.decided, tc_unit_name(claim->unit),
                                     &as_theirs, claim->detector, claim->fail_on);
    /* The rules that were left out are no part of this figure, so they do not make it a floor. */
    replica->measured.bound = tally.partly_unknown ? TC_BOUND_FLOOR : TC_BOUND_EXACT;
    status = tc_rates_measure(&rates, scope, claim->detector,
                              &(tc_rates_options){.fail_on = claim->fail_on}, err);
    replica->all_rules = rates.gated;
    tc_rates_free(&rates);
    return status;
}

static tc_rate count_of(const tc_vocab *vocab, size_t count, const char *unit)
{
    if (vocab->outcomes[TC_OUTCOME_OK] == 0)
        return tc_rate_refusal("no tools were read");
    return (tc_rate){.count = count, .unit = unit};
}

static tc_rate vocabulary_figure(const tc_vocab *vocab, tc_figure figure)
{
    switch (figure) {
    case TC_FIGURE_ANNOTATED:
        return vocab->annotated;
    case TC_FIGURE_BEHIND_AUTHENTICATION:
        return vocab->behind_auth;
    case TC_FIGURE_MONEY_DROPPED:
        return vocab->dropped;
    case TC_FIGURE_MONEY_NAMES_ON_ONE_SERVER:
        return vocab->spread.on_one_server;
    case TC_FIGURE_MONEY_NAMES:
        return count_of(vocab, vocab->spread.name_count, "name");
    case TC_FIGURE_MONEY_SERVERS:
        return count_of(vocab, vocab->spread.server_count, tc_unit_name(vocab->snapshot->unit));
    default:
        return count_of(vocab, vocab->spread.needed[TC_COVER_80], "name");
    }
}

/* Not refused, if the snapshot is of the kind that the claim was made about. */
static tc_rate likeness(const tc_claim *claim, const tc_snapshot *snapshot)
{
    if (snapshot->invented)
        return tc_rate_refusal("the data is invented");
    if (snapshot->unit != claim->unit)
        return tc_rate_refusal("the claim is about %ss, and the snapshot holds %ss",
                               tc_unit_name(claim->unit), tc_unit_name(snapshot->unit));
    return tc_rate_needing((tc_rate){0}, snapshot, claim->fields);
}

/* `vocab` is measured when the first claim needs it. */
static tc_status measure(tc_replica *replica, tc_reproduction *result, const tc_scope *scope,
                         tc_vocab *vocab, tc_error *err)
{
    tc_status status = TC_OK;

    replica->measured = likeness(replica->claim, scope->snapshot);
    if (tc_rate_is_refused(&replica->measured))
        return TC_OK;
    if (replica->claim->figure == TC_FIGURE_GATED)
        return measure_gate(replica, scope, err);
    if (!result->lexicon)
        status = tc_lexicon_load(&result->lexicon, NULL, err);
    if (status == TC_OK && !vocab->snapshot)
        status = tc_vocab_measure(vocab, scope, result->lexicon, err);
    if (status == TC_OK)
        replica->measured = vocabulary_figure(vocab, replica->claim->figure);
    return status;
}

static tc_status add_replica(tc_reproduction *result, tc_replica replica, const tc_scope *scope,
                             tc_vocab *vocab, tc_error *err)
{
    const tc_claim *claim = replica.claim;
    /* The other figures count tools or names, of which one server has many. */
    bool over_subjects =
        claim->figure == TC_FIGURE_GATED || claim->figure == TC_FIGURE_BEHIND_AUTHENTICATION;
    tc_status status = measure(&replica, result, scope, vocab, err);

    if (status != TC_OK)
        return status;
    for (size_t i = 0; i < TC_EDITIONS; i++)
        if (claim->stated[i].given)
            replica.verdicts[i] =
                tc_claim_judge(&replica.measured, &claim->stated[i], over_subjects);
    if (!TC_RESERVE(result->replicas, result->cap, result->count + 1))
        return tc_fail_memory(err);
    result->replicas[result->count++] = replica;
    return TC_OK;
}

tc_status tc_reproduce(tc_reproduction *result, const tc_scope *scope, tc_error *err)
{
    tc_vocab vocab = {0};
    tc_status status = TC_OK;

    for (size_t i = 0; i < result->studies.count; i++) {
        const tc_study *study = &result->studies.items[i];

        for (size_t j = 0; status == TC_OK && j < study->count; j++)
            status = add_replica(result, (tc_replica){study, &study->claims[j], scope->snapshot},
                                 scope, &vocab, err);
    }
    tc_vocab_free(&vocab);
    return status;
}

bool tc_reproduction_has_verdict(const tc_reproduction *result)
{
    for (size_t i = 0; i < result->count; i++)
        for (size_t edition = 0; edition < TC_EDITIONS; edition++)
            if (result->replicas[i].verdicts[edition].agreement != TC_UNMEASURABLE)
                return true;
    return false;
}

void tc_reproduction_free(tc_reproduction *result)
{
    tc_studies_free(&result->studies);
    tc_lexicon_free(result->lexicon);
    free(result->replicas);
    *result = (tc_reproduction){0};
}
