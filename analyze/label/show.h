/* Showing whoever labels all that the label will cover. */
#ifndef TC_LABEL_SHOW_H
#define TC_LABEL_SHOW_H

#include "analyze/detect/show_hit.h"
#include "analyze/label/queue.h"
#include "output/document.h"

/* A longer text is shown around its match, until the reader asks for all of it. */
enum { TC_LONGEST_SHOWN = 16 << 10 };

/* The prose, and a row with the keys below. */
tc_status tc_show_pending(tc_doc *doc, tc_store *store, const tc_pending *pending, bool in_full,
                          tc_error *err);

#define TC_PENDING_COLUMNS TC_HIT_COLUMNS ",rule,text,definition"

#endif
