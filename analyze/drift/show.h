/* Showing what changed. Edits are read from the store as they are shown, which can fail. */
#ifndef TC_RENDER_DRIFT_H
#define TC_RENDER_DRIFT_H

#include "analyze/drift/drift.h"
#include "output/style.h"

typedef struct {
    tc_buf *out;
    tc_style style;
    tc_store *store;
    size_t limit; /* entries shown in one section; SIZE_MAX for all */

    /* Called after each entry, so that the caller can write `out` and empty it. */
    tc_status (*drain)(void *context, tc_error *err);
    void *context;
} tc_drift_view;

tc_status tc_put_drift(const tc_drift_view *view, const tc_drift *drift, tc_error *err);
tc_status tc_put_history(const tc_drift_view *view, const tc_history *history, tc_error *err);

/* Both write one JSON document, and take over `stamp`, an object whose members head it. */
tc_status tc_put_drift_json(const tc_drift_view *view, json_t *stamp, const tc_drift *drifts,
                            size_t count, tc_error *err);
tc_status tc_put_history_json(const tc_drift_view *view, json_t *stamp, const tc_history *history,
                              tc_error *err);

/* An edit's words on one line, as "[-old-]{+new+}", with long unchanged runs left out. */
tc_status tc_put_word_diff(tc_buf *out, tc_style style, tc_str before, tc_str after, tc_error *err);

/* The name of the hint with bit `1 << index`, for an index below TC_HINT_COUNT. */
enum { TC_HINT_COUNT = 4 };
const char *tc_hint_name(unsigned index);

#endif
