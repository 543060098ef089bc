/*
 * Reading a corpus file ahead of the importer. While the caller stores one batch of lines, a thread
 * parses the next and prepares its tools for the store, which together take as long.
 */
#ifndef TC_IMPORT_AHEAD_H
#define TC_IMPORT_AHEAD_H

#include <pthread.h>

#include "harvest/import/values.h"
#include "store/observation.h"

/* What tc_values_next gave, and how the reading then stood. */
typedef struct {
    json_t *value;          /* NULL after the last, and on failure */
    tc_tool_list *prepared; /* of its "tools", or NULL */
    size_t line, guessed_line;
    tc_status status;
    bool recoverable;
    tc_error error;
} tc_read_value;

enum { TC_AHEAD_VALUES = 128 };

/* Start it as {.values = ...}. */
typedef struct {
    tc_values *values;

    /* The rest is private. */
    struct tc_ahead_batch {
        tc_read_value items[TC_AHEAD_VALUES];
        size_t count;
    } * batches; /* two */
    size_t current, at;
    pthread_t thread;
    bool threaded, running;
} tc_ahead;

/*
 * Lends the next value until the next call; NULL when memory runs out. After a call with
 * `may_read_ahead`, nobody else may touch the values.
 */
const tc_read_value *tc_ahead_next(tc_ahead *ahead, bool may_read_ahead);
void tc_ahead_free(tc_ahead *ahead);

#endif
