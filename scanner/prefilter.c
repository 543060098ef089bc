#include "scanner/prefilter.h"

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
    uint32_t needed, first_input, input_count;
    bool kept;
} gate_plan;

struct tc_prefilter {
    gate_plan *gates; /* a gate's inputs come before it */
    size_t gate_count, gate_cap;
    tc_gate_id *inputs;
    size_t input_count, input_cap;
    tc_map known; /* a gate's description, to its number */
    bool failed;
    tc_gate_state *blank; /* gate_count + 1 of them, for each sieve to copy */
    tc_gate_id *outputs;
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
    free(prefilter->blank);
    free(prefilter->outputs);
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

/* Turns each kept gate's list of inputs into each gate's list of outputs. */
static bool wire_outputs(tc_prefilter *prefilter)
{
    size_t count = prefilter->gate_count;
    tc_gate_state *blank = prefilter->blank = calloc(count + 1, sizeof *blank);

    prefilter->outputs = calloc(prefilter->input_count + 1, sizeof *prefilter->outputs);
    if (!blank || !prefilter->outputs)
        return false;
    for (size_t gate = count; gate-- > 0;) {
        const gate_plan *plan = &prefilter->gates[gate];

        blank[gate].needed = plan->needed;
        for (size_t i = 0; plan->kept && i < plan->input_count; i++) {
            tc_gate_id input = prefilter->inputs[plan->first_input + i];

            prefilter->gates[input].kept = true;
            blank[input].first_output++;
        }
    }
    for (size_t gate = 1; gate <= count; gate++)
        blank[gate].first_output += blank[gate - 1].first_output;
    for (tc_gate_id gate = 0; gate < count; gate++) {
        const gate_plan *plan = &prefilter->gates[gate];

        for (size_t i = 0; plan->kept && i < plan->input_count; i++)
            prefilter->outputs[--blank[prefilter->inputs[plan->first_input + i]].first_output] =
                gate;
    }
    return true;
}

tc_status tc_prefilter_compile(tc_prefilter *prefilter, tc_error *err)
{
    tc_literal *list = NULL;
    size_t count = 0;

    if (prefilter->failed || !wire_outputs(prefilter) ||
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

    size_t size = (prefilter->gate_count + 1) * sizeof *sieve->gates;

    if (!(sieve->gates = malloc(size)) ||
        !(sieve->opened = calloc(prefilter->gate_count, sizeof *sieve->opened)) ||
        !(sieve->search = tc_literal_search_new(prefilter->literals))) {
        tc_sieve_free(sieve);
        return tc_fail_memory(err);
    }
    memcpy(sieve->gates, prefilter->blank, size);
    return TC_OK;
}

void tc_sieve_free(tc_sieve *sieve)
{
    tc_literal_search_free(sieve->search);
    free(sieve->opened);
    free(sieve->gates);
    *sieve = (tc_sieve){0};
}

/* Counts one more open input, and says whether that is the one that opens the gate. */
static inline bool feed(tc_gate_state *state, uint32_t round)
{
    uint32_t inputs_open = (state->inputs_open & -(uint32_t)(state->round == round)) + 1;

    state->inputs_open = inputs_open;
    state->round = round;
    return inputs_open == state->needed;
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

/* Whether a gate opens is a coin toss, so it is added to the list without a branch. */
static void set_gates(tc_sieve *sieve, tc_span part)
{
    const tc_gate_id *outputs = sieve->prefilter->outputs;
    tc_gate_state *gates = sieve->gates;
    tc_gate_id *opened = sieve->opened;
    size_t count = 0;

    if (++sieve->round == 0) {
        memcpy(gates, sieve->prefilter->blank, sieve->prefilter->gate_count * sizeof *gates);
        sieve->round = 1;
    }

    uint32_t round = sieve->round;

    sieve->selected = part;
    if (!sieve->ascii && !tc_text_is_ascii(tc_span_text(sieve->text, part))) {
        opened[count] = TC_GATE_NON_ASCII;
        count += feed(&gates[TC_GATE_NON_ASCII], round);
    }
    for (size_t i = first_hit_from(sieve, part.start);
         i < sieve->hit_count && sieve->hits[i].at < part.end; i++) {
        opened[count] = sieve->hits[i].id;
        count += feed(&gates[sieve->hits[i].id], round);
    }
    for (size_t next = 0; next < count; next++) {
        const tc_gate_state *state = &gates[opened[next]];

        for (uint32_t i = state[0].first_output, end = state[1].first_output; i < end; i++) {
            opened[count] = outputs[i];
            count += feed(&gates[outputs[i]], round);
        }
    }
    sieve->opened_count = count;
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
