/*
 * Labels as a file that can be committed: JSON Lines in order of fingerprint. It holds no corpus
 * text, so it carries nobody else's copyright and no payload.
 */
#ifndef TC_LABEL_FILE_H
#define TC_LABEL_FILE_H

#include "base/buf.h"
#include "store/label.h"

enum { TC_MAX_LABEL_TEXT_BYTES = 4096 }; /* for a reason, a code or a name */

/* Whether the text has the form of a whole fingerprint. */
bool tc_is_fingerprint(tc_str text);

/* Checks the fingerprint and the length of each text. */
tc_status tc_label_check(const tc_label *label, tc_error *err);

/*
 * Reads a path or "-" into a list that starts as {0} and is freed after a failure too. The list is
 * in the file's order. A mistake, or a fingerprint with two verdicts, gets file, line and cause.
 */
tc_status tc_label_file_read(tc_labels *out, const char *path, tc_error *err);

void tc_label_file_put(tc_buf *out, const tc_labels *labels);

typedef struct {
    size_t added, replaced, unchanged;
    size_t kept; /* the store's label differs and is newer */
} tc_label_merge;

/* Puts the labels in the store and commits. `by` is for those that do not say who labelled them. */
tc_status tc_labels_merge(tc_label_merge *out, tc_store *store, const tc_labels *labels,
                          const char *by, tc_error *err);

/* Stores a verdict that was given just now, and commits. */
tc_status tc_label_record(tc_store *store, tc_label label, tc_error *err);

/* How many of a file's labels would be lost if the stored ones were written over it. */
size_t tc_labels_at_risk(const tc_labels *in_file, const tc_labels *stored);

#endif
