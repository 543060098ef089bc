/* Showing a comparison. */
#ifndef TC_RENDER_COMPARE_H
#define TC_RENDER_COMPARE_H

#include "analyze/compare/budget.h"
#include "analyze/detect/page.h"
#include "output/rows.h"

/* GitHub refuses a comment of over 65,536 characters. This leaves room for a workflow's own. */
enum { TC_MAX_COMMENT_BYTES = 60000 };

typedef struct {
    const tc_comparison *comparison;
    const tc_judgement *judgement;
    const char *names[TC_BOTH]; /* of the detectors, as the user gave them */
    tc_stamp stamp;             /* with no detector */
} tc_compare_report;

/* Markdown sheds detail until it fits in a comment, and always keeps the result. */
void tc_page_comparison(const tc_page *page, const tc_compare_report *report);

/* A new object, or NULL when memory runs out. */
json_t *tc_comparison_json(const tc_compare_report *report);

/* Appends a whole CSV file: one row a snapshot, and one a set of attacks. */
void tc_put_comparison_csv(tc_buf *out, const tc_compare_report *report);

#endif
