#include "analyze/compare/budget.h"

const char *tc_result_name(tc_result result)
{
    static const char *const names[] = {"passed", "unmeasured", "failed"};

    return names[result];
}

const char *tc_budget_name(tc_budget_kind kind)
{
    static const char *const names[] = {"max-new-gated", "max-gate-rate", "max-lost-attacks"};

    return names[kind];
}

/* `at_most` is what the value would be if all that could not be scanned had been gated. */
static void observe(tc_budget *budget, double value, double at_most, const tc_snapshot *where)
{
    if (!budget->measured || value > budget->worst) {
        budget->worst = value;
        budget->where = where;
    }
    budget->measured = true;
    if (at_most > value && at_most > budget->limit)
        budget->why = "what could not be scanned is enough to exceed it";
}

static void observe_snapshot(tc_budget *budgets, const tc_snapshot_change *change)
{
    const tc_rate *after = &change->gated[TC_AFTER];
    size_t gated = change->newly_gated.count, unknown = change->newly_undecided;

    if (tc_rate_is_refused(after)) {
        /* A pattern that gave up on every subject must not hide behind another snapshot. */
        if (unknown > 0) {
            observe(&budgets[TC_MAX_NEW_GATED], 0, (double)change->perhaps_gated.count,
                    change->snapshot);
            budgets[TC_MAX_GATE_RATE].why = "some snapshot could not be scanned at all";
        }
        return;
    }
    observe(&budgets[TC_MAX_NEW_GATED], (double)gated,
            (double)(gated + change->perhaps_gated.count), change->snapshot);
    observe(&budgets[TC_MAX_GATE_RATE], tc_rate_value(after),
            (double)(after->count + unknown) / (double)(after->of + unknown), change->snapshot);
}

static void observe_attacks(tc_budget *budget, const tc_comparison *comparison)
{
    double lost = (double)comparison->newly_missed.count;

    if (!comparison->has_attacks)
        budget->why = "no attacks were given";
    else if (tc_rate_is_refused(&comparison->recall[TC_BEFORE].groups[0].caught))
        budget->why = "there is no attack that the old rules could run on";
    else
        observe(budget, lost, lost, NULL);
}

static void settle(tc_budget *budget)
{
    if (!budget->measured && !budget->why)
        budget->why = "no snapshot has a gate rate under the new rules";
    if (budget->measured && budget->worst > budget->limit) {
        budget->result = TC_FAILED;
        budget->why = NULL;
    } else {
        budget->result = budget->why ? TC_UNMEASURED : TC_PASSED;
    }
}

void tc_judge(tc_judgement *judgement, const tc_comparison *comparison)
{
    judgement->empty = true;
    for (size_t i = 0; i < comparison->snapshot_count; i++) {
        const tc_snapshot_change *change = &comparison->snapshots[i];

        judgement->empty &= change->paired == 0;
        observe_snapshot(judgement->budgets, change);
    }
    observe_attacks(&judgement->budgets[TC_MAX_LOST_ATTACKS], comparison);
    for (size_t i = 0; i < comparison->rule_count; i++)
        judgement->unmeasured_rules += comparison->rules[i].snapshots == 0;
    judgement->result = judgement->empty || judgement->unmeasured_rules ? TC_UNMEASURED : TC_PASSED;
    for (size_t kind = 0; kind < TC_BUDGET_KINDS; kind++) {
        tc_budget *budget = &judgement->budgets[kind];

        settle(budget);
        if (budget->set && budget->result > judgement->result)
            judgement->result = budget->result;
    }
}
