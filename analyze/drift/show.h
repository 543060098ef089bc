/* Drift as a document, most worrying first. */
#ifndef TC_SHOW_DRIFT_H
#define TC_SHOW_DRIFT_H

#include "analyze/drift/drift.h"
#include "output/document.h"

typedef struct {
    tc_doc *doc;
    size_t limit; /* entries shown in one section of the prose; SIZE_MAX for all */

    /* Called after each entry, so that the caller can write what there is. */
    tc_status (*drain)(void *context, tc_error *err);
    void *context;
} tc_drift_view;

tc_status tc_show_drifts(const tc_drift_view *view, const tc_drift *drifts, size_t count,
                         tc_error *err);
tc_status tc_show_history(const tc_drift_view *view, const tc_history *history, tc_error *err);

/* The prose of the two above, which show_prose.c writes. */
tc_status tc_tell_drift(const tc_drift_view *view, const tc_drift *drift, tc_error *err);
tc_status tc_tell_history(const tc_drift_view *view, const tc_history *history, tc_error *err);

#endif
