#include "cli/shared/harvest.h"
#include "harvest/sources/github/github.h"

typedef struct {
    tc_harvest_options harvest;
    cli_list queries;
    tc_github_preset preset;
    tc_fields selected_on;
} arguments;

static const arguments defaults = {.harvest = TC_HARVEST_INIT};

static const cli_option options[] = {
    {"query", CLI_LIST, offsetof(arguments, queries), "TEXT",
     "a code search, in place of the preset's; may be repeated"},
    {"preset", CLI_CHOICE, offsetof(arguments, preset), "default|published",
     "queries for all three languages, or the published study's"},
    {"selected-on", CLI_FIELDS, offsetof(arguments, selected_on), "FIELD",
     "the queries choose files for having this field, so its adoption rate is refused"},
    CLI_INCLUDE(cli_service_options, offsetof(arguments, harvest)),
    CLI_INCLUDE(cli_network_options, offsetof(arguments, harvest)),
    {0},
};

static tc_status run(cli_context *cli, const void *given, tc_error *err)
{
    const arguments *args = given;
    tc_github_options github = {args->queries.items, args->queries.count, args->preset,
                                args->selected_on};
    cli_harvest harvest;
    tc_status status;

    if (github.query_count && github.preset != TC_GITHUB_DEFAULT)
        return tc_fail(err, TC_EINPUT, "give --query or --preset, not both");
    status = cli_harvest_begin(&harvest, cli, &args->harvest, err);
    if (status == TC_OK)
        status = tc_harvest_github(&harvest.result, cli->store, &github, &harvest.options, err);
    return cli_harvest_end(&harvest, status, err);
}

const cli_command cli_harvest_github_command = {
    .name = "harvest github",
    .summary = "Take a snapshot of source files found by GitHub's code search",
    .description =
        "Searches public code, fetches each file at the commit where it was found, and stores the "
        "tools that it defines. No code is run. The token comes from GITHUB_TOKEN, GH_TOKEN or "
        "`gh auth token`. GitHub allows 10 searches a minute and 5,000 files an hour.\n"
        "After an interruption the same command carries on where it stopped.",
    .example = "toolcensus harvest github --limit 500\n"
               "toolcensus harvest github --preset published\n"
               "toolcensus harvest github --query 'registerTool org:acme'",
    CLI_HARVEST_COMMAND(options, defaults),
    .run = run,
};
