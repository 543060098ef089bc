/* Listing the tools of a local server, which is run and spoken to over its stdin and stdout. */
#ifndef TC_MCP_STDIO_H
#define TC_MCP_STDIO_H

#include "base/process/process.h"
#include "harvest/mcp/answer.h"

/*
 * Blocks until the listing has its outcome and the server's processes are gone. `timeout` is in
 * seconds, for each reply. What the server does wrong is an outcome; the caller frees the listing.
 */
tc_status tc_stdio_list(tc_answer *out, const tc_process_spec *command, double timeout,
                        tc_error *err);

#endif
