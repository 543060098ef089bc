#include "cli/shared/harvest.h"
#include "harvest/sources/smithery/smithery.h"

static const tc_harvest_options defaults = TC_HARVEST_INIT;

static const cli_option options[] = {
    CLI_INCLUDE(cli_service_options, 0),
    CLI_INCLUDE(cli_network_options, 0),
    {0},
};

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    cli_harvest harvest;
    tc_status status = cli_harvest_begin(&harvest, cli, arguments, err);

    if (status == TC_OK)
        status = tc_harvest_smithery(&harvest.result, cli->store, &harvest.options, err);
    return cli_harvest_end(&harvest, status, err);
}

const cli_command cli_harvest_smithery_command = {
    .name = "harvest smithery",
    .summary = "Take a snapshot of the Smithery directory",
    .description = "Lists every server on Smithery and stores the copy of its tools that Smithery "
                   "keeps. No server is contacted. SMITHERY_API_KEY is sent if it is set. "
                   "--base-url is the part before /servers.\n"
                   "After an interruption the same command carries on where it stopped.",
    .example = "toolcensus harvest smithery --contact you@example.org\n"
               "toolcensus harvest smithery --limit 200",
    CLI_HARVEST_COMMAND(options, defaults),
    .run = run,
};
