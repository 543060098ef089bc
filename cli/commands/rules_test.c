#include "analyze/rules/show.h"
#include "cli/cli.h"

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    tc_pack_test test = {0};
    tc_rules *rules = NULL;
    tc_status status =
        cli_pack(&rules, cli, cli->operands.count ? cli->operands.items[0] : cli->rules, err);

    (void)arguments;
    if (status == TC_OK)
        status = tc_pack_test_run(&test, rules, err);
    if (status == TC_OK)
        tc_show_pack_test(&cli->doc, rules, &test);
    if (test.failure_count > 0)
        cli->exit_code = CLI_EXIT_GATE;
    tc_pack_test_free(&test);
    tc_rules_free(rules);
    return status;
}

const cli_command cli_rules_test_command = {
    .name = "rules test",
    .operands = "[PACK]",
    .max_operands = 1,
    .summary = "Run the examples of a pack's rules",
    .description =
        "Checks that each rule fires on its `flag` examples and not on its `pass` "
        "examples, and names the rules that have none. Exits with 2 if an example fails.",
    .example = "toolcensus rules test\ntoolcensus rules test --rules my-pack.yaml",
    .uses = CLI_USES_RULES,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA,
    .run = run,
};
