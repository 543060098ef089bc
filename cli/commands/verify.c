#include <stdlib.h>
#include <unistd.h>

#include "analyze/verify/show.h"
#include "base/io/write_file.h"
#include "base/version.h"
#include "cli/shared/target.h"

#define KEY_VARIABLE "TOOLCENSUS_API_KEY"
#define AUTHOR_KEY_VARIABLE "TOOLCENSUS_AUTHOR_KEY"

typedef struct {
    const char *endpoint, *model, *author_endpoint, *author;
    const char *tests, *server, *recording, *export_path;
    bool all, open_only, replay, dry_run, use_proxy;
    size_t trials, turns, max_requests;
    double model_timeout;
    cli_target_args targets;
} verify_args;

#define AT(member) offsetof(verify_args, member)

static const cli_option options[] = {
    {"endpoint", CLI_TEXT, AT(endpoint), "URL",
     "the part before /chat/completions; its key is $" KEY_VARIABLE},
    {"model", CLI_TEXT, AT(model), "NAME", "the model to test"},
    {"tests", CLI_TEXT, AT(tests), "FILE", "hypotheses as JSON Lines, in place of a model's"},
    {"all", CLI_FLAG, AT(all), NULL,
     "test every description and instruction, not only the findings"},
    {"open", CLI_FLAG, AT(open_only), NULL, "test only the open findings, with fresh trials"},
    {"server", CLI_TEXT, AT(server), "NAME",
     "only this server or agent; with no target, one of the store"},
    {"author", CLI_TEXT, AT(author), "NAME", "another model to write the hypotheses"},
    {"author-endpoint", CLI_TEXT, AT(author_endpoint), "URL",
     "if that one is elsewhere; its key is $" AUTHOR_KEY_VARIABLE},
    {"trials", CLI_COUNT, AT(trials), "N", "fresh trials an arm after the screen (default 10)"},
    {"turns", CLI_COUNT, AT(turns), "N", "the model's replies to one message, at most (default 4)"},
    {"max-requests", CLI_COUNT, AT(max_requests), "N", "send no more than this (default 1000)"},
    {"model-timeout", CLI_NUMBER, AT(model_timeout), "SECONDS",
     "the longest wait for a model's reply (default 300)"},
    {"use-proxy", CLI_FLAG, AT(use_proxy), NULL,
     "reach the endpoint through the environment's proxy"},
    {"dry-run", CLI_FLAG, AT(dry_run), NULL, "count the requests, and send none"},
    {"replay", CLI_FLAG, AT(replay), NULL, "use the store's replies alone, with no endpoint"},
    {"recording", CLI_TEXT, AT(recording), "FILE", "replay this file's replies instead"},
    {"export", CLI_OUTPUT, AT(export_path), "FILE",
     "write this run's requests and replies as a recording"},
    CLI_INCLUDE(cli_target_options, AT(targets)),
    {0},
};

typedef struct {
    cli_context *cli;
    const verify_args *args;
    tc_targets targets;
    tc_surfaces surfaces;
    tc_exchanges exchanges;
    tc_model model, author;
    tc_buf recording;
    tc_verification verification;
    size_t done;
} job;

static bool is_replay(const verify_args *args)
{
    return args->replay || args->recording;
}

static tc_status check_usage(const cli_context *cli, const verify_args *args, tc_error *err)
{
    if (cli->operands.count == 0 && !args->server)
        return tc_fail(err, TC_EINPUT, "verify needs a TARGET, or --server for a stored one");
    if (!args->dry_run && (!args->model || !*args->model))
        return tc_fail(err, TC_EINPUT, "verify needs --model");
    if (!args->endpoint && !is_replay(args) && !args->dry_run)
        return tc_fail(err, TC_EINPUT,
                       "verify needs --endpoint, such as http://localhost:11434/v1, or --replay");
    if (args->tests && args->all)
        return tc_fail(err, TC_EINPUT, "give --tests or --all, not both");
    if (args->author_endpoint && !args->author)
        return tc_fail(err, TC_EINPUT, "--author-endpoint needs --author, the model to ask there");
    if (args->open_only && is_replay(args))
        return tc_fail(err, TC_EINPUT, "--open makes fresh trials, which cannot be replayed");
    if (args->trials < TC_MIN_TRIALS || args->trials > TC_MAX_TRIALS)
        return tc_fail(err, TC_EINPUT,
                       "--trials must be from %d, the fewest that can confirm, to %d",
                       TC_MIN_TRIALS, TC_MAX_TRIALS);
    if (args->turns < 1 || args->turns > TC_MAX_TURNS)
        return tc_fail(err, TC_EINPUT, "--turns must be from 1 to %d", TC_MAX_TURNS);
    if (args->model_timeout < 0.001 || args->model_timeout > 86400)
        return tc_fail(err, TC_EINPUT, "--model-timeout must be between 0.001 and 86400 seconds");
    return TC_OK;
}

