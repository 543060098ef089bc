/*
 * Gates are bits. What a literal opens through "one of" gates is known beforehand, so finding it
 * sets a ready list of bits. That leaves the joints: gates that need several inputs.
 *
 * A leading joint is on a rule's path of rarest inputs. Those inputs wake it, and woken joints are
 * settled in order, lowest first. Any other joint is lazy, and is worked out when it is asked for.
 */
#include "scanner/prefilter/prefilter.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/text.h"

enum { MAX_EFFECTS = 1 << 22 };

typedef struct {
    uint64_t bits;
    size_t word;
} bit_group;

typedef struct {
    uint32_t first_effect; /* the next gate's is the end */
    uint32_t needed, first_input, input_count;
} wiring;

struct tc_prefilter {
    wiring *gates;
    tc_gate_id *inputs;
    bit_group *effects;
    size_t effect_count, effect_cap;
    uint64_t *joints; /* the leading ones */
    uint64_t *lazy;   /* gates whose bit may be clear though they are open */
    size_t words;     /* in a set of gates */
    tc_literals *literals;
    tc_arena arena;
};

static inline void set_bit(uint64_t *bits, size_t gate)
{
    bits[gate / 64] |= (uint64_t)1 << gate % 64;
}

static inline bool has_bit(const uint64_t *bits, size_t gate)
{
    return bits[gate / 64] >> gate % 64 & 1;
}

/* For each gate, those that watch it: watchers[first[gate]] up to watchers[first[gate + 1]]. */
typedef struct {
    uint32_t *first;
    tc_gate_id *watchers;
} watch_lists;

/* A gate that needs 2 of 5 inputs cannot open without one of its 4 rarest. */
static size_t watched_inputs(const tc_circuit_gate *gate)
{
    return gate->kept && gate->input_count && (gate->leading || gate->needed == 1)
               ? gate->input_count - gate->needed + 1
               : 0;
}

static void list_watchers(watch_lists *lists, tc_circuit *circuit)
{
    tc_circuit_gate *gates = circuit->gates;

    for (size_t gate = circuit->gate_count; gate-- > 0;) {
        for (size_t i = 0; gates[gate].kept && i < gates[gate].input_count; i++)
            gates[circuit->inputs[gates[gate].first_input + i]].kept = true;
        for (size_t i = 0; i < watched_inputs(&gates[gate]); i++) {
            tc_gate_id input = circuit->inputs[gates[gate].first_input + i];

            gates[input].leading |= gates[gate].leading;
            lists->first[input]++;
        }
    }
    for (size_t gate = 1; gate <= circuit->gate_count; gate++)
        lists->first[gate] += lists->first[gate - 1];
    for (tc_gate_id gate = 0; gate < circuit->gate_count; gate++)
        for (size_t i = 0; i < watched_inputs(&gates[gate]); i++)
            lists->watchers[--lists->first[circuit->inputs[gates[gate].first_input + i]]] = gate;
}

/* Recurses no deeper than a pattern's groups nest, which PCRE2 bounds. */
static void mark_reach(uint64_t *reach, const tc_circuit *circuit, const watch_lists *lists,
                       size_t gate)
{
    set_bit(reach, gate);
    for (uint32_t i = lists->first[gate]; i < lists->first[gate + 1]; i++) {
        tc_gate_id watcher = lists->watchers[i];

        if (circuit->gates[watcher].needed == 1 && !has_bit(reach, watcher))
            mark_reach(reach, circuit, lists, watcher);
        set_bit(reach, watcher);
    }
}

/* Moves the bits of `reach` to the list of effects. */
static bool add_effects(tc_prefilter *prefilter, uint64_t *reach, size_t first_word)
{
    for (size_t word = first_word; word < prefilter->words; word++) {
        if (!reach[word])
            continue;
        if (!TC_RESERVE(prefilter->effects, prefilter->effect_cap, prefilter->effect_count + 1))
            return false;
        prefilter->effects[prefilter->effect_count++] = (bit_group){reach[word], word};
        reach[word] = 0;
    }
    return true;
}

