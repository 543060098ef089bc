#include <stdlib.h>

#include "base/io/folders.h"
#include "base/version.h"
#include "cli/catalog.h"
#include "cli/help.h"
#include "cli/options.h"
#include "output/mask.h"

static bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool asks_for_help(char *const *words, size_t count)
{
    for (size_t i = 0; i < count && strcmp(words[i], "--") != 0; i++)
        if (is_help(words[i]))
            return true;
    return false;
}

static tc_status run_command(cli_context *cli, char *const *words, size_t count, tc_error *err)
{
    const cli_command *command = cli->command;
    void *args = calloc(1, command->args_size + 1);
    tc_status status;

    if (!args)
        return tc_fail_memory(err);
    if (command->defaults)
        memcpy(args, command->defaults, command->args_size);
    status = cli_parse(cli, args, words, count, err);
    if (status == TC_OK)
        status = command->run(cli, args, err);
    else
        tc_error_set(err, "%s (see 'toolcensus %s --help')", err->text, command->name);
    cli_parse_free(cli, args);
    free(args);
    return status;
}

/* Answers words that name no command: a group such as "harvest", or a slip. */
static tc_status explain(cli_context *cli, char *const *words, size_t count, bool help,
                         tc_error *err)
{
    const char *near = NULL;

    for (const cli_command *const *it = cli_commands; *it; it++) {
        if (cli_command_is_under(*it, words[0]) && help) {
            cli_put_overview(&cli->out, cli->style, words[0]);
            return TC_OK;
        }
        if (cli_command_is_under(*it, words[0]))
            return tc_fail(err, TC_EINPUT, "%s %s%s, such as '%s' (see 'toolcensus %s --help')",
                           words[0],
                           count > 1 ? "needs a second word other than " : "needs a second word",
                           count > 1 ? words[1] : "", (*it)->name, words[0]);
        if (!near && cli_is_near(tc_str_of(words[0]), tc_str_of((*it)->name)))
            near = (*it)->name;
    }
    if (words[0][0] == '-')
        return tc_fail(err, TC_EINPUT, "options follow the command (see 'toolcensus --help')");
    if (near)
        return tc_fail(err, TC_EINPUT, "unknown command '%s'; did you mean '%s'?", words[0], near);
    return tc_fail(err, TC_EINPUT, "unknown command '%s' (see 'toolcensus --help')", words[0]);
}

static tc_status dispatch(cli_context *cli, char *const *words, size_t count, tc_error *err)
{
    bool help = asks_for_help(words, count);
    size_t used;

    if (count == 0)
        return tc_fail(err, TC_EINPUT, "no command was given (see 'toolcensus --help')");
    if (strcmp(words[0], "--version") == 0) {
        tc_buf_puts(&cli->out, "toolcensus " TC_VERSION "\n");
        return TC_OK;
    }
    if (strcmp(words[0], "help") == 0) {
        help = true;
        words++;
        count--;
    }
    if (count == 0 || is_help(words[0])) {
        cli_put_overview(&cli->out, cli->style, NULL);
        return TC_OK;
    }
    if (!(cli->command = cli_command_find(words, count, &used)))
        return explain(cli, words, count, help, err);
    if (help) {
        cli_put_help(&cli->out, cli->style, cli->command);
        return TC_OK;
    }
    return run_command(cli, words + used, count - used, err);
}

/* Touches no file until the learned model is asked. */
static tc_cache *open_cache(void)
{
    tc_buf path = {0};
    tc_cache *cache = tc_cache_new(tc_cache_path(&path, "scores") ? path.data : NULL);

    tc_buf_free(&path);
    return cache;
}

int main(int argc, char **argv)
{
    const char *db = getenv("TOOLCENSUS_DB");
    cli_context cli = {
        .db = db && *db ? db : "toolcensus.db",
        .rules = "default",
        .fail_on = TC_HIGH,
    };
    tc_error err = {{0}};
    tc_status status;

    cli_output_start(&cli);
    for (int i = 1; i < argc; i++)
        tc_mask_learn(&cli.secrets,
                      tc_str_of(tc_str_starts(tc_str_of(argv[i - 1]), "--") ? argv[i - 1] : ""),
                      tc_str_of(argv[i]));
    cli.cache = open_cache();
    status = dispatch(&cli, argv + 1, argc > 0 ? (size_t)argc - 1 : 0, &err);
    if (status == TC_OK) {
        tc_doc_end(&cli.doc);
        status = cli_flush(&cli, &err);
    }
    if (status != TC_OK)
        cli_note(&cli, "toolcensus: %s", err.text);
    tc_detector_free(cli.detector);
    tc_cache_free(cli.cache);
    tc_snapshots_free(&cli.snapshots);
    tc_store_close(cli.store);
    tc_doc_free(&cli.doc);
    tc_secrets_free(&cli.secrets);
    tc_buf_free(&cli.out);
    return status == TC_OK ? cli.exit_code : CLI_EXIT_ERROR;
}
