#include "scanner/prefilter.h"

#include <hs/hs.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/map.h"
#include "base/text.h"
#include "scanner/ascii.h"

enum {
    FIRST_MADE_GATE = TC_GATE_NON_ASCII + 1,
    LONGEST_LITERAL = 24,
    MAX_HITS = 1 << 20, /* beyond this a text is not sifted, to bound memory */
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
    hs_database_t *literals;
};

typedef struct {
    tc_gate_id gate;
    uint32_t end;
} hit;

struct tc_sieve_search {
    const tc_prefilter *prefilter;
    hs_scratch_t *scratch;
    tc_str text;
    bool ascii;
    hit *hits; /* in order of their ends */
    size_t hit_count, hit_cap;
    tc_span selected;
    tc_gate_id *opened; /* a stack, with room for every gate */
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
    hs_free_database(prefilter->literals);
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

static tc_status compile_literals(tc_prefilter *prefilter, tc_arena *arena, tc_error *err)
{
    size_t room = prefilter->gate_count;
    const char **texts = tc_arena_alloc(arena, room * sizeof *texts);
    size_t *lengths = tc_arena_alloc(arena, room * sizeof *lengths);
    unsigned *flags = tc_arena_alloc(arena, room * sizeof *flags);
    unsigned *ids = tc_arena_alloc(arena, room * sizeof *ids);
    hs_compile_error_t *why = NULL;
    unsigned count = 0;

    if (!texts || !lengths || !flags || !ids)
        return tc_fail_memory(err);
    for (tc_gate_id gate = 0; gate < prefilter->gate_count; gate++) {
        const gate_plan *plan = &prefilter->gates[gate];

        if (plan->kept && plan->literal.len > 0) {
            texts[count] = plan->literal.ptr;
            lengths[count] = plan->literal.len;
            flags[count] = HS_FLAG_CASELESS;
            ids[count++] = gate;
        }
    }
    /* On a processor that Vectorscan cannot use, there is no database and nothing is sifted. */
    if (count == 0 || hs_valid_platform() != HS_SUCCESS ||
        hs_compile_lit_multi(texts, flags, ids, lengths, count, HS_MODE_BLOCK, NULL,
                             &prefilter->literals, &why) == HS_SUCCESS)
        return TC_OK;
    tc_error_set(err, "cannot build the prefilter: %s", why ? why->message : "no reason given");
    hs_free_compile_error(why);
    return TC_ELIMIT;
}

tc_status tc_prefilter_compile(tc_prefilter *prefilter, tc_error *err)
{
    tc_arena arena = {0};

    if (prefilter->failed || !wire_outputs(prefilter))
        return tc_fail_memory(err);

    tc_status status = compile_literals(prefilter, &arena, err);

    tc_arena_free(&arena);
    return status;
}

tc_status tc_sieve_init(tc_sieve *sieve, const tc_prefilter *prefilter, tc_error *err)
{
    *sieve = (tc_sieve){0};
    if (!prefilter || !prefilter->literals)
        return TC_OK;

    size_t size = (prefilter->gate_count + 1) * sizeof *sieve->gates;
    tc_sieve_search *search = sieve->search = calloc(1, sizeof *search);

    if (!search || !(sieve->gates = malloc(size)) ||
        !(search->opened = calloc(prefilter->gate_count, sizeof *search->opened)) ||
        hs_alloc_scratch(prefilter->literals, &search->scratch) != HS_SUCCESS) {
        tc_sieve_free(sieve);
        return tc_fail_memory(err);
    }
    memcpy(sieve->gates, prefilter->blank, size);
    search->prefilter = prefilter;
    return TC_OK;
}

void tc_sieve_free(tc_sieve *sieve)
{
    if (sieve->search) {
        hs_free_scratch(sieve->search->scratch);
        free(sieve->search->hits);
        free(sieve->search->opened);
    }
    free(sieve->search);
    free(sieve->gates);
    *sieve = (tc_sieve){0};
}

static int note_hit(unsigned gate, unsigned long long from, unsigned long long end, unsigned flags,
                    void *context)
{
    tc_sieve_search *search = context;
    const gate_plan *plan = &search->prefilter->gates[gate];
    size_t start = (size_t)end - plan->literal.len;

    (void)from;
    (void)flags;
    if ((plan->edges & TC_EDGE_LEFT && start > 0 && tc_is_alnum(search->text.ptr[start - 1])) ||
        (plan->edges & TC_EDGE_RIGHT && end < search->text.len &&
         tc_is_alnum(search->text.ptr[end])))
        return 0;
    if (search->hit_count == MAX_HITS ||
        !TC_RESERVE(search->hits, search->hit_cap, search->hit_count + 1))
        return 1;
    search->hits[search->hit_count++] = (hit){gate, (uint32_t)end};
    return 0;
}

/* Counts one more open input, and says whether that is the one that opens the gate. */
static inline bool feed(tc_sieve *sieve, tc_gate_id gate)
{
    tc_gate_state *state = &sieve->gates[gate];

    state->inputs_open = state->round == sieve->round ? state->inputs_open + 1 : 1;
    state->round = sieve->round;
    return state->inputs_open == state->needed;
}

static void open_from(tc_sieve *sieve, tc_gate_id source)
{
    const tc_gate_id *outputs = sieve->search->prefilter->outputs;
    tc_gate_id *opened = sieve->search->opened;
    size_t depth = 0;

    if (feed(sieve, source))
        opened[depth++] = source;
    while (depth > 0) {
        const tc_gate_state *state = &sieve->gates[opened[--depth]];

        for (uint32_t i = state[0].first_output, end = state[1].first_output; i < end; i++)
            if (feed(sieve, outputs[i]))
                opened[depth++] = outputs[i];
    }
}

static size_t first_hit_after(const tc_sieve_search *search, size_t start)
{
    size_t low = 0, high = search->hit_count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (search->hits[middle].end <= start)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void set_gates(tc_sieve *sieve, tc_span part)
{
    tc_sieve_search *search = sieve->search;

    if (++sieve->round == 0) {
        memcpy(sieve->gates, search->prefilter->blank,
               search->prefilter->gate_count * sizeof *sieve->gates);
        sieve->round = 1;
    }
    search->selected = part;
    if (!search->ascii && !tc_text_is_ascii(tc_span_text(search->text, part)))
        open_from(sieve, TC_GATE_NON_ASCII);
    for (size_t i = first_hit_after(search, part.start);
         i < search->hit_count && search->hits[i].end <= part.end; i++)
        open_from(sieve, search->hits[i].gate);
}

void tc_sieve_read(tc_sieve *sieve, tc_str text)
{
    tc_sieve_search *search = sieve->search;

    if (!search)
        return;
    search->text = text;
    search->ascii = tc_text_is_ascii(text);
    search->hit_count = 0;
    /* Ignoring case, PCRE2 takes the long s for an s and the kelvin sign for a k. */
    sieve->sifting =
        text.len <= UINT32_MAX &&
        (search->ascii || !(tc_str_contains(text, "\u017f") || tc_str_contains(text, "\u212a"))) &&
        hs_scan(search->prefilter->literals, text.ptr, (unsigned)text.len, 0, search->scratch,
                note_hit, search) == HS_SUCCESS;
    if (sieve->sifting)
        set_gates(sieve, (tc_span){0, text.len});
}

void tc_sieve_select(tc_sieve *sieve, tc_span part)
{
    if (sieve->sifting &&
        (part.start != sieve->search->selected.start || part.end != sieve->search->selected.end))
        set_gates(sieve, part);
}
