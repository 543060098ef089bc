#include "analyze/rates/show.h"
#include "cli/shared/analysis.h"

enum { BY_SUBJECT, BY_FILE, BY_REPOSITORY, MOST_SAMPLES = 1000 };

typedef struct {
    cli_list codes;
    int by;
    size_t samples;
} rates_args;

typedef struct {
    cli_context *cli;
    tc_code_choice codes;
    json_t *listed; /* the snapshots of a JSON document */
    tc_rows rows;
    bool measured; /* the figure asked for exists in some snapshot */
} report;

static const cli_option options[] = {
    {"code", CLI_LIST, offsetof(rates_args, codes), "CODE",
     "show only this code or family; exit 3 if its rate is refused everywhere; repeatable"},
    {"by", CLI_CHOICE, offsetof(rates_args, by), "subject|file|repository",
     "what to count in a snapshot of source files (default: files)"},
    {"samples", CLI_COUNT, offsetof(rates_args, samples), "N", "hits to show a code (default: 2)"},
    {0},
};

static bool has_figure(const tc_rates *rates, tc_code_choice codes)
{
    if (codes.count == 0)
        return !tc_rate_is_refused(&rates->gated);
    for (const tc_code_rate *code = rates->codes; code < rates->codes + rates->code_count; code++)
        if (tc_code_is_chosen(codes, code->code) && !tc_rate_is_refused(&code->subjects))
            return true;
    return false;
}

static void add_snapshot(report *r, const tc_rates *rates)
{
    cli_context *cli = r->cli;

    if (cli->format == CLI_FORMAT_TEXT)
        tc_put_rates(&cli->out, cli->style, rates, r->codes);
    else if (cli->format == CLI_FORMAT_MARKDOWN)
        tc_put_rates_markdown(&cli->out, rates, r->codes);
    else if (cli->format == CLI_FORMAT_JSON)
        r->listed = tc_json_push(r->listed, tc_rates_json(rates, r->codes));
    else
        tc_rates_rows(&r->rows, rates, r->codes);
    r->measured |= has_figure(rates, r->codes);
}

static tc_status measure_all(report *r, const cli_analysis *analysis, const rates_args *args,
                             tc_error *err)
{
    cli_context *cli = r->cli;
    tc_labels labels = {0};
    tc_rates_options settings = {cli->fail_on, args->by == BY_REPOSITORY, args->samples, &labels};
    tc_status status = tc_labels_read(&labels, cli->store, err);

    for (size_t i = 0; status == TC_OK && i < analysis->snapshots->count; i++) {
        tc_pass pass = {cli_scope(cli, &analysis->snapshots->items[i])};
        tc_rates rates;

        tc_rates_join(&rates, &pass, analysis->detector, settings);
        if ((status = tc_pass_run(&pass, err)) == TC_OK)
            add_snapshot(r, &rates);
        tc_rates_free(&rates);
    }
    tc_labels_free(&labels);
    return status;
}

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const rates_args *args = arguments;
    report r = {cli, {args->codes.items, args->codes.count}};
    bool flat = cli->format & (CLI_FORMAT_JSONL | CLI_FORMAT_CSV);
    cli_analysis analysis;
    tc_status status;

    if (args->samples > MOST_SAMPLES)
        return tc_fail(err, TC_EINPUT, "--samples: the most is %d; 'findings' lists every hit",
                       MOST_SAMPLES);
    if ((status = cli_analysis_open(&analysis, cli, err)) != TC_OK ||
        (status = tc_code_choice_check(r.codes, analysis.detector, err)) != TC_OK)
        return status;
    r.listed = json_array();
    r.rows = cli_rows(cli, "figures", TC_RATES_COLUMNS);
    if (flat)
        tc_rows_begin(&r.rows, tc_stamp_json(&analysis.stamp));
    status = measure_all(&r, &analysis, args, err);
    if (flat)
        tc_rows_end(&r.rows, NULL);
    else if (cli->format == CLI_FORMAT_JSON)
        tc_put_document(&cli->out, tc_json_with(tc_stamp_json(&analysis.stamp), "snapshots",
                                                json_incref(r.listed)));
    else if (cli->format == CLI_FORMAT_MARKDOWN)
        tc_put_stamp_markdown(&cli->out, &analysis.stamp);
    else if (analysis.snapshots->count)
        tc_put_stamp(&cli->out, cli->style, &analysis.stamp);
    json_decref(r.listed);
    if (!r.measured)
        cli->exit_code = CLI_EXIT_REFUSED;
    return status;
}

const cli_command cli_rates_command = {
    .name = "rates",
    .summary = "Measure the share of servers that a pack gates, and each code's share",
    .description =
        "Scans the chosen snapshots and reports each on its own: what it holds, the gate "
        "rate with its 95% interval, and a table by code with sample hits.\n"
        "A rate over a field that the source did not supply is refused, with the reason. "
        "The exit status is 3 when the figure asked for is refused in every snapshot.",
    .example = "toolcensus rates --rules published-before --snapshot smithery\n"
               "toolcensus rates --code SCOPE.READONLY_MISMATCH --format json",
    .uses = CLI_USES_ALL,
    .formats =
        CLI_FORMAT_TEXT | CLI_FORMAT_JSON | CLI_FORMAT_JSONL | CLI_FORMAT_CSV | CLI_FORMAT_MARKDOWN,
    .options = options,
    .args_size = sizeof(rates_args),
    .defaults = &(const rates_args){.samples = 2},
    .run = run,
};
