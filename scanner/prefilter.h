/*
 * The prefilter: a circuit over literals that says which patterns cannot match a text. Each
 * literal that is found in the text opens the gates above it:
 *
 *   do not (?:tell|inform)    is    all of ("do", "not", one of ("tell", "inform"))
 *
 * An open gate promises nothing. A closed one promises that its pattern does not match.
 */
#ifndef TC_PREFILTER_H
#define TC_PREFILTER_H

#include <stdint.h>

#include "scanner/literals.h"
#include "scanner/span.h"

typedef struct tc_prefilter tc_prefilter;
typedef uint32_t tc_gate_id;

enum {
    TC_GATE_ALWAYS,    /* nothing is known, so it is always open */
    TC_GATE_NON_ASCII, /* open when the text has a character beyond ASCII */
};

tc_prefilter *tc_prefilter_new(void);
void tc_prefilter_free(tc_prefilter *prefilter);

/* Equal gates are made once. If memory runs out, tc_prefilter_compile says so. */
tc_gate_id tc_gate_literal(tc_prefilter *prefilter, tc_str literal, unsigned edges);
tc_gate_id tc_gate_at_least(tc_prefilter *prefilter, size_t needed, const tc_gate_id *inputs,
                            size_t count);

/* Only gates that were kept may be asked about; what they do not depend on is left out. */
void tc_prefilter_keep(tc_prefilter *prefilter, tc_gate_id gate);
tc_status tc_prefilter_compile(tc_prefilter *prefilter, tc_error *err);

/* One thread's use of a compiled prefilter. As {0}, it leaves every gate open. */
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

/* Leaves every gate open until the next text is read. */
static inline void tc_sieve_rest(tc_sieve *sieve)
{
    sieve->sifting = false;
}

/* Sets the gates by one part of that text. */
void tc_sieve_select(tc_sieve *sieve, tc_span part);

static inline bool tc_sieve_passes(const tc_sieve *sieve, tc_gate_id gate)
{
    return !sieve->sifting || (sieve->open[gate / 64] >> gate % 64 & 1);
}

#endif
