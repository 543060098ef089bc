#include "analyze/rates/show.h"
#include "cli/shared/analysis.h"

enum { BY_SUBJECT, BY_FILE, BY_REPOSITORY, MOST_SAMPLES = 1000 };

typedef struct {
    cli_list codes;
    int by;
    size_t samples, seed;
} rates_args;

static const cli_option options[] = {
    {"code", CLI_LIST, offsetof(rates_args, codes), "CODE",
     "show only this code or family; exit 3 if its rate is refused everywhere; repeatable"},
    {"by", CLI_CHOICE, offsetof(rates_args, by), "subject|file|repository",
     "what to count in a snapshot of source files (default: files)"},
    {"samples", CLI_COUNT, offsetof(rates_args, samples), "N", "hits to show a code (default: 2)"},
    {"seed", CLI_COUNT, offsetof(rates_args, seed), "N",
     "as given to 'label --sample' (default: 0)"},
    {0},
};

static bool has_figure(const tc_rates *rates, tc_code_choice codes)
{
    if (codes.count == 0)
        return !tc_rate_is_refused(&rates->gated);
    for (size_t i = 0; i < rates->by.code_count; i++) {
        const tc_code_rate *code = &rates->by.codes[i];

        if (tc_code_is_chosen(codes, code->code) && !tc_rate_is_refused(&code->subjects))
            return true;
    }
    return false;
}

static tc_status measure(json_t **listed, cli_context *cli, const tc_snapshot *snapshot,
                         const rates_args *args, const tc_labels *labels, tc_error *err)
{
    tc_code_choice codes = {args->codes.items, args->codes.count};
    tc_pass pass = {cli_scope(cli, snapshot)};
    tc_rates rates;
    tc_status status;

    tc_rates_join(&rates, &pass, cli->detector,
                  (tc_rates_options){cli->fail_on, args->by == BY_REPOSITORY, args->samples, labels,
                                     args->seed});
    if ((status = tc_pass_run(&pass, err)) == TC_OK) {
        tc_show_rates(&cli->doc, &rates, codes);
        tc_rates_rows(&cli->doc, &rates, codes);
        *listed = tc_json_push(*listed, tc_rates_json(&rates, codes));
        if (has_figure(&rates, codes))
            cli->exit_code = CLI_EXIT_OK;
    }
    tc_rates_free(&rates);
    return status;
}

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const rates_args *args = arguments;
    tc_code_choice codes = {args->codes.items, args->codes.count};
    tc_labels labels = {0};
    tc_stamp stamp;
    json_t *listed;
    tc_status status;

    if (args->samples > MOST_SAMPLES)
        return tc_fail(err, TC_EINPUT, "--samples: the most is %d; 'findings' lists every hit",
                       MOST_SAMPLES);
    if ((status = cli_analysis_open(&stamp, cli, err)) != TC_OK ||
        (status = tc_code_choice_check(codes, cli->detector, err)) != TC_OK ||
        (status = tc_labels_read(&labels, cli->store, err)) != TC_OK)
        return status;
    cli->exit_code = CLI_EXIT_REFUSED;
    listed = json_array();
    tc_doc_stamp(&cli->doc, tc_stamp_json(&stamp));
    tc_doc_list(&cli->doc, NULL, TC_RATES_COLUMNS);
    for (size_t i = 0; status == TC_OK && i < cli->snapshots.count; i++)
        status = measure(&listed, cli, &cli->snapshots.items[i], args, &labels, err);
    tc_doc_set(&cli->doc, "snapshots", listed);
    if (cli->snapshots.count)
        tc_show_stamp(&cli->doc, &stamp);
    tc_labels_free(&labels);
    return status;
}

const cli_command cli_rates_command = {
    .name = "rates",
    .summary = "Measure the share of servers that a pack gates, and each code's share",
    .description =
        "Scans the chosen snapshots and reports each on its own: what it holds, the gate "
        "rate with its 95% interval, the rules that gate, and a table by code with sample hits.\n"
        "A rate over a field that the source did not supply is refused, with the reason. "
        "The exit status is 3 when the figure asked for is refused in every snapshot.",
    .example = "toolcensus rates --rules published-before --snapshot smithery\n"
               "toolcensus rates --code SCOPE.READONLY_MISMATCH --format json",
    .uses = CLI_USES_ALL | CLI_USES_NO_ATTACKS,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA | TC_VIEW_ROWS,
    .options = options,
    .args_size = sizeof(rates_args),
    .defaults = &(const rates_args){.samples = 2},
    .run = run,
};
