#include "cli/shared/scan.h"

static const cli_option options[] = {
    {"lock", CLI_OUTPUT, offsetof(cli_scan_args, lock), "FILE",
     "the file to write (default: toolcensus.lock)"},
    CLI_INCLUDE(cli_scan_options, 0),
    {0},
};

static tc_status run(cli_context *cli, const void *args, tc_error *err)
{
    return cli_scan(cli, args, true, err);
}

const cli_command cli_lock_command = {
    .name = "lock",
    .summary = "Approve what the targets serve now, so that any change fails",
    .description =
        "Scans the targets as 'scan' does, shows what differs from the lock, and writes their "
        "definitions and commands to it, with no credential. Give all the targets: the lock holds "
        "those and no others. With --server, the other servers stay as they are.\n"
        "Nothing is written, and the exit status is that of 'scan', if a finding gates and is not "
        "waived or if something could not be read.",
    .example = "toolcensus lock --run-commands .mcp.json\n"
               "toolcensus lock --run-commands --server notes .mcp.json\n"
               "toolcensus lock --lock tools.lock src",
    CLI_SCAN_COMMAND,
    .options = options,
    .defaults = &(const cli_scan_args){.lock = "toolcensus.lock", CLI_SCAN_INIT},
    .run = run,
};
