/* Matching the findings of two detectors on one subject. */
#ifndef TC_COMPARE_DIFF_H
#define TC_COMPARE_DIFF_H

#include "scanner/match/finding.h"

typedef enum { TC_ADDED, TC_REMOVED, TC_REGRADED, TC_CHANGE_KINDS } tc_change_kind;

/* `finding` is the new one unless it was removed. `was` is the old severity unless it was added. */
typedef tc_status tc_difference_visit(tc_change_kind kind, const tc_finding *finding,
                                      tc_severity was, void *context, tc_error *err);

/* A finding is neither added nor removed if the other side could not decide its code on its tool.
 */
tc_status tc_findings_diff(const tc_findings *before, const tc_findings *after,
                           tc_difference_visit *visit, void *context, tc_error *err);

#endif
