/* The text of --help. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/cli.h"

/* Lists the commands: all of them for NULL, else those whose first word is `group`. */
void cli_put_overview(tc_buf *out, tc_style style, const char *group);

void cli_put_help(tc_buf *out, tc_style style, const cli_command *command);

#endif
