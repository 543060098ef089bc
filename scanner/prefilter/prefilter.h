/* The prefilter: a circuit made ready to run, and the sieve through which one thread runs it. */
#ifndef TC_PREFILTER_H
#define TC_PREFILTER_H

#include "scanner/prefilter/circuit.h"
#include "scanner/text/span.h"

typedef struct tc_prefilter tc_prefilter;

/* Leaves out what no kept gate depends on. *out is NULL for a circuit too tangled to pay off. */
tc_status tc_prefilter_compile(tc_prefilter **out, tc_circuit *circuit, tc_error *err);
void tc_prefilter_free(tc_prefilter *prefilter);

/* With no prefilter, it leaves every gate open. */
typedef struct {
    const tc_prefilter *prefilter;
    uint64_t *open; /* a bit for each gate */
    bool sifting;   /* false when the text is one that the circuit cannot speak for */
    tc_literal_search *search;
    tc_str text;
    bool ascii;
    const tc_literal_hit *hits;
    size_t hit_count;
    tc_span selected;
} tc_sieve;

tc_status tc_sieve_init(tc_sieve *sieve, const tc_prefilter *prefilter, tc_error *err);
void tc_sieve_free(tc_sieve *sieve);

/* Finds the literals in a text, which is borrowed until the next, and selects all of it. */
void tc_sieve_read(tc_sieve *sieve, tc_str text);

/* Sets the gates by one part of that text. */
void tc_sieve_select(tc_sieve *sieve, tc_span part);

/* Leaves every gate open until the next text is read. */
static inline void tc_sieve_rest(tc_sieve *sieve)
{
    sieve->sifting = false;
}

bool tc_sieve_passes(const tc_sieve *sieve, tc_gate_id gate);

/* The same, and quicker, for a leading gate. */
static inline bool tc_sieve_passes_leading(const tc_sieve *sieve, tc_gate_id gate)
{
    return !sieve->sifting || (sieve->open[gate / 64] >> gate % 64 & 1);
}

#endif
