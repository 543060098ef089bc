#include "cli/shared/importing.h"

static const cli_option options[] = {
    {"series", CLI_TEXT, offsetof(tc_import_options, series), "NAME",
     "put the snapshots in this series, to join sources that have a date in their name"},
    {"source", CLI_TEXT, offsetof(tc_import_options, source), "NAME",
     "the source, in place of the lines' own or the file's name"},
    {"name", CLI_TEXT, offsetof(tc_import_options, name), "NAME",
     "the server that a saved reply came from (default: the file's name)"},
    {"live", CLI_FLAG, offsetof(tc_import_options, live), NULL,
     "the listings are first-hand, so a field that is absent was not served"},
    {"supplies", CLI_FIELDS, offsetof(tc_import_options, supplies), "FIELDS",
     "the source supplies these fields, even if no definition shows one"},
    {"selected-on", CLI_FIELDS, offsetof(tc_import_options, selected_on), "FIELD",
     "subjects were chosen for having this field, so its adoption rate is refused"},
    {"skip-bad", CLI_FLAG, offsetof(tc_import_options, skip_bad), NULL,
     "skip and count broken lines, instead of refusing the file"},
    {0},
};

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const tc_import_options *settings = arguments;

    if ((settings->source && !*settings->source) || (settings->name && !*settings->name) ||
        (settings->series && !*settings->series))
        return tc_fail(err, TC_EINPUT, "--source, --name and --series cannot be empty");

    tc_status status = cli_importing_begin(cli, err);

    for (size_t i = 0; status == TC_OK && i < cli->operands.count; i++) {
        cli_importing state = {cli, cli->operands.items[i]};
        const tc_import_options how = cli_importing_options(&state, *settings);
        tc_imported imported = {0};

        status = tc_import_path(&imported, cli->store, state.path, &how, err);
        if (status == TC_OK)
            status = cli_importing_report(&state, &imported, err);
        else
            cli_note(cli, "Nothing of %s was stored%s.", state.path,
                     i + 1 < cli->operands.count ? ", nor of the files after it" : "");
        tc_imported_free(&imported);
    }
    return status;
}

const cli_command cli_import_command = {
    .name = "import",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .summary = "Add corpus files or saved replies to the store",
    .description =
        "Makes a snapshot for each source in each file. A FILE is plain or gzip, or - for standard "
        "input. It holds corpus lines, a saved tools/list reply (bare result, JSON-RPC envelope, "
        "batch or SSE frames), an array of tools, or Smithery detail replies.\n"
        "A file is stored whole or not at all, and importing it again adds nothing. Files that "
        "hold different servers of one harvest become one snapshot.",
    .example = "toolcensus import corpus.jsonl.gz\n"
               "toolcensus import --series smithery smithery-*.jsonl.gz\n"
               "toolcensus import --live --name acme/notes reply.json",
    .uses = CLI_USES_DB,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA | TC_VIEW_ROWS,
    .options = options,
    .args_size = sizeof(tc_import_options),
    .run = run,
};
