/* What the commands that take targets share. */
#ifndef CLI_TARGET_H
#define CLI_TARGET_H

#include "cli/cli.h"
#include "harvest/target/target.h"

typedef struct {
    cli_list headers;
    tc_target_options how;
} cli_target_args;

#define CLI_TARGET_INIT                      \
    {                                        \
        .how = {.harvest = TC_HARVEST_INIT } \
    }

/* For CLI_INCLUDE, at the offset of a cli_target_args that starts as CLI_TARGET_INIT. */
extern const cli_option cli_target_options[];

/*
 * Loads `argument`, or with NULL the operands. Either way, the words after "--" are a server to
 * run. The targets' secrets are masked in all output. A lone target that cannot be read is an
 * error. Free `out` even on failure.
 */
tc_status cli_targets(tc_targets *out, cli_context *cli, const cli_target_args *args,
                      const char *argument, tc_error *err);

/* A line on standard error, for callbacks whose context is the cli_context. */
void cli_target_note(const char *message, void *cli);

#endif
