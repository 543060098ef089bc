#include "analyze/rules/show.h"
#include "cli/cli.h"

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    tc_rules *rules = NULL;
    tc_status status =
        cli_pack(&rules, cli, cli->operands.count ? cli->operands.items[0] : cli->rules, err);

    (void)arguments;
    if (status == TC_OK)
        tc_show_rule_list(&cli->doc, rules);
    tc_rules_free(rules);
    return status;
}

const cli_command cli_rules_list_command = {
    .name = "rules list",
    .operands = "[PACK]",
    .max_operands = 1,
    .summary = "List the rules of a pack",
    .description =
        "Lists each rule's id, code, severity and message, and names the built-in packs.",
    .example = "toolcensus rules list\ntoolcensus rules list --rules published-after --format json",
    .uses = CLI_USES_RULES,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA | TC_VIEW_ROWS,
    .run = run,
};
