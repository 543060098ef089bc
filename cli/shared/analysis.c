#include "cli/shared/analysis.h"

#include "analyze/detect/show_caveats.h"

tc_status cli_analysis_open(cli_analysis *out, cli_context *cli, tc_error *err)
{
    tc_status status = cli_detector(&out->detector, cli, err);

    if (status == TC_OK)
        status = cli_snapshots(&out->snapshots, cli, err);
    if (status == TC_OK)
        status = cli_stamp(&out->stamp, cli, out->snapshots, out->detector, err);
    return status;
}

tc_status cli_report_caveats(cli_context *cli, json_t *summaries, const tc_snapshot *snapshot,
                             const tc_caveats *caveats, tc_error *err)
{
    tc_buf lines = {0};
    tc_status status;
    tc_str line;

    if (cli->format == CLI_FORMAT_JSON) {
        json_t *summary = tc_json_with_caveats(tc_snapshot_json(snapshot), caveats);

        return json_array_append_new(summaries, summary) == 0 ? TC_OK : tc_fail_memory(err);
    }
    if (!snapshot->complete)
        cli_note(cli, "%s: INCOMPLETE: %s", snapshot->source, snapshot->shortfall);
    tc_put_caveats(&lines, caveats);
    for (tc_str rest = tc_buf_str(&lines); tc_str_split(&rest, '\n', &line);)
        cli_note(cli, "%s: %.*s", snapshot->source, TC_STR_ARG(line));
    status = tc_buf_status(&lines, err);
    tc_buf_free(&lines);
    return status;
}
