/* A scan's result in each format. */
#ifndef TC_SCAN_RENDER_H
#define TC_SCAN_RENDER_H

#include "analyze/detect/stamp.h"
#include "analyze/scan/result.h"
#include "output/rows.h"

/* Beyond this many tools, the text lists only those with a score. */
enum { TC_SCAN_LISTED_TOOLS = 200 };

void tc_put_scan_text(tc_buf *out, tc_style style, const tc_scan_result *result,
                      const tc_stamp *stamp);
void tc_put_scan_sarif(tc_buf *out, const tc_scan_result *result, const tc_stamp *stamp);

/* Appends a gap as raw text, with its target named once. */
void tc_put_scan_gap(tc_buf *out, const tc_scan_gap *gap);

/* New objects, or NULL when memory runs out: a row of each list, and what ends the JSON document.
 */
json_t *tc_scan_finding_json(const tc_scan_result *result, const tc_scan_subject *subject,
                             const tc_scan_finding *item);
json_t *tc_scan_subject_json(const tc_scan_result *result, const tc_scan_subject *subject);
json_t *tc_scan_summary_json(const tc_scan_result *result);

#define TC_SCAN_COLUMNS                                                                      \
    "source,server,tool,code,severity,location,evidence,fingerprint,message,context,target," \
    "file,line,column,score,gates,waived,rule,model_score"

#endif
