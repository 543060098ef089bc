#include <stddef.h>

#include "analyze/money/accuracy.h"
#include "analyze/money/guard/check.h"
#include "cli/shared/target.h"

extern const tc_format tc_json_format;

typedef struct {
    bool tools, names, as_union, policy;
    const char *lexicon, *labels, *guard, *target;
    tc_guard_match match;
    cli_target_args targets;
} vocab_args;

static const cli_option options[] = {
    {"tools", CLI_FLAG, offsetof(vocab_args, tools), NULL, "list every candidate with its verdict",
     NULL},
    {"names", CLI_FLAG, offsetof(vocab_args, names), NULL, "list the names of money tools", NULL},
    {"union", CLI_FLAG, offsetof(vocab_args, as_union), NULL,
     "with --names: one list over all snapshots, which --guard accepts", NULL},
    {"policy", CLI_FLAG, offsetof(vocab_args, policy), NULL,
     "what a guard needs to know of each money tool, always as JSON", NULL},
    {"labels", CLI_TEXT, offsetof(vocab_args, labels), "FILE",
     "score the classifier on labelled tools", NULL},
    {"lexicon", CLI_TEXT, offsetof(vocab_args, lexicon), "FILE", "classify with this lexicon",
     NULL},
    {"guard", CLI_TEXT, offsetof(vocab_args, guard), "FILE",
     "check a guard's list of names or, as exec:COMMAND, its own code", NULL},
    {"match", CLI_CHOICE, offsetof(vocab_args, match), TC_GUARD_MATCH_NAMES,
     "how the guard compares names (default: substring; exact for a --union list)", NULL},
    {"target", CLI_TEXT, offsetof(vocab_args, target), "TARGET",
     "read this file, directory, URL or smithery:NAME instead of the store", NULL},
    CLI_INCLUDE(cli_target_options, offsetof(vocab_args, targets)),
    {0},
};

/* The user's files, all read before any server is asked. */
typedef struct {
    tc_lexicon *lexicon;
    tc_guard guard;
    tc_accuracy accuracy;
} inputs;

static const char *guard_command(const vocab_args *args)
{
    return tc_str_starts(tc_str_of(args->guard), "exec:") ? args->guard + strlen("exec:") : NULL;
}

static bool has_target(const cli_context *cli, const vocab_args *args)
{
    return args->target || cli->operands.count > 0;
}

static tc_status check_usage(const cli_context *cli, const vocab_args *args, tc_error *err)
{
    const char *const paths[] = {args->lexicon, args->labels, args->guard, args->target};
    size_t from_stdin = 0;

    for (size_t i = 0; i < TC_COUNT(paths); i++)
        from_stdin += tc_str_is(tc_str_of(paths[i]), "-");
    if (args->tools + args->names + args->policy + (args->labels != NULL) + (args->guard != NULL) >
        1)
        return tc_fail(err, TC_EINPUT,
                       "give only one of --tools, --names, --policy, --labels and --guard");
    if (args->as_union && !args->names)
        return tc_fail(err, TC_EINPUT, "--union needs --names");
    if (args->match != TC_MATCH_DEFAULT && (!args->guard || guard_command(args)))
        return tc_fail(err, TC_EINPUT, "--match needs --guard with a list");
    if (cli->before_dashes > 0)
        return tc_fail(err, TC_EINPUT, "to read '%s', put --target before it",
                       cli->operands.items[0]);
    if (has_target(cli, args) && (cli->snapshot_names.count > 0 || cli->split != TC_SPLIT_ALL))
        return tc_fail(
            err, TC_EINPUT,
            "--snapshot and --split choose from the store, which --target does not read");
    if (from_stdin > 1)
        return tc_fail(err, TC_EINPUT, "only one file can be standard input");
    return TC_OK;
}

