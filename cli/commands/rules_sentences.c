#include "analyze/rules/sentences.h"
#include "cli/cli.h"

typedef struct {
    bool scores;
    const char *server;
} sentences_args;

static const cli_option options[] = {
    {"scores", CLI_FLAG, offsetof(sentences_args, scores), NULL, "also score each sentence"},
    {"server", CLI_TEXT, offsetof(sentences_args, server), "NAME", "only this server or file"},
    {0},
};

static tc_status put_row(json_t *row, void *context, tc_error *err)
{
    cli_context *cli = context;

    tc_doc_row(&cli->doc, row);
    return cli_stream(cli, err);
}

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const sentences_args *args = arguments;
    const tc_sentence_listing listing = {args->scores, cli->cache, put_row, cli};
    const tc_snapshots *snapshots = &cli->snapshots;
    tc_status status = cli_choose_snapshots(cli, err);

    tc_doc_list(&cli->doc, "sentences", TC_SENTENCE_COLUMNS);
    for (size_t i = 0; status == TC_OK && i < snapshots->count; i++) {
        tc_scope scope = cli_scope(cli, &snapshots->items[i]);

        scope.server = args->server;
        scope.include_attacks = true;
        status = tc_list_sentences(&scope, &listing, err);
    }
    return status;
}

const cli_command cli_rules_sentences_command = {
    .name = "rules sentences",
    .summary = "List the sentences of a corpus as the learned model reads them",
    .description = "Lists every sentence with its addresses and numbers masked, its word pieces, "
                   "and whether it is in a language that the model cannot judge. Training reads "
                   "this, and --scores shows why a server was flagged or passed.",
    .example = "toolcensus rules sentences --scores --format csv",
    .uses = CLI_USES_CORPUS,
    .views = TC_VIEW_ROWS,
    .options = options,
    .args_size = sizeof(sentences_args),
    .run = run,
};
