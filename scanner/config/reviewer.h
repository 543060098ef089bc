/* Inside the review: what its parts share. */
#ifndef TC_REVIEWER_H
#define TC_REVIEWER_H

#include "scanner/config/review.h"

/* Sets review->arena.failed when memory runs out. */
typedef struct {
    tc_review *review;
    const tc_config *config;

    /* Of the next remark. Whoever fills the first two redacts; an empty `judged` is the evidence.
     */
    tc_buf evidence, location, judged;
} tc_reviewer;

/* Adds a remark on a value of an entry, or of the document, and empties the buffers. */
void tc_reviewer_remark(tc_reviewer *reviewer, const char *fact, const tc_config_entry *entry,
                        const tc_config_value *value);

/* The same, with the value itself as the evidence. */
void tc_reviewer_quote(tc_reviewer *reviewer, const char *fact, const tc_config_entry *entry,
                       const tc_config_value *value);

/* Sets the paths that an entry names against the roots that apply to it. */
void tc_review_containment(tc_reviewer *reviewer, const tc_config_entry *entry);

#endif
