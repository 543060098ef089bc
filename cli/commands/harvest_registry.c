#include "cli/shared/harvest.h"
#include "harvest/sources/registry/registry.h"

typedef struct {
    tc_harvest_options harvest;
    bool list_only;
} registry_args;

static const registry_args defaults = {.harvest = TC_HARVEST_INIT};

static const cli_option options[] = {
    {"list-only", CLI_FLAG, offsetof(registry_args, list_only), NULL,
     "store the entries, and ask no server for its tools"},
    CLI_INCLUDE(cli_service_options, offsetof(registry_args, harvest)),
    CLI_INCLUDE(cli_network_options, offsetof(registry_args, harvest)),
    {0},
};

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const registry_args *args = arguments;
    cli_harvest harvest;
    tc_status status = cli_harvest_begin(&harvest, cli, &args->harvest, err);

    if (status == TC_OK)
        status = tc_harvest_registry(&harvest.result, cli->store, args->list_only, &harvest.options,
                                     err);
    return cli_harvest_end(&harvest, status, err);
}

const cli_command cli_harvest_registry_command = {
    .name = "harvest registry",
    .summary = "Ask every server in the official MCP registry for its tools",
    .description = "Lists the latest version of every entry, and asks its remotes for their tools "
                   "until one answers. No tool is called and no package is run. Addresses that are "
                   "not public are refused. --base-url is the part before /v0.1.\n"
                   "After an interruption the same command carries on where it stopped.",
    .example = "toolcensus harvest registry --contact you@example.org\n"
               "toolcensus harvest registry --list-only",
    CLI_HARVEST_COMMAND(options, defaults),
    .run = run,
};
