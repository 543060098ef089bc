/* A scan's result as a document. */
#ifndef TC_SCAN_SHOW_H
#define TC_SCAN_SHOW_H

#include "analyze/detect/stamp.h"
#include "analyze/scan/result.h"

typedef struct {
    const tc_scan_result *result;
    const tc_stamp *stamp;
    bool notes;    /* the prose lists findings of severity info */
    bool approved; /* the lock has been written */
} tc_scan_view;

/* The findings, one subject at a time so that the caller can write them out; then the rest. */
void tc_show_scan_start(tc_doc *doc, const tc_scan_view *view);
void tc_show_scan_findings(tc_doc *doc, const tc_scan_result *result,
                           const tc_scan_subject *subject);
void tc_show_scan_end(tc_doc *doc, const tc_scan_view *view);

/* Appends a gap with its target named once. */
void tc_put_scan_gap(tc_buf *out, const tc_scan_gap *gap);

/* For the files of this folder. */
void tc_show_scan_prose(tc_doc *doc, const tc_scan_view *view);

/* The passages that gate, or the others. Returns the number of notes left out. */
size_t tc_show_scan_passages(tc_doc *doc, const tc_scan_view *view, bool gating, bool several);

#endif
