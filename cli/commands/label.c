#include <stdlib.h>
#include <sys/stat.h>

#include "analyze/detect/show_hit.h"
#include "analyze/label/file.h"
#include "base/io/write_file.h"
#include "cli/shared/analysis.h"
#include "cli/shared/label_loop.h"

enum { SHORTEST_PREFIX = 6 };

typedef struct {
    const char *reason, *by, *import, *export, *server;
    cli_list codes;
    size_t limit;
    bool remove, again, force;
} label_args;

#define AT(member) offsetof(label_args, member)

static const cli_option options[] = {
    {"reason", CLI_TEXT, AT(reason), "TEXT", "why, in your own words"},
    {"by", CLI_TEXT, AT(by), "WHO", "who labels, such as a name or \"model\" (default: $USER)"},
    {"remove", CLI_FLAG, AT(remove), NULL, "take the fingerprint's label away"},
    {"import", CLI_TEXT, AT(import), "FILE", "add the labels in a file; the newer of two wins"},
    {"export", CLI_OUTPUT, AT(export), "FILE", "write all labels to a file, or to - for stdout"},
    {"force", CLI_FLAG, AT(force), NULL, "export even if the file has labels that the store lacks"},
    {"code", CLI_LIST, AT(codes), "CODE", "in the loop, only this code or family; repeatable"},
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

static tc_status import_labels(cli_context *cli, const label_args *args, tc_error *err)
{
    tc_labels labels = {0};
    tc_store *store = NULL;
    tc_label_merge merge;
    tc_status status = tc_label_file_read(&labels, args->import, err);

    if (status == TC_OK)
        status = cli_store(&store, cli, TC_STORE_WRITE, err);
    if (status == TC_OK &&
        (status = tc_labels_merge(&merge, store, &labels, args->by, err)) != TC_OK)
        tc_error_prefix(err, "%s", args->import);
    if (status == TC_OK)
        tc_buf_printf(tc_doc_line(&cli->doc, 0),
                      "%zu added, %zu replaced, %zu unchanged, %zu newer in the store", merge.added,
                      merge.replaced, merge.unchanged, merge.kept);
    tc_labels_free(&labels);
    return status;
}

static tc_status check_overwrite(const char *path, const tc_labels *stored, tc_error *err)
{
    tc_labels old = {0};
    struct stat facts;
    tc_status status;
    size_t at_risk;

    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode))
        return TC_OK;
    status = tc_label_file_read(&old, path, err);
    at_risk = tc_labels_at_risk(&old, stored);
    tc_labels_free(&old);
    if (status != TC_OK)
        return tc_fail(err, status, "%s (--force writes over the file)", err->text);
    if (at_risk > 0)
        return tc_fail(err, TC_EINPUT,
                       "%s has %zu labels that are newer or not in the store: --import it first, "
                       "or drop them with --force",
                       path, at_risk);
    return TC_OK;
}

static tc_status export_labels(cli_context *cli, const label_args *args, tc_error *err)
{
    bool to_stdout = strcmp(args->export, "-") == 0;
    tc_labels labels = {0};
    tc_store *store = NULL;
    tc_buf text = {0};
    tc_status status = cli_store(&store, cli, TC_STORE_READ, err);

    if (status == TC_OK)
        status = tc_labels_read(&labels, store, err);
    tc_label_file_put(to_stdout ? &cli->out : &text, &labels);
    if (status == TC_OK && !to_stdout && !args->force)
        status = check_overwrite(args->export, &labels, err);
    if (status == TC_OK && !to_stdout && (status = tc_buf_status(&text, err)) == TC_OK &&
        (status = tc_write_file(args->export, tc_buf_str(&text), err)) == TC_OK) {
        tc_put_counted(tc_doc_line(&cli->doc, 0), labels.count, "label");
        tc_buf_puts(tc_doc_span(&cli->doc, TC_TINT_NONE), " written");
    }
    tc_buf_free(&text);
    tc_labels_free(&labels);
    return status;
}

static tc_status remove_label(cli_context *cli, const char *fingerprint, tc_error *err)
{
    tc_store *store = NULL;
    bool removed = false;
    tc_status status = cli_store(&store, cli, TC_STORE_WRITE, err);

    if (status == TC_OK)
        status = tc_label_remove(&removed, store, fingerprint, err);
    if (status == TC_OK && !removed)
        return tc_fail(err, TC_EINPUT, "no label has the fingerprint %s", fingerprint);
    return status == TC_OK ? tc_store_commit(store, err) : status;
}

