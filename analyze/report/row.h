/* One finding as a row of the page's table. data/report/report.js filters by its attributes. */
#ifndef TC_REPORT_ROW_H
#define TC_REPORT_ROW_H

#include "analyze/detect/hit.h"

/* The other rules that fired on a subject. Start it as {findings}, and free `sorted`. */
typedef struct {
    const tc_findings *findings;
    tc_finding *sorted; /* its merged ones, once a row has needed them */
} tc_merged;

/* Appends about `room` bytes of the text, with padding told in words. False if it had to cut. */
bool tc_html_text(tc_buf *out, tc_str text, size_t room);

tc_status tc_html_finding_row(tc_buf *out, const tc_hit *hit, tc_merged *merged,
                              const tc_labels *labels, tc_error *err);

#endif
