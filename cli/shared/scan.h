/* What scan and lock share: all of a scan, from the options to the exit status. */
#ifndef CLI_SCAN_H
#define CLI_SCAN_H

#include "analyze/scan/result.h"
#include "cli/shared/target.h"

typedef struct {
    const char *lock, *waivers, *config_rules;
    bool allow_incomplete, notes;
    cli_list servers;
    cli_target_args targets;
} cli_scan_args;

#define CLI_SCAN_INIT .config_rules = "config", .targets = CLI_TARGET_INIT

/* For CLI_INCLUDE. Each command has its own --lock. */
extern const cli_option cli_scan_options[];

/* The members of a cli_command that both have in common. */
#define CLI_SCAN_COMMAND                                                               \
    .operands = "TARGET... [-- COMMAND [ARGUMENT...]]", .min_operands = 1,             \
    .max_operands = CLI_ANY_NUMBER,                                                    \
    .uses = CLI_USES_RULES | CLI_USES_FAIL_ON | CLI_USES_THREADS | CLI_USES_SET_ASIDE, \
    .views = TC_VIEW_PROSE | TC_VIEW_DATA | TC_VIEW_ROWS | TC_VIEW_ALERTS,             \
    .args_size = sizeof(cli_scan_args)

/*
 * Scans the operands, shows the result and sets the exit code. With `approve`, a difference from
 * the lock is no failure, and the lock is written if nothing else fails.
 */
tc_status cli_scan(cli_context *cli, const cli_scan_args *args, bool approve, tc_error *err);

#endif
