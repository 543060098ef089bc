#include <stdlib.h>

#include "analyze/label/file.h"
#include "analyze/label/show.h"
#include "analyze/rates/sample.h"
#include "cli/shared/analysis.h"
#include "cli/shared/label.h"

enum { SHORTEST_PREFIX = 6 };

typedef struct {
    const char *reason, *by, *import, *export, *examples, *server;
    cli_list codes;
    size_t limit, sample, seed;
    bool remove, again, force;
} label_args;

#define AT(member) offsetof(label_args, member)

static const cli_option options[] = {
    {"reason", CLI_TEXT, AT(reason), "TEXT", "why, in your own words"},
    {"by", CLI_TEXT, AT(by), "WHO", "who labels, such as a name or \"model\" (default: $USER)"},
    {"remove", CLI_FLAG, AT(remove), NULL, "take the fingerprint's label away"},
    {"import", CLI_TEXT, AT(import), "FILE", "add the labels in a file; the newer of two wins"},
    {"export", CLI_OUTPUT, AT(export), "FILE", "write all labels to a file, or to - for stdout"},
    {"examples", CLI_OUTPUT, AT(examples), "FILE",
     "write the findings labelled false as a pack's must-pass examples"},
    {"force", CLI_FLAG, AT(force), NULL, "write the file even if something in it would be lost"},
    {"sample", CLI_COUNT, AT(sample), "N",
     "in the loop, only a random N of each snapshot's gated servers"},
    {"seed", CLI_COUNT, AT(seed), "N",
     "another random sample; give it to 'rates' too (default: 0)"},
    {"code", CLI_LIST, AT(codes), "CODE", "only this code or family; repeatable"},
    {"server", CLI_TEXT, AT(server), "NAME", "in the loop, only this server or file"},
    {"again", CLI_FLAG, AT(again), NULL, "in the loop, also findings that have a label"},
    {"limit", CLI_COUNT, AT(limit), "N", "in the loop, at most so many findings (default: 1000)"},
    {0},
};

static const char *labeller(const label_args *args)
{
    const char *user = getenv("USER");

    return args->by && *args->by ? args->by : user && *user ? user : "unknown";
}

static tc_status remove_label(cli_context *cli, const char *fingerprint, tc_error *err)
{
    bool removed = false;
    tc_status status = cli_open_store(cli, TC_STORE_WRITE, err);

    if (status == TC_OK)
        status = tc_label_remove(&removed, cli->store, fingerprint, err);
    if (status == TC_OK && !removed)
        return tc_fail(err, TC_EINPUT, "no label has the fingerprint %s", fingerprint);
    return status == TC_OK ? tc_store_commit(cli->store, err) : status;
}

static tc_status fill_queue(tc_label_queue *queue, cli_context *cli, const char *server,
                            tc_error *err)
{
    tc_stamp stamp;
    tc_status status = cli_analysis_open(&stamp, cli, err);

    if (status == TC_OK)
        status = tc_code_choice_check(queue->codes, cli->detector, err);
    for (size_t i = 0; status == TC_OK && i < cli->snapshots.count; i++) {
        tc_scope scope = cli_scope(cli, &cli->snapshots.items[i]);

        scope.server = server;
        scope.scan_toolless = !queue->sample; /* a sample is of those that a rate counts */
        status = tc_label_queue_add(queue, &scope, cli->detector, err);
    }
    return status;
}

/* A whole fingerprint is taken on trust, since it may come from another pack or from `scan`. */
static tc_status identify(tc_label *label, cli_context *cli, const tc_label_queue *found,
                          tc_error *err)
{
    if (found->fingerprints.count > 1)
        return tc_fail(err, TC_EINPUT, "%zu fingerprints begin with %s", found->fingerprints.count,
                       found->prefix);
    if (found->count == 1) {
        label->fingerprint = found->items[0].fingerprint;
        label->code = found->items[0].hit.finding.code;
    } else if (tc_is_fingerprint(tc_str_of(found->prefix))) {
        cli_note(cli, "No finding of %s in the chosen snapshots has this fingerprint.", cli->rules);
    } else {
        return tc_fail(err, TC_EINPUT, "no finding of %s has a fingerprint that begins with '%s'",
                       cli->rules, found->prefix);
    }
    return tc_label_check(label, err);
}

static tc_status label_one(cli_context *cli, const label_args *args, tc_error *err)
{
    const char *given = cli->operands.items[0];
    tc_label label = {.fingerprint = given, .reason = args->reason, .labelled_by = labeller(args)};
    tc_label_queue found = {.severity = TC_INFO, .prefix = given, .limit = 1};
    tc_status status;

    if (cli->operands.count < 2 ||
        !tc_verdict_parse(&label.verdict, tc_str_of(cli->operands.items[1])))
        return tc_fail(err, TC_EINPUT, "after the fingerprint, give true, false or unsure");
    if (tc_str_trim(tc_str_of(args->reason)).len == 0)
        return tc_fail(err, TC_EINPUT, "a label needs --reason TEXT");
    if (strlen(given) < SHORTEST_PREFIX)
        return tc_fail(err, TC_EINPUT, "give at least %d digits of the fingerprint",
                       SHORTEST_PREFIX);
    if ((status = cli_open_store(cli, TC_STORE_WRITE, err)) == TC_OK &&
        (status = fill_queue(&found, cli, NULL, err)) == TC_OK &&
        (status = identify(&label, cli, &found, err)) == TC_OK)
        status = tc_label_record(cli->store, label, err);
    tc_buf_printf(tc_doc_line(&cli->doc, 0), "%s labelled %s", label.fingerprint,
                  tc_verdict_name(label.verdict));
    if (status == TC_OK && found.count > 0)
        status = tc_show_pending(&cli->doc, cli->store, &found.items[0], true, err);
    cli->exit_code = CLI_EXIT_OK;
    tc_label_queue_free(&found);
    return status;
}