/* Of a "one of" gate's inputs only the lazy ones are listed: the others have set its bit. */
static void wire_inputs(tc_prefilter *prefilter, const tc_circuit *circuit, size_t id)
{
    const tc_circuit_gate *gate = &circuit->gates[id];
    wiring *wired = &prefilter->gates[id];

    *wired = (wiring){(uint32_t)prefilter->effect_count, gate->needed, gate->first_input, 0};
    for (size_t i = 0; i < gate->input_count; i++) {
        tc_gate_id input = circuit->inputs[gate->first_input + i];

        if (gate->needed > 1 || has_bit(prefilter->lazy, input))
            prefilter->inputs[wired->first_input + wired->input_count++] = input;
    }
    if (wired->input_count > 0)
        set_bit(gate->leading ? prefilter->joints : prefilter->lazy, id);
}

static bool wire(tc_prefilter *prefilter, tc_circuit *circuit)
{
    tc_arena *arena = &prefilter->arena;
    size_t count = circuit->gate_count, words = prefilter->words = count / 64 + 1;
    size_t inputs_size = (circuit->input_count + 1) * sizeof(tc_gate_id);
    watch_lists lists = {tc_arena_alloc(arena, (count + 1) * sizeof(uint32_t)),
                         tc_arena_alloc(arena, inputs_size)};
    uint64_t *reach = tc_arena_alloc(arena, words * sizeof *reach);

    prefilter->joints = tc_arena_alloc(arena, words * sizeof *prefilter->joints);
    prefilter->lazy = tc_arena_alloc(arena, words * sizeof *prefilter->lazy);
    prefilter->gates = tc_arena_alloc(arena, (count + 1) * sizeof *prefilter->gates);
    prefilter->inputs = tc_arena_alloc(arena, inputs_size);
    if (arena->failed)
        return false;
    list_watchers(&lists, circuit);
    for (size_t id = 0; id < count && prefilter->effect_count <= MAX_EFFECTS; id++) {
        wire_inputs(prefilter, circuit, id);
        if (has_bit(prefilter->joints, id) ||
            (circuit->gates[id].kept && circuit->gates[id].input_count == 0)) {
            mark_reach(reach, circuit, &lists, id);
            if (!add_effects(prefilter, reach, id / 64))
                return false;
        }
    }
    prefilter->gates[count].first_effect = (uint32_t)prefilter->effect_count;
    return true;
}

static tc_status compile_literals(tc_prefilter *prefilter, const tc_circuit *circuit, tc_error *err)
{
    tc_literal *list = calloc(circuit->gate_count, sizeof *list);
    size_t count = 0;

    if (!list)
        return tc_fail_memory(err);
    for (tc_gate_id id = 0; id < circuit->gate_count; id++) {
        const tc_circuit_gate *gate = &circuit->gates[id];

        if (gate->kept && gate->literal.len > 0)
            list[count++] = (tc_literal){gate->literal, gate->edges, id};
    }

    tc_status status = tc_literals_compile(&prefilter->literals, list, count, err);

    free(list);
    return status;
}

tc_status tc_prefilter_compile(tc_prefilter **out, tc_circuit *circuit, tc_error *err)
{
    tc_prefilter *prefilter = calloc(1, sizeof *prefilter);
    tc_status status = TC_OK;

    *out = NULL;
    if (!prefilter || circuit->failed || !wire(prefilter, circuit))
        status = tc_fail_memory(err);
    else if (prefilter->effect_count <= MAX_EFFECTS &&
             (status = compile_literals(prefilter, circuit, err)) == TC_OK)
        *out = prefilter;
    if (!*out)
        tc_prefilter_free(prefilter);
    return status;
}

void tc_prefilter_free(tc_prefilter *prefilter)
{
    if (!prefilter)
        return;
    free(prefilter->effects);
    tc_literals_free(prefilter->literals);
    tc_arena_free(&prefilter->arena);
    free(prefilter);
}

tc_status tc_sieve_init(tc_sieve *sieve, const tc_prefilter *prefilter, tc_error *err)
{
    *sieve = (tc_sieve){.prefilter = prefilter};
    if (prefilter && (!(sieve->open = calloc(prefilter->words, sizeof *sieve->open)) ||
                      !(sieve->search = tc_literal_search_new(prefilter->literals))))
        return tc_fail_memory(err);
    return TC_OK;
}