static tc_status fill_queue(tc_label_queue *queue, cli_context *cli, const char *server,
                            tc_error *err)
{
    cli_analysis analysis;
    tc_status status = cli_analysis_open(&analysis, cli, err);

    if (status == TC_OK)
        status = tc_code_choice_check(queue->codes, analysis.detector, err);
    for (size_t i = 0; status == TC_OK && i < analysis.snapshots->count; i++) {
        tc_scope scope = cli_scope(cli, &analysis.snapshots->items[i]);

        scope.server = server;
        status = tc_label_queue_add(queue, &scope, analysis.detector, err);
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
    tc_store *store = NULL;
    tc_status status;

    if (cli->operands.count < 2 ||
        !tc_verdict_parse(&label.verdict, tc_str_of(cli->operands.items[1])))
        return tc_fail(err, TC_EINPUT, "after the fingerprint, give true, false or unsure");
    if (tc_str_trim(tc_str_of(args->reason)).len == 0)
        return tc_fail(err, TC_EINPUT, "a label needs --reason TEXT");
    if (strlen(given) < SHORTEST_PREFIX)
        return tc_fail(err, TC_EINPUT, "give at least %d digits of the fingerprint",
                       SHORTEST_PREFIX);
    if ((status = cli_store(&store, cli, TC_STORE_WRITE, err)) == TC_OK &&
        (status = fill_queue(&found, cli, NULL, err)) == TC_OK &&
        (status = identify(&label, cli, &found, err)) == TC_OK &&
        (status = tc_label_put(store, &label, err)) == TC_OK)
        status = tc_store_commit(store, err);
    tc_buf_printf(tc_doc_line(&cli->doc, 0), "%s labelled %s", label.fingerprint,
                  tc_verdict_name(label.verdict));
    if (found.count > 0)
        tc_show_hit(&cli->doc, 1, &found.items[0].hit);
    cli->exit_code = CLI_EXIT_OK;
    tc_label_queue_free(&found);
    return status;
}

static tc_status label_many(cli_context *cli, const label_args *args, tc_error *err)
{
    tc_labels labels = {0};
    tc_label_queue queue = {
        .severity = cli->fail_on,
        .codes = {args->codes.items, args->codes.count},
        .labels = args->again ? NULL : &labels,
        .limit = args->limit,
    };
    tc_store *store = NULL;
    tc_status status = cli_store(&store, cli, TC_STORE_WRITE, err);

    if (status == TC_OK)
        status = tc_labels_read(&labels, store, err);
    if (status == TC_OK)
        status = fill_queue(&queue, cli, args->server, err);
    if (status == TC_OK && cli->exit_code == CLI_EXIT_OK)
        status = cli_label_loop(cli, &queue, labeller(args), err);
    tc_label_queue_free(&queue);
    tc_labels_free(&labels);
    return status;
}

static tc_status run(cli_context *cli, const void *given, tc_error *err)
{
    const label_args *args = given;
    size_t operands = cli->operands.count;

    if ((args->import != NULL) + (args->export != NULL) + (operands > 0) > 1)
        return tc_fail(err, TC_EINPUT, "give only one of a fingerprint, --import and --export");
    if (args->remove && operands != 1)
        return tc_fail(err, TC_EINPUT, "--remove takes a fingerprint and no verdict");
    if (args->reason && (operands == 0 || args->remove))
        return tc_fail(err, TC_EINPUT, "--reason goes with a fingerprint and a verdict");
    if (args->import)
        return import_labels(cli, args, err);
    if (args->export)
        return export_labels(cli, args, err);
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
        "'rates' turns labels into a false-alarm rate and a precision.",
    .example = "toolcensus label --rules my-pack.yaml\n"
               "toolcensus label 3f9a1c false --reason 'describes the API key parameter'\n"
               "toolcensus label --export labels.jsonl",
    .uses = CLI_USES_ALL,
    .options = options,
    .args_size = sizeof(label_args),
    .defaults = &(const label_args){.limit = 1000},
    .run = run,
};
