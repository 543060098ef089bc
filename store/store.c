#include "store/store.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buf.h"
#include "base/clock.h"
#include "store/definition.h"
#include "store/query.h"
#include "store/schema.h"

enum { DEFAULT_WAIT_SECONDS = 30, MAX_WAIT_SECONDS = 86400, RETRY_MS = 20 };

/*
 * Large pages keep most definitions out of overflow chains. Mapped pages would count as our memory
 * and turn a damaged file into a signal. A reader passes each page once, so its cache is small.
 */
#define COMMON_SETTINGS "PRAGMA mmap_size = 0; PRAGMA trusted_schema = OFF;"
static const char read_settings[] =
    COMMON_SETTINGS "PRAGMA cache_size = -4096; PRAGMA query_only = ON; BEGIN";
static const char write_settings[] =
    COMMON_SETTINGS "PRAGMA page_size = 16384; PRAGMA cache_size = -65536;"
                    "PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 67108864";
static const char scratch_settings[] = "PRAGMA page_size = 16384; PRAGMA cache_size = -65536;"
                                       "PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY";

static int wait_ms(void)
{
    const char *text = getenv("TOOLCENSUS_DB_WAIT");
    char *end = NULL;
    double seconds = text ? strtod(text, &end) : 0;

    if (!text || end == text || *end || !(seconds >= 0 && seconds <= MAX_WAIT_SECONDS))
        seconds = DEFAULT_WAIT_SECONDS;
    return (int)(seconds * 1000);
}

static tc_store *store_new(const char *name)
{
    tc_store *store = calloc(1, sizeof *store);

    if (!store || !(store->name = tc_str_copy(tc_str_of(name)))) {
        free(store);
        return NULL;
    }
    store->lock_fd = -1;
    store->wait_ms = wait_ms();
    return store;
}

static void disconnect(tc_store *store)
{
    for (size_t i = 0; i < store->statement_count; i++)
        sqlite3_finalize(store->statements[i].statement);
    store->statement_count = 0;
    sqlite3_close(store->db);
    store->db = NULL;
}

void tc_store_close(tc_store *store)
{
    if (!store)
        return;
    disconnect(store);
    if (store->lock_fd >= 0)
        close(store->lock_fd);
    free(store->statements);
    free(store->name);
    free(store);
}

static tc_status connect_to(tc_store *store, const char *uri, int flags, tc_error *err)
{
    flags |= SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
    int code = sqlite3_open_v2(uri, &store->db, flags, NULL);

    if (code != SQLITE_OK)
        return tc_store_fail(store, code, err);
    sqlite3_extended_result_codes(store->db, 1);
    sqlite3_busy_timeout(store->db, store->wait_ms);
    return TC_OK;
}

/* Always through a URI of our own making, so that no file name has a special meaning. */
static tc_status connect_to_file(tc_store *store, const char *options, int flags, tc_error *err)
{
    tc_buf uri = {0};

    tc_buf_puts(&uri, store->name[0] == '/' ? "file://" : "file:./");
    for (const char *c = store->name; *c; c++) {
        if (strchr("%?#", *c))
            tc_buf_printf(&uri, "%%%02x", (unsigned)*c);
        else
            tc_buf_putc(&uri, *c);
    }
    tc_buf_puts(&uri, options);
    tc_status status = tc_buf_status(&uri, err);
    if (status == TC_OK)
        status = connect_to(store, uri.data, flags, err);
    tc_buf_free(&uri);
    return status == TC_OK ? tc_schema_check_header(store, err) : status;
}

/* SQLite keeps a database without a name in memory, and spills it to a file that is unlinked. */
static tc_status connect_to_scratch(tc_store *store, tc_error *err)
{
    tc_status status = connect_to(store, "", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, err);

    store->scratch = true;
    return status == TC_OK ? tc_store_run(store, scratch_settings, err) : status;
}

/* Reading must not upgrade a file, so an old one, or a missing one, is upgraded in a copy. */
static tc_status read_upgraded_copy(tc_store *store, tc_error *err)
{
    tc_store *copy = store_new(store->name);
    tc_status status = copy ? connect_to_scratch(copy, err) : tc_fail_memory(err);

    if (status == TC_OK && store->db) {
        sqlite3_backup *backup = sqlite3_backup_init(copy->db, "main", store->db, "main");
        int code = backup ? sqlite3_backup_step(backup, -1) : SQLITE_NOMEM;

        sqlite3_backup_finish(backup);
        if (code != SQLITE_DONE)
            status = tc_store_fail(copy, code, err);
    }
    if (status == TC_OK)
        status = tc_schema_upgrade(copy, err);
    if (status == TC_OK) {
        tc_store original = *store;

        *store = *copy;
        *copy = original;
        store->reading = true;
    }
    tc_store_close(copy);
    return status;
}

