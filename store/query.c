#include "store/query.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/array.h"

static int take_statement(tc_query *query, const char *sql)
{
    tc_store *store = query->store;
    size_t slot = 0;

    while (slot < store->statement_count &&
           (store->statements[slot].sql != sql || store->statements[slot].busy))
        slot++;
    if (slot == store->statement_count) {
        sqlite3_stmt *statement = NULL;

        if (!TC_RESERVE(store->statements, store->statement_cap, slot + 1))
            return SQLITE_NOMEM;
        int code =
            sqlite3_prepare_v3(store->db, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, NULL);
        if (code != SQLITE_OK)
            return code;
        store->statements[store->statement_count++] = (tc_statement){sql, statement, false};
    }
    store->statements[slot].busy = true;
    query->statement = store->statements[slot].statement;
    query->slot = slot;
    return SQLITE_OK;
}

static int bind_value(sqlite3_stmt *statement, int index, const tc_sql_value *value)
{
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, index, value->number);
    case SQLITE_TEXT:
        return sqlite3_bind_text64(statement, index, value->bytes.ptr, value->bytes.len,
                                   SQLITE_STATIC, SQLITE_UTF8);
    case SQLITE_BLOB:
        return sqlite3_bind_blob64(statement, index, value->bytes.ptr, value->bytes.len,
                                   SQLITE_STATIC);
    default:
        return sqlite3_bind_null(statement, index);
    }
}

tc_query tc_query_open(tc_store *store, const char *sql, const tc_sql_value *values)
{
    tc_query query = {.store = store};

    query.code = take_statement(&query, sql);
    int count = values && query.statement ? sqlite3_bind_parameter_count(query.statement) : 0;
    for (int i = 0; i < count && query.code == SQLITE_OK; i++)
        query.code = bind_value(query.statement, i + 1, &values[i]);
    return query;
}

bool tc_query_row(tc_query *query)
{
    if (query->code == SQLITE_OK || query->code == SQLITE_ROW)
        query->code = sqlite3_step(query->statement);
    return query->code == SQLITE_ROW;
}

tc_status tc_query_end(tc_query *query, tc_error *err)
{
    int code = query->code;

    if (query->statement) {
        sqlite3_reset(query->statement);
        query->store->statements[query->slot].busy = false;
        query->statement = NULL;
    }
    query->code = SQLITE_DONE;
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
        return TC_OK;
    return tc_store_fail(query->store, code, err);
}

tc_status tc_query_end_with(tc_query *query, tc_status status, tc_error *err)
{
    tc_status ended = tc_query_end(query, status == TC_OK ? err : NULL);

    return status == TC_OK ? ended : status;
}

int64_t tc_column_int(const tc_query *query, int column)
{
    return sqlite3_column_int64(query->statement, column);
}

const char *tc_column_text(const tc_query *query, int column)
{
    return (const char *)sqlite3_column_text(query->statement, column);
}

tc_str tc_column_str(const tc_query *query, int column)
{
    const char *text = tc_column_text(query, column);

    return (tc_str){text, text ? (size_t)sqlite3_column_bytes(query->statement, column) : 0};
}

tc_str tc_column_blob(const tc_query *query, int column)
{
    const char *bytes = sqlite3_column_blob(query->statement, column);

    return (tc_str){bytes, bytes ? (size_t)sqlite3_column_bytes(query->statement, column) : 0};
}

tc_digest tc_column_digest(const tc_query *query, int column)
{
    tc_str bytes = tc_column_blob(query, column);
    tc_digest digest = {0};

    if (bytes.len == sizeof digest.bytes)
        memcpy(digest.bytes, bytes.ptr, bytes.len);
    return digest;
}

bool tc_column_is_null(const tc_query *query, int column)
{
    return sqlite3_column_type(query->statement, column) == SQLITE_NULL;
}

tc_status tc_query_number(int64_t *out, tc_query query, tc_error *err)
{
    *out = tc_query_row(&query) ? tc_column_int(&query, 0) : 0;
    return tc_query_end(&query, err);
}

tc_status tc_store_run(tc_store *store, const char *script, tc_error *err)
{
    int code = sqlite3_exec(store->db, script, NULL, NULL, NULL);

    return code == SQLITE_OK ? TC_OK : tc_store_fail(store, code, err);
}

