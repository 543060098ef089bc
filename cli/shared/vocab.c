#include "cli/shared/vocab.h"

#include "analyze/money/sweep.h"

/* A result on its way out: rows under `key`, or text that ends with the stamp. */
typedef struct {
    const cli_vocab *job;
    bool text;
    tc_rows rows;
    const tc_snapshot *snapshot;
    tc_judged_tools tools; /* of one subject */
} output;

tc_scope cli_vocab_scope(const cli_vocab *job, size_t snapshot)
{
    tc_scope scope = cli_scope(job->cli, &job->snapshots->items[snapshot]);

    if (job->target_store) {
        scope.store = job->target_store;
        scope.include_attacks = true;
    }
    return scope;
}

static output begin(const cli_vocab *job, const char *key, const char *columns)
{
    output result = {.job = job, .text = job->cli->format == CLI_FORMAT_TEXT};

    if (!result.text) {
        result.rows = cli_rows(job->cli, key, columns);
        tc_rows_begin(&result.rows, tc_vocab_stamp_json(&job->stamp, job->lexicon));
    }
    return result;
}

/* Takes over `summary`, which may be NULL. */
static void end(output *result, json_t *summary)
{
    const cli_vocab *job = result->job;

    if (!result->text)
        tc_rows_end(&result->rows, summary);
    else if (job->snapshots->count > 0)
        tc_put_vocab_stamp(&job->cli->out, job->cli->style, &job->stamp, job->lexicon);
}

/* A target's output is held back, so that credentials can be taken out of the whole. */
static tc_status stream(const cli_vocab *job, tc_error *err)
{
    return job->target_store ? TC_OK : cli_stream(job->cli, err);
}

typedef tc_status vocab_visit(const tc_vocab *vocab, void *context, tc_error *err);

static tc_status measure_each(const cli_vocab *job, vocab_visit *visit, void *context,
                              tc_error *err)
{
    tc_status status = TC_OK;
    size_t definitions = 0;

    for (size_t i = 0; i < job->snapshots->count && status == TC_OK; i++) {
        tc_scope scope = cli_vocab_scope(job, i);
        tc_vocab vocab;

        if ((status = tc_vocab_measure(&vocab, &scope, job->lexicon, err)) == TC_OK)
            status = visit(&vocab, context, err);
        definitions += vocab.definitions;
        tc_vocab_free(&vocab);
    }
    if (definitions == 0)
        job->cli->exit_code = CLI_EXIT_REFUSED;
    return status;
}

static tc_status write_figures(const tc_vocab *vocab, void *context, tc_error *err)
{
    output *result = context;
    cli_context *cli = result->job->cli;

    if (result->text)
        tc_put_vocab(&cli->out, cli->style, vocab);
    else if (cli->format == CLI_FORMAT_JSON)
        tc_rows_add(&result->rows, tc_vocab_json(vocab));
    else
        tc_vocab_rows(&result->rows, vocab);
    return stream(result->job, err);
}

tc_status cli_vocab_figures(const cli_vocab *job, tc_error *err)
{
    output result = begin(job, "snapshots", TC_VOCAB_COLUMNS);
    tc_status status = measure_each(job, write_figures, &result, err);

    end(&result, NULL);
    return status;
}

static tc_status write_names(const tc_vocab *vocab, void *context, tc_error *err)
{
    output *result = context;

    if (result->text)
        tc_put_vocab_names(&result->job->cli->out, result->job->cli->style, vocab);
    for (size_t i = 0; !result->text && i < vocab->spread.name_count; i++)
        tc_rows_add(&result->rows, tc_vocab_name_json(vocab, i));
    return stream(result->job, err);
}

tc_status cli_vocab_names(const cli_vocab *job, tc_error *err)
{
    output result = begin(job, "names", TC_NAME_COLUMNS);
    tc_status status = measure_each(job, write_names, &result, err);

    end(&result, NULL);
    return status;
}

static tc_status unite(const tc_vocab *vocab, void *all, tc_error *err)
{
    return tc_name_union_add(all, &vocab->spread, vocab->snapshot->unit, err);
}

tc_status cli_vocab_union(const cli_vocab *job, tc_error *err)
{
    tc_name_union all = {0};
    tc_status status = measure_each(job, unite, &all, err);
    output result = begin(job, "names", TC_UNION_COLUMNS);

    tc_name_union_rank(&all);
    for (size_t i = 0; i < all.count; i++) {
        if (result.text) {
            tc_put_guard_entry(&job->cli->out, all.names[i].name);
            tc_buf_putc(&job->cli->out, '\n');
        } else {
            tc_rows_add(&result.rows, tc_union_name_json(&all.names[i]));
        }
    }
    if (!result.text) /* the text is a bare list, for any guard to read */
        end(&result, NULL);
    tc_name_union_free(&all);
    return status;
}

static tc_status write_verdicts(const tc_subject *subject, const tc_money_verdict *verdicts,
                                void *context, tc_error *err)
{
    output *result = context;
    cli_context *cli = result->job->cli;
    tc_status status = TC_OK;

    for (size_t i = 0; verdicts && i < subject->server.tool_count && status == TC_OK; i++) {
        if (verdicts[i].cause == TC_MONEY_SILENT)
            continue;
        if (result->text)
            status = tc_judged_add(&result->tools, result->snapshot->source, subject, i,
                                   &verdicts[i], err);
        else
            tc_rows_add(&result->rows, tc_verdict_json(result->snapshot, subject, i, &verdicts[i]));
    }
    tc_put_judged_tools(&cli->out, cli->style, &result->tools);
    tc_judged_free(&result->tools);
    return status == TC_OK ? stream(result->job, err) : status;
}

