#include "analyze/report/report.h"
#include "base/io/write_file.h"
#include "cli/shared/analysis.h"
#include "cli/shared/attacks.h"

typedef struct {
    const char *html, *before, *after;
    cli_list attacks;
} report_args;

static const cli_option options[] = {
    {"html", CLI_OUTPUT, offsetof(report_args, html), "FILE", "the page to write; - for stdout"},
    {"before", CLI_TEXT, offsetof(report_args, before), "PACK",
     "the rules before calibration (default: published-before)"},
    {"after", CLI_TEXT, offsetof(report_args, after), "PACK",
     "the rules after it (default: published-after)"},
    CLI_ATTACKS_OPTION(offsetof(report_args, attacks)),
    {0},
};

static tc_status write_page(cli_context *cli, const tc_overview *report, const char *path,
                            tc_error *err)
{
    tc_status status;

    tc_put_overview_html(&cli->out, report, &cli->secrets);
    if ((status = tc_buf_status(&cli->out, err)) != TC_OK || strcmp(path, "-") == 0)
        return status;
    if ((status = tc_write_file(path, tc_buf_str(&cli->out), err)) == TC_OK)
        cli_note(cli, "Wrote %s (%zu kB).", path, (cli->out.len + 999) / 1000);
    tc_buf_clear(&cli->out);
    return status;
}

static tc_status report_corpus(cli_context *cli, const report_args *args, tc_overview *report,
                               tc_error *err)
{
    tc_stamp stamp;
    tc_attacks attacks = {0};
    tc_overview_input input;
    tc_status status;

    if ((status = cli_analysis_open(&stamp, cli, err)) != TC_OK || cli->snapshots.count == 0)
        return status;
    input = (tc_overview_input){.scope = cli_scope(cli, NULL),
                                .snapshots = &cli->snapshots,
                                .detector = cli->detector,
                                .attacks = &attacks,
                                .stamp = stamp};
    status = cli_open_detector(&input.before, cli, args->before, err);
    if (status == TC_OK)
        status = cli_open_detector(&input.after, cli, args->after, err);
    if (status == TC_OK)
        status = cli_attacks(&attacks, cli, &args->attacks, err);
    if (status == TC_OK)
        status = tc_overview_gather(report, &input, err);
    if (status == TC_OK)
        status = write_page(cli, report, args->html, err);
    tc_overview_free(report);
    tc_attacks_free(&attacks);
    tc_detector_free(input.before);
    tc_detector_free(input.after);
    return status;
}

static tc_status run_report(cli_context *cli, const void *arguments, tc_error *err)
{
    const report_args *args = arguments;
    tc_overview report = {0};
    tc_status status;

    if (!args->html)
        return tc_fail(err, TC_EINPUT, "say where to write the page: report --html FILE");
    if ((status = cli_open_store(cli, TC_STORE_READ, err)) == TC_OK)
        status = tc_overview_open(&report, cli->store, err);
    if (status == TC_OK && report.stored.count == 0 && json_array_size(report.verified) > 0)
        status = write_page(cli, &report, args->html, err);
    else if (status == TC_OK)
        status = report_corpus(cli, args, &report, err);
    tc_overview_free(&report);
    return status;
}

static const report_args defaults = {.before = "published-before", .after = "published-after"};

const cli_command cli_report_command = {
    .name = "report",
    .operands = "",
    .summary = "Write one page of everything, with charts",
    .description =
        "Writes one HTML file that uses no network: how many servers the scanner gates, because of "
        "which rules, and what it catches, with each figure linked to its findings. It also has "
        "publishers, published figures, money tools, and what 'bench' and 'verify' have stored. It "
        "says what it left out.",
    .example = "toolcensus report --html report.html",
    .uses = CLI_USES_ALL,
    .options = options,
    .args_size = sizeof(report_args),
    .defaults = &defaults,
    .run = run_report,
};
