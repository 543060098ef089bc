/*
 * The facts of a client configuration that a reviewer should know. The pack data/rules/config.yaml
 * gives them their codes and severities.
 */
#ifndef TC_REVIEW_H
#define TC_REVIEW_H

#include "scanner/config/config.h"

/* The fact of a string that may be shown to a model, and is for the rules on definitions. */
#define TC_FACT_TEXT "text"

typedef struct {
    const char *fact; /* its kind, such as "command" */

    /* These three are redacted. */
    tc_str server; /* the entry's name; empty for the document as a whole */
    tc_str location, evidence;

    tc_str judged; /* the evidence as it was written, so that masking hides nothing from rules */
    size_t line, column; /* from 1; 0 when unknown */
    size_t number;       /* in order of making */
} tc_remark;

/* Start it as {0}. Remarks come in the order of the document. */
typedef struct {
    tc_remark *items;
    size_t count, cap;
    tc_arena arena;
} tc_review;

/* The review does not borrow from the configuration. Free `out` even on failure. */
tc_status tc_config_review(tc_review *out, const tc_config *config, tc_error *err);
void tc_review_free(tc_review *review);

#endif