static tc_status read_inputs(inputs *given, const vocab_args *args, tc_error *err)
{
    tc_status status = tc_lexicon_load(&given->lexicon, args->lexicon, err);

    given->guard.command = guard_command(args);
    if (status == TC_OK && args->guard && !given->guard.command)
        status = tc_guard_list_load(&given->guard.list, args->guard, args->match, err);
    if (status == TC_OK && args->labels)
        status = tc_accuracy_read(&given->accuracy, args->labels, err);
    return status;
}

static tc_status show(tc_money_job *job, const vocab_args *args, inputs *given, tc_error *err)
{
    if (args->guard)
        return tc_job_guard(job, &given->guard, err);
    if (args->policy)
        return tc_job_policy(job, err);
    if (args->labels)
        return tc_job_accuracy(job, &given->accuracy, err);
    if (args->names)
        return args->as_union ? tc_job_union(job, err) : tc_job_names(job, err);
    return args->tools ? tc_job_tools(job, err) : tc_job_figures(job, err);
}

static tc_status choose_snapshots(tc_money_job *job, tc_targets *target, cli_context *cli,
                                  const vocab_args *args, tc_error *err)
{
    const bool targeted = has_target(cli, args);
    tc_status status = targeted ? cli_targets(target, cli, &args->targets, args->target, err)
                                : cli_choose_snapshots(cli, err);

    job->snapshots = &cli->snapshots;
    job->scope = cli_scope(cli, NULL);
    if (status != TC_OK || !targeted)
        return status;
    job->snapshots = &target->snapshots;
    job->scope.store = target->store;
    job->target = job->scope.include_attacks = true;
    return tc_job_measure_reach(job, target->items[0].name, err);
}

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const vocab_args *args = arguments;
    tc_money_job job = {.doc = &cli->doc};
    tc_targets target = {0};
    inputs given = {0};
    tc_status status;

    if (args->policy)
        cli->doc.format = &tc_json_format;
    if ((status = check_usage(cli, args, err)) != TC_OK ||
        (status = read_inputs(&given, args, err)) != TC_OK ||
        (status = choose_snapshots(&job, &target, cli, args, err)) != TC_OK ||
        (status = cli_stamp(&job.stamp, cli, job.snapshots, NULL, err)) != TC_OK)
        goto done;
    job.lexicon = given.lexicon;
    if ((status = show(&job, args, &given, err)) != TC_OK)
        goto done;
    if (job.gaps > 0)
        cli_note(cli, "Part of the target could not be read: %s", job.first_gap.text);
    if (args->labels && job.end == TC_JOB_NO_DATA)
        cli_note(cli, "No tool of the chosen snapshots is labelled yes or no.");
    if (job.end != TC_JOB_FINE)
        cli->exit_code = (int)job.end;
done:
    tc_targets_free(&target);
    tc_accuracy_free(&given.accuracy);
    tc_guard_list_free(given.guard.list);
    tc_lexicon_free(given.lexicon);
    return status;
}

const cli_command cli_vocab_command = {
    .name = "vocab",
    .operands = "[-- COMMAND...]",
    .max_operands = CLI_ANY_NUMBER,
    .summary = "List the tools that move money, and what a guard misses",
    .description =
        "Finds the tools that pay, refund, transfer, trade or buy, and reports for each snapshot "
        "how many there are, how their names spread, and how many names are still unseen.\n"
        "--policy tells a spending guard where each call's amount and recipient are. --guard "
        "measures a guard's list or code against them. With --target, or a stdio server's command "
        "after --, it checks "
        "one server, and the exit status is 2 if a money tool is unguarded.",
    .example = "toolcensus vocab\n"
               "toolcensus vocab --policy --target tools.json\n"
               "toolcensus vocab --names --union > guard.txt\n"
               "toolcensus vocab --guard guard.txt --target tools.json",
    .uses = CLI_USES_CORPUS | CLI_USES_NO_ATTACKS,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA | TC_VIEW_ROWS,
    .options = options,
    .args_size = sizeof(vocab_args),
    .defaults = &(const vocab_args){.match = TC_MATCH_DEFAULT, .targets = CLI_TARGET_INIT},
    .run = run,
};
