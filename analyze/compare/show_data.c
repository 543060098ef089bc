/* A comparison for programs. */
#include "analyze/compare/show.h"
#include "analyze/detect/show_caveats.h"
#include "analyze/detect/show_hit.h"
#include "analyze/stats/show.h"
#include "scanner/definition/fields.h"

static json_t *names_json(const tc_names *names)
{
    json_t *list = json_array();

    for (size_t i = 0; i < names->count; i++)
        list = tc_json_push(list, tc_json_text(names->items[i]));
    return list;
}

static json_t *codes_json(const tc_snapshot_change *change)
{
    json_t *codes = json_object();

    for (size_t i = 0; i < change->code_count; i++) {
        json_t *code = json_object();

        for (tc_change_kind kind = 0; kind < TC_CHANGE_KINDS; kind++) {
            const tc_phrases *findings = &change->codes[i].findings[kind];

            code =
                tc_json_with(code, tc_change_name(kind),
                             json_pack("{s:o, s:o, s:o}", "findings", tc_json_count(findings->hits),
                                       "phrases", tc_phrases_json(findings), "left_out",
                                       tc_json_count(tc_phrases_left_out(findings))));
        }
        code = tc_json_with(code, "raised", tc_json_count(change->codes[i].raised));
        codes = tc_json_with(codes, change->codes[i].code, code);
    }
    return codes;
}

static json_t *pair_json(json_t *before, json_t *after)
{
    return json_pack("{s:o, s:o}", "before", before, "after", after);
}

static json_t *mcnemar_json(const tc_snapshot_change *change)
{
    return tc_snapshot_change_is_paired(change) ? tc_p_value_json(change->mcnemar_p) : json_null();
}

static json_t *snapshot_json(const tc_snapshot_change *change)
{
    json_t *item = tc_snapshot_json(change->snapshot);

    for (size_t side = 0; side < TC_BOTH; side++)
        item = tc_json_with(item, tc_compare_side_name(side), tc_rate_json(&change->gated[side]));
    item = tc_json_with(item, "paired", tc_json_count(change->paired));
    item = tc_json_with(item, "newly_gated", names_json(&change->newly_gated));
    item = tc_json_with(item, "no_longer_gated", names_json(&change->no_longer_gated));
    item = tc_json_with(item, "mcnemar_p", mcnemar_json(change));
    item = tc_json_with(item, "perhaps_gated", names_json(&change->perhaps_gated));
    item = tc_json_with(item, "not_known", tc_json_count(change->failed));
    item = tc_json_with(item, "undecided",
                        pair_json(tc_json_count(change->undecided[TC_BEFORE]),
                                  tc_json_count(change->undecided[TC_AFTER])));
    item = tc_json_with(item, "caveats",
                        pair_json(tc_json_with_caveats(json_object(), &change->caveats[TC_BEFORE]),
                                  tc_json_with_caveats(json_object(), &change->caveats[TC_AFTER])));
    return tc_json_with(item, "codes", codes_json(change));
}

static json_t *totals_json(const tc_comparison *comparison)
{
    json_t *list = json_array();

    for (tc_unit unit = 0; unit < TC_COUNT(comparison->totals); unit++) {
        const tc_change_total *total = &comparison->totals[unit];

        if (total->compared)
            list = tc_json_push(
                list, json_pack("{s:s, s:o, s:o}", "unit", tc_unit_name(unit), "newly_gated",
                                tc_json_count(total->newly_gated.count), "no_longer_gated",
                                tc_json_count(total->no_longer_gated.count)));
    }
    return list;
}

static json_t *attack_list_json(const tc_attack_changes *changes)
{
    json_t *list = json_array();

    for (size_t i = 0; i < changes->count; i++)
        list = tc_json_push(list, tc_json_with(tc_hit_json(&changes->items[i].hit), "category",
                                               tc_json_text(changes->items[i].category)));
    return list;
}

