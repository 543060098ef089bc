#include "cli/shared/analysis.h"

#include "analyze/detect/show_caveats.h"

tc_status cli_analysis_open(tc_stamp *out, cli_context *cli, tc_error *err)
{
    tc_status status = cli_detector(&cli->detector, cli, err);

    if (status == TC_OK)
        status = cli_choose_snapshots(cli, err);
    return status == TC_OK ? cli_stamp(out, cli, &cli->snapshots, cli->detector, err) : status;
}

void cli_report_caveats(cli_context *cli, json_t **summaries, const tc_snapshot *snapshot,
                        const tc_caveats *caveats)
{
    tc_show_caveats_aside(&cli->doc, snapshot, caveats);
    *summaries =
        tc_json_push(*summaries, tc_json_with_caveats(tc_snapshot_json(snapshot), caveats));
}