static bool may_write_beside(const char *path)
{
    char *folder = realpath(path, NULL);
    bool allowed = folder && access(path, W_OK) == 0;

    if (allowed) {
        strrchr(folder, '/')[1] = '\0';
        allowed = access(folder, W_OK) == 0;
    }
    free(folder);
    return allowed;
}

/* Of the write-ahead log; -1 when there is none. */
static off_t log_size(const char *path)
{
    char *real = realpath(path, NULL);
    tc_buf name = {0};
    struct stat log;

    tc_buf_printf(&name, "%s-wal", real ? real : path);
    off_t size = stat(tc_buf_text(&name), &log) == 0 ? log.st_size : -1;
    tc_buf_free(&name);
    free(real);
    return size;
}

/* The transaction lasts until the store is closed, so that a command sees one state. */
static tc_status begin_reading(bool *current, tc_store *store, bool writable, tc_error *err)
{
    tc_status status =
        connect_to_file(store, store->unguarded ? "?immutable=1" : "",
                        writable ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY, err);

    if (status == TC_OK)
        status = tc_store_run(store, read_settings, err);
    return status == TC_OK ? tc_schema_is_current(current, store, err) : status;
}

/*
 * Locking needs two files beside the store. Where we may write, the connection is a writable one,
 * because only that clears them away again. Where they cannot be made, in a read-only folder or on
 * a full disk, and no writer has left a log, the file is read as it stands.
 */
static tc_status open_for_reading(tc_store *store, const struct stat *file, tc_error *err)
{
    bool current = false;

    if (!file)
        return read_upgraded_copy(store, err);
    bool writable = may_write_beside(store->name);
    store->unguarded = !writable && log_size(store->name) < 0;
    store->modified = file->st_mtim;
    store->reading = true;

    tc_status status = begin_reading(&current, store, writable, err);
    if (status != TC_OK && store->out_of_space && log_size(store->name) <= 0) {
        disconnect(store);
        store->unguarded = true;
        status = begin_reading(&current, store, false, err);
    }
    return status == TC_OK && !current ? read_upgraded_copy(store, err) : status;
}

/* SQLite does not wait for this lock by itself when two processes ask at once. */
static tc_status switch_to_log(tc_store *store, tc_error *err)
{
    int64_t deadline = tc_clock_ms() + store->wait_ms;

    for (;;) {
        int code = sqlite3_exec(store->db, "PRAGMA journal_mode = WAL", NULL, NULL, NULL);

        if (code == SQLITE_OK)
            return TC_OK;
        if ((code & 0xff) != SQLITE_BUSY || tc_clock_ms() >= deadline)
            return tc_store_fail(store, code, err);
        sqlite3_sleep(RETRY_MS);
    }
}

static tc_status open_for_writing(tc_store *store, const struct stat *file, tc_error *err)
{
    bool current = false;

    if (file && !may_write_beside(store->name))
        return tc_store_fail(store, SQLITE_READONLY, err);
    tc_status status = connect_to_file(store, "", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, err);
    if (status == TC_OK)
        status = tc_store_run(store, write_settings, err);
    if (status == TC_OK)
        status = tc_schema_is_current(&current, store, err);
    /* Before the log exists, so that the header in the file itself always says what it is. */
    if (status == TC_OK && !current)
        status = tc_schema_upgrade(store, err);
    if (status == TC_OK)
        status = switch_to_log(store, err);
    return status == TC_OK ? tc_definitions_refresh(store, err) : status;
}

static tc_status hand_over(tc_store **out, tc_store *store, tc_status status)
{
    if (status == TC_OK)
        *out = store;
    else
        tc_store_close(store);
    return status;
}

tc_status tc_store_open(tc_store **out, const char *path, tc_store_mode mode, tc_error *err)
{
    struct stat file;

    if (!*path)
        return tc_fail(err, TC_EINPUT, "the store's file name is empty");
    bool exists = stat(path, &file) == 0;
    if (!exists && errno != ENOENT)
        return tc_fail_errno(err, "%s: cannot open the store", path);
    if (exists && !S_ISREG(file.st_mode))
        return tc_fail(err, TC_EINPUT, "%s: not a toolcensus store, nor a regular file", path);

    tc_store *store = store_new(path);
    if (!store)
        return tc_fail_memory(err);
    if (mode == TC_STORE_READ)
        return hand_over(out, store, open_for_reading(store, exists ? &file : NULL, err));
    return hand_over(out, store, open_for_writing(store, exists ? &file : NULL, err));
}

tc_status tc_store_open_scratch(tc_store **out, tc_error *err)
{
    tc_store *store = store_new("temporary store");

    if (!store)
        return tc_fail_memory(err);
    tc_status status = connect_to_scratch(store, err);
    return hand_over(out, store, status == TC_OK ? tc_schema_upgrade(store, err) : status);
}