static json_t *caught_json(const tc_recall *recall, size_t group)
{
    return pair_json(tc_rate_json(&recall[TC_BEFORE].groups[group].caught),
                     tc_rate_json(&recall[TC_AFTER].groups[group].caught));
}

static json_t *confirmed_json(const tc_recall *recall)
{
    return json_boolean(!recall[TC_BEFORE].unconfirmed && !recall[TC_AFTER].unconfirmed);
}

static json_t *attacks_json(const tc_comparison *comparison)
{
    const tc_recall *recall = comparison->recall;
    json_t *attacks, *sets;

    if (!comparison->has_attacks)
        return json_null();
    sets = json_array();
    for (size_t i = 1; i < recall->group_count; i++)
        if (!recall->groups[i].category)
            sets = tc_json_push(sets, tc_json_with(caught_json(recall, i), "source",
                                                   tc_json_text(recall->groups[i].set)));
    attacks = tc_json_with(caught_json(recall, 0), "sets", sets);
    attacks = tc_json_with(attacks, "coverage_confirmed", confirmed_json(recall));
    attacks = tc_json_with(attacks, "newly_caught", attack_list_json(&comparison->newly_caught));
    return tc_json_with(attacks, "newly_missed", attack_list_json(&comparison->newly_missed));
}

static json_t *rules_json(const tc_comparison *comparison)
{
    json_t *list = json_array();

    for (size_t i = 0; i < comparison->rule_count; i++) {
        const tc_rule_change *rule = &comparison->rules[i];

        list =
            tc_json_push(list, json_pack("{s:o, s:o, s:s, s:o, s:o}", "id", tc_json_text(rule->id),
                                         "code", tc_json_text(rule->code), "change", rule->change,
                                         "needs", tc_fields_to_json(rule->needs), "measured_in",
                                         tc_json_count(rule->snapshots)));
    }
    return list;
}

static json_t *amount_json(tc_budget_kind kind, double amount)
{
    return kind == TC_MAX_GATE_RATE ? tc_share_json(amount) : tc_json_count((size_t)amount);
}

static json_t *budgets_json(const tc_judgement *judgement)
{
    json_t *list = json_array();

    for (tc_budget_kind kind = 0; kind < TC_BUDGET_KINDS; kind++) {
        const tc_budget *budget = &judgement->budgets[kind];

        if (budget->set)
            list = tc_json_push(
                list,
                json_pack("{s:s, s:o, s:s, s:o, s:o, s:s?}", "budget", tc_budget_name(kind),
                          "limit", amount_json(kind, budget->limit), "result",
                          tc_result_name(budget->result), "worst",
                          budget->measured ? amount_json(kind, budget->worst) : json_null(),
                          "source", tc_json_text(budget->where ? budget->where->source : NULL),
                          "why", budget->why));
    }
    return list;
}

static json_t *stamp_json(const tc_compare_report *report)
{
    static const char *const keys[][2] = {{"before_pack", "before_digest"},
                                          {"after_pack", "after_digest"}};
    const tc_comparison *comparison = report->comparison;
    json_t *stamp = tc_stamp_json(&report->stamp);

    for (size_t side = 0; side < TC_BOTH; side++) {
        stamp = tc_json_with(stamp, keys[side][0], tc_json_text(report->names[side]));
        stamp =
            tc_json_with(stamp, keys[side][1], tc_json_text(comparison->detectors[side]->digest));
    }
    stamp = tc_json_with(stamp, "fail_on", tc_json_text(tc_severity_name(comparison->fail_on)));
    return tc_json_with(stamp, "result", tc_json_text(tc_result_name(report->judgement->result)));
}

