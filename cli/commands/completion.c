/* Both shells share one function, made from the option tables, that lists the words that fit. */
#include "cli/catalog.h"
#include "cli/options.h"
#include "scanner/match/scan.h"

static void put_pack_names(tc_buf *out)
{
    tc_buf_putc(out, ' ');
    for (size_t i = 0; tc_rules_builtin(out, i); i++)
        tc_buf_putc(out, ' ');
    tc_buf_truncate(out, out->len - 1);
}

static void put_values(tc_buf *out, const cli_command *command, const cli_option *option)
{
    tc_buf_printf(out, "    '%s:--%s:'*) echo", command->name, option->name);
    if (option->kind == CLI_SEVERITY) {
        for (tc_severity severity = TC_INFO; severity <= TC_CRITICAL; severity++)
            tc_buf_printf(out, " %s", tc_severity_name(severity));
    } else if (option->kind == CLI_CHOICE) {
        for (tc_str rest = tc_str_of(option->value), word; tc_str_split(&rest, '|', &word);)
            tc_buf_printf(out, " %.*s", TC_STR_ARG(word));
    } else {
        put_pack_names(out);
    }
    tc_buf_puts(out, " ;;\n");
}

static void put_command(tc_buf *out, const cli_command *command)
{
    cli_entries entries;
    const cli_entry *entry, *end;

    cli_entries_of(&entries, command);
    end = entries.items + entries.count;
    for (entry = entries.items; entry < end; entry++)
        if (entry->option.kind == CLI_SEVERITY || entry->option.kind == CLI_CHOICE ||
            tc_str_is(tc_str_of(entry->option.value), "PACK"))
            put_values(out, command, &entry->option);
    tc_buf_printf(out, "    '%s:'*:-*) echo --help", command->name);
    for (entry = entries.items; entry < end; entry++)
        if (entry->listed)
            tc_buf_printf(out, " --%s", entry->option.name);
    tc_buf_puts(out, " ;;\n");
}

static void put_lister(tc_buf *out)
{
    tc_buf_puts(out, "# Takes the word being typed, then those before it.\n"
                     "_toolcensus_words() {\n"
                     "    local current=$1 previous= command= name word\n"
                     "    shift\n"
                     "    for word in \"$@\"; do previous=$word; done\n"
                     "    for name in");
    for (const cli_command *const *it = cli_commands; *it; it++)
        tc_buf_printf(out, " '%s'", (*it)->name);
    tc_buf_puts(out,
                "; do\n"
                "        if [[ $# -eq 0 ]]; then echo \"${name%% *}\"\n"
                "        elif [[ $# -eq 1 && $name == \"$1 \"* ]]; then echo \"${name#* }\"\n"
                "        elif [[ $name == \"$1\" || $name == \"$1 $2\" ]]; then command=$name\n"
                "        fi\n"
                "    done\n"
                "    case $command:$previous:$current in\n");
    for (const cli_command *const *it = cli_commands; *it; it++)
        put_command(out, *it);
    tc_buf_puts(out, "    esac\n}\n\n");
}

static tc_status run(cli_context *cli, const void *args, tc_error *err)
{
    const char *shell = cli->operands.items[0];

    (void)args;
    if (strcmp(shell, "bash") == 0) {
        put_lister(&cli->out);
        tc_buf_puts(
            &cli->out,
            "_toolcensus() {\n"
            "    local current=${COMP_WORDS[COMP_CWORD]} words\n"
            "    words=$(_toolcensus_words \"$current\" \"${COMP_WORDS[@]:1:COMP_CWORD-1}\")\n"
            "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\" | uniq)\n"
            "}\n"
            "complete -o default -F _toolcensus toolcensus\n");
    } else if (strcmp(shell, "zsh") == 0) {
        tc_buf_puts(&cli->out, "#compdef toolcensus\n\n");
        put_lister(&cli->out);
        tc_buf_puts(&cli->out, "compadd -- $(_toolcensus_words \"${words[CURRENT]}\" "
                               "\"${(@)words[2,CURRENT-1]}\") || _files\n");
    } else {
        return tc_fail(err, TC_EINPUT, "there is no completion for '%s', only for bash and zsh",
                       shell);
    }
    return TC_OK;
}

const cli_command cli_completion_command = {
    .name = "completion",
    .operands = "bash|zsh",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Write the completion script for a shell",
    .description = "Writes a completion script. 'make install' installs both.",
    .example =
        "source <(toolcensus completion bash)\ntoolcensus completion zsh >~/.zfunc/_toolcensus",
    .run = run,
};
