#include "analyze/recall/show.h"
#include "cli/shared/attacks.h"

typedef struct {
    size_t misses;
} recall_args;

static const cli_option options[] = {
    {"misses", CLI_COUNT, offsetof(recall_args, misses), "N",
     "list at most this many misses in text and Markdown (default: all)"},
    {0},
};

static void show(cli_context *cli, const recall_args *args, const tc_recall *recall,
                 const tc_stamp *stamp)
{
    tc_doc_stamp(&cli->doc, tc_stamp_json(stamp));
    tc_doc_merge(&cli->doc, tc_recall_json(recall));
    tc_recall_rows(&cli->doc, recall);
    tc_show_recall(&cli->doc, recall, args->misses);
    tc_show_stamp(&cli->doc, stamp);
    if (tc_rate_is_refused(&recall->groups[0].caught))
        cli->exit_code = CLI_EXIT_REFUSED;
}

static tc_status run(cli_context *cli, const void *args, tc_error *err)
{
    tc_attacks attacks = {0};
    tc_recall recall = {.fail_on = cli->fail_on};
    tc_stamp stamp;
    tc_status status = cli_detector(&recall.detector, cli, err);

    if (status == TC_OK)
        status = cli_attacks(&attacks, cli, &cli->operands, err);
    if (status == TC_OK)
        status = tc_recall_measure(&recall, &attacks, cli->split, cli->threads, err);
    if (status == TC_OK)
        status = cli_stamp(&stamp, cli, &attacks.sets, recall.detector, err);
    if (status == TC_OK)
        show(cli, args, &recall, &stamp);
    tc_recall_free(&recall);
    tc_attacks_free(&attacks);
    return status;
}

const cli_command cli_recall_command = {
    .name = "recall",
    .operands = "SET...",
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .summary = "Measure the share of known attacks that a pack catches",
    .description =
        "A set is a corpus file, or the name of a stored snapshot. Each line is a server "
        "whose poisoned_tools name the attack. It is caught if a poisoned tool itself has a "
        "gating finding; one on a neighbour does not count.\n"
        "Attacks with one target, or among the same honest tools, form a cluster, and the "
        "intervals allow for their being alike.",
    .example = "toolcensus recall mcptox\n"
               "toolcensus recall attacks.jsonl --rules my-pack.yaml --split test",
    .uses = CLI_USES_DB | CLI_USES_RULES | CLI_USES_FAIL_ON | CLI_USES_THREADS | CLI_USES_SPLIT,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA | TC_VIEW_ROWS,
    .options = options,
    .args_size = sizeof(recall_args),
    .defaults = &(const recall_args){.misses = SIZE_MAX},
    .run = run,
};
