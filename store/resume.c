#include "store/resume.h"

#include <errno.h>
#include <fcntl.h>

#include "store/query.h"
#include "store/summary.h"

/*
 * A source's lock is one byte of the store's own file, far beyond its end and beyond SQLite's
 * locks. The system drops it when the process dies, so it never goes stale and leaves no file.
 */
tc_status tc_source_lock(tc_store *store, const char *source, tc_error *err)
{
    tc_digest hash = tc_sha256(tc_str_of(source));
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = 1, .l_len = 1};

    if (store->scratch)
        return TC_OK;
    for (size_t i = 0; i < 6; i++)
        lock.l_start = lock.l_start * 256 + hash.bytes[i];
    if (store->lock_fd < 0 && (store->lock_fd = open(store->name, O_RDWR | O_CLOEXEC)) < 0)
        return tc_fail_errno(err, "%s: cannot lock the store", store->name);
    if (fcntl(store->lock_fd, F_OFD_SETLK, &lock) == 0)
        return TC_OK;
    if (errno != EAGAIN && errno != EACCES)
        return tc_fail_errno(err, "%s: cannot lock the store", store->name);
    return tc_fail(err, TC_EIO,
                   "%s: another process is already harvesting %s into this store; wait for it to "
                   "end, or use another --db",
                   store->name, source);
}

static tc_status find_unfinished(int64_t *id, tc_store *store, const tc_snapshot_spec *spec,
                                 tc_error *err)
{
    tc_buf parameters = {0};

    tc_parameters_put(&parameters, spec->parameters);
    tc_status status = tc_buf_status(&parameters, err);
    if (status == TC_OK) {
        tc_query query = tc_select(store,
                                   "SELECT max(id) FROM snapshot WHERE finished_at IS NULL"
                                   " AND source = ? AND parameters = ?",
                                   tc_sql_text(spec->source), tc_sql_text(parameters.data));
        status = tc_query_number(id, query, err);
    }
    tc_buf_free(&parameters);
    return status;
}

tc_status tc_snapshot_resume(int64_t *id, bool *resumed, tc_store *store,
                             const tc_snapshot_spec *spec, bool restart, tc_error *err)
{
    int64_t found = 0;
    tc_status status = tc_source_lock(store, spec->source, err);

    if (status == TC_OK)
        status = find_unfinished(&found, store, spec, err);
    if (status == TC_OK && found && restart)
        status = tc_snapshot_delete(store, found, err);
    if (status != TC_OK)
        return status;
    *resumed = found && !restart;
    if (*resumed)
        *id = found;
    else
        status = tc_snapshot_begin(id, store, spec, err);
    return status == TC_OK ? tc_store_commit(store, err) : status;
}

tc_status tc_note_put(tc_store *store, int64_t snapshot, const char *kind, const char *key,
                      tc_str value, tc_error *err)
{
    return tc_change(store, err,
                     "INSERT INTO note (snapshot_id, kind, key, value) VALUES (?, ?, ?, ?)"
                     " ON CONFLICT (snapshot_id, kind, key) DO UPDATE SET value = excluded.value",
                     tc_sql_int(snapshot), tc_sql_text(kind), tc_sql_text(key),
                     tc_sql_blob(value.ptr ? value.ptr : "", value.len));
}

tc_status tc_note_get(bool *found, tc_buf *value, tc_store *store, int64_t snapshot,
                      const char *kind, const char *key, tc_error *err)
{
    tc_query query =
        tc_select(store, "SELECT value FROM note WHERE snapshot_id = ? AND kind = ? AND key = ?",
                  tc_sql_int(snapshot), tc_sql_text(kind), tc_sql_text(key));

    *found = tc_query_row(&query);
    if (*found && value)
        tc_buf_put(value, tc_column_blob(&query, 0));
    return tc_query_end_with(&query, value ? tc_buf_status(value, err) : TC_OK, err);
}

tc_status tc_notes_each(tc_store *store, int64_t snapshot, const char *kind, tc_note_visit *visit,
                        void *context, tc_error *err)
{
    tc_status status = TC_OK;
    tc_query query = tc_select(
        store, "SELECT key, value FROM note WHERE +snapshot_id = ? AND kind = ? ORDER BY id",
        tc_sql_int(snapshot), tc_sql_text(kind));

    while (status == TC_OK && tc_query_row(&query))
        status = visit(tc_column_text(&query, 0), tc_column_str(&query, 1), context, err);
    return tc_query_end_with(&query, status, err);
}
