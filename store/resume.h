/* What lets a harvest carry on after an interruption. */
#ifndef TC_RESUME_H
#define TC_RESUME_H

#include "base/buf.h"
#include "store/snapshot.h"

/*
 * Begins a snapshot, or finds the unfinished one with the same source and parameters; `restart`
 * deletes that one instead. Fails if another process is harvesting the source into this store,
 * and keeps others out until the store is closed. Commits.
 */
tc_status tc_snapshot_resume(int64_t *id, bool *resumed, tc_store *store,
                             const tc_snapshot_spec *spec, bool restart, tc_error *err);

/*
 * Notes hold a harvest's cursors and pending work. They share the transaction of the observations,
 * are grouped by a `kind` of the harvester's choosing, and go when the snapshot is finished.
 */
tc_status tc_note_put(tc_store *store, int64_t snapshot, const char *kind, const char *key,
                      tc_str value, tc_error *err);

/* Appends the value to `value`, which may be NULL. */
tc_status tc_note_get(bool *found, tc_buf *value, tc_store *store, int64_t snapshot,
                      const char *kind, const char *key, tc_error *err);

/* Visits notes in the order in which they were first put. `visit` must not change notes. */
typedef tc_status tc_note_visit(const char *key, tc_str value, void *context, tc_error *err);
tc_status tc_notes_each(tc_store *store, int64_t snapshot, const char *kind, tc_note_visit *visit,
                        void *context, tc_error *err);

#endif
