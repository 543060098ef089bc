/* A folder, or one source file, as a target. Each file in it is read, or else is named. */
#include <stdlib.h>
#include <sys/stat.h>

#include "base/array.h"
#include "base/io/reader.h"
#include "harvest/extract/core/words.h"
#include "harvest/extract/paths.h"
#include "harvest/sources/folder/folder.h"
#include "harvest/target/loader.h"

/* Of the files that show no sign of tools, so many are named and the rest counted. */
enum { NAMED_FILES = 20 };

typedef struct {
    tc_loader *loader;
    size_t index; /* of the folder's own target */
    tc_buf prefix;
    tc_str *paths; /* of the files that are no source code, relative to the folder */
    size_t count, cap;
    tc_arena arena;
    tc_buf unread;
    size_t unread_count, set_aside;
} folder;

/* What a file's lines tell before it is parsed. */
typedef struct {
    bool has_data_ending, starts_as_data, speaks_of_tools;
} look;

/* What goes in front of a subject's path so that it leads to the file from where the user is. */
static void put_prefix(tc_buf *out, const char *argument)
{
    const char *slash = strrchr(argument, '/');
    struct stat facts;

    if (stat(argument, &facts) != 0 || !S_ISDIR(facts.st_mode))
        tc_buf_add(out, argument, slash ? (size_t)(slash - argument) + 1 : 0);
    else if (strcmp(argument, ".") != 0)
        tc_buf_printf(out, "%s%s", argument, slash && !slash[1] ? "" : "/");
}

static tc_status remember(const char *path, void *context, tc_error *err)
{
    folder *f = context;

    if (!TC_APPEND(f->paths, f->count, f->cap, tc_arena_str(&f->arena, tc_str_of(path))))
        return tc_fail_memory(err);
    return f->arena.failed ? tc_fail_memory(err) : TC_OK;
}

static bool has_data_ending(tc_str path)
{
    path.len -= tc_str_ends(path, ".gz") ? strlen(".gz") : 0;
    return tc_ends_in(path, ".json .jsonc .json5 .jsonl .ndjson .sse .toml .yaml .yml");
}

static look look_at(const char *path)
{
    static const char *const starts[] = {"{", "[", "//", "/*", "event:", "data:", "HTTP/"};
    static const char *const signs[] = {
        "mcpServers",   "mcp_servers", "context_servers", "inputSchema",
        "input_schema", "\"tools\":",  "\"servers\":"};
    look seen = {has_data_ending(tc_str_of(path))};
    tc_reader *reader = NULL;
    tc_status status = tc_reader_open(&reader, path, NULL);
    bool begun = false;
    tc_str line;

    while (status == TC_OK && (status = tc_reader_line(reader, &line, NULL)) == TC_OK && line.ptr) {
        line = tc_str_trim(line);
        seen.starts_as_data |= !begun && TC_ANY(tc_str_starts, line, starts);
        seen.speaks_of_tools = seen.speaks_of_tools || TC_ANY(tc_str_contains, line, signs);
        seen.speaks_of_tools |= seen.has_data_ending &&
                                (tc_str_starts(line, "tools:") || tc_str_starts(line, "{tools:"));
        begun = begun || line.len > 0;
    }
    /* Nothing says what the rest of it holds. */
    seen.speaks_of_tools |= status != TC_OK && seen.has_data_ending;
    tc_reader_close(reader);
    return seen;
}

static void name_unread(folder *f, tc_str name, look seen, const char *failure)
{
    tc_target *own = &f->loader->list->items[f->index];

    if (seen.speaks_of_tools && failure && seen.has_data_ending)
        tc_gap_add(&own->gaps, "%s", failure);
    else if (seen.speaks_of_tools && !seen.has_data_ending && !tc_str_ends(name, ".lock"))
        tc_gap_add(&own->notes, "%s speaks of tools or servers, but not in a form that is read",
                   name.ptr);
    else if (f->unread_count++ < NAMED_FILES)
        tc_buf_printf(&f->unread, "%s%s", f->unread.len > 0 ? ", " : "", name.ptr);
}

static tc_status load_other(folder *f, tc_str name, tc_error *err)
{
    tc_loader *loader = f->loader;
    const size_t mark = f->prefix.len;
    const size_t strays = json_array_size(loader->list->strays);
    const char *failure = NULL;
    tc_status status;
    look seen;

    tc_buf_printf(&f->prefix, "%s%s", mark == 0 && tc_str_is(name, "-") ? "./" : "", name.ptr);
    status = tc_buf_status(&f->prefix, err);
    seen = look_at(tc_buf_text(&f->prefix));
    if (status == TC_OK && (seen.has_data_ending || seen.starts_as_data) &&
        (status = tc_load_file(loader, f->prefix.data, false, err)) == TC_OK) {
        failure = loader->target->failure;
        if (loader->target->snapshot_count > 0 || (loader->target->is_config && !failure)) {
            tc_buf_truncate(&f->prefix, mark);
            loader->list->items[f->index].may_be_empty = true;
            return tc_load_configured(loader, false, err);
        }
        tc_loader_drop(loader);
    }
    if (json_array_size(loader->list->strays) > strays)
        tc_gap_add(&loader->list->items[f->index].notes,
                   "%s is no list of tools: only what looks like one in it was scanned, as text",
                   name.ptr);
    else
        name_unread(f, name, seen, failure);
    tc_buf_truncate(&f->prefix, mark);
    return status;
}

static tc_status load_others(folder *f, tc_error *err)
{
    tc_target *own;
    tc_status status = TC_OK;

    tc_sort(f->paths, f->count, sizeof *f->paths, tc_str_order);
    for (size_t i = 0; i < f->count && status == TC_OK; i++) {
        if (!f->loader->options->include_tests && tc_path_set_aside(f->paths[i].ptr))
            f->set_aside++;
        else
            status = load_other(f, f->paths[i], err);
    }
    own = &f->loader->list->items[f->index];
    if (f->set_aside > 0)
        tc_gap_add(&own->notes,
                   "other files among tests, fixtures or vendored code: %zu (pass "
                   "--include-tests)",
                   f->set_aside);
    if (f->unread_count > NAMED_FILES)
        tc_buf_printf(&f->unread, " and %zu more", f->unread_count - NAMED_FILES);
    if (f->unread_count > 0)
        tc_gap_add(&own->notes, "files with no tools or servers in a form that is read: %s",
                   tc_buf_text(&f->unread));
    return status == TC_OK ? tc_buf_status(&f->unread, err) : status;
}

tc_status tc_load_source(tc_loader *loader, const char *path, tc_error *err)
{
    folder f = {.loader = loader, .index = loader->list->count};
    const tc_source_options how = {.directory = path, .other_file = remember, .context = &f};
    int64_t id = 0;
    tc_status status;

    put_prefix(&f.prefix, path);
    if ((status = tc_buf_status(&f.prefix, err)) == TC_OK)
        status =
            tc_loader_begin(loader, TC_TARGET_SOURCE, tc_str_of(path), tc_buf_text(&f.prefix), err);
    if (status == TC_OK) {
        loader->target->leaves_out_tests = !loader->options->include_tests;
        status = tc_harvest_source(&id, loader->list->store, &how, err);
    }
    if (status != TC_OK)
        status = tc_loader_end(loader, status, err);
    else if ((status = tc_loader_keep(loader, id, err)) == TC_OK &&
             (status = tc_load_strays_of_snapshot(loader, id, err)) == TC_OK)
        status = load_others(&f, err);
    free(f.paths);
    tc_arena_free(&f.arena);
    tc_buf_free(&f.prefix);
    tc_buf_free(&f.unread);
    return status;
}
