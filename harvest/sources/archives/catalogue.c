#include "harvest/sources/archives/catalogue.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/clock.h"
#include "base/io/assets.h"
#include "base/io/reader.h"
#include "base/json/json.h"
#include "harvest/sources/archives/select.h"
#include "store/outcome.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"

enum { COMMIT_DIGITS = 40 };

static const char built_in[] = "data/archives.yaml";

static tc_status read_texts(tc_archive *out, tc_error *err)
{
    const struct {
        const char *key, **text;
        bool required;
    } members[] = {
        {"name", &out->name, true},       {"repository", &out->repository, true},
        {"commit", &out->commit, true},   {"date", &out->date, true},
        {"licence", &out->licence, true}, {"about", &out->about},
        {"series", &out->series},         {"collector", &out->collector},
    };

    for (size_t i = 0; i < TC_COUNT(members); i++) {
        const tc_yaml *node = tc_yaml_get(out->entry, members[i].key);

        if (tc_yaml_is_null(node) && members[i].required)
            return tc_yaml_fail(err, out->entry, "the archive has no '%s'", members[i].key);
        if (tc_yaml_is_null(node))
            continue;
        if (tc_yaml_expect(node, TC_YAML_TEXT, members[i].key, err) != TC_OK)
            return TC_EINPUT;
        *members[i].text = node->text.ptr;
    }
    out->collector = out->collector ? out->collector : out->repository;
    return TC_OK;
}

/* The name and the commit become a folder's name, and the commit and repository go to git. */
static tc_status check_texts(tc_archive *out, tc_error *err)
{
    int64_t seconds;

    if (out->name[strspn(out->name, NAME_CHARACTERS)] || strchr(".-", *out->name))
        return tc_yaml_fail(err, tc_yaml_get(out->entry, "name"),
                            "a name has letters and digits, and inside it '.', '_' and '-'");
    if (strlen(out->commit) != COMMIT_DIGITS ||
        out->commit[strspn(out->commit, "0123456789abcdef")])
        return tc_yaml_fail(err, tc_yaml_get(out->entry, "commit"),
                            "a commit is %d hex digits in lower case; a branch could change",
                            COMMIT_DIGITS);
    if (*out->repository == '-' || !strchr(out->repository, '/'))
        return tc_yaml_fail(err, tc_yaml_get(out->entry, "repository"),
                            "a repository is OWNER/NAME on GitHub, or an address");
    if (strstr(out->repository, "://") && strpbrk(strstr(out->repository, "://"), "?@"))
        return tc_yaml_fail(err, tc_yaml_get(out->entry, "repository"),
                            "the repository is published with every line, so give an address that "
                            "has a credential to --mirror");
    if (!tc_time_parse(&seconds, tc_str_of(out->date)))
        return tc_yaml_fail(err, tc_yaml_get(out->entry, "date"),
                            "a date is written as 2026-01-04");
    return TC_OK;
}

static tc_status read_counts(tc_archive *out, tc_error *err)
{
    const char *const keys[] = {"servers", "definitions"};
    size_t *const counts[] = {&out->servers, &out->definitions};

    for (size_t i = 0; i < TC_COUNT(keys); i++) {
        const tc_yaml *node = tc_yaml_get(out->entry, keys[i]);

        if (tc_yaml_is_null(node))
            continue;
        if (node->kind != TC_YAML_TEXT || strspn(node->text.ptr, "0123456789") != node->text.len)
            return tc_yaml_fail(err, node, "'%s' must be a count, in digits alone", keys[i]);
        *counts[i] = strtoul(node->text.ptr, NULL, 10);
    }
    return TC_OK;
}

static tc_status read_choices(tc_archive *out, tc_error *err)
{
    static const char *const layouts[] = {"records", "mcptox", NULL};
    static const char *const orders[] = {"first", "last", NULL};
    const tc_yaml *layout = tc_yaml_get(out->entry, "layout");
    const tc_yaml *keep = tc_yaml_get(out->entry, "keep");
    const tc_yaml *is_default = tc_yaml_get(out->entry, "default");
    size_t layout_index = 0, keep_index = 0;

    if ((layout && tc_yaml_choice(&layout_index, layout, layouts, "layout", err) != TC_OK) ||
        (keep && tc_yaml_choice(&keep_index, keep, orders, "value of 'keep'", err) != TC_OK) ||
        (is_default && tc_yaml_bool(&out->is_default, is_default, err) != TC_OK))
        return TC_EINPUT;
    out->is_mcptox = layout_index > 0;
    out->keeps_last = keep_index > 0;
    return TC_OK;
}

static tc_status read_files(tc_archive *out, tc_error *err)
{
    const tc_yaml *files = out->files = tc_yaml_get(out->entry, "files");

    if (!tc_yaml_items(files))
        return tc_yaml_fail(err, out->entry, "the archive has no 'files'");
    for (const tc_yaml *item = tc_yaml_items(files); item; item = tc_yaml_next(files, item)) {
        if (tc_yaml_expect(item, TC_YAML_TEXT, "files", err) != TC_OK)
            return TC_EINPUT;
        if (strchr("/", *item->text.ptr) || tc_str_starts(item->text, "./") ||
            tc_str_contains(item->text, "..") || tc_str_contains(item->text, "**") ||
            strpbrk(item->text.ptr, "\n\\"))
            return tc_yaml_fail(
                err, item,
                "'files' is a path from the top of the repository, such as data/*/tools.json");
    }
    return TC_OK;
}

