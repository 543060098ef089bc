#include "cli/shared/pack.h"

void cli_warn(cli_context *cli, const char *lines)
{
    tc_str line;

    for (tc_str rest = tc_str_of(lines); tc_str_split(&rest, '\n', &line);)
        cli_note(cli, "warning: %.*s", TC_STR_ARG(line));
}

tc_status cli_pack(tc_rules **out, cli_context *cli, const char *spec, tc_error *err)
{
    tc_status status = tc_pack_load(out, spec, err);

    if (status == TC_OK)
        cli_warn(cli, tc_rules_warnings(*out));
    return status;
}
