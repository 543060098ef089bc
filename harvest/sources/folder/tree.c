#include "harvest/sources/folder/tree.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/array.h"
#include "harvest/extract/core/words.h"
#include "harvest/extract/paths.h"

enum { MAX_FILES = 500000, MAX_DIRECTORY_DEPTH = 64, READ_BYTES = 1 << 16 };

static tc_status add_file(tc_tree *t, const char *path, tc_error *err)
{
    if (t->count == MAX_FILES)
        return tc_fail(err, TC_ELIMIT, "more than %d files; name a smaller directory", MAX_FILES);
    if (!TC_RESERVE(t->files, t->cap, t->count + 1))
        return tc_fail_memory(err);
    t->files[t->count++] = (tc_source_file){.path = tc_arena_text(&t->paths, path)};
    return t->paths.failed ? tc_fail_memory(err) : TC_OK;
}

/* What we cannot look into is a subject that failed, since it may hold tools. */
static tc_status add_unread(tc_tree *t, const char *path, const char *why, tc_error *err)
{
    tc_status status = add_file(t, path, err);

    if (status != TC_OK)
        return status;
    t->files[t->count - 1].is_source = true;
    t->files[t->count - 1].state = TC_FILE_UNREADABLE;
    t->files[t->count - 1].reason = tc_str_copy(tc_str_of(why));
    return TC_OK;
}

static tc_status add_unlisted(tc_tree *t, const char *path, const char *why, tc_error *err)
{
    tc_error reason;

    tc_error_set(&reason, "cannot list the directory: %s", why);
    return add_unread(t, path, reason.text, err);
}

/* Installed dependencies and caches: large, and no part of the project. */
static bool is_skipped(const char *name)
{
    return tc_word_in(tc_str_of(name), "node_modules site-packages .venv venv .git .hg .svn .tox "
                                       ".nox .yarn .pnpm-store .next .cache __pycache__");
}

static tc_status list(tc_tree *t, tc_buf *path, int depth, tc_error *err);

/* A link is followed only to a file inside the directory. */
static tc_status visit_link(tc_tree *t, const char *path, tc_error *err)
{
    char *link = NULL,
         *real = asprintf(&link, "%s/%s", t->real_root, path) < 0 ? NULL : realpath(link, NULL);
    size_t len = strlen(t->real_root);
    bool inside = real && strncmp(real, t->real_root, len) == 0 && (real[len] == '/' || !real[len]);
    struct stat facts;
    bool leads = real && stat(real, &facts) == 0;

    free(link);
    free(real);
    if (leads && inside && !S_ISDIR(facts.st_mode))
        return add_file(t, path, err);
    t->links_skipped++;
    if (leads && !inside &&
        (S_ISDIR(facts.st_mode) || tc_language_of(path) != TC_LANGUAGE_NONE ||
         tc_ends_in(tc_str_of(path), ".json .jsonl .yaml .yml .toml .md .txt")))
        return add_unread(t, path, "a link that leads out of the directory", err);
    return TC_OK;
}

static tc_status visit(tc_tree *t, tc_buf *path, const char *name, int depth, tc_error *err)
{
    struct stat facts;

    if (path->failed)
        return tc_fail_memory(err);
    if (fstatat(t->root, path->data, &facts, AT_SYMLINK_NOFOLLOW) != 0)
        return add_unlisted(t, path->data, strerror(errno), err);
    if (!S_ISREG(facts.st_mode) && is_skipped(name)) {
        t->directories_skipped++;
        return TC_OK;
    }
    if (S_ISLNK(facts.st_mode))
        return visit_link(t, path->data, err);
    if (S_ISDIR(facts.st_mode))
        return list(t, path, depth + 1, err);
    return S_ISREG(facts.st_mode) || tc_language_of(name) != TC_LANGUAGE_NONE
               ? add_file(t, path->data, err)
               : TC_OK;
}

