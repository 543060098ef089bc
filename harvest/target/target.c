#include "harvest/target/target.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

#include "harvest/extract/paths.h"
#include "harvest/import/import.h"
#include "harvest/sources/folder/folder.h"
#include "harvest/sources/servers/servers.h"

static const char smithery_prefix[] = "smithery:";

static tc_target_kind kind_of(const char *argument)
{
    struct stat facts;

    if (strncasecmp(argument, "http://", 7) == 0 || strncasecmp(argument, "https://", 8) == 0)
        return TC_TARGET_URL;
    if (tc_str_starts(tc_str_of(argument), smithery_prefix))
        return TC_TARGET_SMITHERY;
    if (strcmp(argument, "-") != 0 && stat(argument, &facts) == 0 &&
        (S_ISDIR(facts.st_mode) || tc_language_of(argument) != TC_LANGUAGE_NONE))
        return TC_TARGET_SOURCE;
    return TC_TARGET_FILE;
}

static tc_status choose(tc_target *target, tc_store *store, const tc_imported *made, tc_error *err)
{
    const char **names = calloc(made->count + 1, sizeof *names);
    tc_arena arena = {0};
    tc_status status = TC_OK;

    for (size_t i = 0; names && i < made->count; i++) {
        char id[sizeof "-9223372036854775808"];

        (void)snprintf(id, sizeof id, "%lld", (long long)made->items[i].id);
        names[i] = tc_arena_text(&arena, id);
    }
    if (!names || arena.failed)
        status = tc_fail_memory(err);
    else if (made->count > 0) /* no names would mean every snapshot */
        status = tc_snapshots_choose(&target->snapshots, store, names, made->count, err);
    tc_arena_free(&arena);
    free(names);
    return status;
}

static tc_status choose_one(tc_target *target, tc_store *store, int64_t id, tc_error *err)
{
    return choose(target, store,
                  &(tc_imported){.items = &(tc_imported_snapshot){.id = id}, .count = 1}, err);
}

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
    json_t *tools = NULL;
    tc_status status;

    if (tc_config_recognise(document)) {
        target->is_config = true;
        if ((status = tc_config_read(&target->config, text, err)) != TC_OK ||
            (status = tc_reply_tools(&tools, document, err)) != TC_OK)
            return status;
        *taken = !holds_object(tools) && !json_object_get(document, "inputSchema");
        json_decref(tools);
    }
    /* Only line numbers depend on this, and a stream of several values has none. */
    if (!*taken && tc_json_places_parse(&target->document, text, TC_JSON_RELAXED, NULL) != TC_OK)
        tc_json_places_free(&target->document);
    return TC_OK;
}

static tc_status load_file(tc_target *target, tc_store *store, const char *path,
                           const tc_target_options *options, tc_error *err)
{
    const tc_import_options how = {.live = options->live,
                                   .supplies = options->supplies,
                                   .keep_conflicts = true,
                                   .claim = claim,
                                   .context = target};
    tc_imported made = {0};
    tc_status status;

    if (strstr(path, "://"))
        return tc_fail(err, TC_EINPUT, "%s: only http and https URLs can be scanned", target->name);
    if ((status = tc_import_path(&made, store, path, &how, err)) == TC_OK)
        status = choose(target, store, &made, err);
    tc_imported_free(&made);
    return status;
}

static tc_status load_source(tc_target *target, tc_store *store, const char *path, tc_error *err)
{
    int64_t id;
    tc_status status = tc_harvest_source(&id, store, &(tc_source_options){.directory = path}, err);

    return status == TC_OK ? choose_one(target, store, id, err) : status;
}

static tc_status load_server(tc_target *target, tc_store *store, const char *argument,
                             const tc_target_options *options, tc_error *err)
{
    const tc_harvest_options defaults = TC_HARVEST_DEFAULTS;
    tc_server_spec server = {0};
    tc_harvest_result result;
    tc_status status;

    if (target->kind == TC_TARGET_SMITHERY) {
        server.smithery = argument + strlen(smithery_prefix);
        if (!*server.smithery)
            return tc_fail(err, TC_EINPUT,
                           "smithery: needs a server's name, as in smithery:acme/notes");
    } else {
        server = (tc_server_spec){.url = argument, .headers = options->headers};
        tc_secrets_learn(&target->secrets, TC_STR(""), tc_str_of(argument));
        for (const char *const *header = options->headers; header && *header; header++)
            tc_secrets_learn(&target->secrets, TC_STR(""), tc_str_of(*header));
    }
    if ((status = tc_secrets_status(&target->secrets, err)) != TC_OK)
        return status;
    status = tc_harvest_servers(&result, store, server.url ? "url" : "smithery", &server, 1,
                                options->harvest ? options->harvest : &defaults, err);
    if (status != TC_OK)
        return tc_fail_at(err, status, "%s", target->name);
    return choose_one(target, store, result.snapshot, err);
}

tc_status tc_target_load(tc_target *out, tc_store *scratch, const char *argument,
                         const tc_target_options *options, tc_error *err)
{
    tc_buf name = {0};

    out->kind = kind_of(argument);
    if (strstr(argument, "://"))
        tc_redact(&name, tc_str_of(argument));
    else
        tc_buf_puts(&name, strcmp(argument, "-") == 0 ? "<stdin>" : argument);
    if (!(out->name = tc_buf_detach(&name)))
        return tc_fail_memory(err);
    if (out->kind == TC_TARGET_FILE)
        return load_file(out, scratch, argument, options, err);
    if (out->kind == TC_TARGET_SOURCE)
        return load_source(out, scratch, argument, err);
    return load_server(out, scratch, argument, options, err);
}

void tc_target_free(tc_target *target)
{
    free(target->name);
    tc_snapshots_free(&target->snapshots);
    tc_config_free(&target->config);
    tc_json_places_free(&target->document);
    tc_secrets_free(&target->secrets);
    *target = (tc_target){0};
}
