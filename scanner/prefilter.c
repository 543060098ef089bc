#include "scanner/prefilter.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/map.h"
#include "base/text.h"
#include "scanner/ascii.h"

enum {
    FIRST_MADE_GATE = TC_GATE_NON_ASCII + 1,
    LONGEST_LITERAL = 24,
};

typedef struct {
    tc_str literal; /* in lower case; empty in a gate that has inputs */
    unsigned edges;
    uint32_t needed, first_input, input_count; /* the inputs come rarest first */
    float chance;                              /* a guess at how often it is open */
    bool kept;
} gate_plan;

struct tc_prefilter {
    gate_plan *gates; /* a gate's inputs come before it */
    size_t gate_count, gate_cap;
    tc_gate_id *inputs;
    size_t input_count, input_cap;
    tc_map known; /* a gate's description, to its number */
    bool failed;
    uint32_t *first_watcher; /* for each gate and one more: a place in `watchers` */
    tc_gate_id *watchers;
    size_t words; /* in a set of gates */
    tc_literals *literals;
};

tc_prefilter *tc_prefilter_new(void)
{
    tc_prefilter *prefilter = calloc(1, sizeof *prefilter);

    if (!prefilter || !TC_RESERVE(prefilter->gates, prefilter->gate_cap, FIRST_MADE_GATE)) {
        free(prefilter);
        return NULL;
    }
    prefilter->gates[TC_GATE_NON_ASCII].needed = 1;
    prefilter->gates[TC_GATE_NON_ASCII].chance = 0.05F;
    prefilter->gate_count = FIRST_MADE_GATE;
    return prefilter;
}

void tc_prefilter_free(tc_prefilter *prefilter)
{
    if (!prefilter)
        return;
    free(prefilter->gates);
    free(prefilter->inputs);
    tc_map_free(&prefilter->known);
    free(prefilter->first_watcher);
    free(prefilter->watchers);
    tc_literals_free(prefilter->literals);
    free(prefilter);
}

/* The gate of this description. Its plan is blank, with `needed` 0, if it is new. */
static const tc_map_entry *find_or_add(tc_prefilter *prefilter, tc_str description)
{
    bool added;
    tc_map_entry *entry = tc_map_put(&prefilter->known, description, &added);

    if (!entry || !TC_RESERVE(prefilter->gates, prefilter->gate_cap, prefilter->gate_count + 1)) {
        prefilter->failed = true;
        return NULL;
    }
    if (added)
        entry->value = prefilter->gate_count++;
    return entry;
}

tc_gate_id tc_gate_literal(tc_prefilter *prefilter, tc_str literal, unsigned edges)
{
    char description[1 + LONGEST_LITERAL];

    if (literal.len > LONGEST_LITERAL) {
        literal.len = LONGEST_LITERAL;
        edges &= ~(unsigned)TC_EDGE_RIGHT;
    }
    description[0] = (char)('A' + edges);
    for (size_t i = 0; i < literal.len; i++)
        description[1 + i] = tc_to_lower(literal.ptr[i]);

    const tc_map_entry *entry = find_or_add(prefilter, (tc_str){description, 1 + literal.len});

    if (!entry)
        return TC_GATE_ALWAYS;
    prefilter->gates[entry->value].literal = tc_str_slice(entry->key, 1, entry->key.len);
    prefilter->gates[entry->value].edges = edges;
    prefilter->gates[entry->value].needed = 1;
    return (tc_gate_id)entry->value;
}

tc_gate_id tc_gate_at_least(tc_prefilter *prefilter, size_t needed, const tc_gate_id *inputs,
                            size_t count)
{
    if (!TC_RESERVE(prefilter->inputs, prefilter->input_cap, prefilter->input_count + count + 2)) {
        prefilter->failed = true;
        return TC_GATE_ALWAYS;
    }

    /* Built where it will stay: a zero that no literal's description has, `needed`, the inputs. */
    tc_gate_id *description = prefilter->inputs + prefilter->input_count;
    size_t len = 2;

    for (size_t i = 0; i < count; i++) {
        if (inputs[i] != TC_GATE_ALWAYS)
            description[len++] = inputs[i];
        else if (needed > 0)
            needed--;
    }
    if (needed == 0 || len == 2)
        return TC_GATE_ALWAYS;
    if (len == 3)
        return description[2];
    description[0] = 0;
    description[1] = (tc_gate_id)needed;

    const tc_map_entry *entry =
        find_or_add(prefilter, (tc_str){(const char *)description, len * sizeof *description});

    if (!entry)
        return TC_GATE_ALWAYS;
    if (prefilter->gates[entry->value].needed == 0) {
        prefilter->gates[entry->value] =
            (gate_plan){.needed = (uint32_t)needed,
                        .first_input = (uint32_t)prefilter->input_count + 2,
                        .input_count = (uint32_t)len - 2};
        prefilter->input_count += len;
    }
    return (tc_gate_id)entry->value;
}