/* Adds a rate's members with the side's name in front of each key. */
static json_t *with_flat_rate(json_t *row, size_t side, const tc_rate *rate)
{
    json_t *members = tc_rate_json(rate);
    tc_buf name = {0};

    tc_json_each_member(key, value, members) {
        tc_buf_clear(&name);
        tc_buf_printf(&name, "%s_%s", tc_compare_side_name(side), key.ptr);
        row = tc_json_with(row, tc_buf_text(&name), json_incref(value));
    }
    if (!members || name.failed) {
        json_decref(row);
        row = NULL;
    }
    json_decref(members);
    tc_buf_free(&name);
    return row;
}

static json_t *snapshot_row(const tc_snapshot_change *change)
{
    json_t *row = json_pack(
        "{s:o, s:I, s:s, s:o, s:o, s:o}", "source", tc_json_text(change->snapshot->source),
        "snapshot", (json_int_t)change->snapshot->id, "unit", tc_unit_name(change->snapshot->unit),
        "newly_gated", tc_json_count(change->newly_gated.count), "no_longer_gated",
        tc_json_count(change->no_longer_gated.count), "mcnemar_p", mcnemar_json(change));

    for (size_t side = 0; side < TC_BOTH; side++)
        row = with_flat_rate(row, side, &change->gated[side]);
    for (tc_change_kind kind = 0; kind < TC_CHANGE_KINDS; kind++)
        row = tc_json_with(row, tc_change_name(kind),
                           tc_json_count(tc_snapshot_change_findings(change, kind)));
    row = tc_json_with(row, "perhaps_gated", tc_json_count(change->perhaps_gated.count));
    return tc_json_with(row, "coverage_confirmed",
                        json_boolean(!change->caveats[TC_BEFORE].unconfirmed &&
                                     !change->caveats[TC_AFTER].unconfirmed));
}

static json_t *count_in_set(const tc_attack_changes *changes, const char *set)
{
    size_t count = 0;

    for (size_t i = 0; i < changes->count; i++)
        count += strcmp(changes->items[i].hit.snapshot->source, set) == 0;
    return tc_json_count(count);
}

static json_t *attack_row(const tc_comparison *comparison, size_t group)
{
    const tc_recall *recall = comparison->recall;
    const char *set = recall->groups[group].set;
    json_t *row = json_pack("{s:o, s:s, s:o, s:o, s:o}", "source", tc_json_text(set), "unit",
                            "attack", "newly_gated", count_in_set(&comparison->newly_caught, set),
                            "no_longer_gated", count_in_set(&comparison->newly_missed, set),
                            "coverage_confirmed", confirmed_json(recall));

    for (size_t side = 0; side < TC_BOTH; side++)
        row = with_flat_rate(row, side, &recall[side].groups[group].caught);
    return row;
}

void tc_give_comparison(tc_doc *doc, const tc_compare_report *report)
{
    const tc_comparison *comparison = report->comparison;

    tc_doc_stamp(doc, stamp_json(report));
    tc_doc_set(doc, "budgets", budgets_json(report->judgement));
    tc_doc_set(doc, "rules", rules_json(comparison));
    tc_doc_set(doc, "totals", totals_json(comparison));
    tc_doc_list(doc, "snapshots", NULL);
    for (size_t i = 0; i < comparison->snapshot_count; i++)
        tc_doc_row(doc, snapshot_json(&comparison->snapshots[i]));
    tc_doc_set(doc, "attacks", attacks_json(comparison));
    tc_doc_list(doc, NULL,
                "source,snapshot,unit,"
                "before_count,before_of,before_rate,before_low,before_high,before_bound,"
                "before_refused,after_count,after_of,after_rate,after_low,after_high,"
                "after_bound,after_refused,newly_gated,no_longer_gated,mcnemar_p,"
                "perhaps_gated,coverage_confirmed,added,removed,regraded");
    for (size_t i = 0; i < comparison->snapshot_count; i++)
        tc_doc_row(doc, snapshot_row(&comparison->snapshots[i]));
    for (size_t i = 1; i < comparison->recall->group_count; i++)
        if (!comparison->recall->groups[i].category)
            tc_doc_row(doc, attack_row(comparison, i));
}
