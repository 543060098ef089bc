/* Which literals a text must hold for a pattern to match it. */
#ifndef TC_ATOMS_H
#define TC_ATOMS_H

#include "scanner/prefilter/circuit.h"

/* A gate that is open for every text that the pattern matches. In doubt, it is always open. */
tc_gate_id tc_pattern_gate(tc_circuit *circuit, tc_str pattern);

#endif
