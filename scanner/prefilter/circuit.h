/*
 * A circuit over literals that says which patterns cannot match a text:
 *
 *   do not (?:tell|inform)    is    all of ("do", "not", one of ("tell", "inform"))
 *
 * An open gate promises nothing. A closed one promises that its pattern does not match. So any
 * gate may be replaced by one that is open more often, at a cost in speed alone.
 */
#ifndef TC_CIRCUIT_H
#define TC_CIRCUIT_H

#include "base/map.h"
#include "scanner/prefilter/literals.h"

typedef uint32_t tc_gate_id;

enum {
    TC_GATE_ALWAYS,    /* nothing is known, so it is always open */
    TC_GATE_NON_ASCII, /* open when the text has a character beyond ASCII */
};

typedef struct {
    tc_str literal; /* in lower case; empty in a gate that has inputs */
    unsigned edges;
    uint32_t needed, first_input, input_count; /* the inputs come rarest first */
    float chance;                              /* a guess at how often it is open */
    bool beyond_ascii;                         /* no text that is all ASCII opens it */
    bool kept;                                 /* set it on each gate that will be asked about */
    bool leading; /* and this too, if it will be asked about for every text */
} tc_circuit_gate;

typedef struct {
    tc_circuit_gate *gates; /* a gate's inputs come before it */
    size_t gate_count, gate_cap;
    tc_gate_id *inputs;
    size_t input_count, input_cap;
    tc_map known; /* a gate's description, to its number */
    bool failed;  /* memory ran out */
} tc_circuit;

/* False when memory runs out. */
bool tc_circuit_init(tc_circuit *circuit);
void tc_circuit_free(tc_circuit *circuit);

/* Equal gates are made once. */
tc_gate_id tc_gate_literal(tc_circuit *circuit, tc_str literal, unsigned edges);
tc_gate_id tc_gate_at_least(tc_circuit *circuit, size_t needed, const tc_gate_id *inputs,
                            size_t count);

#endif
