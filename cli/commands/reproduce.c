#include "analyze/reproduce/show.h"
#include "cli/cli.h"

typedef struct {
    cli_list claims;
    const char *study;
} reproduce_args;

static const cli_option options[] = {
    {"claims", CLI_LIST, offsetof(reproduce_args, claims), "FILE",
     "also the study in this YAML file; repeatable"},
    {"study", CLI_TEXT, offsetof(reproduce_args, study), "ID",
     "only this study: false-alarms, money-vocabulary, or a file's id"},
    {0},
};

static tc_status load_studies(tc_studies *studies, const reproduce_args *args, tc_error *err)
{
    tc_status status = tc_studies_add_builtin(studies, err);

    for (size_t i = 0; status == TC_OK && i < args->claims.count; i++)
        status = tc_studies_add_file(studies, args->claims.items[i], err);
    return status == TC_OK && args->study ? tc_studies_keep(studies, args->study, err) : status;
}

static void refuse(cli_context *cli, const tc_snapshots *snapshots)
{
    size_t invented = 0;

    for (size_t i = 0; i < snapshots->count; i++)
        invented += snapshots->items[i].invented;
    if (invented < snapshots->count)
        cli_note(cli, "refused: no claim can be measured on the chosen snapshots");
    else if (invented > 0)
        cli_note(cli, "refused: the data is invented, so it says nothing about a published figure. "
                      "Harvest or import a real corpus first.");
    cli->exit_code = CLI_EXIT_REFUSED;
}

static tc_status run(cli_context *cli, const void *args, tc_error *err)
{
    const tc_snapshots *snapshots = &cli->snapshots;
    tc_reproduction result = {0};
    tc_stamp stamp;
    tc_status status = load_studies(&result.studies, args, err);

    if (status == TC_OK)
        status = cli_choose_snapshots(cli, err);
    for (size_t i = 0; status == TC_OK && i < snapshots->count; i++) {
        tc_scope scope = cli_scope(cli, &snapshots->items[i]);

        status = tc_reproduce(&result, &scope, err);
    }
    if (status == TC_OK)
        status = cli_stamp(&stamp, cli, snapshots, NULL, err);
    if (status == TC_OK) {
        tc_doc_stamp(&cli->doc, tc_stamp_json(&stamp));
        tc_show_reproduction(&cli->doc, &result);
        tc_show_stamp(&cli->doc, &stamp);
        if (!tc_reproduction_has_verdict(&result))
            refuse(cli, snapshots);
    }
    tc_reproduction_free(&result);
    return status;
}

const cli_command cli_reproduce_command = {
    .name = "reproduce",
    .summary = "Set published figures beside ours, with a verdict",
    .description =
        "Measures each published claim on the chosen snapshots, like for like: in the same unit, "
        "on the fields that the study's source supplied, and with only the rules that could run "
        "there. A claim differs if Fisher's exact p is below 0.05.\n"
        "Exits with 3 if no claim can be measured, as on the invented sample corpus.",
    .example = "toolcensus reproduce --snapshot smithery\n"
               "toolcensus reproduce --claims my-study.yaml --study my-study --format markdown",
    .uses = CLI_USES_CORPUS | CLI_USES_NO_ATTACKS,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA | TC_VIEW_ROWS,
    .options = options,
    .args_size = sizeof(reproduce_args),
    .run = run,
};