static tc_status list(tc_tree *t, tc_buf *path, int depth, tc_error *err)
{
    size_t len = path->len;
    tc_status status = TC_OK;
    DIR *directory;
    int descriptor;

    if (depth > MAX_DIRECTORY_DEPTH)
        return add_unlisted(t, path->data, "it is nested too deeply", err);
    descriptor = openat(t->root, len ? path->data : ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0 || !(directory = fdopendir(descriptor))) {
        status = add_unlisted(t, len ? path->data : ".", strerror(errno), err);
        if (descriptor >= 0)
            close(descriptor);
        return status;
    }
    for (const struct dirent *entry; status == TC_OK && (entry = readdir(directory));) {
        if (tc_word_in(tc_str_of(entry->d_name), ". .."))
            continue;
        tc_buf_printf(path, "%s%s", len ? "/" : "", entry->d_name);
        status = visit(t, path, entry->d_name, depth, err);
        tc_buf_truncate(path, len);
    }
    closedir(directory);
    return status;
}

/* Not through base/io/reader.h: a pipe must not block us, and reading stops at the extractor's
 * limit.
 */
static tc_status read_file(tc_buf *out, const char *path, void *context, tc_error *err)
{
    const tc_tree *t = context;
    int descriptor = openat(t->root, path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    tc_status status = TC_OK;
    struct stat facts;
    ssize_t got = 1;

    if (descriptor < 0)
        return tc_fail_errno(err, "cannot open it");
    if (fstat(descriptor, &facts) != 0 || !S_ISREG(facts.st_mode))
        status = tc_fail(err, TC_EINPUT, "not a regular file");
    while (status == TC_OK && got != 0 && out->len <= TC_FILE_MAX_BYTES) {
        char block[READ_BYTES];

        if ((got = read(descriptor, block, sizeof block)) > 0)
            tc_buf_add(out, block, (size_t)got);
        if (got < 0 && errno != EINTR)
            status = tc_fail_errno(err, "cannot read it");
        else
            status = tc_buf_status(out, err);
    }
    close(descriptor);
    return status;
}

static tc_status open_tree(tc_tree *t, const char *given, tc_error *err)
{
    char *real = realpath(given, NULL);
    tc_buf path = {0};
    tc_status status = TC_OK;
    struct stat facts;
    tc_str root;

    if (!real || stat(real, &facts) != 0) {
        status = tc_fail_errno(err, "%s", given);
        goto done;
    }
    root = S_ISDIR(facts.st_mode) ? tc_str_of(real) : tc_path_directory(tc_str_of(real));
    t->name = tc_arena_str(&t->paths, root.len > 1 ? tc_path_name(root) : TC_STR("root")).ptr;
    t->real_root = root.len ? tc_arena_str(&t->paths, root).ptr : "/";
    t->root = open(t->real_root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (t->root < 0)
        status = tc_fail_errno(err, "%s", given);
    else if (S_ISDIR(facts.st_mode))
        status = list(t, &path, 0, err);
    else if (tc_language_of(real) != TC_LANGUAGE_NONE)
        status = add_file(t, tc_path_name(tc_str_of(real)).ptr, err);
    else
        status = tc_fail(err, TC_EINPUT,
                         "%s is not a directory, nor a TypeScript, JavaScript, Python or Go file",
                         given);
done:
    tc_buf_free(&path);
    free(real);
    return status;
}

tc_status tc_tree_read(tc_tree *out, const char *path, tc_error *err)
{
    tc_status status;

    *out = (tc_tree){.name = "", .root = -1, .agents = json_array()};
    if (!out->agents)
        return tc_fail_memory(err);
    if ((status = open_tree(out, path, err)) != TC_OK)
        return status;
    return tc_extract_files(
        &(tc_source_files){out->name, out->files, out->count, read_file, out, out->agents}, err);
}

void tc_tree_free(tc_tree *tree)
{
    for (size_t i = 0; i < tree->count; i++)
        tc_source_file_clear(&tree->files[i]);
    if (tree->root >= 0)
        close(tree->root);
    free(tree->files);
    json_decref(tree->agents);
    tc_arena_free(&tree->paths);
}
