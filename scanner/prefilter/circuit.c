#include "scanner/prefilter/circuit.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/text.h"
#include "scanner/text/ascii.h"

enum { FIRST_MADE_GATE = TC_GATE_NON_ASCII + 1, LONGEST_LITERAL = 24, DESCRIPTION_HEADER = 2 };

/* Guesses at the share of texts that open a gate. Only speed depends on them. */
static const float everyday_chance = 0.1F, non_ascii_chance = 0.05F;

bool tc_circuit_init(tc_circuit *circuit)
{
    *circuit = (tc_circuit){0};
    if (!TC_RESERVE(circuit->gates, circuit->gate_cap, FIRST_MADE_GATE))
        return false;
    circuit->gates[TC_GATE_NON_ASCII] =
        (tc_circuit_gate){.needed = 1, .chance = non_ascii_chance, .beyond_ascii = true};
    circuit->gate_count = FIRST_MADE_GATE;
    return true;
}

void tc_circuit_free(tc_circuit *circuit)
{
    free(circuit->gates);
    free(circuit->inputs);
    tc_map_free(&circuit->known);
}

/* The gate of this description, which is blank if it is new. */
static const tc_map_entry *find_or_add(bool *added, tc_circuit *circuit, tc_str description)
{
    tc_map_entry *entry = tc_map_put(&circuit->known, description, added);

    if (!entry || !TC_RESERVE(circuit->gates, circuit->gate_cap, circuit->gate_count + 1)) {
        circuit->failed = true;
        return NULL;
    }
    if (*added)
        entry->value = circuit->gate_count++;
    return entry;
}

static float chance_of_literal(tc_str literal)
{
    static const char *const everyday[] = {
        "'",        "\"",     "`",         "_",           "[",         "]",       "/",
        "a",        "add",    "all",       "an",          "any",       "are",     "as",
        "at",       "be",     "by",        "content",     "data",      "default", "each",
        "email",    "field",  "file",      "for",         "from",      "get",     "id",
        "id_",      "if",     "include",   "information", "it",        "key",     "list",
        "message",  "must",   "name",      "new",         "not",       "on",      "only",
        "optional", "page",   "parameter", "query",       "repositor", "request", "response",
        "result",   "return", "search",    "set",         "that",      "this",    "tool",
        "url",      "use",    "user",      "using",       "value",     "when",    "will",
        "with",     "you",    "your"};

    for (size_t i = 0; i < TC_COUNT(everyday); i++)
        if (*literal.ptr == *everyday[i] && tc_str_is(literal, everyday[i]))
            return everyday_chance;
    return everyday_chance / (float)(literal.len + 10);
}

tc_gate_id tc_gate_literal(tc_circuit *circuit, tc_str literal, unsigned edges)
{
    char description[1 + LONGEST_LITERAL];
    bool added;

    if (literal.len > LONGEST_LITERAL) {
        literal.len = LONGEST_LITERAL;
        edges &= ~(unsigned)TC_EDGE_RIGHT;
    }
    description[0] = (char)('A' + edges);
    for (size_t i = 0; i < literal.len; i++)
        description[1 + i] = tc_to_lower(literal.ptr[i]);

    const tc_map_entry *entry =
        find_or_add(&added, circuit, (tc_str){description, 1 + literal.len});

    if (!entry)
        return TC_GATE_ALWAYS;
    if (added) {
        tc_str text = tc_str_slice(entry->key, 1, entry->key.len);

        circuit->gates[entry->value] =
            (tc_circuit_gate){text, edges, .needed = 1, .chance = chance_of_literal(text),
                              .beyond_ascii = !tc_text_is_ascii(text)};
    }
    return (tc_gate_id)entry->value;
}

static void put_rarest_first(const tc_circuit *circuit, tc_gate_id *inputs, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        tc_gate_id input = inputs[i];
        size_t place = i;

        for (; place > 0 && circuit->gates[inputs[place - 1]].chance > circuit->gates[input].chance;
             place--)
            inputs[place] = inputs[place - 1];
        inputs[place] = input;
    }
}

static float chance_of_gate(const tc_circuit *circuit, size_t needed, const tc_gate_id *inputs,
                            size_t count)
{
    float all_open = 1, all_closed = 1;

    for (size_t i = 0; i < count; i++) {
        all_open *= circuit->gates[inputs[i]].chance;
        all_closed *= 1 - circuit->gates[inputs[i]].chance;
    }
    return needed == count ? all_open : 1 - all_closed;
}

tc_gate_id tc_gate_at_least(tc_circuit *circuit, size_t needed, const tc_gate_id *inputs,
                            size_t count)
{
    if (!TC_RESERVE(circuit->inputs, circuit->input_cap,
                    circuit->input_count + DESCRIPTION_HEADER + count)) {
        circuit->failed = true;
        return TC_GATE_ALWAYS;
    }

    /* Built where it will stay: a zero that no literal's description has, `needed`, the inputs. */
    tc_gate_id *description = circuit->inputs + circuit->input_count;
    tc_gate_id *kept = description + DESCRIPTION_HEADER;
    size_t kept_count = 0, in_ascii = 0;
    bool added;

    for (size_t i = 0; i < count; i++) {
        in_ascii += inputs[i] != TC_GATE_ALWAYS && !circuit->gates[inputs[i]].beyond_ascii;
        if (inputs[i] != TC_GATE_ALWAYS)
            kept[kept_count++] = inputs[i];
        else if (needed > 0)
            needed--;
    }

    float chance = chance_of_gate(circuit, needed, kept, kept_count);

    if (needed == 0 || kept_count == 0)
        return TC_GATE_ALWAYS;
    if (kept_count == 1)
        return kept[0];
    if (needed > 1)
        put_rarest_first(circuit, kept, kept_count);
    description[0] = 0;
    description[1] = (tc_gate_id)needed;

    size_t len = DESCRIPTION_HEADER + kept_count;
    const tc_map_entry *entry = find_or_add(
        &added, circuit, (tc_str){(const char *)description, len * sizeof *description});

    if (!entry)
        return TC_GATE_ALWAYS;
    if (added) {
        circuit->gates[entry->value] =
            (tc_circuit_gate){.needed = (uint32_t)needed,
                              .first_input = (uint32_t)(kept - circuit->inputs),
                              .input_count = (uint32_t)kept_count,
                              .chance = chance,
                              .beyond_ascii = in_ascii < needed};
        circuit->input_count += len;
    }
    return (tc_gate_id)entry->value;
}