void tc_prefilter_keep(tc_prefilter *prefilter, tc_gate_id gate)
{
    prefilter->gates[gate].kept = true;
}

/* Only speed depends on this. */
static float chance_of_literal(tc_str literal)
{
    static const char everyday[] =
        " use used using you your this that all any if when user users tool tools get set list "
        "with from on by be are as it not only must should data file return id name ' \" ` _ ";
    char word[LONGEST_LITERAL + 3];

    snprintf(word, sizeof word, " %.*s ", TC_STR_ARG(literal));
    return strstr(everyday, word) ? 0.1F : 0.1F / (float)(literal.len * literal.len);
}

static void rank_inputs(tc_prefilter *prefilter, gate_plan *plan)
{
    tc_gate_id *inputs = prefilter->inputs + plan->first_input;
    bool all = plan->needed == plan->input_count;

    plan->chance = plan->literal.len ? chance_of_literal(plan->literal) : (float)all;
    for (size_t i = 0; i < plan->input_count; i++) {
        tc_gate_id input = inputs[i];
        float chance = prefilter->gates[input].chance;
        size_t place = i;

        plan->chance = all ? plan->chance * chance : plan->chance + chance;
        for (; plan->needed > 1 && place > 0 && prefilter->gates[inputs[place - 1]].chance > chance;
             place--)
            inputs[place] = inputs[place - 1];
        inputs[place] = input;
    }
}

/* A gate that needs all of its inputs cannot open without the rarest, so it watches that alone. */
static size_t watched_inputs(const gate_plan *plan)
{
    return plan->kept && plan->input_count ? plan->input_count - plan->needed + 1 : 0;
}

static bool wire_watchers(tc_prefilter *prefilter)
{
    size_t count = prefilter->gate_count;
    uint32_t *first = prefilter->first_watcher = calloc(count + 1, sizeof *first);
    gate_plan *gates = prefilter->gates;

    prefilter->words = count / 64 + 1;
    prefilter->watchers = calloc(prefilter->input_count + 1, sizeof *prefilter->watchers);
    if (!first || !prefilter->watchers)
        return false;
    for (size_t gate = count; gate-- > 0;)
        for (size_t i = 0; gates[gate].kept && i < gates[gate].input_count; i++)
            gates[prefilter->inputs[gates[gate].first_input + i]].kept = true;
    for (size_t gate = FIRST_MADE_GATE; gate < count; gate++) {
        rank_inputs(prefilter, &gates[gate]);
        for (size_t i = 0; i < watched_inputs(&gates[gate]); i++)
            first[prefilter->inputs[gates[gate].first_input + i]]++;
    }
    for (size_t gate = 1; gate <= count; gate++)
        first[gate] += first[gate - 1];
    for (tc_gate_id gate = 0; gate < count; gate++)
        for (size_t i = 0; i < watched_inputs(&gates[gate]); i++)
            prefilter->watchers[--first[prefilter->inputs[gates[gate].first_input + i]]] = gate;
    return true;
}

tc_status tc_prefilter_compile(tc_prefilter *prefilter, tc_error *err)
{
    tc_literal *list = NULL;
    size_t count = 0;

    if (prefilter->failed || !wire_watchers(prefilter) ||
        !(list = calloc(prefilter->gate_count, sizeof *list)))
        return tc_fail_memory(err);
    for (tc_gate_id gate = 0; gate < prefilter->gate_count; gate++) {
        const gate_plan *plan = &prefilter->gates[gate];

        if (plan->kept && plan->literal.len > 0)
            list[count++] = (tc_literal){plan->literal, plan->edges, gate};
    }

    tc_status status = tc_literals_compile(&prefilter->literals, list, count, err);

    free(list);
    return status;
}

