#include <inttypes.h>

#include "base/array.h"
#include "cli/cli.h"

typedef struct {
    bool all;
    int format;
} export_args;

static const cli_option options[] = {
    {"all", CLI_FLAG, offsetof(export_args, all), NULL,
     "every snapshot, not only each source's newest"},
    {"format", CLI_CHOICE, offsetof(export_args, format), "jsonl", "the only one"},
    {0},
};

typedef struct {
    cli_context *cli;
    const tc_snapshot *snapshot;
    size_t lines;
} exporting;

static tc_status put_subject(const tc_subject *subject, void *result, void *context, tc_error *err)
{
    exporting *state = context;
    cli_context *cli = state->cli;
    tc_status status =
        tc_subject_line(&cli->out, cli->store, state->snapshot, subject, state->lines++ == 0, err);

    (void)result;
    return status == TC_OK ? cli_stream(cli, err) : status;
}

static tc_status put_snapshot(cli_context *cli, const tc_snapshot *snapshot, tc_error *err)
{
    exporting state = {cli, snapshot, 0};
    tc_scope scope = cli_scope(cli, snapshot);

    if (snapshot->subjects == 0)
        cli_note(cli, "Snapshot %" PRId64 " has no subjects, so it has no lines.", snapshot->id);
    scope.include_tests = scope.include_attacks = true;
    scope.threads = 1;
    return tc_walk(&scope, &(tc_walker){.context = &state, .consume = put_subject}, err);
}

static int compare_ids(const void *a, const void *b)
{
    return TC_COMPARE(((const tc_snapshot *)a)->id, ((const tc_snapshot *)b)->id);
}

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const export_args *args = arguments;
    const tc_snapshots *chosen = &cli->snapshots;
    tc_snapshots all = {0};

    if (args->all && cli->snapshot_names.count > 0)
        return tc_fail(err, TC_EINPUT, "give --all or --snapshot, not both");
    tc_status status = cli_choose_snapshots(cli, err);
    if (status == TC_OK)
        status = tc_snapshots_all(&all, cli->store, err);
    if (status != TC_OK)
        return status;
    if (!args->all && cli->snapshot_names.count == 0 && all.count > chosen->count)
        cli_note(cli,
                 "Exporting %zu of %zu snapshots, one for each source; --all exports them all.",
                 chosen->count, all.count);

    /* In the order in which they were stored, which an import then keeps. */
    tc_snapshots *list = args->all ? &all : &cli->snapshots;
    tc_sort(list->items, list->count, sizeof *list->items, compare_ids);
    for (size_t i = 0; status == TC_OK && i < list->count; i++)
        status = put_snapshot(cli, &list->items[i], err);
    tc_snapshots_free(&all);
    return status;
}

const cli_command cli_export_command = {
    .name = "export",
    .summary = "Write snapshots as a corpus file",
    .description =
        "Writes JSON Lines to standard output, one subject a line, whatever its outcome. "
        "Importing them rebuilds the same snapshots, with the same corpus digest.",
    .example = "toolcensus export --all | gzip >corpus.jsonl.gz\n"
               "toolcensus export --snapshot smithery >smithery.jsonl",
    .uses = CLI_USES_DB | CLI_USES_SNAPSHOT | CLI_USES_SPLIT,
    .options = options,
    .args_size = sizeof(export_args),
    .run = run,
};
