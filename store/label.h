/* Verdicts on findings. They are kept by fingerprint, so they outlive snapshots and pack edits. */
#ifndef TC_LABEL_H
#define TC_LABEL_H

#include <stdint.h>

#include "base/map.h"
#include "store/store.h"

typedef enum { TC_VERDICT_TRUE, TC_VERDICT_FALSE, TC_VERDICT_UNSURE } tc_verdict;

/* "true", "false" and "unsure". */
const char *tc_verdict_name(tc_verdict verdict);
bool tc_verdict_parse(tc_verdict *out, tc_str name);

/* Strings that were not given are NULL. Only the fingerprint is required. */
typedef struct {
    const char *fingerprint;
    tc_verdict verdict;
    const char *reason;
    const char *code; /* of the finding */
    const char *labelled_by;
    const char *labelled_at; /* as base/clock.h formats it */
    int64_t last_definition; /* when read: the newest that the store held when the label came */
} tc_label;

/* Adds a label, or replaces the one with that fingerprint. The caller commits. */
tc_status tc_label_put(tc_store *store, const tc_label *label, tc_error *err);

/* `removed` may be NULL. The caller commits. */
tc_status tc_label_remove(bool *removed, tc_store *store, const char *fingerprint, tc_error *err);

/* Start it as {0}. */
typedef struct {
    tc_label *items; /* in order of fingerprint */
    size_t count, cap;
    tc_map index;
    tc_arena arena;
} tc_labels;

tc_status tc_labels_read(tc_labels *out, tc_store *store, tc_error *err);

/* NULL when the finding has no label. Threads may share a list. */
const tc_label *tc_labels_find(const tc_labels *list, const char *fingerprint);

void tc_labels_free(tc_labels *list);

#endif
