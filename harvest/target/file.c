/* A file as a target: definitions for the importer, a client configuration, or both. */
#include <errno.h>
#include <unistd.h>

#include "base/text.h"
#include "harvest/import/import.h"
#include "harvest/target/loader.h"
#include "harvest/target/syntax/syntax.h"
#include "scanner/definition/dialect.h"
#include "store/observation.h"

typedef struct {
    tc_loader *loader;
    bool named;         /* by the user, and not just met in a folder */
    tc_listing listing; /* of a document that the importer cannot read */
} reading;

/* In a configuration, "tools" is usually a list of names that are allowed. */
static bool holds_definition(const json_t *array, bool any_object)
{
    tc_json_each(entry, array)
        if (any_object ? json_is_object(entry) : tc_is_tool(entry, true))
            return true;
    return false;
}

static bool has_text_for_a_model(const tc_listing *listing)
{
    tc_json_each_member(kind, list, listing->others)
        if (holds_definition(list, false))
            return true;
    return holds_definition(listing->tools, false) || listing->instructions.len > 0;
}

/* Much else in a project has a "command" or "servers", so there a file must show more. */
static bool is_for_a_client(const tc_target *target)
{
    static const char *const signs[] = {"mcp", "claude", ".gemini/", ".codex/", ".cursor/"};
    const tc_config *config = &target->config;
    const size_t len = strlen(target->path), tail = len > 32 ? len - 32 : 0;
    const char *name = strrchr(target->path, '/') ? strrchr(target->path, '/') : target->path;

    for (size_t i = 0; i < config->count; i++) {
        const tc_config_entry *entry = &config->entries[i];

        if (!tc_str_equal(entry->location, entry->name) && entry->location.len > 0 &&
            entry->words.count + entry->urls.count > 0)
            return true;
    }
    for (size_t i = 0; i < TC_COUNT(signs); i++)
        if (strstr(i == 0 ? name : target->path + tail, signs[i]))
            return true;
    return false;
}

/* Sets `is_config`, or leaves the document where definitions are looked up. */
static tc_status read_document(reading *r, tc_str text, tc_error *err)
{
    tc_target *target = r->loader->target;
    tc_status status = tc_syntax_parse(&target->document, target->path, text, err);

    if (status != TC_OK || !tc_config_recognise(target->document.root))
        return status;
    status = tc_config_parse(&target->config, target->path, text, err);
    target->is_config = r->named || is_for_a_client(target);
    return status;
}

/* A document that is both a configuration and a list of tools is read as both, so neither hides. */
static tc_status claim(bool *taken, json_t *json, tc_str text, void *context, tc_error *err)
{
    reading *r = context;
    tc_target *target = r->loader->target;
    const json_t *root;
    bool listed;
    tc_status status;

    if (!json && tc_syntax_of(target->path, text) == TC_SYNTAX_JSON)
        return TC_OK;
    if ((status = read_document(r, text, err)) != TC_OK)
        return status;
    root = target->document.root;
    if (json_is_array(root) || json_object_get(root, "inputSchema") ||
        (!target->is_config && tc_is_tool(root, false)))
        status = tc_listing_add(&r->listing, root, err);
    else
        status = tc_listing_add_server(&r->listing, root, err);
    if (target->is_config)
        listed = target->config.has_listing = holds_definition(r->listing.tools, true);
    else
        listed = has_text_for_a_model(&r->listing) ||
                 (json && (r->named || json_object_get(json_array_get(root, 0), "tools")));
    *taken = !json || !listed;
    if (json || !listed) {
        tc_listing_free(&r->listing);
        r->listing = (tc_listing){0};
    }
    if (status == TC_OK && r->named && !listed && !target->is_config)
        return tc_fail(err, TC_EINPUT, "%s: it holds no client's servers and no tools",
                       target->name);
    return status;
}

/* What the importer does for a listing in JSON. */
static tc_status store_listing(reading *r, tc_error *err)
{
    const tc_target_options *options = r->loader->options;
    const char *slash = strrchr(r->loader->target->name, '/');
    const tc_snapshot_spec spec = {.source = slash ? slash + 1 : r->loader->target->name,
                                   .live = options->live,
                                   .declared = options->supplies};
    tc_store *store = r->loader->list->store;
    tc_observation observation = {.name = spec.source};
    int64_t id;
    tc_status status = tc_listing_end(&r->listing, err);

    tc_observation_set_listing(&observation, &r->listing);
    if (status == TC_OK && (status = tc_snapshot_begin(&id, store, &spec, err)) == TC_OK &&
        (status = tc_observation_add(NULL, store, id, &observation, err)) == TC_OK &&
        (status = tc_snapshot_finish(store, id, NULL, NULL, err)) == TC_OK &&
        (status = tc_store_commit(store, err)) == TC_OK)
        status = tc_loader_keep(r->loader, id, err);
    return status;
}

static tc_status read_file(reading *r, const char *path, tc_error *err)
{
    tc_loader *loader = r->loader;
    tc_target *target = loader->target;
    const tc_import_options how = {.live = loader->options->live,
                                   .supplies = loader->options->supplies,
                                   .one_thread = loader->options->one_thread,
                                   .keep_conflicts = true,
                                   .claim = claim,
                                   .context = r};
    const tc_map *secrets = &target->config.secrets.values;
    tc_imported made = {0};
    tc_status status = tc_import_path(&made, loader->list->store, path, &how, err);

    for (size_t i = 0; i < made.count && status == TC_OK; i++)
        status = tc_loader_keep(loader, made.items[i].id, err);
    if (status == TC_OK && made.count == 0 && made.guessed_line)
        tc_gap_add(&target->gaps, "line %zu: %s", made.guessed_line, TC_GUESSED_TEXT);
    if (status == TC_OK && (r->listing.tools || has_text_for_a_model(&r->listing)))
        status = store_listing(r, err);
    if (status == TC_OK)
        status = tc_load_strays_of_file(loader, err);
    for (size_t i = 0; target->is_config && i < secrets->count; i++)
        tc_secrets_add(&loader->list->secrets, secrets->entries[i].key);
    tc_imported_free(&made);
    tc_listing_free(&r->listing);
    return status;
}

static bool lacks_scheme(const char *path)
{
    const tc_str host = {path, strcspn(path, "/?")};

    return path[host.len] && path[0] != '.' && access(path, F_OK) != 0 && errno == ENOENT &&
           (tc_str_contains(host, ".") || tc_str_contains(host, ":"));
}

tc_status tc_load_file(tc_loader *loader, const char *path, bool named, tc_error *err)
{
    const bool piped = named && strcmp(path, "-") == 0;
    tc_status status = tc_loader_begin(loader, TC_TARGET_FILE, tc_str_of(piped ? "<stdin>" : path),
                                       piped ? NULL : path, err);

    if (status == TC_OK)
        status = read_file(&(reading){loader, named}, path, err);
    if (status != TC_OK && lacks_scheme(path))
        tc_error_set(err, "%s (a URL needs https:// in front)", err->text);
    return tc_loader_end(loader, status, err);
}