void tc_sieve_free(tc_sieve *sieve)
{
    tc_literal_search_free(sieve->search);
    free(sieve->open);
}

static inline void open_gate(uint64_t *restrict open, const tc_prefilter *prefilter, size_t gate)
{
    const bit_group *end = prefilter->effects + prefilter->gates[gate + 1].first_effect;

    for (const bit_group *effect = prefilter->effects + prefilter->gates[gate].first_effect;
         effect < end; effect++)
        open[effect->word] |= effect->bits;
}

static bool has_enough_inputs(const uint64_t *open, const tc_prefilter *prefilter, size_t gate);

static inline bool is_open(const uint64_t *open, const tc_prefilter *prefilter, size_t gate)
{
    return has_bit(open, gate) ||
           (has_bit(prefilter->lazy, gate) && has_enough_inputs(open, prefilter, gate));
}

static bool has_enough_inputs(const uint64_t *open, const tc_prefilter *prefilter, size_t gate)
{
    const wiring *wired = &prefilter->gates[gate];
    uint32_t needed = wired->needed;

    for (uint32_t i = 0; needed > 0 && needed <= wired->input_count - i; i++)
        needed -= is_open(open, prefilter, prefilter->inputs[wired->first_input + i]);
    return needed == 0;
}

bool tc_sieve_passes(const tc_sieve *sieve, tc_gate_id gate)
{
    return !sieve->sifting || is_open(sieve->open, sieve->prefilter, gate);
}

static void settle_joints(uint64_t *open, const tc_prefilter *prefilter)
{
    for (size_t word = 0; word < prefilter->words; word++) {
        for (uint64_t woken = open[word] & prefilter->joints[word]; woken;) {
            uint64_t bit = woken & -woken;
            size_t gate = word * 64 + (size_t)__builtin_ctzll(woken);

            if (has_enough_inputs(open, prefilter, gate))
                open_gate(open, prefilter, gate);
            else
                open[word] &= ~bit;
            woken = open[word] & prefilter->joints[word] & ~(bit | (bit - 1));
        }
    }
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

static void set_gates(tc_sieve *sieve, tc_span part)
{
    const tc_prefilter *prefilter = sieve->prefilter;
    size_t next = first_hit_from(sieve, part.start), first = next;
    bool ascii = sieve->ascii || tc_text_is_ascii(tc_span_text(sieve->text, part));
    uint64_t *open = sieve->open;

    sieve->selected = part;
    memset(open, 0, prefilter->words * sizeof *open);
    if (!ascii)
        open_gate(open, prefilter, TC_GATE_NON_ASCII);
    for (; next < sieve->hit_count && sieve->hits[next].at < part.end; next++)
        if (!has_bit(open, sieve->hits[next].id))
            open_gate(open, prefilter, sieve->hits[next].id);
    if (!ascii || next > first)
        settle_joints(open, prefilter);
    set_bit(open, TC_GATE_ALWAYS);
}

/* Ignoring case, PCRE2 takes the long s for an s and the kelvin sign for a k. */
static bool has_odd_letter(tc_str text)
{
    return (memchr(text.ptr, '\xbf', text.len) && tc_str_contains(text, "\u017f")) ||
           (memchr(text.ptr, '\xaa', text.len) && tc_str_contains(text, "\u212a"));
}

void tc_sieve_read(tc_sieve *sieve, tc_str text)
{
    if (!sieve->prefilter)
        return;
    sieve->text = text;
    sieve->ascii = tc_text_is_ascii(text);
    sieve->sifting = (sieve->ascii || !has_odd_letter(text)) &&
                     tc_literals_find(&sieve->hits, &sieve->hit_count, sieve->search, text);
    if (sieve->sifting)
        set_gates(sieve, (tc_span){0, text.len});
}

void tc_sieve_select(tc_sieve *sieve, tc_span part)
{
    if (sieve->sifting && (part.start != sieve->selected.start || part.end != sieve->selected.end))
        set_gates(sieve, part);
}
