#include <stddef.h>

#include "cli/shared/target.h"
#include "cli/shared/vocab.h"

enum { MATCH_NOT_GIVEN = -1 };

typedef struct {
    bool tools, names, as_union;
    const char *lexicon, *labels, *guard, *target;
    int match;
    cli_target_args targets;
} vocab_args;

static const cli_option options[] = {
    {"tools", CLI_FLAG, offsetof(vocab_args, tools), NULL, "list every candidate with its verdict",
     NULL},
    {"names", CLI_FLAG, offsetof(vocab_args, names), NULL, "list the names of money tools", NULL},
    {"union", CLI_FLAG, offsetof(vocab_args, as_union), NULL,
     "with --names: one list over all snapshots, which --guard accepts", NULL},
    {"labels", CLI_TEXT, offsetof(vocab_args, labels), "FILE",
     "score the classifier on labelled tools", NULL},
    {"lexicon", CLI_TEXT, offsetof(vocab_args, lexicon), "FILE", "classify with this lexicon",
     NULL},
    {"guard", CLI_TEXT, offsetof(vocab_args, guard), "FILE",
     "check a guard's list: a name a line, or names with commas between them", NULL},
    {"match", CLI_CHOICE, offsetof(vocab_args, match), TC_GUARD_MATCH_NAMES,
     "how the guard compares names (default: substring, in any case)", NULL},
    {"target", CLI_TEXT, offsetof(vocab_args, target), "TARGET",
     "read this file, directory, URL or smithery:NAME instead of the store", NULL},
    CLI_INCLUDE(cli_target_options, offsetof(vocab_args, targets)),
    {0},
};

/* The user's files, all read before any server is asked. */
typedef struct {
    tc_lexicon *lexicon;
    tc_guard_list *guard;
    tc_accuracy accuracy;
} inputs;

static tc_status check_usage(const cli_context *cli, const vocab_args *args, tc_error *err)
{
    const char *const paths[] = {args->lexicon, args->labels, args->guard, args->target};
    size_t from_stdin = 0;

    for (size_t i = 0; i < TC_COUNT(paths); i++)
        from_stdin += tc_str_is(tc_str_of(paths[i]), "-");
    if (args->tools + args->names + (args->labels != NULL) + (args->guard != NULL) > 1)
        return tc_fail(err, TC_EINPUT, "give only one of --tools, --names, --labels and --guard");
    if (args->as_union && !args->names)
        return tc_fail(err, TC_EINPUT, "--union needs --names");
    if (args->match != MATCH_NOT_GIVEN && !args->guard)
        return tc_fail(err, TC_EINPUT, "--match needs --guard");
    if (args->target && (cli->snapshot_names.count > 0 || cli->split != TC_SPLIT_ALL))
        return tc_fail(
            err, TC_EINPUT,
            "--snapshot and --split choose from the store, which --target does not read");
    if (from_stdin > 1)
        return tc_fail(err, TC_EINPUT, "only one file can be standard input");
    return TC_OK;
}

static tc_status read_inputs(inputs *given, const vocab_args *args, tc_error *err)
{
    tc_guard_match match =
        args->match == MATCH_NOT_GIVEN ? TC_MATCH_SUBSTRING : (tc_guard_match)args->match;
    tc_status status = tc_lexicon_load(&given->lexicon, args->lexicon, err);

    if (status == TC_OK && args->guard)
        status = tc_guard_list_load(&given->guard, args->guard, match, err);
    if (status == TC_OK && args->labels)
        status = tc_accuracy_read(&given->accuracy, args->labels, err);
    return status;
}

static tc_status show(cli_vocab *job, const vocab_args *args, inputs *given, tc_error *err)
{
    tc_status status = cli_stamp(&job->stamp, job->cli, job->snapshots, NULL, err);

    if (status != TC_OK)
        return status;
    if (args->guard)
        return cli_vocab_guard(job, given->guard, err);
    if (args->labels)
        return cli_vocab_labels(job, &given->accuracy, err);
    if (args->names)
        return args->as_union ? cli_vocab_union(job, err) : cli_vocab_names(job, err);
    return args->tools ? cli_vocab_tools(job, err) : cli_vocab_figures(job, err);
}

