/* The built-in packs as the judge of what may be hidden in a listing: see harvest/mcp/echoes.h. */
#ifndef CLI_JUDGE_H
#define CLI_JUDGE_H

#include "harvest/sources/options.h"
#include "scanner/toolcensus.h"

enum { CLI_JUDGE_PACKS = 3 };

/* Start it as {0}. The packs are loaded when they are first needed, which is seldom. */
typedef struct {
    tc_rules *rules[CLI_JUDGE_PACKS];
    tc_scanner *scanners[CLI_JUDGE_PACKS];
} cli_judge;

tc_judge cli_judge_of(cli_judge *packs);
void cli_judge_free(cli_judge *packs);

#endif
