#include "harvest/import/ahead.h"

#include <stdlib.h>

typedef struct tc_ahead_batch batch;

/* A batch ends once it holds this much text, so that two of them are little more than two lines. */
enum { BATCH_BYTES = 1 << 20 };

static void empty(batch *b)
{
    for (size_t i = 0; i < b->count; i++) {
        tc_prepared_free(b->items[i].prepared);
        json_decref(b->items[i].value);
    }
    b->count = 0;
}

static bool is_last(const tc_read_value *item)
{
    return !item->value && !item->recoverable;
}

/* Fills the batch that the caller is not reading. */
static void *fill(void *context)
{
    const tc_ahead *ahead = context;
    tc_values *values = ahead->values;
    batch *b = &ahead->batches[!ahead->current];
    const size_t start = values->passed;
    tc_read_value *item;

    empty(b);
    do {
        item = &b->items[b->count++];
        item->status = tc_values_next(&item->value, values, &item->error);
        item->line = values->line;
        item->guessed_line = tc_reader_guessed_line(values->reader);
        item->recoverable = values->recoverable;
        item->prepared = ahead->threaded && json_array_size(json_object_get(item->value, "tools"))
                             ? tc_tools_prepare(json_object_get(item->value, "tools"))
                             : NULL;
    } while (ahead->threaded && !is_last(item) && b->count < TC_AHEAD_VALUES &&
             values->passed - start < BATCH_BYTES);
    return NULL;
}

static bool join(tc_ahead *ahead)
{
    const bool was_running = ahead->running;

    if (was_running)
        pthread_join(ahead->thread, NULL);
    ahead->running = false;
    return was_running;
}

const tc_read_value *tc_ahead_next(tc_ahead *ahead, bool may_read_ahead)
{
    const batch *b;

    if (!ahead->batches && !(ahead->batches = calloc(2, sizeof *ahead->batches)))
        return NULL;
    if (ahead->at < ahead->batches[ahead->current].count)
        return &ahead->batches[ahead->current].items[ahead->at++];
    /* A small file is not worth a thread. */
    if (!ahead->threaded && may_read_ahead && ahead->values->passed > BATCH_BYTES)
        ahead->threaded = true;
    if (!join(ahead))
        fill(ahead);
    ahead->current = !ahead->current;
    ahead->at = 1;
    b = &ahead->batches[ahead->current];
    if (ahead->threaded && !is_last(&b->items[b->count - 1]))
        ahead->running = pthread_create(&ahead->thread, NULL, fill, ahead) == 0;
    return b->items;
}

void tc_ahead_free(tc_ahead *ahead)
{
    join(ahead);
    for (size_t i = 0; ahead->batches && i < 2; i++)
        empty(&ahead->batches[i]);
    free(ahead->batches);
}
