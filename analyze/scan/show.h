/* A scan's result as a document. */
#ifndef TC_SCAN_SHOW_H
#define TC_SCAN_SHOW_H

#include "analyze/detect/stamp.h"
#include "analyze/scan/result.h"

/* The findings, one subject at a time so that the caller can write them out; then the rest. */
void tc_show_scan_start(tc_doc *doc, const tc_stamp *stamp);
void tc_show_scan_findings(tc_doc *doc, const tc_scan_result *result,
                           const tc_scan_subject *subject);
void tc_show_scan_end(tc_doc *doc, const tc_scan_result *result, const tc_stamp *stamp);

/* For the files of this folder: the prose, and a gap with its target named once. */
void tc_show_scan_prose(tc_doc *doc, const tc_scan_result *result);
void tc_put_scan_gap(tc_buf *out, const tc_scan_gap *gap);

#endif