tc_status tc_store_begin(tc_store *store, tc_error *err)
{
    if (store->reading)
        return tc_fail(err, TC_EIO, "%s: the store was opened for reading only", store->name);
    return sqlite3_get_autocommit(store->db) ? tc_store_run(store, "BEGIN IMMEDIATE", err) : TC_OK;
}

tc_status tc_query_change(tc_store *store, const char *sql, const tc_sql_value *values,
                          tc_error *err)
{
    tc_status status = tc_store_begin(store, err);

    if (status != TC_OK)
        return status;
    tc_query query = tc_query_open(store, sql, values);
    tc_query_row(&query);
    return tc_query_end(&query, err);
}

tc_status tc_store_commit(tc_store *store, tc_error *err)
{
    if (store->reading || sqlite3_get_autocommit(store->db))
        return TC_OK;
    return tc_store_run(store, "COMMIT", err);
}

void tc_store_rollback(tc_store *store)
{
    if (store->db && !store->reading && !sqlite3_get_autocommit(store->db))
        sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
}

void tc_store_checkpoint(tc_store *store)
{
    sqlite3_wal_checkpoint_v2(store->db, "main", SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
}

tc_status tc_store_damaged(const tc_store *store, const char *what, tc_error *err)
{
    return tc_fail(err, TC_EIO,
                   "%s: the store is damaged (%s); restore a copy, or import an export into a new "
                   "store",
                   store->name, what);
}

/* SQLite reports a quota or a limit on file size as a plain I/O error. */
static bool is_out_of_space(int code, int system_error)
{
    return (code & 0xff) == SQLITE_FULL || code == SQLITE_IOERR_SHMSIZE ||
           (((code & 0xff) == SQLITE_IOERR || (code & 0xff) == SQLITE_CANTOPEN) &&
            (system_error == ENOSPC || system_error == EDQUOT || system_error == EFBIG));
}

static int last_system_error(const tc_store *store)
{
    int system_error = store->db ? sqlite3_system_errno(store->db) : 0;

    return system_error ? system_error : errno;
}

static tc_status explain(tc_store *store, int code, tc_error *err)
{
    int system_error = last_system_error(store);

    store->out_of_space = is_out_of_space(code, system_error);
    if (store->out_of_space)
        return tc_fail(err, TC_EIO,
                       "%s: the disk is full, or the file may not grow; what was stored before is "
                       "safe",
                       store->name);
    switch (code & 0xff) {
    case SQLITE_NOMEM:
        return tc_fail_memory(err);
    case SQLITE_BUSY:
        return tc_fail(err, TC_EIO,
                       "%s: the store is locked by another process (waited %g s); try again when "
                       "that one is done",
                       store->name, store->wait_ms / 1000.0);
    case SQLITE_READONLY:
        return tc_fail(err, TC_EIO, "%s: the store, or its folder, is read-only", store->name);
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return tc_store_damaged(store, sqlite3_errstr(code), err);
    case SQLITE_CANTOPEN:
        return tc_fail(err, TC_EIO, "%s: cannot open the store: %s", store->name,
                       strerror(system_error));
    case SQLITE_IOERR:
        return tc_fail(err, TC_EIO, "%s: cannot read or write the store: %s", store->name,
                       strerror(system_error));
    default:
        return tc_fail(err, TC_EIO, "%s: %s", store->name, sqlite3_errmsg(store->db));
    }
}

tc_status tc_store_fail(tc_store *store, int code, tc_error *err)
{
    tc_status status = explain(store, code, err);

    /* So that no caller can commit half of an observation. */
    tc_store_rollback(store);
    return status;
}

tc_status tc_store_check_unchanged(const tc_store *store, tc_error *err)
{
    struct stat now;

    if (!store->unguarded ||
        (stat(store->name, &now) == 0 && now.st_mtim.tv_sec == store->modified.tv_sec &&
         now.st_mtim.tv_nsec == store->modified.tv_nsec))
        return TC_OK;
    return tc_fail(err, TC_EIO, "%s: the store changed while it was being read; try again",
                   store->name);
}
