/* A project's agents, as harvest/extract/agents/agents.h describes them: who uses whom, and what
 * each can do. */
#ifndef TC_INVENTORY_H
#define TC_INVENTORY_H

#include "base/map.h"
#include "output/document.h"

typedef struct {
    const json_t *record;
    /* The name of a tool, its own or that of an agent below it; or NULL. */
    const char *takes_in, *acts;
    bool used;  /* by another agent */
    bool shown; /* in the tree so far */
} tc_agent;

typedef struct {
    tc_agent *agents;
    size_t count, set_aside;
    tc_map ids; /* to places in `agents` */
    size_t agents_resolved, tools, tools_resolved, toolsets;
} tc_inventory;

/* Borrows the records. Free `out` whatever this returns. */
tc_status tc_inventory_of(tc_inventory *out, const json_t *records, bool include_tests,
                          tc_error *err);
void tc_inventory_free(tc_inventory *inventory);

/* The agent that an entry of "tools" or "sub_agents" stands for, or NULL. */
tc_agent *tc_inventory_find(const tc_inventory *inventory, const json_t *entry);

/* `unread` is an array of texts about files. */
void tc_show_inventory(tc_doc *doc, tc_inventory *inventory, json_t *unread);

#endif
