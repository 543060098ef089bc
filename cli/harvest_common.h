/* What the commands that fetch share: options, Ctrl-C, the progress line and the summary. */
#ifndef CLI_HARVEST_COMMON_H
#define CLI_HARVEST_COMMON_H

#include "cli/cli.h"
#include "harvest/run.h"

/* For CLI_INCLUDE, each at the offset of a tc_harvest_options that starts as TC_HARVEST_INIT. */
extern const cli_option cli_network_options[]; /* --rate, --timeout, --contact and the like */
extern const cli_option cli_service_options[]; /* --base-url, --limit and --restart */

#define CLI_HARVEST_FORMATS (CLI_FORMAT_TEXT | CLI_FORMAT_JSON)

typedef struct {
    cli_context *cli;
    tc_harvest_options options; /* to pass on: the given ones, with the stop flag and progress */
    int64_t logged_ms;
} cli_harvest;

/*
 * From here on the first SIGINT, SIGTERM or SIGHUP sets the stop flag, and a second one kills.
 * `harvest` must stay where it is while its options are in use.
 */
void cli_harvest_begin(cli_harvest *harvest, cli_context *cli, const tc_harvest_options *given);

/* Writes the summary of a finished snapshot, or adds to a failure how to resume. Returns either. */
tc_status cli_harvest_end(cli_context *cli, const tc_harvest_result *result, tc_status status,
                          tc_error *err);

#endif
