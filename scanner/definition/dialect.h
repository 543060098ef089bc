/* Tools as chat APIs and SDKs save them: in a wrapper, or with members spelt another way. */
#ifndef TC_DIALECT_H
#define TC_DIALECT_H

#include <jansson.h>
#include <stdbool.h>

/*
 * Whether the value is a tool. A name and a description are enough only `in_array`: package.json
 * has those too.
 */
bool tc_is_tool(const json_t *value, bool in_array);

/* The tools of an entry that groups several, as Gemini's API has them; else NULL. */
const json_t *tc_tool_group(const json_t *entry);

/* A new reference to the tool as MCP spells it, with no text lost. NULL when memory runs out. */
json_t *tc_tool_respell(const json_t *tool);

#endif
