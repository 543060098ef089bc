/*
 * Precision from reading a part of what was gated.
 *
 * A seed puts all names in one random order, and `label --sample N` offers the first N gated
 * subjects. The sample is those that come before the first one that is still unread. So nothing
 * but the labels need be kept, a sample can grow, and findings that somebody chose to label do not
 * enter it out of turn.
 */
#ifndef TC_SAMPLE_H
#define TC_SAMPLE_H

#include <stdint.h>

#include "analyze/stats/rate.h"

/* Fewer could come first by chance, when somebody has labelled findings of their own choice. */
enum { TC_FEWEST_IN_A_SAMPLE = 5 };

/* A name's place in the order. */
uint64_t tc_sample_rank(tc_str name, size_t seed);

/* Gated subjects by their labels. Those that are neither right nor wrong are unread or unsure. */
typedef struct {
    size_t gated;
    size_t right; /* some gating finding is labelled true */
    size_t wrong; /* all are labelled false */
} tc_verdicts;

typedef struct {
    tc_rate precision;    /* of the sample */
    tc_rate false_alarms; /* of the subjects of the gate rate: the count is an estimate */
} tc_estimate;

/* Unsure subjects widen both intervals. A sample of fewer than `fewest`, and not all, is refused.
 */
tc_estimate tc_estimate_of(tc_verdicts sample, const tc_rate *gated, size_t fewest);

#endif