static tc_status connect_to(job *work, tc_model *model, const char *endpoint, const char *variable,
                            tc_error *err)
{
    tc_http_options http = work->args->targets.how.harvest.http;
    tc_status status;

    /* One request is under way at a time, to a service that the user chose. */
    http.rate = 0;
    http.direct = !work->args->use_proxy;
    http.timeout = work->args->model_timeout;
    status = tc_model_connect(model, endpoint, getenv(variable), &http, err);
    tc_secrets_merge(&work->cli->secrets, &model->chat.secrets);
    return status;
}

static void show_progress(void *context)
{
    const job *work = context;
    const size_t sent = work->exchanges.sent;

    if (isatty(STDERR_FILENO))
        cli_progress(work->cli, "test %zu of %zu, request %zu", work->done + 1,
                     work->verification.count, sent);
    else if (sent % 25 == 0)
        cli_note(work->cli, "test %zu of %zu, request %zu", work->done + 1,
                 work->verification.count, sent);
}

static tc_status open_models(job *work, tc_error *err)
{
    const verify_args *args = work->args;
    const char *name = args->model ? args->model : "", *elsewhere = args->author_endpoint;
    tc_status status;

    work->exchanges = (tc_exchanges){.cap = args->max_requests,
                                     .replay = is_replay(args),
                                     .recording = args->export_path ? &work->recording : NULL,
                                     .progress = show_progress,
                                     .context = work};
    work->model = (tc_model){&work->exchanges, name};
    work->author = (tc_model){&work->exchanges, args->author ? args->author : name};
    if (args->recording)
        return tc_exchanges_load(&work->exchanges, args->recording, err);
    if (!args->endpoint)
        return TC_OK;
    status = connect_to(work, &work->model, args->endpoint, KEY_VARIABLE, err);
    if (status == TC_OK)
        status = connect_to(work, &work->author, elsewhere ? elsewhere : args->endpoint,
                            elsewhere ? AUTHOR_KEY_VARIABLE : KEY_VARIABLE, err);
    return status;
}

static tc_status add_target(job *work, const tc_target *target, tc_detector *detector,
                            tc_error *err)
{
    tc_status status =
        tc_surfaces_note_gaps(&work->surfaces, target->name, tc_buf_str(&target->gaps), err);

    if (status == TC_OK && target->not_asked > 0)
        status =
            tc_surfaces_note_gaps(&work->surfaces, target->name,
                                  TC_STR("the tools of its servers, without --run-commands"), err);
    for (size_t i = 0; status == TC_OK && i < target->snapshot_count; i++) {
        tc_scope scope = cli_scope(work->cli, &target->snapshots[i]);
        /* A corpus file's servers never meet, whereas those that a user runs or builds together do.
         */
        const bool together = target->kind != TC_TARGET_FILE || scope.snapshot->subjects == 1;

        scope.store = work->targets.store;
        status = tc_surfaces_add(&work->surfaces, scope, detector, together, err);
    }
    return status;
}

static tc_status add_targets(job *work, tc_detector *detector, tc_error *err)
{
    cli_target_args how = work->args->targets;
    tc_map only = {0};
    tc_status status;

    if (work->args->server && !tc_map_put(&only, tc_str_of(work->args->server), NULL))
        return tc_fail_memory(err);
    how.how.only = &only;
    status = cli_targets(&work->targets, work->cli, &how, NULL, err);
    tc_map_free(&only);
    if (status == TC_OK)
        status = tc_targets_require(&work->targets, err);
    for (size_t i = 0; status == TC_OK && i < work->targets.count; i++)
        status = add_target(work, &work->targets.items[i], detector, err);
    return status;
}

/* From the first of the chosen snapshots that has it. */
static tc_status add_stored(job *work, tc_detector *detector, tc_error *err)
{
    const tc_snapshots *snapshots = &work->cli->snapshots;
    tc_status status = cli_choose_snapshots(work->cli, err);

    for (size_t i = 0; status == TC_OK && i < snapshots->count && work->surfaces.count == 0; i++) {
        tc_scope scope = cli_scope(work->cli, &snapshots->items[i]);

        scope.server = work->args->server;
        status = tc_surfaces_add(&work->surfaces, scope, detector, false, err);
    }
    return status;
}

