/* Reading and writing the lock file. */
#include "analyze/lock/lock.h"
#include "base/io/reader.h"
#include "base/io/write_file.h"

#define FORMAT "toolcensus-lock"

enum { VERSION = 1 };

static const char *const parts[] = {"launch",    "instructions",      "tools",  "prompts",
                                    "resources", "resourceTemplates", "agents", "texts"};

/* The first two parts are objects, and the others hold an object for each name. */
static const json_t *find_fault(const json_t *server)
{
    const char *key, *name;
    json_t *part, *definition;

    if (!json_is_object(server))
        return server;
    json_object_foreach((json_t *)server, key, part) {
        size_t kind = 0;

        while (kind < TC_COUNT(parts) && strcmp(key, parts[kind]) != 0)
            kind++;
        if (kind == TC_COUNT(parts) || !json_is_object(part))
            return part;
        json_object_foreach(kind < 2 ? NULL : part, name, definition)
            if (!json_is_object(definition) || strchr(name, TC_JSON_MARK))
                return definition;
    }
    return NULL;
}

static tc_status check(tc_lock *lock, tc_error *err)
{
    const json_t *root = lock->document.root, *version = json_object_get(root, "version");
    const char *name;
    json_t *server;

    lock->servers = json_object_get(root, "servers");
    if (!tc_str_is(tc_json_get_str(root, "format"), FORMAT) || !json_is_object(lock->servers) ||
        json_integer_value(version) < 1)
        return tc_fail(err, TC_EINPUT, "not a lock file; 'toolcensus lock' makes one");
    if (json_integer_value(version) > VERSION)
        return tc_fail(err, TC_EINPUT,
                       "the lock has version %lld, and this release reads %d; upgrade toolcensus",
                       json_integer_value(version), VERSION);
    json_object_foreach((json_t *)lock->servers, name, server) {
        const json_t *fault = strchr(name, TC_JSON_MARK) ? server : find_fault(server);
        const size_t line = tc_json_places_find(&lock->document, fault).line;

        if (fault)
            return tc_fail(err, TC_EINPUT,
                           "line %zu: this is repeated or is no part of a lock; restore the file, "
                           "or delete it and approve anew",
                           line ? line : tc_json_places_find(&lock->document, lock->servers).line);
    }
    return TC_OK;
}

static tc_status parse(tc_lock *out, tc_str text, tc_error *err)
{
    tc_status status = tc_json_places_parse(&out->document, text, TC_JSON_RELAXED, err);

    if (status == TC_EINPUT && tc_str_contains(text, "\n<<<<<<< "))
        return tc_fail(err, status, "it has a merge conflict; keep one side, and lock again");
    return status == TC_OK ? check(out, err) : status;
}

tc_status tc_lock_read(tc_lock *out, const char *path, tc_error *err)
{
    tc_buf text = {0};
    tc_status status = tc_read_text(&text, path, err);

    out->path = path;
    if (status == TC_OK && (status = parse(out, tc_buf_str(&text), err)) != TC_OK)
        tc_error_prefix(err, "%s", path);
    tc_buf_free(&text);
    return status;
}

tc_status tc_lock_write(const char *path, const json_t *servers, tc_error *err)
{
    json_t *root =
        json_pack("{s:s, s:i, s:O}", "format", FORMAT, "version", VERSION, "servers", servers);
    tc_buf text = {.failed = !root};
    tc_lock again = {0};
    tc_status status;

    tc_json_write(&text, root, TC_JSON_CANONICAL | TC_JSON_PRETTY | TC_JSON_INERT);
    tc_buf_putc(&text, '\n');
    status = tc_buf_status(&text, err);
    if (status == TC_OK && text.len > TC_MAX_DOCUMENT_BYTES)
        status = tc_fail(err, TC_ELIMIT, "over the limit of %zu bytes", TC_MAX_DOCUMENT_BYTES);
    if (status == TC_OK)
        status = parse(&again, tc_buf_str(&text), err);
    if (status == TC_OK)
        status = tc_write_file(path, tc_buf_str(&text), err);
    else
        tc_error_prefix(err, "%s was not written, as it could not be read again", path);
    tc_lock_free(&again);
    tc_buf_free(&text);
    json_decref(root);
    return status;
}

void tc_lock_free(tc_lock *lock)
{
    tc_json_places_free(&lock->document);
}
