#include "analyze/rules/show.h"
#include "cli/shared/analysis.h"
#include "cli/shared/attacks.h"

typedef struct {
    cli_list attacks;
    bool no_times;
} stats_args;

static const cli_option options[] = {
    CLI_ATTACKS_OPTION(offsetof(stats_args, attacks)),
    {"no-times", CLI_FLAG, offsetof(stats_args, no_times), NULL,
     "leave out the times, so that every run gives the same output"},
    {0},
};

static tc_status measure(tc_rule_stats *stats, cli_context *cli, const tc_attacks *attacks,
                         tc_error *err)
{
    tc_status status = tc_rule_stats_begin(stats, cli->detector, cli->fail_on, err);

    for (size_t i = 0; status == TC_OK && i < cli->snapshots.count; i++) {
        const tc_snapshot *snapshot = &cli->snapshots.items[i];
        tc_scope scope = cli_scope(cli, snapshot);

        if (!snapshot->complete || snapshot->invented)
            cli_note(cli, "%s is %s.", snapshot->source,
                     snapshot->invented ? "invented" : "incomplete");
        status = tc_rule_stats_add(stats, &scope, err);
    }
    if (status == TC_OK && attacks->store)
        status = tc_rule_stats_add_attacks(stats, attacks, cli->split, cli->threads, err);
    return status == TC_OK ? tc_rule_stats_finish(stats, err) : status;
}

static tc_status run(cli_context *cli, const void *given, tc_error *err)
{
    const stats_args *args = given;
    tc_attacks attacks = {0};
    tc_rule_stats stats = {0};
    tc_stamp stamp;
    tc_status status;

    if (cli->operands.count > 0)
        cli->rules = cli->operands.items[0];
    if ((status = cli_analysis_open(&stamp, cli, err)) != TC_OK)
        return status;
    status = cli_attacks(&attacks, cli, &args->attacks, err);
    if (status == TC_OK)
        status = measure(&stats, cli, &attacks, err);
    if (status == TC_OK) {
        stats.timed &= !args->no_times;
        tc_doc_stamp(&cli->doc, tc_stamp_json(&stamp));
        tc_show_rule_stats(&cli->doc, &stats);
        tc_show_stamp(&cli->doc, &stamp);
        if (stats.sizes[TC_ON_SERVERS] + stats.sizes[TC_ON_FILES] == 0)
            cli->exit_code = CLI_EXIT_REFUSED;
    }
    tc_rule_stats_free(&stats);
    tc_attacks_free(&attacks);
    return status;
}

const cli_command cli_rules_stats_command = {
    .name = "rules stats",
    .operands = "[PACK]",
    .max_operands = 1,
    .summary = "Show each rule's hits, unique catches, overlap and time",
    .description = "Shows what each rule hits in the corpus and among known attacks, what it alone "
                   "gates, the rule that it overlaps most and the time that it takes. Names the "
                   "rules that are dead or slow. An exec: scanner's rules are those that it "
                   "declares or reports, and are not timed.",
    .example = "toolcensus rules stats --attacks attacks.jsonl\n"
               "toolcensus rules stats my-pack.yaml --split tune --format csv",
    .uses = CLI_USES_ALL | CLI_USES_NO_ATTACKS,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA | TC_VIEW_ROWS,
    .options = options,
    .args_size = sizeof(stats_args),
    .run = run,
};
