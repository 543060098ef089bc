/* Showing edits, for `drift` and for a lock file. */
#ifndef TC_SHOW_EDIT_H
#define TC_SHOW_EDIT_H

#include "analyze/drift/edits.h"
#include "output/document.h"

/* A line: the location, then the words as "[-old-]{+new+}", with long unchanged runs left out. */
void tc_show_edit(tc_doc *doc, size_t depth, const tc_edit *edit);

/* A new array of objects with location, before and after. NULL when memory runs out. */
json_t *tc_edits_json(const tc_edit *edits, size_t count);

#endif
