#include "cli/shared/scan.h"

static const cli_option options[] = {
    {"lock", CLI_TEXT, offsetof(cli_scan_args, lock), "FILE",
     "also fail on any difference from this file, which 'lock' writes"},
    CLI_INCLUDE(cli_scan_options, 0),
    {0},
};

static tc_status run(cli_context *cli, const void *args, tc_error *err)
{
    return cli_scan(cli, args, false, err);
}

const cli_command cli_scan_command = {
    .name = "scan",
    .summary = "Check a server, file, folder or client configuration",
    .description =
        "A target is a file that 'import' reads, a client's configuration in JSON, TOML or YAML, "
        "- for standard input, a folder, a file of source code, a server's URL, or smithery:NAME. "
        "The words after -- are a local server, which is run with your rights. A configuration's "
        "servers are started or contacted only with --run-commands. No tool is called, and no "
        "store is used.\n"
        "Exits with 2 when a finding is at or above --fail-on or anything differs from the lock, "
        "and with 1 when a target could not be read or scanned in full.",
    .example = "toolcensus scan -- node server.js\n"
               "toolcensus scan --run-commands --lock toolcensus.lock .mcp.json\n"
               "toolcensus scan src --waivers waivers.json --format sarif >scan.sarif",
    CLI_SCAN_COMMAND,
    .options = options,
    .defaults = &(const cli_scan_args){CLI_SCAN_INIT},
    .run = run,
};
