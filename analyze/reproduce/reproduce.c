#include "analyze/reproduce/reproduce.h"

#include <math.h>
#include <stdlib.h>

#include "analyze/rates/gates.h"
#include "analyze/stats/significance.h"
#include "base/array.h"
#include "scanner/definition/fields.h"

const char *tc_agreement_name(tc_agreement agreement)
{
    static const char *const names[] = {"cannot be measured", "consistent", "differs"};

    return names[agreement];
}

enum { FEWEST_INDEPENDENT = 10 };

/*
 * To call a share consistent, our interval must be no wider than from half of it to twice it. Ten
 * points will always do, and over thirty never.
 */
static bool could_have_differed(const tc_rate *ours, double share)
{
    double widest = fmin(fmax(1.5 * fmin(share, 1 - share), 0.10), 0.30);

    return ours->interval.high - ours->interval.low <= widest;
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
    if ((ours->clusters ? ours->clusters : ours->of) < FEWEST_INDEPENDENT ||
        (!differs && !could_have_differed(ours, stated->share)))
        return (tc_claim_verdict){TC_UNMEASURABLE, "there is too little data to tell"};
    if (differs && ours->bound == TC_BOUND_FLOOR && tc_rate_value(ours) < stated->share)
        return (tc_claim_verdict){TC_UNMEASURABLE, "ours is lower, but it is only a floor"};
    if (differs && ours->bound == TC_BOUND_CEILING && tc_rate_value(ours) > stated->share)
        return (tc_claim_verdict){TC_UNMEASURABLE, "ours is higher, but it is only a ceiling"};
    verdict.agreement = differs ? TC_DIFFERS : TC_CONSISTENT;
    return verdict;
}

/* One claim while a snapshot is walked. */
typedef struct {
    tc_reproduction *result;
    tc_replica replica;
    const tc_vocab *vocab;
    tc_gates all_rules;
    tc_findings alike; /* of one subject: what the claim's source could have shown */
    tc_cluster gated;
    bool partly_unknown;
} trial;

/* Whether the rule could have run on the claim's source, and that had the field which it read. */
static bool is_alike(const tc_claim *claim, const tc_finding *finding)
{
    const tc_detector *detector = claim->detector;

    for (size_t i = 0; i < detector->rule_count; i++)
        if (strcmp(detector->rules[i].id, finding->rule) == 0)
            return !(detector->rules[i].needs & ~claim->fields) &&
                   tc_field_at(finding->location) & claim->fields;
    return false;
}

static tc_status visit(const tc_subject *subject, const tc_findings *findings, void *context,
                       tc_error *err)
{
    trial *t = context;
    const tc_claim *claim = t->replica.claim;
    const tc_finding *finding;
    tc_status status = TC_OK;
    tc_gate gate;

    if (!findings)
        return TC_OK;
    tc_findings_clear(&t->alike);
    for (size_t i = 0; status == TC_OK && (finding = tc_findings_unmerged(findings, i)); i++)
        if (finding->severity >= claim->fail_on && is_alike(claim, finding))
            status = tc_findings_add(&t->alike, finding, err);
    for (size_t i = 0; status == TC_OK && i < findings->unscanned_count; i++) {
        const tc_unscanned *miss = &findings->unscanned[i];

        if (miss->location.len == 0 || tc_field_at(miss->location) & claim->fields)
            status = tc_findings_add_unscanned(&t->alike, miss, err);
    }
    for (size_t i = 0; i < subject->server.tool_count; i++)
        t->partly_unknown |= (subject->server.tools[i].unknown & claim->fields) != 0;
    gate = tc_gate_of(&t->alike, claim->fail_on);
    t->gated.count += gate == TC_GATE_GATED;
    t->gated.of += gate != TC_GATE_INCOMPLETE;
    return status;
}

