/* What is worked out once for a whole pack: its plans, its digest and its prefilter. */
#include "scanner/pack/rules.h"

#include <stdlib.h>

#include "base/hash.h"
#include "scanner/prefilter/atoms.h"

static void fill_plan(tc_plan *plan, const tc_rules *rules, unsigned slot, unsigned role)
{
    plan->count = 0;
    for (tc_view view = 0; view < TC_VIEW_COUNT; view++)
        for (size_t i = 0; i < rules->count; i++)
            if (rules->items[i].view == view && rules->items[i].roles[slot] & 1U << role)
                plan->steps[plan->count++] = rules->items[i].step;
}

static bool same_plan(const tc_plan *a, const tc_plan *b)
{
    return a->count == b->count && memcmp(a->steps, b->steps, a->count * sizeof *a->steps) == 0;
}

static bool make_plans(tc_rules *rules)
{
    for (size_t i = 0; i < rules->count; i++) {
        tc_rule *rule = &rules->items[i];

        rule->step = (tc_step){TC_GATE_ALWAYS, (uint16_t)i, (uint8_t)rule->view,
                               (uint8_t)(rule->check ? rule->check->texture : 0)};
    }
    for (unsigned slot = 0; slot < TC_FIELD_SLOTS; slot++) {
        for (unsigned role = 0; role < TC_ROLE_COUNT; role++) {
            tc_plan *next = &rules->plans[rules->plan_count];
            uint8_t index = 0;

            if (!next->steps &&
                !(next->steps = tc_arena_alloc(&rules->arena, rules->count * sizeof *next->steps)))
                return false;
            fill_plan(next, rules, slot, role);
            while (!same_plan(&rules->plans[index], next))
                index++;
            rules->plan_of[slot][role] = index;
            if (index == rules->plan_count)
                rules->plan_count++;
        }
    }
    return true;
}

tc_status tc_rules_finish(tc_rules *rules, tc_error *err)
{
    char hex[TC_SHA256_HEX_SIZE];
    tc_buf digests = {0};

    for (size_t i = 0; i < rules->count; i++)
        tc_buf_puts(&digests, rules->items[i].info.digest);
    tc_sha256_hex(hex, tc_buf_str(&digests));
    rules->digest = tc_arena_text(&rules->arena, hex);

    bool failed = digests.failed || !make_plans(rules) || rules->arena.failed;

    tc_buf_free(&digests);
    return failed ? tc_fail_memory(err) : TC_OK;
}

/* `room` holds as many gates as the longest list has terms. */
static tc_gate_id gate_of_terms(tc_circuit *circuit, const tc_rule_terms *terms, size_t needed,
                                tc_gate_id *room)
{
    for (size_t i = 0; i < terms->count; i++) {
        tc_rule_term *term = terms->items[i];

        if (term->gate == TC_GATE_ALWAYS)
            term->gate = tc_pattern_gate(circuit, tc_pattern_source(term->pattern));
        room[i] = term->gate;
        circuit->gates[term->gate].kept = true;
    }
    return tc_gate_at_least(circuit, needed, room, terms->count);
}

static tc_gate_id both(tc_circuit *circuit, tc_gate_id a, tc_gate_id b)
{
    tc_gate_id gate = tc_gate_at_least(circuit, 2, (tc_gate_id[]){a, b}, 2);

    circuit->gates[gate].kept = true;
    return gate;
}

/* Exceptions get no gates: they are tried only after a match, which is rare. */
static bool add_gates(tc_circuit *circuit, tc_rule *rule)
{
    const tc_rule_terms *all = &rule->lists[TC_LIST_ALL], *any = &rule->lists[TC_LIST_ANY];
    const tc_rule_terms *given = &rule->lists[TC_LIST_GIVEN];

    /* A check is the better filter, and spares the raw text a search for literals. */
    if (rule->check)
        return true;

    tc_gate_id *room = calloc(all->count + any->count + given->count + 1, sizeof *room);

    if (!room)
        return false;

    tc_gate_id of_all = gate_of_terms(circuit, all, all->count, room);
    tc_gate_id of_any = gate_of_terms(circuit, any, rule->at_least, room);

    rule->unit_gate = both(circuit, of_all, of_any);
    rule->step.gate =
        both(circuit, rule->unit_gate, gate_of_terms(circuit, given, given->count, room));
    circuit->gates[rule->step.gate].leading = true;
    if (circuit->gates[rule->step.gate].beyond_ascii && rule->view == TC_VIEW_RAW)
        rule->step.texture = TC_TEXT_NON_ASCII;
    free(room);
    return true;
}

tc_status tc_rules_build_prefilter(tc_rules *rules, tc_error *err)
{
    tc_circuit circuit;

    if (rules->prefilter)
        return TC_OK;

    bool whole = tc_circuit_init(&circuit);

    for (size_t i = 0; i < rules->term_index.count; i++)
        rules->terms[i]->gate = TC_GATE_ALWAYS;
    for (size_t i = 0; whole && i < rules->count; i++)
        whole = add_gates(&circuit, &rules->items[i]);
    for (size_t j = 0; j < rules->plan_count; j++) {
        const tc_plan *plan = &rules->plans[j];

        for (size_t i = 0; i < plan->count; i++)
            plan->steps[i] = rules->items[plan->steps[i].rule].step;
    }

    tc_status status =
        whole ? tc_prefilter_compile(&rules->prefilter, &circuit, err) : tc_fail_memory(err);

    tc_circuit_free(&circuit);
    return status;
}

void tc_rules_free(tc_rules *rules)
{
    if (!rules)
        return;
    for (size_t i = 0; i < rules->term_index.count; i++)
        tc_pattern_free(rules->terms[i]->pattern);
    tc_words_free(&rules->words);
    free(rules->terms);
    tc_map_free(&rules->term_index);
    free(rules->items);
    tc_prefilter_free(rules->prefilter);
    json_decref(rules->tuned_on);
    tc_buf_free(&rules->warnings);
    tc_arena_free(&rules->arena);
    free(rules);
}

const char *tc_rules_name(const tc_rules *rules)
{
    return rules->name;
}

const char *tc_rules_description(const tc_rules *rules)
{
    return rules->description;
}

json_t *tc_rules_tuned_on(const tc_rules *rules)
{
    return rules->tuned_on;
}

const char *tc_rules_warnings(const tc_rules *rules)
{
    return tc_buf_text(&rules->warnings);
}

const char *tc_rules_digest(const tc_rules *rules)
{
    return rules->digest;
}

size_t tc_rules_count(const tc_rules *rules)
{
    return rules->count;
}

const tc_rule_info *tc_rules_at(const tc_rules *rules, size_t index)
{
    return index < rules->count ? &rules->items[index].info : NULL;
}
