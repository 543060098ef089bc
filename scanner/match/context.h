/*
 * What a pattern may ask about the tool and server around a text. With the callout in
 *
 *   call (\w+)(?C'neighbour') first
 *
 * the pattern matches only where the group before it names another tool of the same server.
 */
#ifndef TC_CONTEXT_H
#define TC_CONTEXT_H

#include "base/map.h"
#include "scanner/definition/tool.h"

/* Names are compared by this many bytes. */
enum { TC_MAX_NAME_BYTES = 256 };

/* Start it as {0}. Its tables are filled at the first question that needs them. */
typedef struct {
    const tc_server *server;
    const tc_tool *tool; /* NULL in the server's instructions */
    bool asked;          /* set by every question, for the caller to clear */
    bool failed;         /* memory ran out */
    bool knows_server, knows_tool;
    tc_map tool_names, own_words;
    tc_buf words;
    char key[TC_MAX_NAME_BYTES];
} tc_context;

void tc_context_enter_server(tc_context *context, const tc_server *server);
void tc_context_enter_tool(tc_context *context, const tc_tool *tool);
void tc_context_free(tc_context *context);

/* A question is a name such as "neighbour", or the same behind "not_". */
tc_status tc_context_check_question(tc_str question, tc_error *err);
bool tc_context_ask(tc_context *context, tc_str question, tc_str text);

#endif
