/* What the commands that scan stored snapshots with one pack have in common. */
#ifndef CLI_ANALYSIS_H
#define CLI_ANALYSIS_H

#include "analyze/detect/caveats.h"
#include "cli/cli.h"

/* Opens cli->detector, then chooses cli->snapshots, and names both in the stamp. */
tc_status cli_analysis_open(tc_stamp *out, cli_context *cli, tc_error *err);

/* Tells of a snapshot that is incomplete or was not scanned in full: aside, and in `summaries`. */
void cli_report_caveats(cli_context *cli, json_t **summaries, const tc_snapshot *snapshot,
                        const tc_caveats *caveats);

#endif
