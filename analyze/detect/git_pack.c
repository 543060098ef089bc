#include "analyze/detect/git_pack.h"

#include "base/io/reader.h"
#include "base/process/process.h"
#include "base/text.h"
#include "scanner/match/scan.h"

enum { GIT_TIMEOUT_MS = 60000 };

/*
 * The loader sees "git:REV:/PATH". The slash makes the revision part of the pack's folder, so that
 * the paths in `extends` inherit it, and keeps a file called "default" apart from the built-in one.
 */
typedef struct {
    tc_str revision;
    tc_str root; /* "git:REV:/" */
} origin;

/* Git resolves ".." only in a path that starts from the working directory. */
static void put_path(tc_buf *out, tc_str path)
{
    size_t start = out->len;
    tc_str part;

    if (tc_str_starts(path, "./") || tc_str_starts(path, "../")) {
        tc_buf_put(out, path);
        return;
    }
    while (tc_str_split(&path, '/', &part)) {
        if (tc_str_is(part, "..") && out->len > start) {
            const char *slash = strrchr(out->data + start, '/');

            tc_buf_truncate(out, slash ? (size_t)(slash - out->data) : start);
        } else if (part.len && !tc_str_is(part, ".")) {
            tc_buf_puts(out, out->len > start ? "/" : "");
            tc_buf_put(out, part);
        }
    }
}

static tc_status read_blob(tc_buf *out, const char *path, void *context, tc_error *err)
{
    const origin *from = context;
    tc_str whole = tc_str_of(path);
    tc_buf object = {0}, bytes = {0};
    tc_status status;

    if (!tc_str_equal(tc_str_slice(whole, 0, from->root.len), from->root))
        return tc_fail(err, TC_EINPUT, "a pack in git cannot extend the absolute path %s", path);
    tc_buf_printf(&object, "%.*s:", TC_STR_ARG(from->revision));
    put_path(&object, tc_str_slice(whole, from->root.len, whole.len));
    if ((status = tc_buf_status(&object, err)) == TC_OK) {
        const char *const argv[] = {"git", "cat-file", "blob", object.data, NULL};

        status = tc_process_capture(&bytes, &(tc_process_spec){.argv = argv}, TC_MAX_DOCUMENT_BYTES,
                                    GIT_TIMEOUT_MS, err);
    }
    if (status == TC_OK) {
        tc_text_decode(out, tc_buf_str(&bytes));
        status = tc_buf_status(out, err);
    } else {
        tc_error_prefix(err, "cannot read " TC_GIT_PREFIX "%s", tc_buf_text(&object));
    }
    tc_buf_free(&object);
    tc_buf_free(&bytes);
    return status;
}

tc_status tc_git_pack_load(tc_rules **out, const char *spec, tc_error *err)
{
    const char *revision = spec + strlen(TC_GIT_PREFIX), *colon = strchr(revision, ':');
    tc_buf path = {0};
    tc_status status;

    /* Git would take a revision that starts with a dash for an option. */
    if (!colon || colon == revision || !colon[1] || *revision == '-')
        return tc_fail(err, TC_EINPUT, "'%s' is not git:REV:PATH, such as git:main:pack.yaml",
                       spec);
    tc_buf_printf(&path, "%.*s:/%s", (int)(colon - spec), spec, colon + 1);
    if ((status = tc_buf_status(&path, err)) == TC_OK) {
        origin from = {{revision, (size_t)(colon - revision)},
                       {path.data, (size_t)(colon - spec) + strlen(":/")}};

        status = tc_rules_load_with(out, path.data, &(tc_pack_reader){read_blob, &from}, err);
    }
    tc_buf_free(&path);
    return status;
}
