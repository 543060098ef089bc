/* The attack sets that a command line names. */
#ifndef CLI_ATTACKS_H
#define CLI_ATTACKS_H

#include "analyze/recall/attacks.h"
#include "cli/cli.h"

#define CLI_ATTACKS_OPTION(member_offset)                                \
    {                                                                    \
        "attacks", CLI_WORDS, (member_offset), "SET...",                 \
            "known attacks: corpus files, or stored sets such as mcptox" \
    }

/* Reads the sets, if there are any, into a scratch store. Free `out` after a failure too. */
tc_status cli_attacks(tc_attacks *out, cli_context *cli, const cli_list *paths, tc_error *err);

#endif
