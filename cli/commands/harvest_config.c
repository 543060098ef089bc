#include "base/io/reader.h"
#include "cli/shared/harvest.h"
#include "cli/shared/target.h"
#include "harvest/target/configured.h"
#include "harvest/target/syntax/syntax.h"

typedef struct {
    tc_harvest_options harvest;
    bool run_commands, no_environment;
    const char *source;
} config_args;

static const config_args defaults = {.harvest = TC_HARVEST_INIT, .source = "config"};

static const cli_option options[] = {
    {"run-commands", CLI_FLAG, offsetof(config_args, run_commands), NULL,
     "also start the local servers, which then run with your rights"},
    {"no-environment", CLI_FLAG, offsetof(config_args, no_environment), NULL,
     "fill in no ${VARIABLE} from your environment"},
    {"source", CLI_TEXT, offsetof(config_args, source), "NAME",
     "the snapshot's source (default config)"},
    {"restart", CLI_FLAG, offsetof(config_args, harvest.restart), NULL,
     "drop an interrupted harvest instead of resuming it"},
    CLI_INCLUDE(cli_network_options, offsetof(config_args, harvest)),
    {0},
};

static tc_status read_config(tc_config *out, const char *path, tc_error *err)
{
    tc_buf text = {0};
    tc_status status = tc_read_text(&text, path, err);

    if (status == TC_OK)
        status = tc_config_parse(out, path, tc_buf_str(&text), err);
    tc_buf_free(&text);
    if (status == TC_OK && out->count == 0)
        return tc_fail(err, TC_EINPUT, "%s: it configures no servers", path);
    return status;
}

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const config_args *args = arguments;
    const char *path = cli->operands.items[0];
    const tc_configured_options how = {strcmp(path, "-") == 0 ? NULL : path, args->run_commands,
                                       args->no_environment, cli_target_note, cli};
    tc_configured plan = {0};
    tc_config config = {0};
    tc_status status = read_config(&config, path, err);

    if (status == TC_OK)
        status =
            tc_configured_plan(&plan, config.entries, config.count, &config.secrets, &how, err);
    if (status == TC_OK)
        status =
            cli_harvest_servers(cli, &args->harvest, args->source, plan.servers, plan.count, err);
    if (status == TC_OK && plan.held_back > 0)
        cli_note(cli, "Local servers were not started. Read their commands with 'toolcensus scan', "
                      "then pass --run-commands if you trust them.");
    tc_configured_free(&plan);
    tc_config_free(&config);
    return status;
}

const cli_command cli_harvest_config_command = {
    .name = "harvest config",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "List the tools of the servers in a client's configuration",
    .description =
        "Asks each remote server for its tools, with the headers that the file gives it. Local "
        "servers are skipped unless you pass --run-commands. No credential is stored.\n"
        "Variables are filled in from your environment, as the client would do, and so are sent "
        "wherever the file says; each is named with its host. For someone else's file, pass "
        "--no-environment.",
    .example = "toolcensus harvest config ~/.cursor/mcp.json\n"
               "toolcensus harvest config --run-commands .mcp.json",
    CLI_HARVEST_COMMAND(options, defaults),
    .run = run,
};
