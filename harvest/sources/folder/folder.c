#include "harvest/sources/folder/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/array.h"
#include "base/json/json.h"
#include "harvest/extract/core/words.h"
#include "harvest/extract/paths.h"
#include "harvest/extract/result.h"

enum { MAX_FILES = 200000, MAX_DIRECTORY_DEPTH = 64, READ_BYTES = 1 << 16 };

typedef struct {
    int root; /* an open directory, which paths are relative to */
    tc_source_file *files;
    size_t count, cap;
    tc_arena paths;
    size_t directories_skipped, links_skipped;
} tree;

static tc_status add_file(tree *t, const char *path, tc_error *err)
{
    if (t->count == MAX_FILES)
        return tc_fail(err, TC_ELIMIT, "more than %d source files; name a smaller directory",
                       MAX_FILES);
    if (!TC_RESERVE(t->files, t->cap, t->count + 1))
        return tc_fail_memory(err);
    t->files[t->count++] = (tc_source_file){.path = tc_arena_text(&t->paths, path)};
    return t->paths.failed ? tc_fail_memory(err) : TC_OK;
}

/* A directory that cannot be listed is a subject that failed, since it may hold tools. */
static tc_status add_unlisted(tree *t, const char *path, const char *why, tc_error *err)
{
    tc_status status = add_file(t, path, err);
    tc_error reason;

    if (status != TC_OK)
        return status;
    tc_error_set(&reason, "cannot list the directory: %s", why);
    t->files[t->count - 1].state = TC_FILE_UNREADABLE;
    t->files[t->count - 1].reason = tc_str_copy(tc_str_of(reason.text));
    return TC_OK;
}

/* Installed dependencies and caches: large, and no part of the project. */
static bool is_skipped(const char *name)
{
    return tc_word_in(tc_str_of(name), "node_modules site-packages .venv venv .git .hg .svn .tox "
                                       ".nox .yarn .pnpm-store .next .cache __pycache__");
}

static tc_status list(tree *t, tc_buf *path, int depth, tc_error *err);

static tc_status visit(tree *t, tc_buf *path, const char *name, int depth, tc_error *err)
{
    struct stat facts;

    if (path->failed)
        return tc_fail_memory(err);
    if (fstatat(t->root, path->data, &facts, AT_SYMLINK_NOFOLLOW) != 0)
        return add_unlisted(t, path->data, strerror(errno), err);
    if (S_ISLNK(facts.st_mode))
        t->links_skipped++;
    else if (S_ISDIR(facts.st_mode) && is_skipped(name))
        t->directories_skipped++;
    else if (S_ISDIR(facts.st_mode))
        return list(t, path, depth + 1, err);
    else if (tc_language_of(name) != TC_LANGUAGE_NONE || tc_is_manifest(path->data))
        return add_file(t, path->data, err);
    return TC_OK;
}

static tc_status list(tree *t, tc_buf *path, int depth, tc_error *err)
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
    const tree *t = context;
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

/* Opens the root, lists the files, and gives the root's own name. */
static tc_status open_tree(tree *t, const char **name, const char *given, tc_error *err)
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
    *name = tc_arena_str(&t->paths, root.len > 1 ? tc_path_name(root) : TC_STR("root")).ptr;
    t->root = open(root.len ? tc_arena_str(&t->paths, root).ptr : "/",
                   O_RDONLY | O_DIRECTORY | O_CLOEXEC);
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

static tc_status store_file(tc_store *store, int64_t snapshot, const tc_source_file *file,
                            const char *repository, json_t *coverage, tc_error *err)
{
    json_t *result = tc_result_of(file);
    tc_file_observation seen = {0};
    tc_status status = TC_OK;

    if (!result || !tc_coverage_count(coverage, result, file->path)) {
        status = tc_fail_memory(err);
    } else if (tc_result_outcome(result) != TC_OUTCOME_NO_TOOLS) {
        status = tc_file_observation_of(&seen, result, repository, file->path, err);
        if (status == TC_OK)
            status = tc_observation_add(NULL, store, snapshot, &seen.observation, err);
    }
    tc_file_observation_free(&seen);
    json_decref(result);
    return status;
}

static tc_status store_tree(int64_t *snapshot, tc_store *store, const tree *t, const char *source,
                            const char *repository, tc_error *err)
{
    json_t *coverage = tc_coverage_new();
    json_t *parameters = json_pack("{s:o}", "repository", tc_json_string(tc_str_of(repository)));
    tc_snapshot_spec spec = {.source = source, .unit = TC_UNIT_FILE, .parameters = parameters};
    tc_status status = TC_OK;

    if (!parameters || !tc_coverage_add(coverage, "directories_skipped", t->directories_skipped) ||
        !tc_coverage_add(coverage, "links_skipped", t->links_skipped))
        status = tc_fail_memory(err);
    if (status == TC_OK)
        status = tc_snapshot_begin(snapshot, store, &spec, err);
    for (size_t i = 0; status == TC_OK && i < t->count; i++)
        if (!tc_is_manifest(t->files[i].path))
            status = store_file(store, *snapshot, &t->files[i], repository, coverage, err);
    if (status == TC_OK)
        status = tc_snapshot_finish(store, *snapshot, NULL, coverage, err);
    if (status == TC_OK)
        status = tc_store_commit(store, err);
    if (status != TC_OK)
        tc_store_rollback(store);
    json_decref(parameters);
    json_decref(coverage);
    return status;
}

tc_status tc_harvest_source(int64_t *snapshot, tc_store *store, const tc_source_options *options,
                            tc_error *err)
{
    tree t = {.root = -1};
    const char *repository = "";
    tc_buf source = {0};
    tc_status status = open_tree(&t, &repository, options->directory, err);

    if (options->repository)
        repository = options->repository;
    tc_buf_printf(&source, "source:%s", repository);
    if (status == TC_OK)
        status = tc_buf_status(&source, err);
    if (status == TC_OK)
        status = tc_extract_files(t.files, t.count, read_file, &t, err);
    if (status == TC_OK)
        status = store_tree(snapshot, store, &t, options->source ? options->source : source.data,
                            repository, err);
    for (size_t i = 0; i < t.count; i++)
        tc_source_file_clear(&t.files[i]);
    if (t.root >= 0)
        close(t.root);
    free(t.files);
    tc_arena_free(&t.paths);
    tc_buf_free(&source);
    return status;
}
