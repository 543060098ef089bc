/*
 * The cache has a folder NAME-COMMIT for each archive:
 *
 *   git/     a shallow repository, with the commit's trees and the blobs that have arrived
 *   files/   those blobs, checked out
 *   done     the patterns, written last
 */
#include "harvest/sources/archives/download.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/io/folders.h"
#include "base/io/reader.h"
#include "base/io/write_file.h"
#include "base/map.h"
#include "base/process/process.h"

enum { BATCH_FILES = 1000, MAX_WORDS = 48, GIT_TIMEOUT_MS = 60 * 60 * 1000 };
#define MAX_LISTING_BYTES ((size_t)512 << 20)

typedef struct {
    const tc_archive *archive;
    const tc_download_options *options;
    const char *folder, *url;
    tc_buf patterns; /* as git's sparse checkout reads them */
    tc_buf output;   /* of the last command */
    tc_arena arena;
} download;

/* Never NULL: a failure shows in the arena. */
static const char *joined(download *d, const char *first, const char *second, const char *third)
{
    tc_buf text = {0};

    tc_buf_printf(&text, "%s%s%s", first, second, third);
    return tc_arena_take(&d->arena, &text).ptr;
}

static const char *inside(download *d, const char *name)
{
    return joined(d, d->folder, "/", name);
}

/*
 * The settings keep the user's hooks and the repository's links from acting, and the address out of
 * the cache. The variables override those of a git that may have started us.
 */
static tc_status git(download *d, const char *const *words, const tc_map_entry *blobs,
                     size_t blob_count, tc_error *err)
{
    const char *const settings[] = {
        joined(d, "remote.origin.url=", d->url, ""),
        "remote.origin.promisor=true",
        "core.hooksPath=/dev/null",
        "core.fsmonitor=false",
        "core.symlinks=false",
        "core.sparseCheckout=true",
        "core.sparseCheckoutCone=false",
        "submodule.recurse=false",
        "protocol.ext.allow=never",
        "fetch.negotiationAlgorithm=noop",
        "gc.auto=0",
        "maintenance.auto=false",
        "http.lowSpeedLimit=1",
        "http.lowSpeedTime=120",
    };
    const char *const env[] = {
        joined(d, "GIT_DIR=", d->folder, "/git"),
        joined(d, "GIT_COMMON_DIR=", d->folder, "/git"),
        joined(d, "GIT_OBJECT_DIRECTORY=", d->folder, "/git/objects"),
        joined(d, "GIT_INDEX_FILE=", d->folder, "/git/index"),
        joined(d, "GIT_WORK_TREE=", d->folder, "/files"),
        "GIT_TERMINAL_PROMPT=0",
        NULL,
    };
    const char *argv[MAX_WORDS + BATCH_FILES] = {"git"};
    size_t count = 1;

    for (size_t i = 0; i < TC_COUNT(settings); i++) {
        argv[count++] = "-c";
        argv[count++] = settings[i];
    }
    while (*words)
        argv[count++] = *words++;
    for (size_t i = 0; i < blob_count; i++)
        argv[count++] = blobs[i].key.ptr;
    tc_buf_clear(&d->output);
    if (d->arena.failed)
        return tc_fail_memory(err);
    return tc_process_capture(&d->output, &(tc_process_spec){argv, env, .cwd = inside(d, "files")},
                              MAX_LISTING_BYTES, GIT_TIMEOUT_MS, err);
}

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define FETCH "fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--filter=blob:none"

