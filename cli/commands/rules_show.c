#include <strings.h>

#include "analyze/detect/pack_source.h"
#include "analyze/rules/show.h"
#include "cli/cli.h"

static bool is_named(const tc_rule_info *rule, const char *name)
{
    return !name || strcasecmp(rule->id, name) == 0 || strcasecmp(rule->code, name) == 0;
}

static bool has_rule(const tc_rules *rules, const char *name)
{
    for (size_t i = 0; i < tc_rules_count(rules); i++)
        if (is_named(tc_rules_at(rules, i), name))
            return true;
    return false;
}

static void show(cli_context *cli, const tc_rules *rules, const char *name)
{
    bool as_text = cli->format == CLI_FORMAT_TEXT;
    tc_rows rows = cli_rows(cli, "rules", "");

    if (as_text)
        tc_put_pack_heading(&cli->out, cli->style, rules);
    else
        tc_rows_begin(&rows, tc_pack_json(rules));
    for (size_t i = 0; i < tc_rules_count(rules); i++) {
        if (!is_named(tc_rules_at(rules, i), name))
            continue;
        if (as_text)
            tc_put_rule(&cli->out, cli->style, rules, i);
        else
            tc_rows_add(&rows, tc_rule_json(rules, i));
    }
    if (!as_text)
        tc_rows_end(&rows, NULL);
}

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const char *name = cli->operands.count ? cli->operands.items[0] : NULL;
    tc_rules *rules = NULL;
    tc_status status = tc_pack_load(&rules, cli->rules, err);

    (void)arguments;
    if (status == TC_OK && !has_rule(rules, name)) {
        tc_rules_free(rules);
        rules = NULL;
        if ((status = tc_pack_load(&rules, name, err)) != TC_OK)
            tc_error_prefix(err, "%s has no rule '%s', and it is no pack", cli->rules, name);
        name = NULL;
    }
    if (status == TC_OK)
        show(cli, rules, name);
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
    .formats = CLI_FORMAT_TEXT | CLI_FORMAT_JSON | CLI_FORMAT_JSONL,
    .run = run,
};
