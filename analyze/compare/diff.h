/* Matching the findings of two detectors on one subject. */
#ifndef TC_COMPARE_DIFF_H
#define TC_COMPARE_DIFF_H

#include "scanner/finding.h"

/* 0 if the findings have one code and lie in one segment, wherever in it they match. */
int tc_finding_compare_places(const tc_finding *a, const tc_finding *b);

/* Sees a finding that one side lacks, which is then NULL, or that the sides grade differently. */
typedef tc_status tc_difference_visit(const tc_finding *before, const tc_finding *after,
                                      void *context, tc_error *err);

tc_status tc_findings_diff(const tc_findings *before, const tc_findings *after,
                           tc_difference_visit *visit, void *context, tc_error *err);

#endif
