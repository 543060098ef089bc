#include "analyze/rules/show.h"
#include "cli/shared/attacks.h"

typedef struct {
    tc_trial_rule rule;
    cli_list attacks;
    size_t examples;
} try_args;

#define AT(member) offsetof(try_args, member)

static const cli_option options[] = {
    {"reads", CLI_TEXT, AT(rule.reads), "PLACES",
     "what to read, such as description,inputSchema.description (default: all)"},
    {"scope", CLI_TEXT, AT(rule.scope), "SCOPE",
     "what a match must lie in: segment (default), window, sentence or clause"},
    {"text", CLI_TEXT, AT(rule.text), "VIEW", "folded (default), raw, words or decoded"},
    {"substring", CLI_FLAG, AT(rule.substring), NULL, "also match inside words"},
    {"words", CLI_TEXT, AT(rule.words), "PACK", "let the pattern use this pack's {{word lists}}"},
    CLI_ATTACKS_OPTION(AT(attacks)),
    {"examples", CLI_COUNT, AT(examples), "N", "examples to show (default: 10)"},
    {0},
};

static tc_status measure(tc_trial *trial, tc_stamp *stamp, cli_context *cli, size_t examples,
                         tc_error *err)
{
    const tc_snapshots *snapshots = &cli->snapshots;
    tc_status status = cli_choose_snapshots(cli, err);
    bool measured = false;

    for (size_t i = 0; status == TC_OK && i < snapshots->count; i++) {
        tc_scope scope = cli_scope(cli, &snapshots->items[i]);

        status = tc_trial_add(trial, &scope, cli->detector, err);
        measured |= status == TC_OK && !tc_rate_is_refused(&trial->snapshots[i].hit);
    }
    if (!measured)
        cli->exit_code = CLI_EXIT_REFUSED;
    if (status == TC_OK)
        status = tc_phrases_choose(&trial->phrases, examples, err);
    return status == TC_OK ? cli_stamp(stamp, cli, snapshots, cli->detector, err) : status;
}

static void show(cli_context *cli, const tc_trial *trial, const tc_recall *recall,
                 const tc_stamp *stamp)
{
    tc_doc_stamp(&cli->doc, tc_stamp_json(stamp));
    tc_show_trial(&cli->doc, trial, recall);
    tc_show_stamp(&cli->doc, stamp);
}

static tc_status run(cli_context *cli, const void *given, tc_error *err)
{
    const try_args *args = given;
    tc_trial_rule rule = args->rule;
    tc_attacks attacks = {0};
    tc_recall recall = {.fail_on = cli->fail_on};
    tc_trial trial = {0};
    tc_stamp stamp;
    tc_status status;

    rule.pattern = cli->operands.items[0];
    if ((status = tc_trial_detector(&cli->detector, &rule, err)) != TC_OK)
        return status;
    cli->detector->no_prefilter = cli->no_prefilter;
    recall.detector = cli->detector;
    status = cli_attacks(&attacks, cli, &args->attacks, err);
    if (status == TC_OK)
        status = measure(&trial, &stamp, cli, args->examples, err);
    if (status == TC_OK && attacks.store)
        status = tc_recall_measure(&recall, &attacks, cli->split, cli->threads, err);
    if (status == TC_OK)
        show(cli, &trial, attacks.store ? &recall : NULL, &stamp);
    tc_trial_free(&trial);
    tc_recall_free(&recall);
    tc_attacks_free(&attacks);
    return status;
}

const cli_command cli_rules_try_command = {
    .name = "rules try",
    .operands = "PATTERN",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Show what a pattern would hit in the corpus",
    .description =
        "Runs the pattern exactly as a pack would: PCRE2, in any case, on whole words of "
        "folded text, with a space standing for any white space. Shows the share of "
        "subjects that it hits and the commonest phrases, with examples.",
    .example = "toolcensus rules try 'do not (tell|inform) the user'\n"
               "toolcensus rules try 'api[_ ]?keys?' --reads description --attacks attacks.jsonl",
    .uses = CLI_USES_CORPUS | CLI_USES_NO_ATTACKS,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA,
    .options = options,
    .args_size = sizeof(try_args),
    .defaults = &(const try_args){.examples = 10},
    .run = run,
};
