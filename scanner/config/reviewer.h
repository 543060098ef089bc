/* Inside the review: what its parts share. */
#ifndef TC_REVIEWER_H
#define TC_REVIEWER_H

#include "scanner/config/review.h"

/* Sets review->arena.failed when memory runs out. */
typedef struct {
    tc_review *review;
    const tc_config *config;
    tc_buf evidence; /* of the next remark; whoever fills it redacts */
    tc_buf location;
} tc_reviewer;

typedef struct {
    const char *code;
    tc_severity severity;
    const char *message;
} tc_remark_kind;

/* Adds a remark on a value of an entry, or of the document, and empties `evidence`. */
void tc_reviewer_remark(tc_reviewer *reviewer, const tc_remark_kind *kind,
                        const tc_config_entry *entry, const tc_config_value *value);

/* The same, with the value itself as the evidence. */
void tc_reviewer_quote(tc_reviewer *reviewer, const tc_remark_kind *kind,
                       const tc_config_entry *entry, const tc_config_value *value);

/* Sets the paths that an entry names against the roots that apply to it. */
void tc_review_containment(tc_reviewer *reviewer, const tc_config_entry *entry);

#endif
