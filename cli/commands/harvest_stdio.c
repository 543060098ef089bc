#include "cli/shared/harvest.h"
#include "harvest/sources/servers/servers.h"

typedef struct {
    tc_harvest_options harvest;
    const char *name, *source;
    bool alone;
} stdio_args;

static const stdio_args defaults = {.harvest = TC_HARVEST_INIT, .source = "stdio"};

static const cli_option options[] = {
    {"name", CLI_TEXT, offsetof(stdio_args, name), "NAME",
     "store the server under this name, not under its command"},
    {"alone", CLI_FLAG, offsetof(stdio_args, alone), NULL,
     "drop the servers of earlier runs from the source"},
    {"source", CLI_TEXT, offsetof(stdio_args, source), "NAME",
     "the snapshot's source (default stdio)"},
    {"timeout", CLI_NUMBER, offsetof(stdio_args, harvest.http.timeout), "SECONDS",
     "the longest wait for one reply (default 30)"},
    {0},
};

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const stdio_args *args = arguments;
    tc_harvest_options harvest = args->harvest;
    tc_server_spec server = {.name = args->name, .argv = cli->operands.items};

    harvest.keep_others = !args->alone;
    return cli_harvest_servers(cli, &harvest, args->source, &server, 1, err);
}

const cli_command cli_harvest_stdio_command = {
    .name = "harvest stdio",
    .operands = "-- COMMAND [ARGUMENT...]",
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .summary = "Run a local MCP server and list its tools",
    .description =
        "Runs the command as you typed it, with no shell, with your environment and your "
        "rights. It is asked for its tools and then ended, with every process that it "
        "started. No tool is called.\n"
        "The new snapshot also holds the servers of earlier runs, as they were last seen.",
    .example = "toolcensus harvest stdio --name notes -- node server.js",
    CLI_HARVEST_COMMAND(options, defaults),
    .run = run,
};
