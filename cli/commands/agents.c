#include "analyze/agents/inventory.h"
#include "base/json/json.h"
#include "base/version.h"
#include "cli/cli.h"
#include "harvest/sources/folder/tree.h"
#include "scanner/definition/gap.h"

static json_t *with_reason(json_t *unread, const tc_source_file *file, tc_str reason)
{
    tc_buf line = {0};

    tc_buf_printf(&line, "%s: %.*s", file->path, TC_STR_ARG(reason));
    return tc_json_push(unread, tc_json_take(&line));
}

/* What could not be read of the files, any of which might define an agent. */
static json_t *unread_in(const tc_tree *tree, bool include_tests)
{
    json_t *unread = json_array();

    for (size_t i = 0; i < tree->count; i++) {
        const tc_source_file *file = &tree->files[i];

        if (!file->is_source || (tc_source_file_set_aside(file) && !include_tests))
            continue;
        if (file->reason)
            unread = with_reason(unread, file, tc_str_of(file->reason));
        for (tc_str rest = tc_buf_str(&file->gaps), reason; tc_gaps_next(&rest, &reason);)
            unread = with_reason(unread, file, reason);
    }
    return unread;
}

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    tc_inventory inventory = {0};
    json_t *unread = NULL;
    tc_tree tree;
    tc_status status = tc_tree_read(&tree, cli->operands.items[0], err);

    (void)arguments;
    if (status == TC_OK)
        status = tc_inventory_of(&inventory, tree.agents, cli->include_tests, err);
    if (status == TC_OK && !(unread = unread_in(&tree, cli->include_tests)))
        status = tc_fail_memory(err);
    if (status == TC_OK) {
        tc_doc_stamp(&cli->doc, json_pack("{s:s}", "version", TC_VERSION));
        tc_show_inventory(&cli->doc, &inventory, unread);
    }
    json_decref(unread);
    tc_inventory_free(&inventory);
    tc_tree_free(&tree);
    return status;
}

const cli_command cli_agents_command = {
    .name = "agents",
    .operands = "DIR",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "List the agents that source code defines, and what each can do",
    .description = "Reads a project built on Google's Agent Development Kit, in Python or YAML, "
                   "and shows its agents as a tree, "
                   "with their tools. No code is run. An agent that may both take in outside "
                   "content and send or change things is marked.\n"
                   "This only lists: 'scan DIR' judges the instructions and the tools.",
    .example = "toolcensus agents ~/src/travel-desk\ntoolcensus agents . --format json",
    .uses = CLI_USES_SET_ASIDE,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA | TC_VIEW_ROWS,
    .run = run,
};