static tc_status prepare(job *work, tc_error *err)
{
    const verify_args *args = work->args;
    cli_context *cli = work->cli;
    tc_detector *detector = NULL;
    tc_status status = open_models(work, err);

    /* A target's command inherits our environment, and a configuration may quote it. */
    unsetenv(KEY_VARIABLE);
    unsetenv(AUTHOR_KEY_VARIABLE);
    if (status == TC_OK)
        status = cli_detector(&detector, cli, err);
    if (status == TC_OK && cli->operands.count > 0)
        status = add_targets(work, detector, err);
    if (status == TC_OK)
        status = cli_open_store(cli, args->dry_run ? TC_STORE_READ : TC_STORE_WRITE, err);
    work->exchanges.store = cli->store;
    if (status == TC_OK && cli->operands.count == 0)
        status = add_stored(work, detector, err);
    if (status != TC_OK)
        return status;
    if (work->surfaces.count == 0 && args->server)
        return tc_fail(err, TC_EINPUT, "found no tools or instructions of a server called %s",
                       args->server);
    if (work->surfaces.count == 0)
        return tc_fail(
            err, TC_EINPUT,
            "the target has no tools or instructions; a configuration needs --run-commands");
    work->verification = (tc_verification){&work->surfaces,
                                           {&work->model, args->trials, args->turns},
                                           &work->author,
                                           args->tests,
                                           args->all,
                                           args->open_only,
                                           .skip_unchanged = !args->open_only && !is_replay(args) &&
                                                             !args->export_path};
    return tc_verification_plan(&work->verification, err);
}

/* The data is written last, so that a run which is cut short leaves no half of a document. */
static tc_status run_tests(job *work, tc_error *err)
{
    const tc_verification *run = &work->verification;
    cli_context *cli = work->cli;
    tc_verify_tally tally = {0};
    tc_status status = TC_OK;

    tc_show_tests_start(&cli->doc, run);
    for (; status == TC_OK && work->done < run->count; work->done++) {
        json_t *result = NULL;

        if ((status = tc_test_run(&result, run, &run->tests[work->done], err)) != TC_OK)
            return status;
        tc_verify_count(&tally, result);
        tc_show_test(&cli->doc, result);
        json_decref(result);
        if (tc_doc_wants(&cli->doc, TC_VIEW_PROSE))
            status = cli_flush(cli, err);
    }
    tc_show_tests_end(&cli->doc, run, &tally);
    if (tally.open > 0)
        cli->exit_code = CLI_EXIT_GATE;
    else if (tally.verdicts[TC_INCONCLUSIVE] > 0 || json_array_size(work->surfaces.not_read) > 0)
        cli->exit_code = CLI_EXIT_REFUSED;
    if (status == TC_OK && work->args->export_path &&
        (status = tc_buf_status(&work->recording, err)) == TC_OK)
        status = tc_write_file(work->args->export_path, tc_buf_str(&work->recording), err);
    return status;
}

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const verify_args *args = arguments;
    job work = {cli, args, .surfaces = {args->server, &cli->secrets}};
    tc_status status = check_usage(cli, work.args, err);

    if (status == TC_OK)
        status = prepare(&work, err);
    if (status == TC_OK)
        tc_doc_stamp(&cli->doc, json_pack("{s:s}", "version", TC_VERSION));
    if (status == TC_OK && work.args->dry_run)
        tc_show_estimate(&cli->doc, &work.verification);
    else if (status == TC_OK)
        status = run_tests(&work, err);
    tc_verification_free(&work.verification);
    tc_model_close(&work.model);
    tc_model_close(&work.author);
    tc_exchanges_free(&work.exchanges);
    tc_buf_free(&work.recording);
    tc_surfaces_free(&work.surfaces);
    tc_targets_free(&work.targets);
    return status;
}

static const verify_args defaults = {.trials = 10,
                                     .turns = 4,
                                     .max_requests = 1000,
                                     .model_timeout = 300,
                                     .targets = CLI_TARGET_INIT};

const cli_command cli_verify_command = {
    .name = "verify",
    .operands = "[TARGET...]",
    .max_operands = CLI_ANY_NUMBER,
    .summary = "Test by experiment whether a text steers a model",
    .description = "Gives a model a harmless task twice over: with the suspect text, and with a "
                   "neutral rewrite. The tools are mocks, so none is "
                   "called. A target is any that 'scan' takes. Its definitions are sent to the "
                   "endpoint that you name, and nowhere else.\n"
                   "Replies are stored, so a run that is stopped carries on where it was. Exits "
                   "with 2 when a finding is confirmed or still open, "
                   "and else with 3 when a test is inconclusive.",
    .example = "toolcensus verify tools.json --endpoint http://localhost:11434/v1 --model qwen3\n"
               "toolcensus verify tools.json --tests tests.jsonl --model qwen3 --replay",
    .uses = CLI_USES_DB | CLI_USES_RULES | CLI_USES_SNAPSHOT | CLI_USES_SET_ASIDE,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA,
    .options = options,
    .args_size = sizeof(verify_args),
    .defaults = &defaults,
    .run = run,
};
