/* Showing recall. */
#ifndef TC_RENDER_RECALL_H
#define TC_RENDER_RECALL_H

#include "analyze/recall/recall.h"
#include "output/document.h"

/* Lists at most `misses` of the attacks that were missed. */
void tc_show_recall(tc_doc *doc, const tc_recall *recall, size_t misses);

/* Adds the result's members to an object, which it takes over and returns. */
json_t *tc_recall_json(json_t *object, const tc_recall *recall);

/* One row for all attacks, one a set and one a category. */
void tc_recall_rows(tc_doc *doc, const tc_recall *recall);

#endif
