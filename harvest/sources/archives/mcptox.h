/* MCPTox keeps its attacks in one file, and the tools that they target in another. */
#ifndef TC_MCPTOX_H
#define TC_MCPTOX_H

#include "harvest/sources/archives/select.h"

/* A new corpus line: the attack among its server's clean tools. NULL when memory runs out. */
json_t *tc_mcptox_line(const char *set, const tc_record *attack, const json_t *manifest);

#endif