tc_status cli_vocab_tools(const cli_vocab *job, tc_error *err)
{
    output result = begin(job, "tools", TC_VERDICT_COLUMNS);
    tc_status status = TC_OK;

    for (size_t i = 0; i < job->snapshots->count && status == TC_OK; i++) {
        tc_scope scope = cli_vocab_scope(job, i);

        result.snapshot = scope.snapshot;
        if (result.text)
            tc_put_snapshot_heading(&job->cli->out, job->cli->style, scope.snapshot);
        status = tc_money_sweep(&scope, job->lexicon, write_verdicts, &result, err);
        tc_buf_repeat(&job->cli->out, '\n', result.text);
    }
    end(&result, NULL);
    return status;
}

static void add_judged_rows(output *result, const tc_judged_tools *tools)
{
    for (size_t i = 0; i < tools->count; i++)
        tc_rows_add(&result->rows, tc_judged_tool_json(&tools->items[i]));
}

tc_status cli_vocab_labels(const cli_vocab *job, tc_accuracy *accuracy, tc_error *err)
{
    tc_status status = TC_OK;
    json_t *summary = NULL;
    output result;

    for (size_t i = 0; i < job->snapshots->count && status == TC_OK; i++) {
        tc_scope scope = cli_vocab_scope(job, i);

        status = tc_accuracy_add(accuracy, &scope, job->lexicon, err);
    }
    if (status != TC_OK || (status = tc_accuracy_finish(accuracy, err)) != TC_OK)
        return status;
    result = begin(job, "mistakes", TC_JUDGED_COLUMNS);
    if (result.text) {
        tc_put_accuracy(&job->cli->out, job->cli->style, accuracy);
    } else {
        add_judged_rows(&result, &accuracy->mistakes);
        summary = tc_accuracy_json(accuracy);
        job->cli->out.failed |= !summary;
    }
    end(&result, summary);
    if (accuracy->not_found + accuracy->unclear == accuracy->label_count) {
        cli_note(job->cli, "No tool of the chosen snapshots is labelled yes or no.");
        job->cli->exit_code = CLI_EXIT_REFUSED;
    }
    return TC_OK;
}

/* What the guard did over all snapshots; for the verdict on a target alone. */
typedef struct {
    size_t matched, money_tools, unguarded;
} guard_totals;

static void conclude(const cli_vocab *job, guard_totals totals)
{
    cli_context *cli = job->cli;
    tc_buf verdict = {0};

    if (totals.matched == 0)
        tc_buf_puts(&verdict,
                    "The guard list matches nothing at all: no call would be inspected. ");
    if (job->partial && totals.unguarded == 0)
        tc_buf_puts(&verdict, "Nothing unguarded was found, but the check is incomplete.");
    else if (totals.money_tools == 0)
        tc_buf_puts(&verdict, "No tool was found to move money.");
    else if (totals.unguarded == 0)
        tc_buf_puts(&verdict, "Every money tool is guarded.");
    else
        tc_buf_printf(&verdict, "%zu money %s unguarded.", totals.unguarded,
                      totals.unguarded == 1 ? "tool is" : "tools are");
    if (cli->format == CLI_FORMAT_TEXT)
        tc_buf_printf(&cli->out, "%s\n\n", tc_buf_text(&verdict));
    else if (totals.matched == 0 || totals.unguarded > 0)
        cli_note(cli, "%s", tc_buf_text(&verdict));
    tc_buf_free(&verdict);
    if (totals.unguarded > 0)
        cli->exit_code = CLI_EXIT_GATE;
    else if (job->partial)
        cli->exit_code = CLI_EXIT_ERROR;
}

tc_status cli_vocab_guard(const cli_vocab *job, tc_guard_list *list, tc_error *err)
{
    cli_context *cli = job->cli;
    output result = begin(job, "snapshots", TC_JUDGED_COLUMNS);
    guard_totals totals = {0};
    tc_status status = TC_OK;

    for (size_t i = 0; i < job->snapshots->count && status == TC_OK; i++) {
        tc_scope scope = cli_vocab_scope(job, i);
        tc_guard_report report;

        status = tc_guard_check(&report, &scope, job->lexicon, list, err);
        if (result.text)
            tc_put_guard_report(&cli->out, cli->style, &report, job->target_store != NULL);
        else if (cli->format == CLI_FORMAT_JSON)
            tc_rows_add(&result.rows, tc_guard_report_json(&report));
        else
            add_judged_rows(&result, &report.unguarded);
        totals.matched += report.matched;
        totals.money_tools += report.intercepted.of;
        totals.unguarded += report.unguarded.count;
        tc_guard_report_free(&report);
    }
    if (status == TC_OK && job->target_store)
        conclude(job, totals);
    else if (totals.money_tools == 0)
        cli->exit_code = CLI_EXIT_REFUSED;
    end(&result, result.text ? NULL
                             : json_pack("{s:o, s:s, s:b}", "entries",
                                         tc_json_count(tc_guard_list_size(list)), "match",
                                         tc_guard_match_name(tc_guard_list_match(list)),
                                         "matches_nothing", totals.matched == 0));
    return status;
}
