#include "scanner/pack/subset.h"

#include <stdlib.h>

#include "base/array.h"
#include "scanner/pack/rules.h"

/* A term's gate belongs to one prefilter, so the subset needs terms of its own. */
static bool copy_terms(tc_rule_terms *list, tc_arena *arena)
{
    tc_rule_term **items = tc_arena_alloc(arena, (list->count + 1) * sizeof *items);
    tc_rule_term *terms = tc_arena_alloc(arena, (list->count + 1) * sizeof *terms);

    if (!items || !terms)
        return false;
    for (size_t i = 0; i < list->count; i++) {
        terms[i] = *list->items[i];
        terms[i].gate = TC_GATE_ALWAYS;
        items[i] = &terms[i];
    }
    list->items = items;
    return true;
}

static bool add_rule(tc_rules *rules, tc_rule rule)
{
    if (!TC_RESERVE(rules->items, rules->cap, rules->count + 1))
        return false;
    for (size_t kind = 0; kind < TC_LIST_COUNT; kind++)
        if (!copy_terms(&rule.lists[kind], &rules->arena))
            return false;
    rule.unit_gate = TC_GATE_ALWAYS;
    rules->items[rules->count++] = rule;
    return true;
}

tc_status tc_rules_subset(tc_rules **out, const tc_rules *from, const bool *keep, tc_error *err)
{
    tc_rules *rules = calloc(1, sizeof *rules);
    tc_status status = TC_OK;

    if (!rules)
        return tc_fail_memory(err);
    rules->name = from->name;
    rules->description = from->description;
    for (size_t i = 0; status == TC_OK && i < from->count; i++)
        if (keep[i] && !add_rule(rules, from->items[i]))
            status = tc_fail_memory(err);
    if (status == TC_OK)
        status = tc_rules_finish(rules, err);
    if (status == TC_OK)
        *out = rules;
    else
        tc_rules_free(rules);
    return status;
}