static tc_rate gate_figure(const trial *t)
{
    const tc_claim *claim = t->replica.claim;
    tc_snapshot as_theirs = *t->replica.snapshot;
    tc_rate rate;

    as_theirs.supplied = claim->fields;
    rate = tc_gate_rate(t->gated.count, t->gated.of, tc_unit_name(claim->unit), &as_theirs,
                        claim->detector, claim->fail_on);
    /* The rules that were left out are no part of this figure, so they do not make it a floor. */
    rate.bound = t->partly_unknown ? TC_BOUND_FLOOR : TC_BOUND_EXACT;
    return rate;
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

static tc_status add_replica(trial *t, tc_error *err)
{
    tc_reproduction *result = t->result;
    tc_replica *replica = &t->replica;
    const tc_claim *claim = replica->claim;
    /* The other figures count tools or names, of which one server has many. */
    bool over_subjects =
        claim->figure == TC_FIGURE_GATED || claim->figure == TC_FIGURE_BEHIND_AUTHENTICATION;

    if (t->all_rules.detector) {
        replica->measured = gate_figure(t);
        replica->all_rules = tc_gates_rate(&t->all_rules, claim->fail_on);
    } else if (!tc_rate_is_refused(&replica->measured)) {
        replica->measured = vocabulary_figure(t->vocab, claim->figure);
    }
    for (size_t i = 0; i < TC_EDITIONS && claim->stated[i].given; i++)
        replica->verdicts[i] = tc_claim_judge(&replica->measured, &claim->stated[i], over_subjects);
    if (!TC_APPEND(result->replicas, result->count, result->cap, *replica))
        return tc_fail_memory(err);
    return TC_OK;
}

static tc_status end(void *context, tc_status status, tc_error *err)
{
    trial *t = context;

    if (status == TC_OK)
        status = add_replica(t, err);
    tc_gates_free(&t->all_rules);
    tc_findings_free(&t->alike);
    return status;
}

static void join_claim(tc_reproduction *result, tc_pass *pass, const tc_vocab *vocab,
                       tc_replica replica)
{
    tc_detector *detector = replica.claim->detector;
    trial *t = tc_arena_alloc(&pass->arena, sizeof *t);

    if (!t)
        return;
    replica.measured = likeness(replica.claim, replica.snapshot);
    *t = (trial){result, replica, vocab};
    if (!detector || tc_rate_is_refused(&replica.measured)) {
        tc_pass_walk(pass, (tc_walker){t}, end);
        return;
    }
    tc_gates_join(&t->all_rules, pass, detector);
    tc_pass_detect(pass, (tc_detection){{detector}, visit, t}, end);
}

void tc_reproduce_join(tc_reproduction *result, tc_pass *pass, const tc_vocab *vocab)
{
    for (size_t i = 0; i < result->studies.count; i++) {
        const tc_study *study = &result->studies.items[i];

        for (size_t j = 0; j < study->count; j++)
            join_claim(result, pass, vocab,
                       (tc_replica){study, &study->claims[j], pass->scope.snapshot});
    }
}

static bool needs_vocabulary(const tc_studies *studies, const tc_snapshot *snapshot)
{
    for (size_t j = 0; j < studies->count; j++) {
        const tc_study *study = &studies->items[j];

        for (size_t i = 0; i < study->count; i++) {
            tc_rate alike = likeness(&study->claims[i], snapshot);

            if (!study->claims[i].detector && !tc_rate_is_refused(&alike))
                return true;
        }
    }
    return false;
}

tc_status tc_reproduce(tc_reproduction *result, const tc_scope *scope, tc_error *err)
{
    tc_pass pass = {*scope};
    tc_vocab vocab = {0};
    tc_status status;

    if (needs_vocabulary(&result->studies, scope->snapshot)) {
        if (!result->lexicon && (status = tc_lexicon_load(&result->lexicon, NULL, err)) != TC_OK)
            return status;
        tc_vocab_join(&vocab, &pass, result->lexicon);
    }
    tc_reproduce_join(result, &pass, &vocab);
    status = tc_pass_run(&pass, err);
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
