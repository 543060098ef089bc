/* Showing recall. */
#ifndef TC_RENDER_RECALL_H
#define TC_RENDER_RECALL_H

#include "analyze/recall/recall.h"
#include "output/document.h"

/* Lists at most `misses` of the attacks that were missed. */
void tc_show_recall(tc_doc *doc, const tc_recall *recall, size_t misses);

/* A new object, or NULL when memory runs out. */
json_t *tc_recall_json(const tc_recall *recall);

/* One row for all attacks, one a set and one a category. */
void tc_recall_rows(tc_doc *doc, const tc_recall *recall);

#endif
