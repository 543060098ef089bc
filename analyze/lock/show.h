/* Showing how the targets differ from a lock. */
#ifndef TC_LOCK_SHOW_H
#define TC_LOCK_SHOW_H

#include "analyze/lock/lock.h"
#include "output/document.h"

#define TC_CODE_LOCK "LOCK.CHANGED"

/* Appends what became of it, such as "tool add_note was changed". */
void tc_put_lock_change(tc_buf *out, const tc_lock_change *change);

/* Each change with the words that differ, as prose. */
void tc_show_lock_changes(tc_doc *doc, const tc_lock_diff *diff);

/* The same as the list "changes" of the data. */
void tc_list_lock_changes(tc_doc *doc, const tc_lock_diff *diff);

#endif
