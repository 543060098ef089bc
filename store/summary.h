/* What the files of store/ share about snapshots, and nobody else needs. */
#ifndef TC_SUMMARY_H
#define TC_SUMMARY_H

#include "base/buf.h"
#include "base/clock.h"
#include "base/hash.h"
#include "store/snapshot.h"

typedef struct {
    char taken_at[TC_TIME_SIZE]; /* empty with no observations */
    char digest[TC_SHA256_HEX_SIZE];
    tc_fields shown;
    int64_t subjects, definitions, repeats;
} tc_summary;

tc_status tc_summarise(tc_summary *out, tc_store *store, int64_t snapshot, tc_error *err);

/* Appends parameters, which may be NULL, in the form that is stored and compared. */
void tc_parameters_put(tc_buf *out, const json_t *parameters);

/* Takes the write lock, and fails unless the snapshot exists and is unfinished. */
tc_status tc_snapshot_begin_change(tc_store *store, int64_t snapshot, tc_error *err);

/* Keeps other processes from harvesting the source until the store is closed, or fails. */
tc_status tc_source_lock(tc_store *store, const char *source, tc_error *err);

#endif