/* How much of a target could be read. */
typedef struct {
    size_t read, gaps;
    tc_error first_gap;
} reach;

static tc_status note_reach(const tc_subject *subject, void *result, void *context, tc_error *err)
{
    reach *seen = context;

    (void)result;
    (void)err;
    if (subject->outcome == TC_OUTCOME_OK || subject->outcome == TC_OUTCOME_NO_TOOLS)
        seen->read++;
    else if (seen->gaps++ == 0)
        tc_error_set(&seen->first_gap, "%s: %s%s%s", subject->name,
                     tc_outcome_name(subject->outcome), subject->reason ? ": " : "",
                     subject->reason ? subject->reason : "");
    return TC_OK;
}

static tc_status measure_reach(reach *seen, const cli_vocab *job, const tc_targets *target,
                               tc_error *err)
{
    tc_status status = TC_OK;

    for (size_t i = 0; i < job->snapshots->count && status == TC_OK; i++) {
        tc_scope scope = cli_vocab_scope(job, i);

        status = tc_walk(&scope, &(tc_walker){.context = seen, .consume = note_reach}, err);
        if (scope.snapshot->shortfall && seen->gaps++ == 0)
            tc_error_set(&seen->first_gap, "%s", scope.snapshot->shortfall);
    }
    tc_redact_prose(seen->first_gap.text, strlen(seen->first_gap.text), &target->secrets);
    if (status == TC_OK && seen->read == 0)
        return tc_fail(err, TC_EINPUT, "%s: no tools could be read%s%s", target->items[0].name,
                       seen->gaps > 0 ? ": " : "", seen->first_gap.text);
    return status;
}

static tc_status show_target(cli_vocab *job, const vocab_args *args, inputs *given, tc_error *err)
{
    cli_context *cli = job->cli;
    tc_targets target = {0};
    reach seen = {0};
    tc_status status = cli_targets(&target, cli, &args->targets, args->target, err);

    job->target_store = target.store;
    job->snapshots = &target.snapshots;
    if (status == TC_OK)
        status = measure_reach(&seen, job, &target, err);
    job->partial = seen.gaps > 0;
    if (status == TC_OK)
        status = show(job, args, given, err);
    if (cli->out.len > 0)
        tc_redact_prose(cli->out.data, cli->out.len, &target.secrets);
    if (status == TC_OK && job->partial)
        cli_note(cli, "Part of the target could not be read: %s", seen.first_gap.text);
    job->snapshots = NULL;
    tc_targets_free(&target);
    return status;
}

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const vocab_args *args = arguments;
    cli_vocab job = {.cli = cli};
    inputs given = {0};
    tc_status status = check_usage(cli, args, err);

    if (status == TC_OK)
        status = read_inputs(&given, args, err);
    job.lexicon = given.lexicon;
    if (status == TC_OK && args->target)
        status = show_target(&job, args, &given, err);
    else if (status == TC_OK && (status = cli_snapshots(&job.snapshots, cli, err)) == TC_OK)
        status = show(&job, args, &given, err);
    tc_accuracy_free(&given.accuracy);
    tc_guard_list_free(given.guard);
    tc_lexicon_free(given.lexicon);
    return status;
}

const cli_command cli_vocab_command = {
    .name = "vocab",
    .summary = "List the tools that move money, and what a guard misses",
    .description =
        "Finds the tools that pay, refund, transfer, trade or buy, and reports for each snapshot "
        "how many there are, how their names spread, and how many names are still unseen.\n"
        "--guard measures a spending guard's list of names against them. With --target it checks "
        "one server, and the exit status is 2 if a money tool is unguarded.",
    .example = "toolcensus vocab\n"
               "toolcensus vocab --names --union > guard.txt\n"
               "toolcensus vocab --guard guard.txt --match exact --target tools.json",
    .uses = CLI_USES_CORPUS,
    .formats = CLI_FORMAT_TEXT | CLI_FORMAT_JSON | CLI_FORMAT_JSONL | CLI_FORMAT_CSV,
    .options = options,
    .args_size = sizeof(vocab_args),
    .defaults = &(const vocab_args){.match = MATCH_NOT_GIVEN, .targets = CLI_TARGET_INIT},
    .run = run,
};
