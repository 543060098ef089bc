/* What the commands that fetch share: options, Ctrl-C, the progress line and the summary. */
#ifndef CLI_HARVEST_COMMON_H
#define CLI_HARVEST_COMMON_H

#include "cli/cli.h"
#include "cli/shared/judge.h"
#include "harvest/sources/servers/servers.h"

/* For CLI_INCLUDE, each at the offset of a tc_harvest_options that starts as TC_HARVEST_INIT. */
extern const cli_option cli_network_options[]; /* --rate, --timeout, --contact and the like */
extern const cli_option cli_service_options[]; /* --base-url, --limit and --restart */

/* The members of a cli_command that all harvests have in common. */
#define CLI_HARVEST_COMMAND(option_table, default_args)                                    \
    .uses = CLI_USES_DB, .views = TC_VIEW_PROSE | TC_VIEW_DATA, .options = (option_table), \
    .args_size = sizeof(default_args), .defaults = &(default_args)

/* Give a source `options` and `result`. It must stay where it is from beginning to end. */
typedef struct {
    cli_context *cli;
    tc_harvest_options options; /* the given ones, with the stop flag, the judge and progress */
    tc_harvest_result result;
    cli_judge packs;
    tc_judge judge;
    int64_t logged_ms;
} cli_harvest;

/* Opens the store. The first SIGINT, SIGTERM or SIGHUP then sets the stop flag; a second kills. */
tc_status cli_harvest_begin(cli_harvest *out, cli_context *cli, const tc_harvest_options *given,
                            tc_error *err);
/* Writes the summary of a finished snapshot, or adds to a failure how to resume. Returns either. */
tc_status cli_harvest_end(cli_harvest *harvest, tc_status status, tc_error *err);

/* The whole of a harvest of servers that the user named. */
tc_status cli_harvest_servers(cli_context *cli, const tc_harvest_options *given, const char *source,
                              const tc_server_spec *servers, size_t count, tc_error *err);

#endif
