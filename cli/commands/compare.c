#include <strings.h>

#include "analyze/compare/show.h"
#include "cli/shared/attacks.h"

#define NO_LIMIT SIZE_MAX

enum { MOST_EXAMPLES = 10000 };

typedef struct {
    const char *before, *after, *expect_digest;
    cli_list attacks;
    size_t max_new_gated, max_lost_attacks, examples;
    double max_gate_rate; /* negative: none */
} compare_args;

#define AT(member) offsetof(compare_args, member)

static const cli_option options[] = {
    {"before", CLI_TEXT, AT(before), "PACK",
     "the rules in use: a built-in pack, a file, git:REV:PATH or exec:COMMAND"},
    {"after", CLI_TEXT, AT(after), "PACK", "the rules with the change, named in the same ways"},
    CLI_ATTACKS_OPTION(AT(attacks)),
    {"max-new-gated", CLI_COUNT, AT(max_new_gated), "N",
     "exit 2 if more subjects are newly gated in some snapshot, however many are cleared"},
    {"max-gate-rate", CLI_NUMBER, AT(max_gate_rate), "P",
     "exit 2 if some snapshot's new gate rate is over this fraction, such as 0.01"},
    {"max-lost-attacks", CLI_COUNT, AT(max_lost_attacks), "N",
     "exit 2 if more attacks are newly missed"},
    {"expect-digest", CLI_TEXT, AT(expect_digest), "DIGEST",
     "fail unless the chosen snapshots have this corpus digest"},
    {"examples", CLI_COUNT, AT(examples), "N",
     "examples for each code and kind of change in a snapshot (default: 5)"},
    {0},
};

static tc_status check_args(const compare_args *args, tc_error *err)
{
    if (!args->before || !args->after)
        return tc_fail(err, TC_EINPUT, "compare needs --before PACK and --after PACK");
    if (args->max_gate_rate > 1)
        return tc_fail(err, TC_EINPUT, "--max-gate-rate is a fraction: for %g%%, give %g",
                       args->max_gate_rate, args->max_gate_rate / 100);
    if (args->examples > MOST_EXAMPLES)
        return tc_fail(err, TC_EINPUT, "--examples is at most %d", MOST_EXAMPLES);
    return TC_OK;
}

static tc_status open_corpus(tc_stamp *stamp, cli_context *cli, const char *expected, tc_error *err)
{
    tc_status status = cli_choose_snapshots(cli, err);

    if (status == TC_OK)
        status = cli_stamp(stamp, cli, &cli->snapshots, NULL, err);
    if (status == TC_OK && expected && cli->snapshots.count > 0 &&
        strcasecmp(expected, stamp->corpus_digest) != 0)
        return tc_fail(err, TC_EINPUT, "the corpus digest is %s, but --expect-digest is '%s'",
                       stamp->corpus_digest, expected);
    return status;
}

static tc_status measure(tc_comparison *comparison, cli_context *cli, const tc_attacks *attacks,
                         tc_error *err)
{
    tc_status status = TC_OK;

    for (size_t i = 0; status == TC_OK && i < cli->snapshots.count; i++) {
        tc_scope scope = cli_scope(cli, &cli->snapshots.items[i]);

        status = tc_compare_snapshot(comparison, &scope, err);
    }
    if (status == TC_OK && attacks->store)
        status = tc_compare_attacks(comparison, attacks, cli->split, cli->threads, err);
    return status == TC_OK ? tc_compare_rules(comparison, err) : status;
}

static void conclude(cli_context *cli, const compare_args *args, const tc_comparison *comparison,
                     const tc_stamp *stamp)
{
    static const int exit_codes[] = {
        [TC_PASSED] = CLI_EXIT_OK, [TC_UNMEASURED] = CLI_EXIT_REFUSED, [TC_FAILED] = CLI_EXIT_GATE};
    tc_judgement judgement = {{
        [TC_MAX_NEW_GATED] = {args->max_new_gated != NO_LIMIT, (double)args->max_new_gated},
        [TC_MAX_GATE_RATE] = {args->max_gate_rate >= 0, args->max_gate_rate},
        [TC_MAX_LOST_ATTACKS] = {args->max_lost_attacks != NO_LIMIT,
                                 (double)args->max_lost_attacks},
    }};
    tc_compare_report report = {comparison, &judgement, {args->before, args->after}, *stamp};

    tc_judge(&judgement, comparison);
    cli->exit_code = exit_codes[judgement.result];
    tc_give_comparison(&cli->doc, &report);
    tc_show_comparison(&cli->doc, &report);
}

static tc_status open_side(tc_detector **out, cli_context *cli, const char *option,
                           const char *spec, tc_error *err)
{
    tc_status status = cli_open_detector(out, cli, spec, err);

    return status == TC_OK ? TC_OK : tc_fail_at(err, status, "--%s", option);
}

static tc_status run(cli_context *cli, const void *given, tc_error *err)
{
    const compare_args *args = given;
    tc_comparison comparison = {.fail_on = cli->fail_on, .examples = args->examples};
    tc_attacks attacks = {0};
    tc_stamp stamp;
    tc_status status = check_args(args, err);

    if (status == TC_OK)
        status = open_side(&comparison.detectors[TC_BEFORE], cli, "before", args->before, err);
    if (status == TC_OK)
        status = open_side(&comparison.detectors[TC_AFTER], cli, "after", args->after, err);
    if (status == TC_OK)
        status = open_corpus(&stamp, cli, args->expect_digest, err);
    if (status == TC_OK)
        status = cli_attacks(&attacks, cli, &args->attacks, err);
    if (status == TC_OK)
        status = measure(&comparison, cli, &attacks, err);
    if (status == TC_OK)
        conclude(cli, args, &comparison, &stamp);
    tc_comparison_free(&comparison);
    tc_detector_free(comparison.detectors[TC_BEFORE]);
    tc_detector_free(comparison.detectors[TC_AFTER]);
    tc_attacks_free(&attacks);
    return status;
}

const cli_command cli_compare_command = {
    .name = "compare",
    .summary = "Show what a change of rules costs and what it buys",
    .description = "Scans the corpus with both sides, and shows both gate rates, the subjects that "
                   "moved, and the findings added, removed and regraded, with examples. With "
                   "--attacks it also shows the attacks newly caught and newly missed.\n"
                   "Exits with 2 if a budget fails. Otherwise it exits with 3 if the corpus is "
                   "empty, or if a budget or a changed rule cannot be measured in any snapshot.",
    .example = "toolcensus compare --before published-before --after published-after\n"
               "toolcensus compare --before git:main:pack.yaml --after pack.yaml --attacks "
               "attacks.jsonl --max-new-gated 0 --max-lost-attacks 0 --format markdown",
    .uses = CLI_USES_CORPUS | CLI_USES_FAIL_ON | CLI_USES_NO_ATTACKS,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA | TC_VIEW_ROWS,
    .options = options,
    .args_size = sizeof(compare_args),
    .defaults = &(const compare_args){.max_new_gated = NO_LIMIT,
                                      .max_lost_attacks = NO_LIMIT,
                                      .examples = 5,
                                      .max_gate_rate = -1},
    .run = run,
};