/* We hold the folder's lock, so any of git's own was left by a kill. */
static tc_status prepare(download *d, tc_error *err)
{
    static const char *const locks[] = {"git/index.lock", "git/shallow.lock", "git/config.lock",
                                        "git/HEAD.lock", "git/refs/pinned.lock"};
    tc_status status = tc_make_parent_folders(inside(d, "git/info/attributes"), err);

    for (size_t i = 0; i < TC_COUNT(locks); i++)
        unlink(inside(d, locks[i]));
    if (status == TC_OK)
        status = git(d, WORDS("init", "--quiet", "--template="), NULL, 0, err);
    if (status == TC_OK)
        status =
            tc_write_file(inside(d, "git/info/sparse-checkout"), tc_buf_str(&d->patterns), err);
    /* This outranks the repository's own attributes, which could name a filter to run. */
    if (status == TC_OK)
        status = tc_write_file(inside(d, "git/info/attributes"),
                               TC_STR("* -filter -text -ident !working-tree-encoding\n"), err);
    return status;
}

static bool is_needed(const tc_yaml *files, const char *path)
{
    for (const tc_yaml *item = tc_yaml_items(files); item; item = tc_yaml_next(files, item))
        if (fnmatch(item->text.ptr, path, FNM_PATHNAME) == 0)
            return true;
    return false;
}

/* Lists the ids of the blobs that are needed, and of those among them that are still to come. */
static tc_status list_blobs(tc_map *needed, tc_map *missing, download *d, tc_error *err)
{
    tc_status status =
        git(d, WORDS("ls-tree", "-r", "-z", "--full-tree", "refs/pinned"), NULL, 0, err);
    tc_str line, about;

    /* Each is "MODE TYPE ID\tPATH". */
    for (tc_str rest = tc_buf_str(&d->output); status == TC_OK && tc_str_split(&rest, '\0', &line);)
        if (tc_str_split(&line, '\t', &about) && line.len > 0 && tc_str_starts(about, "100") &&
            is_needed(d->archive->files, line.ptr) &&
            !tc_map_put(needed, tc_str_slice(about, strlen("100644 blob "), about.len), NULL))
            status = tc_fail_memory(err);
    if (status == TC_OK)
        status = git(
            d,
            WORDS("rev-list", "--objects", "--no-object-names", "--missing=print", "refs/pinned"),
            NULL, 0, err);
    for (tc_str rest = tc_buf_str(&d->output);
         status == TC_OK && tc_str_split(&rest, '\n', &line);) {
        tc_str id = tc_str_slice(line, 1, line.len);

        if (tc_str_starts(line, "?") && tc_map_find(needed, id) && !tc_map_put(missing, id, NULL))
            status = tc_fail_memory(err);
    }
    return status;
}

static tc_status transfer(download *d, tc_error *err)
{
    const tc_download_options *options = d->options;
    tc_map needed = {0}, missing = {0};
    tc_status status = prepare(d, err);

    options->progress(d->archive, 0, 0, options->context);
    if (status == TC_OK &&
        git(d, WORDS("show-ref", "--verify", "--quiet", "refs/pinned"), NULL, 0, NULL) != TC_OK)
        status = git(
            d,
            WORDS(FETCH, "--depth=1", "origin", joined(d, d->archive->commit, ":", "refs/pinned")),
            NULL, 0, err);
    if (status == TC_OK)
        status = list_blobs(&needed, &missing, d, err);
    for (size_t done = 0; status == TC_OK && done < missing.count; done += BATCH_FILES) {
        size_t left = missing.count - done;

        options->progress(d->archive, needed.count - left, needed.count, options->context);
        status = git(d, WORDS(FETCH, "origin"), missing.entries + done,
                     left < BATCH_FILES ? left : BATCH_FILES, err);
    }
    if (status == TC_OK)
        status = git(d, WORDS("checkout", "--quiet", "--force", "--detach", "refs/pinned"), NULL, 0,
                     err);
    tc_map_free(&needed);
    tc_map_free(&missing);
    if (status != TC_OK)
        return tc_fail_at(err, status, "cannot fetch %s from %s", d->archive->name, d->url);
    return tc_write_file(inside(d, "done"), tc_buf_str(&d->patterns), err);
}

