/* What a reviewer should know of a client configuration. Everything in a review is redacted. */
#ifndef TC_REVIEW_H
#define TC_REVIEW_H

#include "scanner/config/config.h"
#include "scanner/toolcensus.h"

typedef struct {
    const char *code, *message;
    tc_severity severity; /* info for a plain fact */
    tc_str server;        /* the entry's name; empty for the document as a whole */
    tc_str location, evidence;
    size_t line, column; /* from 1; 0 when unknown */
} tc_remark;

/* Start it as {0}. Remarks come in the order of the document. */
typedef struct {
    tc_remark *items;
    size_t count, cap;
    tc_arena arena;
} tc_review;

/* The review does not borrow from the configuration. Free `out` even on failure. */
tc_status tc_config_review(tc_review *out, const tc_config *config, tc_error *err);

/* Reads and reviews in one step. */
tc_status tc_config_review_text(tc_review *out, tc_str text, tc_error *err);
void tc_review_free(tc_review *review);

/* Appends an entry's command line, redacted, with quotes around words that hold blanks. */
void tc_config_put_command(tc_buf *out, const tc_config *config, const tc_config_entry *entry);

#endif
