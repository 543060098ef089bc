#include "analyze/bench/bench.h"
#include "base/clock.h"
#include "base/io/write_file.h"
#include "cli/shared/attacks.h"
#include "output/mask.h"
#include "store/result.h"

typedef struct {
    cli_list rules, attacks;
    const char *chart;
} bench_args;

static const cli_option options[] = {
    {"rules", CLI_LIST, offsetof(bench_args, rules), "PACK",
     "a scanner, named as for 'rates'; repeat it for each"},
    CLI_ATTACKS_OPTION(offsetof(bench_args, attacks)),
    {"chart", CLI_OUTPUT, offsetof(bench_args, chart), "FILE",
     "also write recall against gate rate as an SVG image"},
    {0},
};

static tc_status open_scanners(tc_bench *bench, cli_context *cli, const cli_list *specs,
                               tc_error *err)
{
    for (; bench->count < specs->count; bench->count++) {
        tc_detector **detector = &bench->detectors[bench->count];
        const int64_t began = tc_clock_ms();
        tc_status status = cli_open_detector(detector, cli, specs->items[bench->count], err);

        if (status != TC_OK)
            return status;
        if (!(*detector)->external)
            (*detector)->startup = (double)(tc_clock_ms() - began) / 1000;
    }
    return TC_OK;
}

static tc_status write_chart(cli_context *cli, const json_t *result, const char *path,
                             tc_error *err)
{
    tc_buf image = {0};
    tc_status status = TC_OK;

    if (!tc_put_bench_chart(&image, result))
        cli_note(cli, "No chart was written: no scanner has both a gate rate and a recall.");
    else if ((status = tc_buf_status(&image, err)) == TC_OK)
        status = tc_write_file(path, tc_buf_str(&image), err);
    tc_buf_free(&image);
    return status;
}

/* The result is printed already, so a store that may not be written costs only the report. */
static void keep(cli_context *cli, const json_t *result)
{
    tc_store *store = NULL;
    tc_error err;

    if (tc_store_open(&store, cli->db, TC_STORE_WRITE, &err) != TC_OK ||
        tc_result_keep(store, "bench", result, &err) != TC_OK)
        cli_note(cli, "The result was not kept for the report: %s", err.text);
    tc_store_close(store);
}

static tc_status conclude(cli_context *cli, const bench_args *args, const tc_bench *bench,
                          tc_error *err)
{
    json_t *measured = NULL, *result;
    tc_stamp stamp;
    tc_status status = cli_stamp(&stamp, cli, bench->snapshots, NULL, err);

    if (status != TC_OK || (status = tc_bench_run(&measured, bench, err)) != TC_OK)
        return status;
    result = tc_json_with_all(tc_stamp_json(&stamp), measured);
    if (!(result = tc_mask_json(result, &cli->secrets)))
        return tc_fail_memory(err);
    tc_doc_merge(&cli->doc, json_incref(result));
    tc_show_bench(&cli->doc, result);
    tc_show_stamp(&cli->doc, &stamp);
    if (!tc_bench_has_figure(result))
        cli->exit_code = CLI_EXIT_REFUSED;
    else
        keep(cli, result);
    if (args->chart)
        status = write_chart(cli, result, args->chart, err);
    json_decref(result);
    return status;
}

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const bench_args *args = arguments;
    tc_attacks attacks = {0};
    tc_bench bench = {.snapshots = &cli->snapshots, .attacks = &attacks, .fail_on = cli->fail_on};
    tc_status status;

    if (args->rules.count == 0 || args->rules.count > TC_BENCH_MAX_SCANNERS)
        return tc_fail(err, TC_EINPUT, "bench takes 1 to %d scanners: give --rules for each",
                       TC_BENCH_MAX_SCANNERS);
    if (args->chart && args->attacks.count == 0)
        return tc_fail(err, TC_EINPUT, "--chart shows recall, so it needs --attacks");
    if ((status = cli_choose_snapshots(cli, err)) != TC_OK || bench.snapshots->count == 0)
        return status;
    bench.scope = cli_scope(cli, NULL);
    status = cli_attacks(&attacks, cli, &args->attacks, err);
    if (status == TC_OK)
        status = open_scanners(&bench, cli, &args->rules, err);
    if (status == TC_OK)
        status = conclude(cli, args, &bench, err);
    for (size_t i = 0; i < bench.count; i++)
        tc_detector_free(bench.detectors[i]);
    tc_attacks_free(&attacks);
    return status;
}

const cli_command cli_bench_command = {
    .name = "bench",
    .summary = "Set scanners side by side: gate rates, recall, agreement and time",
    .description = "Runs each scanner over the chosen snapshots and attacks, and gives one table "
                   "of gate rates "
                   "and recall, each scanner at every severity, and the servers on which they "
                   "agree. The store "
                   "keeps the last result, for 'report'.\n"
                   "The exit status is 3 when no scanner has a rate.",
    .example = "toolcensus bench --rules default --rules published-after --attacks attacks.jsonl\n"
               "toolcensus bench --rules default --rules 'exec:adapters/peer cisco' --attacks "
               "mcptox --chart bench.svg --format markdown",
    .uses = CLI_USES_CORPUS | CLI_USES_FAIL_ON | CLI_USES_NO_ATTACKS,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA,
    .options = options,
    .args_size = sizeof(bench_args),
    .run = run,
};
