/* Definitions and tool lists, each kept once under its hash. For the files of store/ alone. */
#ifndef TC_DEFINITION_H
#define TC_DEFINITION_H

#include "base/arena.h"
#include "base/hash.h"
#include "scanner/definition/tool.h"
#include "store/observation.h"
#include "store/query.h"

/* An array of tools with its hashes. */
struct tc_tool_list {
    const json_t *tools; /* borrowed */
    size_t count;
    tc_digest *hashes;    /* one a tool */
    tc_digest hash;       /* of the list, whatever its order */
    tc_digest order_hash; /* of the list as it stands */

    /* From tc_tools_prepare, or else NULL: for each tool its JSON text and its packed form. */
    tc_str *texts;
    tc_arena arena;
};

/* `tools` may be NULL. Free the list whatever the status. */
tc_status tc_tool_list_hash(tc_tool_list *out, const json_t *tools, tc_error *err);
void tc_tool_list_free(tc_tool_list *list);

/* Stores what is new in a list that is not empty. The caller has begun the transaction. */
tc_status tc_tool_list_put(int64_t *id, tc_store *store, const tc_tool_list *list, tc_error *err);

/*
 * Opens the definition whose id, split version and packed form are the three columns from `column`
 * on, in a copy in the arena. One that another version of the scanner split is split anew.
 */
tc_status tc_column_tool(tc_tool *out, const tc_query *query, int column, tc_arena *arena,
                         tc_error *err);

/* Splits every definition anew if the scanner's way of splitting has changed, and commits. */
tc_status tc_definitions_refresh(tc_store *store, tc_error *err);

#endif