static tc_status put_mirror(tc_buf *url, const char *mirror, const tc_archive *archive,
                            tc_error *err)
{
    const char *slash = strrchr(archive->repository, '/');
    const struct {
        const char *mark;
        tc_str value;
    } parts[] = {
        {"{repository}", tc_str_of(archive->repository)},
        {"{owner}", {archive->repository, (size_t)(slash - archive->repository)}},
        {"{repo}", tc_str_of(slash + 1)},
        {"{name}", tc_str_of(archive->name)},
    };

    while (*mirror) {
        size_t part = 0, plain = strcspn(mirror, "{");

        tc_buf_add(url, mirror, plain);
        if (!*(mirror += plain))
            break;
        while (part < TC_COUNT(parts) && !tc_str_starts(tc_str_of(mirror), parts[part].mark))
            part++;
        if (part == TC_COUNT(parts))
            return tc_fail(err, TC_EINPUT,
                           "--mirror knows only {repository}, {owner}, {repo} and {name}");
        tc_buf_put(url, parts[part].value);
        mirror += strlen(parts[part].mark);
    }
    return TC_OK;
}

/* Git runs in the cache, so a path must not depend on the working folder. */
static tc_status find_url(download *d, tc_error *err)
{
    const char *mirror = d->options->mirror, *repository = d->archive->repository;
    tc_buf url = {0};
    tc_status status = mirror ? put_mirror(&url, mirror, d->archive, err) : TC_OK;

    if (!mirror && (strchr(repository, ':') || *repository == '/'))
        tc_buf_puts(&url, repository);
    else if (!mirror)
        tc_archive_put_home(&url, d->archive);

    char *path = realpath(tc_buf_text(&url), NULL);

    d->url = joined(d, path ? path : tc_buf_text(&url), "", "");
    d->arena.failed |= url.failed;
    free(path);
    tc_buf_free(&url);
    return status;
}

static tc_status find_folder(download *d, tc_error *err)
{
    tc_buf cache = {0};
    bool found = tc_cache_path(&cache, "archives/");

    d->folder =
        joined(d, tc_buf_text(&cache), d->archive->name, joined(d, "-", d->archive->commit, ""));
    d->arena.failed |= cache.failed;
    tc_buf_free(&cache);
    if (!found)
        return tc_fail(err, TC_EINPUT, "there is no folder for the cache: set XDG_CACHE_HOME");
    return d->arena.failed ? tc_fail_memory(err) : TC_OK;
}

static bool is_cached(download *d)
{
    tc_buf_clear(&d->output);
    return tc_read_text(&d->output, inside(d, "done"), NULL) == TC_OK &&
           tc_str_equal(tc_buf_str(&d->output), tc_buf_str(&d->patterns));
}

static tc_status fill_cache(download *d, tc_error *err)
{
    tc_status status = tc_make_parent_folders(inside(d, "files/."), err);
    int lock = status == TC_OK ? open(d->folder, O_RDONLY | O_CLOEXEC) : -1;

    if (status == TC_OK && (lock < 0 || flock(lock, LOCK_EX) != 0))
        status = tc_fail_errno(err, "cannot lock %s", d->folder);
    if (status == TC_OK && !is_cached(d))
        status = transfer(d, err);
    if (lock >= 0)
        close(lock);
    return status;
}

tc_status tc_archive_download(tc_buf *folder, const tc_archive *archive,
                              const tc_download_options *options, tc_error *err)
{
    download d = {archive, options};

    for (const tc_yaml *item = tc_yaml_items(archive->files); item;
         item = tc_yaml_next(archive->files, item))
        tc_buf_printf(&d.patterns, "/%s\n", item->text.ptr);

    tc_status status = tc_buf_status(&d.patterns, err);

    if (status == TC_OK && (status = find_url(&d, err)) == TC_OK &&
        (status = find_folder(&d, err)) == TC_OK)
        status = fill_cache(&d, err);
    if (status == TC_OK)
        tc_buf_printf(folder, "%s/files", d.folder);
    tc_buf_free(&d.patterns);
    tc_buf_free(&d.output);
    tc_arena_free(&d.arena);
    return status == TC_OK ? tc_buf_status(folder, err) : status;
}