static tc_status check_layout(tc_archive *out, tc_error *err)
{
    static const char *const selectors[] = {
        "server", "tools",        "only",    "time",      "status",
        "error",  "instructions", "prompts", "resources", "resourceTemplates"};
    enum { REQUIRED = 2 };
    const tc_yaml *each = tc_yaml_get(out->entry, "each");
    const tc_yaml *outcomes = tc_yaml_get(out->entry, "outcomes");
    tc_outcome outcome;

    for (size_t i = 0; i < TC_COUNT(selectors); i++) {
        const tc_yaml *selector = tc_yaml_get(out->entry, selectors[i]);

        if (i < REQUIRED && !out->is_mcptox && !tc_yaml_items(selector))
            return tc_yaml_fail(err, out->entry, "the archive has no '%s'", selectors[i]);
        if (tc_selector_check(selector, err) != TC_OK)
            return TC_EINPUT;
    }
    if (each && (each->kind != TC_YAML_TEXT || *each->text.ptr != '/'))
        return tc_yaml_fail(err, each, "'each' is a path in the file, such as /servers/*");
    if (outcomes && tc_yaml_expect(outcomes, TC_YAML_MAP, "outcomes", err) != TC_OK)
        return TC_EINPUT;
    for (const tc_yaml *item = outcomes ? outcomes->first : NULL; item; item = item->next)
        if (!tc_outcome_parse(&outcome, item->text))
            return tc_yaml_fail(err, item, "not an outcome, such as ok, skipped or unreachable");
    return TC_OK;
}

static tc_status add_entry(tc_catalogue *catalogue, const tc_yaml *entry, tc_error *err)
{
    static const char *const keys[] = {
        "name",         "about",
        "default",      "series",
        "repository",   "commit",
        "date",         "licence",
        "collector",    "servers",
        "definitions",  "layout",
        "files",        "keep",
        "each",         "only",
        "server",       "tools",
        "instructions", "prompts",
        "resources",    "resourceTemplates",
        "time",         "status",
        "outcomes",     "error",
        NULL,
    };
    static tc_status (*const steps[])(tc_archive *, tc_error *) = {
        read_texts, check_texts, read_counts, read_choices, read_files, check_layout,
    };
    tc_archive archive = {.entry = entry};
    tc_status status = tc_yaml_check_keys(entry, keys, "an archive", err);

    for (size_t i = 0; status == TC_OK && i < TC_COUNT(steps); i++)
        status = steps[i](&archive, err);
    if (status != TC_OK)
        return status;
    if (!TC_RESERVE(catalogue->items, catalogue->cap, catalogue->count + 1))
        return tc_fail_memory(err);

    const tc_archive *namesake = tc_catalogue_find(catalogue, archive.name);

    catalogue->items[namesake ? (size_t)(namesake - catalogue->items) : catalogue->count++] =
        archive;
    return TC_OK;
}

tc_status tc_catalogue_add(tc_catalogue *catalogue, const char *path, tc_error *err)
{
    static const char *const keys[] = {"archives", NULL};
    const tc_yaml *root = NULL;
    tc_buf text = {0};
    tc_status status = path ? tc_read_text(&text, path, err) : TC_OK;

    if (status == TC_OK)
        status = tc_yaml_parse(&root, path ? tc_buf_str(&text) : tc_asset_find(built_in),
                               path ? path : built_in, &catalogue->arena, err);
    tc_buf_free(&text);
    if (status != TC_OK || (status = tc_yaml_check_keys(root, keys, "a catalogue", err)) != TC_OK)
        return status;

    const tc_yaml *entries = tc_yaml_get(root, "archives");

    if (!tc_yaml_items(entries))
        return tc_yaml_fail(err, root, "the catalogue has no 'archives'");
    for (const tc_yaml *entry = tc_yaml_items(entries); status == TC_OK && entry;
         entry = tc_yaml_next(entries, entry))
        status = add_entry(catalogue, entry, err);
    return status;
}

void tc_catalogue_free(tc_catalogue *catalogue)
{
    free(catalogue->items);
    tc_arena_free(&catalogue->arena);
    *catalogue = (tc_catalogue){0};
}

const tc_archive *tc_catalogue_find(const tc_catalogue *catalogue, const char *name)
{
    for (size_t i = 0; i < catalogue->count; i++)
        if (strcmp(catalogue->items[i].name, name) == 0)
            return &catalogue->items[i];
    return NULL;
}

void tc_archive_put_home(tc_buf *out, const tc_archive *archive)
{
    tc_str repository = tc_str_of(archive->repository);

    if (tc_str_ends(repository, ".git"))
        repository.len -= strlen(".git");
    tc_buf_puts(out, tc_str_contains(repository, ":") || *repository.ptr == '/'
                         ? ""
                         : "https://github.com/");
    tc_buf_put(out, repository);
}

json_t *tc_archive_json(const tc_archive *archive)
{
    tc_buf url = {0};

    tc_archive_put_home(&url, archive);
    return json_pack("{s:s, s:o, s:s, s:o, s:o, s:o, s:o}", "name", archive->name, "repository",
                     tc_json_text(archive->repository), "commit", archive->commit, "date",
                     tc_json_text(archive->date), "licence", tc_json_text(archive->licence),
                     "collector", tc_json_text(archive->collector), "url", tc_json_take(&url));
}
