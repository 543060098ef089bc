/*
 * The JSON values of a file, one after another, however they are laid out: one a line, indented
 * over many lines, or as server-sent events, with or without the HTTP headers in front.
 */
#ifndef TC_IMPORT_VALUES_H
#define TC_IMPORT_VALUES_H

#include <jansson.h>

#include "base/io/reader.h"
#include "net/sse.h"

/* Start it as {.reader = R}, and with `flags` for tc_json_parse if need be. */
typedef struct {
    tc_reader *reader; /* borrowed */
    unsigned flags;
    size_t line;      /* where the last value, or the mistake, is */
    size_t passed;    /* bytes, in all */
    bool recoverable; /* the last failure was a broken value, and reading can go on after it */

    /* The rest is private. */
    tc_buf window; /* whole lines */
    size_t at, line_at;
    bool started, ended, is_sse, in_wreckage;
    tc_sse sse;
} tc_values;

/*
 * *out, for the caller to release, is NULL after the last value. The message of a recoverable
 * failure gives the cause alone; any other names the file.
 */
tc_status tc_values_next(json_t **out, tc_values *values, tc_error *err);

/*
 * Lends the whole file, from line 1, until the next call; ptr is NULL when it is over the limit of
 * one document or holds events. Call it straight after the first tc_values_next.
 */
tc_status tc_values_whole_text(tc_str *out, tc_values *values, tc_error *err);

void tc_values_free(tc_values *values);

#endif
