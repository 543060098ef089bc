/* Showing recall. */
#ifndef TC_RENDER_RECALL_H
#define TC_RENDER_RECALL_H

#include "analyze/detect/page.h"
#include "analyze/recall/recall.h"
#include "output/rows.h"

/* Lists at most `misses` of the attacks that were missed. */
void tc_page_recall(const tc_page *page, const tc_recall *recall, size_t misses);

/* Adds the result's members to an object, which it takes over and returns. */
json_t *tc_recall_json(json_t *object, const tc_recall *recall);

/* One row for all attacks, one a set and one a category. */
#define TC_RECALL_COLUMNS \
    "set,category,count,of,unit,rate,low,high,bound,refused,undecided,unmeasured"
void tc_recall_rows(tc_rows *rows, const tc_recall *recall);

#endif
