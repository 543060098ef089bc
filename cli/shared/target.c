#include "cli/shared/target.h"

#include "cli/shared/harvest.h"

#define AT(member) offsetof(cli_target_args, member)

const cli_option cli_target_options[] = {
    {"run-commands", CLI_FLAG, AT(how.run_commands), NULL,
     "start or contact a configuration's servers; they run with your rights"},
    {"no-environment", CLI_FLAG, AT(how.no_environment), NULL,
     "fill in none of a configuration's variables from your environment"},
    {"live", CLI_FLAG, AT(how.live), NULL,
     "files are servers' own listings, so every field counts as supplied"},
    {"supplies", CLI_FIELDS, AT(how.supplies), "FIELDS",
     "fields that files count as supplying even where no tool has them"},
    {"header", CLI_LIST, AT(headers), "'NAME: VALUE'", "send this header to URLs"},
    {"base-url", CLI_TEXT, AT(how.harvest.base_url), "URL", "where to ask for smithery:NAME"},
    CLI_INCLUDE(cli_network_options, AT(how.harvest)),
    {0},
};

void cli_target_note(const char *message, void *cli)
{
    cli_note(cli, "%s", message);
}

tc_status cli_targets(tc_targets *out, cli_context *cli, const cli_target_args *args,
                      const char *argument, tc_error *err)
{
    const size_t before = cli->before_dashes;
    const tc_target_words words = {
        argument ? &argument : cli->operands.items, argument ? 1 : before,
        before < cli->operands.count ? cli->operands.items + before : NULL};
    tc_target_options how = args->how;
    tc_status status;

    how.note = cli_target_note;
    how.context = cli;
    how.headers = args->headers.items;
    how.include_tests = cli->include_tests;
    how.one_thread = cli->threads == 1;
    status = tc_targets_load(out, words, &how, err);
    for (size_t i = 0; i < out->secrets.values.count; i++)
        tc_secrets_add(&cli->secrets, out->secrets.values.entries[i].key);
    if (status == TC_OK && out->count == 1 && out->items[0].failure)
        return tc_fail(err, TC_EINPUT, "%s", out->items[0].failure);
    return status;
}
