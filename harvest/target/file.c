/* A file as a target: definitions for the importer, a client configuration, or both. */
#include "harvest/import/import.h"
#include "harvest/target/loader.h"
#include "scanner/definition/listing.h"

/* In a configuration, "tools" is usually a list of names that are allowed. */
static bool holds_object(const json_t *array)
{
    size_t at = 0;

    while (at < json_array_size(array) && !json_is_object(json_array_get(array, at)))
        at++;
    return at < json_array_size(array);
}

/* A document that is both a configuration and a list of tools is read as both, so neither hides. */
static tc_status claim(bool *taken, json_t *document, tc_str text, void *context, tc_error *err)
{
    tc_target *target = context;
    tc_listing listing = {0};
    tc_status status;

    if (tc_config_recognise(document)) {
        target->is_config = true;
        if ((status = tc_config_read(&target->config, text, err)) == TC_OK)
            status = tc_listing_add_server(&listing, document, err);
        *taken = !holds_object(listing.tools) && !json_object_get(document, "inputSchema");
        tc_listing_free(&listing);
        if (status != TC_OK)
            return status;
    }
    /* Only line numbers depend on this, and a stream of several values has none. */
    if (!*taken && tc_json_places_parse(&target->document, text, TC_JSON_RELAXED, NULL) != TC_OK)
        tc_json_places_free(&target->document);
    return TC_OK;
}

tc_status tc_load_file(tc_loader *loader, const char *path, tc_error *err)
{
    const bool piped = strcmp(path, "-") == 0;
    tc_imported made = {0};
    tc_status status = tc_loader_begin(loader, TC_TARGET_FILE, tc_str_of(piped ? "<stdin>" : path),
                                       piped ? NULL : path, err);
    const tc_import_options how = {.live = loader->options->live,
                                   .supplies = loader->options->supplies,
                                   .keep_conflicts = true,
                                   .claim = claim,
                                   .context = loader->target};

    if (status != TC_OK)
        return status;
    status = tc_import_path(&made, loader->list->store, path, &how, err);
    for (size_t i = 0; i < made.count && status == TC_OK; i++)
        status = tc_loader_keep(loader, made.items[i].id, err);
    for (size_t i = 0; i < loader->target->config.secrets.values.count; i++)
        tc_secrets_add(&loader->list->secrets,
                       loader->target->config.secrets.values.entries[i].key);
    tc_imported_free(&made);
    return tc_loader_end(loader, status, err);
}
