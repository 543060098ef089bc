#include <stddef.h>
#include <time.h>

#include "analyze/scan/collect.h"
#include "analyze/scan/show.h"
#include "base/io/reader.h"
#include "cli/shared/target.h"

typedef struct {
    const char *waivers;
    bool allow_incomplete;
    cli_target_args targets;
} scan_args;

static const cli_option options[] = {
    {"waivers", CLI_TEXT, offsetof(scan_args, waivers), "FILE",
     "accepted findings, each with its reason", NULL},
    {"allow-incomplete", CLI_FLAG, offsetof(scan_args, allow_incomplete), NULL,
     "exit 0 when only part of a target could be scanned", NULL},
    CLI_INCLUDE(cli_target_options, offsetof(scan_args, targets)),
    {0},
};

typedef struct {
    cli_context *cli;
    tc_detector *detector;
    tc_targets targets;
    tc_scan_result result;
} scan_run;

static tc_status read_waivers(tc_waivers *out, const char *path, tc_error *err)
{
    tc_buf text = {0};
    tc_status status = tc_read_text(&text, path, err);

    if (status == TC_OK &&
        (status = tc_waivers_parse(out, tc_buf_str(&text), time(NULL), err)) != TC_OK)
        tc_error_prefix(err, "%s", path);
    tc_buf_free(&text);
    return status;
}

/* One target that cannot be read costs the others nothing, and keeps the whole from passing. */
static tc_status collect(scan_run *run, const tc_target *target, tc_error *err)
{
    static const tc_origin_kind kinds[] = {[TC_TARGET_FILE] = TC_ORIGIN_FILE,
                                           [TC_TARGET_SOURCE] = TC_ORIGIN_SOURCE,
                                           [TC_TARGET_LIVE] = TC_ORIGIN_NETWORK};
    const tc_origin origin = {target->name,          kinds[target->kind],   target->path,
                              &target->document,     &run->targets.secrets, target->snapshots,
                              target->snapshot_count};
    tc_scope scope = cli_scope(run->cli, NULL);
    tc_status status = TC_OK;

    scope.store = run->targets.store;
    if (target->failure)
        return tc_scan_add_gap(&run->result, TC_GAP_UNREADABLE, target->name,
                               tc_str_of(target->failure), err);
    if (target->is_config)
        status = tc_scan_collect_config(&run->result, &origin, &target->config, err);
    if (status == TC_OK && (!target->is_config || target->snapshot_count > 0))
        status = tc_scan_collect(&run->result, &origin, scope, run->detector, err);
    return status;
}

/* What went wrong belongs on standard error in any format. */
static void write_notes(cli_context *cli, const tc_scan_result *result, const char *waivers)
{
    for (size_t i = 0; i < result->gap_count; i++) {
        const tc_scan_gap *gap = &result->gaps[i];
        tc_buf text = {0};

        tc_put_scan_gap(&text, gap);
        if (gap->kind == TC_GAP_UNREADABLE)
            cli_note(cli, "toolcensus: not checked: %s", tc_buf_text(&text));
        tc_buf_free(&text);
    }
    for (size_t i = 0; i < result->waivers->count; i++) {
        const tc_waiver *waiver = &result->waivers->items[i];

        if (waiver->expired)
            cli_note(cli, "%s:%zu: this waiver expired on %s", waivers, waiver->line,
                     waiver->expires.ptr);
        else if (waiver->uses == 0)
            cli_note(cli, "%s:%zu: this waiver matches no finding", waivers, waiver->line);
    }
}

static tc_status report(scan_run *run, const scan_args *args, tc_error *err)
{
    cli_context *cli = run->cli;
    const tc_scan_summary summary = tc_scan_summarise(&run->result);
    tc_stamp stamp;
    tc_status status = cli_stamp(&stamp, cli, &run->targets.snapshots, run->detector, err);

    if (status != TC_OK)
        return status;
    tc_show_scan_start(&cli->doc, &stamp);
    for (size_t i = 0; i < run->result.subject_count && status == TC_OK; i++) {
        tc_show_scan_findings(&cli->doc, &run->result, &run->result.subjects[i]);
        status = cli_stream(cli, err);
    }
    tc_show_scan_end(&cli->doc, &run->result, &stamp);
    if (status != TC_OK || (status = cli_flush(cli, err)) != TC_OK)
        return status;
    write_notes(cli, &run->result, args->waivers);
    if (summary.unreadable || (summary.verdict == TC_GATE_INCOMPLETE && !args->allow_incomplete))
        cli->exit_code = CLI_EXIT_ERROR;
    else if (summary.verdict == TC_GATE_GATED)
        cli->exit_code = CLI_EXIT_GATE;
    return TC_OK;
}

static tc_status run_scan(cli_context *cli, const void *arguments, tc_error *err)
{
    const scan_args *args = arguments;
    tc_waivers waivers = {0};
    scan_run run = {
        .cli = cli,
        .result = {.fail_on = cli->fail_on, .waivers = &waivers},
    };
    tc_status status = cli_detector(&run.detector, cli, err);

    if (status == TC_OK && args->waivers)
        status = read_waivers(&waivers, args->waivers, err);
    if (status == TC_OK)
        status = cli_targets(&run.targets, cli, &args->targets, NULL, err);
    for (size_t i = 0; i < run.targets.count && status == TC_OK; i++)
        status = collect(&run, &run.targets.items[i], err);
    if (status == TC_OK)
        status = report(&run, args, err);
    tc_targets_free(&run.targets);
    tc_scan_result_free(&run.result);
    tc_waivers_free(&waivers);
    return status;
}

static const scan_args defaults = {.targets = CLI_TARGET_INIT};

const cli_command cli_scan_command = {
    .name = "scan",
    .operands = "TARGET...",
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .summary = "Score a file, source folder, live server or client configuration",
    .description =
        "A target is a file that 'import' reads, a client's configuration file, - for standard "
        "input, a folder or file of source code, a server's URL, or smithery:NAME. No store is "
        "used. The servers in a configuration are neither started nor contacted, and its "
        "credentials are reported without being shown.\n"
        "Exits with 2 when a finding is at or above --fail-on, and with 1 when a target could not "
        "be read or scanned in full.",
    .example = "toolcensus scan tools.json\n"
               "toolcensus scan ~/.cursor/mcp.json\n"
               "toolcensus scan src --waivers waivers.json --format sarif >scan.sarif",
    .uses = CLI_USES_RULES | CLI_USES_FAIL_ON | CLI_USES_THREADS | CLI_USES_SET_ASIDE,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA | TC_VIEW_ROWS | TC_VIEW_ALERTS,
    .options = options,
    .args_size = sizeof(scan_args),
    .defaults = &defaults,
    .run = run_scan,
};
