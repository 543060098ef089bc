#include "analyze/detect/pack_source.h"
#include "analyze/rules/show.h"
#include "cli/cli.h"

static tc_status list_pack(cli_context *cli, const char *name, tc_error *err)
{
    tc_rules *rules = NULL;
    tc_status status = tc_pack_load(&rules, name, err);

    if (status == TC_OK && cli->format == CLI_FORMAT_TEXT) {
        tc_put_rule_table(&cli->out, cli->style, rules);
    } else if (status == TC_OK) {
        tc_rows rows = cli_rows(cli, "rules", TC_RULE_COLUMNS);

        tc_rows_begin(&rows, tc_pack_json(rules));
        for (size_t i = 0; i < tc_rules_count(rules); i++)
            tc_rows_add(&rows, tc_rule_info_json(tc_rules_at(rules, i)));
        tc_rows_end(&rows, NULL);
    }
    tc_rules_free(rules);
    return status;
}

static void name_builtin_packs(tc_buf *out)
{
    tc_buf_puts(out, "\nBuilt-in packs: ");
    for (size_t i = 0; tc_rules_builtin(out, i); i++)
        tc_buf_puts(out, ", ");
    tc_buf_truncate(out, out->len - strlen(", "));
    tc_buf_putc(out, '\n');
}

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    tc_status status =
        list_pack(cli, cli->operands.count ? cli->operands.items[0] : cli->rules, err);

    (void)arguments;
    if (status == TC_OK && cli->format == CLI_FORMAT_TEXT)
        name_builtin_packs(&cli->out);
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
    .formats = CLI_FORMAT_TEXT | CLI_FORMAT_JSON | CLI_FORMAT_JSONL | CLI_FORMAT_CSV,
    .run = run,
};
