/* A comparison as a document. */
#ifndef TC_COMPARE_SHOW_H
#define TC_COMPARE_SHOW_H

#include "analyze/compare/budget.h"
#include "analyze/detect/stamp.h"

typedef struct {
    const tc_comparison *comparison;
    const tc_judgement *judgement;
    const char *names[TC_BOTH]; /* of the detectors, as the user gave them */
    tc_stamp stamp;             /* with no detector */
} tc_compare_report;

/* It sheds detail until it fits in a comment, if the format has those, and keeps the result. */
void tc_show_comparison(tc_doc *doc, const tc_compare_report *report);

/* The data, and one row for each snapshot and set of attacks. */
void tc_give_comparison(tc_doc *doc, const tc_compare_report *report);

#endif