tc_status tc_sieve_init(tc_sieve *sieve, const tc_prefilter *prefilter, tc_error *err)
{
    *sieve = (tc_sieve){.prefilter = prefilter};
    if (!prefilter)
        return TC_OK;

    if (!(sieve->open = calloc(prefilter->words, sizeof *sieve->open)) ||
        !(sieve->search = tc_literal_search_new(prefilter->literals))) {
        tc_sieve_free(sieve);
        return tc_fail_memory(err);
    }
    return TC_OK;
}

void tc_sieve_free(tc_sieve *sieve)
{
    tc_literal_search_free(sieve->search);
    free(sieve->open);
    *sieve = (tc_sieve){0};
}

static size_t first_hit_from(const tc_sieve *sieve, size_t start)
{
    size_t low = 0, high = start ? sieve->hit_count : 0;

    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (sieve->hits[middle].at < start)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static inline void set_bit(uint64_t *bits, tc_gate_id gate)
{
    bits[gate / 64] |= (uint64_t)1 << gate % 64;
}

static inline bool has_enough_inputs(const tc_sieve *sieve, const gate_plan *plan)
{
    const tc_gate_id *inputs = sieve->prefilter->inputs + plan->first_input;
    uint32_t open = 0;

    for (uint32_t i = 0; i < plan->input_count; i++)
        open += tc_sieve_passes(sieve, inputs[i]);
    return open >= plan->needed;
}

/*
 * A set bit means "may be open" until its turn comes. Turns go in rising order, so by then a gate's
 * inputs are settled, and it sets the bits of its watchers, which are still to come.
 */
static void settle_gates(tc_sieve *sieve)
{
    const tc_prefilter *prefilter = sieve->prefilter;
    uint64_t *open = sieve->open;

    for (size_t word = 0; word < prefilter->words; word++) {
        for (uint64_t waiting = open[word]; waiting;) {
            uint64_t bit = waiting & -waiting;
            size_t gate = word * 64 + (size_t)__builtin_ctzll(waiting);
            const gate_plan *plan = &prefilter->gates[gate];

            if (plan->needed > 1 && !has_enough_inputs(sieve, plan))
                open[word] &= ~bit;
            else
                for (uint32_t i = prefilter->first_watcher[gate];
                     i < prefilter->first_watcher[gate + 1]; i++)
                    set_bit(open, prefilter->watchers[i]);
            waiting = open[word] & ~(bit | (bit - 1));
        }
    }
}

static void set_gates(tc_sieve *sieve, tc_span part)
{
    size_t next = first_hit_from(sieve, part.start), first = next;
    bool ascii = sieve->ascii || tc_text_is_ascii(tc_span_text(sieve->text, part));

    sieve->selected = part;
    memset(sieve->open, 0, sieve->prefilter->words * sizeof *sieve->open);
    if (!ascii)
        set_bit(sieve->open, TC_GATE_NON_ASCII);
    for (; next < sieve->hit_count && sieve->hits[next].at < part.end; next++)
        set_bit(sieve->open, sieve->hits[next].id);
    if (!ascii || next > first)
        settle_gates(sieve);
    set_bit(sieve->open, TC_GATE_ALWAYS);
}

void tc_sieve_read(tc_sieve *sieve, tc_str text)
{
    if (!sieve->prefilter)
        return;
    sieve->text = text;
    sieve->ascii = tc_text_is_ascii(text);
    /* Ignoring case, PCRE2 takes the long s for an s and the kelvin sign for a k. */
    sieve->sifting =
        (sieve->ascii || !(tc_str_contains(text, "\u017f") || tc_str_contains(text, "\u212a"))) &&
        tc_literals_find(&sieve->hits, &sieve->hit_count, sieve->search, text);
    if (sieve->sifting)
        set_gates(sieve, (tc_span){0, text.len});
}

void tc_sieve_select(tc_sieve *sieve, tc_span part)
{
    if (sieve->sifting && (part.start != sieve->selected.start || part.end != sieve->selected.end))
        set_gates(sieve, part);
}
