/*
 * Several measurements in one walk of a snapshot, which is read once, and scanned once by each
 * detector however many of them listen to it:
 *
 *   tc_pass pass = {scope};
 *   tc_rates_join(&rates, &pass, detector, &options);
 *   tc_vocab_join(&vocab, &pass, lexicon);
 *   status = tc_pass_run(&pass, err);
 *
 * Joining cannot fail: if memory runs out, running does.
 */
#ifndef TC_PASS_H
#define TC_PASS_H

#include "analyze/detect/detector.h"

typedef struct tc_pass_part tc_pass_part;

/* Set the scope, and the rest to zero. */
typedef struct {
    tc_scope scope;
    size_t set_aside; /* the subjects that were left out as tests or attacks */

    tc_pass_part *parts;
    size_t count, cap;
    tc_arena arena; /* for the state of those who join */
} tc_pass;

/*
 * Runs after the walk, in the order of joining, and also after a failure, which it returns. It
 * finishes a result and frees its state.
 */
typedef tc_status tc_pass_end(void *context, tc_status status, tc_error *err);

/* `end` may be NULL, and so may all of a walker but its context. */
void tc_pass_walk(tc_pass *pass, tc_walker walker, tc_pass_end *end);
void tc_pass_detect(tc_pass *pass, tc_detection detection, tc_pass_end *end);

/* Walks, ends every part, and frees the pass. */
tc_status tc_pass_run(tc_pass *pass, tc_error *err);

#endif
