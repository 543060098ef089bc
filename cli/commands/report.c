#include <stddef.h>
#include <sys/stat.h>

#include "analyze/report/report.h"
#include "base/io/write_file.h"
#include "cli/shared/analysis.h"

typedef struct {
    const char *html, *before, *after;
} report_args;

static const cli_option options[] = {
    {"html", CLI_OUTPUT, offsetof(report_args, html), "FILE", "the page to write; - for stdout",
     NULL},
    {"before", CLI_TEXT, offsetof(report_args, before), "PACK",
     "the rules before calibration (default: published-before)", NULL},
    {"after", CLI_TEXT, offsetof(report_args, after), "PACK",
     "the rules after it (default: published-after)", NULL},
    {0},
};

static bool is_same_file(const char *one, const char *other)
{
    struct stat a, b;

    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static tc_status write_page(cli_context *cli, const tc_overview_input *input, const char *path,
                            tc_error *err)
{
    tc_overview report = {0};
    tc_status status = tc_overview_gather(&report, input, err);

    if (status == TC_OK) {
        tc_put_overview_html(&cli->out, &report);
        status = tc_buf_status(&cli->out, err);
    }
    tc_overview_free(&report);
    if (status != TC_OK || strcmp(path, "-") == 0)
        return status;
    if ((status = tc_write_file(path, tc_buf_str(&cli->out), err)) == TC_OK)
        cli_note(cli, "Wrote %s (%zu kB).", path, (cli->out.len + 999) / 1000);
    tc_buf_clear(&cli->out);
    return status;
}

static tc_status run_report(cli_context *cli, const void *arguments, tc_error *err)
{
    const report_args *args = arguments;
    cli_analysis analysis;
    tc_overview_input input;
    tc_status status;

    if (!args->html)
        return tc_fail(err, TC_EINPUT, "say where to write the page: report --html FILE");
    if (is_same_file(args->html, cli->db))
        return tc_fail(err, TC_EINPUT, "%s is the store, and the page would overwrite it",
                       args->html);
    if ((status = cli_analysis_open(&analysis, cli, err)) != TC_OK ||
        analysis.snapshots->count == 0)
        return status;
    input = (tc_overview_input){.scope = cli_scope(cli, NULL),
                                .snapshots = analysis.snapshots,
                                .detector = analysis.detector,
                                .stamp = analysis.stamp};
    status = cli_open_detector(&input.before, cli, args->before, err);
    if (status == TC_OK)
        status = cli_open_detector(&input.after, cli, args->after, err);
    if (status == TC_OK)
        status = write_page(cli, &input, args->html, err);
    tc_detector_free(input.before);
    tc_detector_free(input.after);
    return status;
}

static const report_args defaults = {.before = "published-before", .after = "published-after"};

const cli_command cli_report_command = {
    .name = "report",
    .operands = "",
    .summary = "Write one page of everything, with charts",
    .description =
        "Writes a self-contained HTML page that uses no network: gate rates by snapshot and over "
        "time, before and after calibration, codes, outcomes, fields, the money vocabulary, "
        "published figures beside ours, and a table of findings that filters and sorts. It "
        "stays under 5 MB, and says what it left out.",
    .example = "toolcensus report --html report.html",
    .uses = CLI_USES_ALL,
    .options = options,
    .args_size = sizeof(report_args),
    .defaults = &defaults,
    .run = run_report,
};
