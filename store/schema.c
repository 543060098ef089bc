#include "store/schema.h"

#include <stdio.h>

#include "base/clock.h"
#include "base/io/assets.h"
#include "base/version.h"
#include "store/query.h"

/* Step i takes a store from version i to i + 1. Add a file for each change; never edit one. */
static const char *const steps[] = {"schema.sql", "data/store/schema-2.sql"};

enum {
    SCHEMA_VERSION = TC_COUNT(steps),
    APPLICATION_ID = 0x54434e53, /* "TCNS" */
    /* From the description of SQLite's file format. */
    HEADER_SIZE = 100,
    HEADER_USER_VERSION = 60,
    HEADER_APPLICATION_ID = 68,
};

static int64_t big_endian(const unsigned char *bytes)
{
    return (int64_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

static tc_status check_version(const tc_store *store, int64_t version, tc_error *err)
{
    if (version < 0)
        return tc_store_damaged(store, "its version is negative", err);
    if (version > SCHEMA_VERSION)
        return tc_fail(err, TC_EINPUT,
                       "%s: the store is from a newer toolcensus (schema version %lld; this one "
                       "knows up to %d), and was left untouched",
                       store->name, (long long)version, SCHEMA_VERSION);
    return TC_OK;
}

tc_status tc_schema_check_header(tc_store *store, tc_error *err)
{
    static const char magic[] = "SQLite format 3";
    unsigned char header[HEADER_SIZE] = {0};
    sqlite3_file *file = NULL;
    sqlite3_int64 size = 0;

    /* Through SQLite's own descriptor: closing a second one would drop this process's locks. */
    int code = sqlite3_file_control(store->db, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    if (code == SQLITE_OK)
        code = file->pMethods->xFileSize(file, &size);
    if (code == SQLITE_OK && size >= HEADER_SIZE)
        code = file->pMethods->xRead(file, header, HEADER_SIZE, 0);
    if (code != SQLITE_OK)
        return tc_store_fail(store, code, err);

    /* SQLite gives the size of a one-byte file as 0. */
    if (size == 0 && file->pMethods->xRead(file, header, 1, 0) != SQLITE_OK)
        return TC_OK;
    if (size == 0)
        file->pMethods->xRead(file, header, HEADER_SIZE, 0); /* it may have been made just now */
    if (memcmp(header, magic, sizeof magic) != 0 ||
        big_endian(header + HEADER_APPLICATION_ID) != APPLICATION_ID)
        return tc_fail(err, TC_EINPUT, "%s: not a toolcensus store; the file was left untouched",
                       store->name);
    return check_version(store, big_endian(header + HEADER_USER_VERSION), err);
}

static tc_status read_version(int64_t *version, tc_store *store, tc_error *err)
{
    tc_status status =
        tc_query_number(version, tc_query_open(store, "PRAGMA user_version", NULL), err);

    return status == TC_OK ? check_version(store, *version, err) : status;
}

tc_status tc_schema_is_current(bool *out, tc_store *store, tc_error *err)
{
    int64_t version = 0;
    tc_status status = read_version(&version, store, err);

    *out = version == SCHEMA_VERSION;
    return status;
}

static tc_status run_step(tc_store *store, int version, tc_error *err)
{
    char now[TC_TIME_SIZE];
    char stamp[80];
    tc_status status = tc_store_run(store, tc_asset_find(steps[version - 1]).ptr, err);

    tc_time_now(now);
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, version);
    if (status == TC_OK)
        status = tc_change(store, err, "INSERT INTO migration VALUES (?, ?, ?)",
                           tc_sql_int(version), tc_sql_text(now), tc_sql_text(TC_VERSION));
    return status == TC_OK ? tc_store_run(store, stamp, err) : status;
}

tc_status tc_schema_upgrade(tc_store *store, tc_error *err)
{
    int64_t version = 0;
    tc_status status = tc_store_begin(store, err);

    /* Read under the lock: another process may have been upgrading it too. */
    if (status == TC_OK)
        status = read_version(&version, store, err);
    while (status == TC_OK && version < SCHEMA_VERSION)
        status = run_step(store, (int)++version, err);
    return status == TC_OK ? tc_store_commit(store, err) : status;
}
