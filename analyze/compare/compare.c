/* The parts of a comparison that span its snapshots: attacks and rules. */
#include "analyze/compare/compare.h"

#include <stdlib.h>

#include "base/array.h"

const char *tc_change_name(tc_change_kind kind)
{
    static const char *const names[] = {"added", "removed", "regraded"};

    return names[kind];
}

const char *tc_compare_side_name(size_t side)
{
    return side == TC_BEFORE ? "before" : "after";
}

static tc_status visit_attack(const tc_attack *attack, const tc_findings *findings, void *context,
                              tc_error *err)
{
    tc_comparison *comparison = context;
    const tc_finding *before = tc_attack_catch(attack, &findings[TC_BEFORE], comparison->fail_on);
    const tc_finding *after = tc_attack_catch(attack, &findings[TC_AFTER], comparison->fail_on);
    tc_attack_changes *list = after ? &comparison->newly_caught : &comparison->newly_missed;
    tc_status status = TC_OK;

    for (size_t side = 0; status == TC_OK && side < TC_BOTH; side++)
        status = tc_recall_add(&comparison->recall[side], attack, &findings[side], err);
    if (status != TC_OK || !before == !after)
        return status;
    if (!TC_RESERVE(list->items, list->cap, list->count + 1))
        return tc_fail_memory(err);
    list->items[list->count++] = (tc_attack_change){
        tc_hit_keep(tc_hit_of(attack->set, attack->subject, after ? after : before),
                    &comparison->arena),
        tc_arena_text(&comparison->arena, attack->category),
    };
    return comparison->arena.failed ? tc_fail_memory(err) : TC_OK;
}

tc_status tc_compare_attacks(tc_comparison *comparison, const tc_attacks *attacks, tc_split split,
                             size_t threads, tc_error *err)
{
    tc_attack_pass pass = {{NULL}, split, threads, visit_attack, comparison};
    tc_status status;

    comparison->has_attacks = true;
    for (size_t side = 0; side < TC_BOTH; side++) {
        pass.detectors[side] = comparison->detectors[side];
        comparison->recall[side].detector = comparison->detectors[side];
        comparison->recall[side].fail_on = comparison->fail_on;
    }
    status = tc_attacks_detect(attacks, &pass, err);
    for (size_t side = 0; status == TC_OK && side < TC_BOTH; side++)
        status = tc_recall_finish(&comparison->recall[side], err);
    return status;
}

/* An external scanner's named rules show only as they fire, so it is compared code by code. */
static const char *id_of(const tc_comparison *comparison, const tc_rule_info *rule)
{
    const bool by_code =
        comparison->detectors[TC_BEFORE]->external || comparison->detectors[TC_AFTER]->external;

    return by_code ? rule->code : rule->id;
}

static tc_status add_rule(tc_comparison *comparison, const tc_rule_info *rule, const char *change,
                          tc_fields needs, tc_error *err)
{
    tc_rule_change made = {id_of(comparison, rule), rule->code, change, needs, 0};

    for (size_t i = 0; i < comparison->snapshot_count; i++) {
        const tc_snapshot_change *measured = &comparison->snapshots[i];

        made.snapshots += measured->paired > 0 && !tc_fields_lacking(measured->snapshot, needs);
    }
    if (!TC_APPEND(comparison->rules, comparison->rule_count, comparison->rule_cap, made))
        return tc_fail_memory(err);
    return TC_OK;
}

static int by_id(const void *left, const void *right)
{
    return strcmp(((const tc_rule_change *)left)->id, ((const tc_rule_change *)right)->id);
}

/* From each id to the index of the first rule that has it. */
static tc_status index_rules(tc_map *out, const tc_comparison *comparison, size_t side,
                             tc_error *err)
{
    const tc_detector *detector = comparison->detectors[side];

    for (size_t i = detector->rule_count; i-- > 0;)
        if (!tc_map_set(out, tc_str_of(id_of(comparison, &detector->rules[i])), i))
            return tc_fail_memory(err);
    return TC_OK;
}

tc_status tc_compare_rules(tc_comparison *comparison, tc_error *err)
{
    const tc_rule_info *before = comparison->detectors[TC_BEFORE]->rules;
    const tc_rule_info *after = comparison->detectors[TC_AFTER]->rules;
    tc_map old = {0}, new = {0};
    tc_status status = index_rules(&old, comparison, TC_BEFORE, err);

    if (status == TC_OK)
        status = index_rules(&new, comparison, TC_AFTER, err);
    for (size_t i = 0; status == TC_OK && i < new.count; i++) {
        const tc_rule_info *rule = &after[new.entries[i].value];
        const tc_map_entry *was = tc_map_find(&old, new.entries[i].key);

        if (!was)
            status = add_rule(comparison, rule, "added", rule->needs, err);
        else if (strcmp(before[was->value].digest, rule->digest) != 0)
            status =
                add_rule(comparison, rule, "changed", before[was->value].needs | rule->needs, err);
    }
    for (size_t i = 0; status == TC_OK && i < old.count; i++) {
        const tc_rule_info *rule = &before[old.entries[i].value];

        if (!tc_map_find(&new, old.entries[i].key))
            status = add_rule(comparison, rule, "removed", rule->needs, err);
    }
    tc_map_free(&old);
    tc_map_free(&new);
    tc_sort(comparison->rules, comparison->rule_count, sizeof *comparison->rules, by_id);
    return status;
}

static void free_snapshot(tc_snapshot_change *change)
{
    for (size_t i = 0; i < change->code_count; i++)
        for (size_t kind = 0; kind < TC_CHANGE_KINDS; kind++)
            tc_phrases_free(&change->codes[i].findings[kind]);
    for (size_t side = 0; side < TC_BOTH; side++)
        tc_caveats_free(&change->caveats[side]);
    free(change->codes);
    free(change->newly_gated.items);
    free(change->no_longer_gated.items);
    free(change->perhaps_gated.items);
}

void tc_comparison_free(tc_comparison *comparison)
{
    for (size_t i = 0; i < comparison->snapshot_count; i++)
        free_snapshot(&comparison->snapshots[i]);
    for (size_t i = 0; i < TC_COUNT(comparison->totals); i++) {
        tc_map_free(&comparison->totals[i].newly_gated);
        tc_map_free(&comparison->totals[i].no_longer_gated);
    }
    for (size_t side = 0; side < TC_BOTH; side++)
        tc_recall_free(&comparison->recall[side]);
    free(comparison->snapshots);
    free(comparison->newly_caught.items);
    free(comparison->newly_missed.items);
    free(comparison->rules);
    tc_arena_free(&comparison->arena);
}
