#include "base/clock.h"
#include "cli/shared/harvest.h"
#include "harvest/sources/folder/folder.h"

static const cli_option options[] = {
    {"name", CLI_TEXT, offsetof(tc_source_options, repository), "NAME",
     "the repository that the files belong to (default: the directory's name)"},
    {"source", CLI_TEXT, offsetof(tc_source_options, source), "NAME",
     "the snapshot's source (default: source: and the repository)"},
    {0},
};

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    tc_source_options settings = *(const tc_source_options *)arguments;
    cli_harvest harvest = {cli, .result.finished = true};
    int64_t started = tc_clock_ms();
    tc_status status;

    if ((settings.source && !*settings.source) || (settings.repository && !*settings.repository))
        return tc_fail(err, TC_EINPUT, "--source and --name cannot be empty");
    settings.directory = cli->operands.items[0];
    status = cli_open_store(cli, TC_STORE_WRITE, err);
    if (status == TC_OK)
        status = tc_harvest_source(&harvest.result.snapshot, cli->store, &settings, err);
    harvest.result.progress.elapsed_ms = tc_clock_ms() - started;
    return status == TC_OK ? cli_harvest_end(&harvest, status, err) : status;
}

const cli_command cli_harvest_source_command = {
    .name = "harvest source",
    .operands = "DIR",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Take a snapshot of the tools that source code defines",
    .description =
        "Reads the TypeScript, JavaScript, Python and Go in a checkout or an unpacked package, and "
        "stores the tools of each file. No code is run. A field that is not a constant is stored "
        "as unknown.\n"
        "Tests, fixtures and vendored code are marked, and left out of rates.",
    .example = "toolcensus harvest source ~/src/notes-server\n"
               "toolcensus harvest source --name acme/notes package/",
    .uses = CLI_USES_DB,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA,
    .options = options,
    .args_size = sizeof(tc_source_options),
    .run = run,
};
