#ifndef CLI_PACK_H
#define CLI_PACK_H

#include "cli/cli.h"

/* Notes each line of a pack's warnings, which may be NULL. */
void cli_warn(cli_context *cli, const char *lines);

/* Loads a pack, for the caller to free. */
tc_status cli_pack(tc_rules **out, cli_context *cli, const char *spec, tc_error *err);

#endif
