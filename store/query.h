/*
 * Running SQL, for the files of store/ alone. A query remembers its first failure, so it needs one
 * check, at its end:
 *
 *   tc_query query = tc_select(store, "SELECT name FROM side WHERE side = ?", tc_sql_int(1));
 *   while (tc_query_row(&query))
 *       puts(tc_column_text(&query, 0));
 *   return tc_query_end(&query, err);
 *
 * Statements are prepared once and found again by address, so the SQL must be a constant.
 */
#ifndef TC_QUERY_H
#define TC_QUERY_H

#include <sqlite3.h>
#include <stdint.h>
#include <time.h>

#include "base/hash.h"
#include "store/store.h"

typedef struct {
    const char *sql;
    sqlite3_stmt *statement;
    bool busy;
} tc_statement;

struct tc_store {
    sqlite3 *db;
    char *name; /* its path, for messages too */
    bool scratch, reading;
    bool unguarded;           /* read without locks, because we may not write beside it */
    struct timespec modified; /* of an unguarded file, when it was opened */
    bool out_of_space;        /* the cause of the last failure */
    int wait_ms;              /* for another process's write */
    int lock_fd;              /* holds the locks on sources; -1 before the first */
    tc_statement *statements;
    size_t statement_count, statement_cap;
};

/* A parameter. Text and blobs are borrowed until the query ends. */
typedef struct {
    int type; /* SQLITE_INTEGER, SQLITE_TEXT, SQLITE_BLOB or SQLITE_NULL */
    int64_t number;
    tc_str bytes;
} tc_sql_value;

static inline tc_sql_value tc_sql_null(void)
{
    return (tc_sql_value){.type = SQLITE_NULL};
}

static inline tc_sql_value tc_sql_int(int64_t number)
{
    return (tc_sql_value){.type = SQLITE_INTEGER, .number = number};
}

/* In these three, a NULL pointer stands for NULL. */
static inline tc_sql_value tc_sql_str(tc_str text)
{
    return (tc_sql_value){.type = SQLITE_TEXT, .bytes = text};
}

static inline tc_sql_value tc_sql_text(const char *text)
{
    return tc_sql_str(tc_str_of(text));
}

static inline tc_sql_value tc_sql_blob(const void *bytes, size_t len)
{
    return (tc_sql_value){.type = SQLITE_BLOB, .bytes = {bytes, len}};
}

static inline tc_sql_value tc_sql_digest(const tc_digest *digest)
{
    return tc_sql_blob(digest->bytes, sizeof digest->bytes);
}

typedef struct {
    tc_store *store;
    sqlite3_stmt *statement;
    size_t slot;
    int code;
} tc_query;

/* `values` has one entry for each parameter of the SQL; NULL when it has none. */
tc_query tc_query_open(tc_store *store, const char *sql, const tc_sql_value *values);

#define tc_select(store, sql, ...) \
    tc_query_open((store), (sql), (const tc_sql_value[]){__VA_ARGS__})

/* Steps to the next row; false after the last, and after a failure. */
bool tc_query_row(tc_query *query);

/* Must follow every open, and may be repeated. A failure rolls back the open transaction. */
tc_status tc_query_end(tc_query *query, tc_error *err);

/* Ends a query whose loop may have failed with `status`, which then takes precedence. */
tc_status tc_query_end_with(tc_query *query, tc_status status, tc_error *err);

/* Columns are lent until the next step. NULL reads as 0, a NULL pointer or a zero digest. */
int64_t tc_column_int(const tc_query *query, int column);
tc_str tc_column_str(const tc_query *query, int column);
tc_str tc_column_blob(const tc_query *query, int column);
const char *tc_column_text(const tc_query *query, int column);
tc_digest tc_column_digest(const tc_query *query, int column);
bool tc_column_is_null(const tc_query *query, int column);

/* The first column of the first row, or 0 when there is none. */
tc_status tc_query_number(int64_t *out, tc_query query, tc_error *err);

/* Takes the write lock, unless a transaction is open. Call it before reading what a write needs. */
tc_status tc_store_begin(tc_store *store, tc_error *err);

/* Runs one statement that writes, inside the transaction. */
tc_status tc_query_change(tc_store *store, const char *sql, const tc_sql_value *values,
                          tc_error *err);

#define tc_change(store, err, sql, ...) \
    tc_query_change((store), (sql), (const tc_sql_value[]){__VA_ARGS__}, (err))

/* Runs any number of statements without parameters; these need not be constants. */
tc_status tc_store_run(tc_store *store, const char *script, tc_error *err);

/* Explains one of SQLite's result codes in the user's terms, and rolls back. */
tc_status tc_store_fail(tc_store *store, int code, tc_error *err);

/* For content that no version of the program would have written. */
tc_status tc_store_damaged(const tc_store *store, const char *what, tc_error *err);

/* Fails if an unguarded store was written to since it was opened. Call it after a long read. */
tc_status tc_store_check_unchanged(const tc_store *store, tc_error *err);

#endif