/* A program gets the whole queue at once, and answers with --import. */
static tc_status list_queue(cli_context *cli, const tc_label_queue *queue, tc_error *err)
{
    tc_status status = TC_OK;

    tc_doc_list(&cli->doc, "pending", TC_PENDING_COLUMNS);
    for (size_t i = 0; status == TC_OK && i < queue->count; i++)
        if ((status = tc_show_pending(&cli->doc, cli->store, &queue->items[i], true, err)) == TC_OK)
            status = cli_stream(cli, err);
    tc_doc_set(&cli->doc, "total", tc_json_count(queue->fingerprints.count));
    return status;
}

static tc_status label_many(cli_context *cli, const label_args *args, tc_error *err)
{
    tc_labels labels = {0};
    tc_label_queue queue = {
        .severity = cli->fail_on,
        .codes = {args->codes.items, args->codes.count},
        .labels = args->again ? NULL : &labels,
        .sample = args->sample == SIZE_MAX ? 0 : args->sample,
        .seed = args->seed,
        .limit = args->limit,
    };
    bool asks = tc_doc_wants(&cli->doc, TC_VIEW_PROSE);
    tc_status status = cli_open_store(cli, asks ? TC_STORE_WRITE : TC_STORE_READ, err);

    if (status == TC_OK)
        status = tc_labels_read(&labels, cli->store, err);
    if (status == TC_OK)
        status = fill_queue(&queue, cli, args->server, err);
    if (status == TC_OK && cli->exit_code == CLI_EXIT_OK)
        status =
            asks ? cli_label_loop(cli, &queue, labeller(args), err) : list_queue(cli, &queue, err);
    tc_label_queue_free(&queue);
    tc_labels_free(&labels);
    return status;
}

static tc_status run(cli_context *cli, const void *given, tc_error *err)
{
    const label_args *args = given;
    size_t operands = cli->operands.count;
    bool is_sampled = args->sample != SIZE_MAX;

    if (!!args->import + !!args->export + !!args->examples + (operands > 0) + is_sampled > 1)
        return tc_fail(
            err, TC_EINPUT,
            "give only one of a fingerprint, --sample, --import, --export and --examples");
    if (is_sampled && (args->sample == 0 || args->server))
        return tc_fail(err, TC_EINPUT, "--sample takes a number above 0, and no --server");
    if (args->sample < TC_FEWEST_IN_A_SAMPLE)
        cli_note(cli, "'rates' estimates from %d servers or more.", TC_FEWEST_IN_A_SAMPLE);
    if (cli->doc.format != tc_formats[0] &&
        (args->import || args->export || args->examples || operands > 0))
        return tc_fail(err, TC_EINPUT,
                       "--format is for listing the findings that wait for a label");
    if (args->remove && operands != 1)
        return tc_fail(err, TC_EINPUT, "--remove takes a fingerprint and no verdict");
    if (args->reason && (operands == 0 || args->remove))
        return tc_fail(err, TC_EINPUT, "--reason goes with a fingerprint and a verdict");
    if (args->import)
        return cli_labels_import(cli, args->import, args->by, err);
    if (args->export)
        return cli_labels_export(cli, args->export, args->force, err);
    if (args->examples)
        return cli_labels_examples(cli, args->examples, args->force,
                                   (tc_code_choice){args->codes.items, args->codes.count}, err);
    if (args->remove)
        return remove_label(cli, cli->operands.items[0], err);
    return operands > 0 ? label_one(cli, args, err) : label_many(cli, args, err);
}

const cli_command cli_label_command = {
    .name = "label",
    .operands = "[FINGERPRINT true|false|unsure]",
    .max_operands = 2,
    .summary = "Record whether findings are true or false",
    .description =
        "Records a verdict on the finding with that fingerprint, or its first digits. With no "
        "fingerprint, it shows each gating finding that has no label and asks. A label lasts while "
        "the code, the tool's name and the text stay the same.\n"
        "'rates' turns labels into a false-alarm rate and a precision, which it estimates from a "
        "--sample. As JSON or CSV, the findings are listed and nothing is asked.",
    .example = "toolcensus label --rules my-pack.yaml --sample 30\n"
               "toolcensus label 3f9a1c false --reason 'describes the API key parameter'\n"
               "toolcensus label --export labels.jsonl",
    .uses = CLI_USES_ALL,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA | TC_VIEW_ROWS,
    .options = options,
    .args_size = sizeof(label_args),
    .defaults = &(const label_args){.limit = 1000, .sample = SIZE_MAX},
    .run = run,
};
