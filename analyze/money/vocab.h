/* The figures of `vocab` for one snapshot. */
#ifndef TC_MONEY_VOCAB_H
#define TC_MONEY_VOCAB_H

#include "analyze/detect/pass.h"
#include "analyze/money/spread.h"
#include "analyze/money/tally.h"

/* Counts of definitions. */
typedef struct {
    size_t mentioned; /* the name has a money word, as get_payment does */
    size_t named;     /* tier 1: it looks as if it moved money */
    size_t agreed;    /* tier 2: the description agrees */
    size_t described; /* outside tier 1, and found by the description */
} tc_funnel;

typedef struct {
    const tc_snapshot *snapshot;
    size_t subjects, definitions, outcomes[TC_OUTCOME_COUNT], distinct_lists;

    tc_funnel funnel;
    size_t money_tools; /* agreed and described */
    size_t kinds[TC_MONEY_KIND_COUNT];
    tc_rate dropped;   /* by tier 2, of tier 1 */
    tc_rate confirmed; /* tier 3, of tier 2 */

    tc_spread spread;   /* distinct names, servers, and the coverage curve */
    tc_rate with_money; /* of the ok subjects */
    tc_tally verbs, objects;

    tc_rate annotated;       /* of all definitions, as in `rates` */
    tc_rate money_annotated; /* of the money tools */
    tc_rate read_only;       /* money tools that claim to be read-only */
    tc_rate behind_auth;     /* of the endpoints tried */
} tc_vocab;

/* The result borrows the snapshot. Free it after a failure too. */
tc_status tc_vocab_measure(tc_vocab *out, const tc_scope *scope, const tc_lexicon *lexicon,
                           tc_error *err);

/* The same as a part of a pass. */
void tc_vocab_join(tc_vocab *out, tc_pass *pass, const tc_lexicon *lexicon);

void tc_vocab_free(tc_vocab *vocab);

/* Whether some subjects' tools could not be seen, so that every count is a floor. */
bool tc_vocab_is_floor(const tc_vocab *vocab);

#endif
