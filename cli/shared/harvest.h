/* What the commands that fetch share: options, Ctrl-C, the progress line and the summary. */
#ifndef CLI_HARVEST_COMMON_H
#define CLI_HARVEST_COMMON_H

#include "cli/cli.h"
#include "harvest/sources/servers/servers.h"

/* For CLI_INCLUDE, each at the offset of a tc_harvest_options that starts as TC_HARVEST_INIT. */
extern const cli_option cli_network_options[]; /* --rate, --timeout, --contact and the like */
extern const cli_option cli_service_options[]; /* --base-url, --limit and --restart */

/* The members of a cli_command that all harvests have in common. */
#define CLI_HARVEST_COMMAND(option_table, default_args)                                    \
    .uses = CLI_USES_DB, .views = TC_VIEW_PROSE | TC_VIEW_DATA, .options = (option_table), \
    .args_size = sizeof(default_args), .defaults = &(default_args)

typedef tc_status cli_source(tc_harvest_result *result, tc_store *store,
                             const tc_harvest_options *options, const void *context, tc_error *err);

/*
 * Opens the store, runs the source with a progress line, and ends with cli_harvest_end. The first
 * SIGINT, SIGTERM or SIGHUP sets the source's stop flag, and a second one kills.
 */
tc_status cli_harvest_run(cli_context *cli, const tc_harvest_options *given, cli_source *source,
                          const void *context, tc_error *err);

/* Servers that the user named, and the source of their snapshot. */
typedef struct {
    const char *source;
    const tc_server_spec *items;
    size_t count;
} cli_servers;

tc_status cli_harvest_servers(cli_context *cli, const tc_harvest_options *given,
                              cli_servers servers, tc_error *err);

/* Writes the summary of a finished snapshot, or adds to a failure how to resume. Returns either. */
tc_status cli_harvest_end(cli_context *cli, const tc_harvest_result *result, tc_status status,
                          tc_error *err);

#endif
