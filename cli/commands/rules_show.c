#include "analyze/rules/show.h"
#include "cli/cli.h"

static bool has_rule(const tc_rules *rules, const char *name)
{
    for (size_t i = 0; i < tc_rules_count(rules); i++)
        if (tc_rule_is_named(tc_rules_at(rules, i), name))
            return true;
    return false;
}

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const char *name = cli->operands.count ? cli->operands.items[0] : NULL;
    tc_rules *rules = NULL;
    tc_status status = cli_pack(&rules, cli, cli->rules, err);

    (void)arguments;
    if (status == TC_OK && !has_rule(rules, name)) {
        tc_rules_free(rules);
        rules = NULL;
        if ((status = cli_pack(&rules, cli, name, err)) != TC_OK)
            tc_error_prefix(err, "%s has no rule '%s', and it is no pack", cli->rules, name);
        name = NULL;
    }
    if (status == TC_OK)
        tc_show_rules(&cli->doc, rules, name);
    tc_rules_free(rules);
    return status;
}

const cli_command cli_rules_show_command = {
    .name = "rules show",
    .operands = "[ID|CODE|PACK]",
    .max_operands = 1,
    .summary = "Show rules in full: reason, patterns, word lists and examples",
    .description = "Shows the rule with that id, every rule with that code, or a whole pack, with "
                   "inherited keys filled in and the word lists that the patterns use.",
    .example = "toolcensus rules show INJ.EXFIL\ntoolcensus rules show published-after",
    .uses = CLI_USES_RULES,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA | TC_VIEW_ROWS,
    .run = run,
};
