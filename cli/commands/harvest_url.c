#include <stdlib.h>

#include "cli/shared/harvest.h"
#include "harvest/sources/servers/servers.h"
#include "net/url.h"

typedef struct {
    tc_harvest_options harvest;
    cli_list headers;
    const char *name, *source;
    bool alone;
} url_args;

static const url_args defaults = {.harvest = TC_HARVEST_INIT, .source = "url"};

static const cli_option options[] = {
    {"header", CLI_LIST, offsetof(url_args, headers), "'NAME: VALUE'",
     "send this to each URL; it is never stored"},
    {"name", CLI_TEXT, offsetof(url_args, name), "NAME", "store the server under this name"},
    {"alone", CLI_FLAG, offsetof(url_args, alone), NULL,
     "drop the servers of earlier runs from the source"},
    {"source", CLI_TEXT, offsetof(url_args, source), "NAME", "the snapshot's source (default url)"},
    {"restart", CLI_FLAG, offsetof(url_args, harvest.restart), NULL,
     "drop an interrupted harvest instead of resuming it"},
    CLI_INCLUDE(cli_network_options, offsetof(url_args, harvest)),
    {0},
};

static tc_status describe_servers(tc_server_spec *servers, const cli_list *urls,
                                  const url_args *args, tc_error *err)
{
    if (args->name && urls->count > 1)
        return tc_fail(err, TC_EINPUT, "--name is for a single URL");
    for (size_t i = 0; i < urls->count; i++) {
        tc_url url;
        tc_status status = tc_url_parse(&url, urls->items[i], NULL, err);

        /* It may hold a credential, so it is named by its place. */
        if (status != TC_OK)
            return tc_fail_at(err, status, "URL %zu", i + 1);
        tc_url_free(&url);
        servers[i] = (tc_server_spec){
            .name = args->name, .url = urls->items[i], .headers = args->headers.items};
    }
    return TC_OK;
}

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const url_args *args = arguments;
    tc_harvest_options harvest = args->harvest;
    tc_server_spec *servers = calloc(cli->operands.count, sizeof *servers);
    tc_status status =
        servers ? describe_servers(servers, &cli->operands, args, err) : tc_fail_memory(err);

    harvest.keep_others = !args->alone && cli->operands.count == 1;
    if (status == TC_OK)
        status =
            cli_harvest_servers(cli, &harvest, args->source, servers, cli->operands.count, err);
    free(servers);
    return status;
}

const cli_command cli_harvest_url_command = {
    .name = "harvest url",
    .operands = "URL...",
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .summary = "Ask remote MCP servers for their tools",
    .description = "Lists each server's tools into one snapshot, over whichever protocol revision "
                   "and transport it speaks. No tool is called. A server that fails is stored with "
                   "its outcome and the reason, and is no error.\n"
                   "With one URL, the snapshot also holds the servers of earlier runs, as they "
                   "were last seen.",
    .example = "toolcensus harvest url https://mcp.example.org/mcp\n"
               "toolcensus harvest url --header \"Authorization: Bearer $TOKEN\" "
               "http://localhost:8000/mcp",
    CLI_HARVEST_COMMAND(options, defaults),
    .run = run,
};
