/* Servers as targets: they are asked for what they serve, and no tool is called. */
#include <stdlib.h>
#include <strings.h>

#include "harvest/sources/servers/identity.h"
#include "harvest/target/configured.h"
#include "harvest/target/loader.h"

static const char smithery_prefix[] = "smithery:";

bool tc_is_remote_target(const char *argument)
{
    return strstr(argument, "://") || tc_str_starts(tc_str_of(argument), smithery_prefix);
}

static tc_status ask(tc_loader *loader, const char *source, tc_server_spec *servers, size_t count,
                     tc_error *err)
{
    tc_harvest_result result;
    tc_status status = TC_OK;

    for (size_t i = 0; i < count && status == TC_OK; i++) {
        servers[i].verbatim = &loader->list->secrets;
        status = tc_server_secrets(&loader->list->secrets, &servers[i], err);
    }
    if (status == TC_OK)
        status = tc_harvest_servers(&result, loader->list->store, source, servers, count,
                                    &loader->options->harvest, err);
    if (status != TC_OK)
        return tc_fail_at(err, status, "%s", loader->target->name);
    status = tc_loader_keep(loader, result.snapshot, err);
    return status == TC_OK ? tc_load_strays_of_snapshot(loader, result.snapshot, err) : status;
}

static tc_status ask_remote(tc_loader *loader, const char *argument, tc_error *err)
{
    tc_server_spec server = {.url = argument, .headers = loader->options->headers};

    if (strncasecmp(argument, "http://", 7) == 0 || strncasecmp(argument, "https://", 8) == 0) {
        loader->target->url = argument;
        return ask(loader, "url", &server, 1, err);
    }
    if (!tc_str_starts(tc_str_of(argument), smithery_prefix))
        return tc_fail(err, TC_EINPUT, "%s: only http and https URLs can be scanned",
                       loader->target->name);
    server = (tc_server_spec){.smithery = argument + strlen(smithery_prefix)};
    if (!*server.smithery)
        return tc_fail(err, TC_EINPUT,
                       "smithery: needs a server's name, as in smithery:acme/notes");
    return ask(loader, "smithery", &server, 1, err);
}

/* Takes over `name`. */
static tc_status begin(tc_loader *loader, tc_buf *name, tc_error *err)
{
    tc_status status = tc_buf_status(name, err);

    if (status == TC_OK)
        status = tc_loader_begin(loader, TC_TARGET_LIVE, tc_buf_str(name), NULL, err);
    tc_buf_free(name);
    return status;
}

tc_status tc_load_remote(tc_loader *loader, const char *argument, tc_error *err)
{
    tc_buf name = {0};
    tc_status status;

    if (strstr(argument, "://"))
        tc_redact(&name, tc_str_of(argument));
    else
        tc_buf_puts(&name, argument);
    if ((status = begin(loader, &name, err)) == TC_OK)
        status = ask_remote(loader, argument, err);
    return tc_loader_end(loader, status, err);
}

tc_status tc_load_command(tc_loader *loader, const char *const *argv, tc_error *err)
{
    tc_server_spec server = {.argv = argv};
    tc_buf name = {0};
    tc_status status;

    tc_server_put_address(&name, &server, NULL);
    if ((status = begin(loader, &name, err)) == TC_OK) {
        loader->target->argv = argv;
        status = ask(loader, "stdio", &server, 1, err);
    }
    return tc_loader_end(loader, status, err);
}

static bool is_chosen(const tc_loader *loader, const tc_config_entry *entry)
{
    const tc_map *only = loader->options->only;

    return !only || only->count == 0 || tc_map_find(only, entry->name);
}

/* Copies the entries to ask into `chosen`, and counts them. Names the others. */
static size_t choose_entries(tc_config_entry *chosen, tc_loader *loader, bool run)
{
    tc_target *file = loader->target;
    size_t count = 0;

    for (size_t i = 0; i < file->config.count; i++) {
        const tc_config_entry *entry = &file->config.entries[i];

        if (!is_chosen(loader, entry))
            continue;
        if (!run)
            file->not_asked++;
        else if (entry->disabled || entry->built_in)
            tc_gap_add(&file->notes, "%s: its tools, as it is %s", entry->name.ptr,
                       entry->disabled ? "switched off" : "a part of the client");
        else
            chosen[count++] = *entry;
    }
    if (file->not_asked > 0)
        tc_gap_add(&file->notes, "the tools of its servers: nothing was started or contacted (%s)",
                   loader->options->run_commands ? "name the file itself to have them run"
                                                 : "pass --run-commands");
    return count;
}

tc_status tc_load_configured(tc_loader *loader, bool run, tc_error *err)
{
    const tc_target *file = loader->target;
    const tc_configured_options how = {file->path, true, loader->options->no_environment,
                                       loader->options->note, loader->options->context};
    tc_configured plan = {0};
    tc_config_entry *chosen;
    size_t count;
    tc_status status = TC_OK;

    if (file->failure || !file->is_config)
        return TC_OK;
    if (!(chosen = calloc(file->config.count + 1, sizeof *chosen)))
        return tc_fail_memory(err);
    if ((count = choose_entries(chosen, loader, run)) > 0 &&
        (status = tc_configured_plan(&plan, chosen, count, &loader->list->secrets, &how, err)) ==
            TC_OK &&
        (status = tc_loader_begin(loader, TC_TARGET_LIVE, tc_str_of(file->name), file->path,
                                  err)) == TC_OK) {
        loader->target->configured = true;
        status = ask(loader, "config", plan.servers, plan.count, err);
    }
    tc_configured_free(&plan);
    free(chosen);
    return tc_loader_end(loader, status, err);
}
