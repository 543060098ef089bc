#include "base/version.h"
#include "cli/catalog.h"
#include "cli/options.h"

/* Writes one line of text, which roff must not take for a request. */
static void put_line(tc_buf *out, const char *before, tc_str text, const char *after)
{
    tc_buf_printf(out, "%s\\&", before);
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == '-')
            tc_buf_puts(out, "\\-");
        else if (text.ptr[i] == '\\')
            tc_buf_puts(out, "\\e");
        else if (text.ptr[i] == '\'')
            tc_buf_puts(out, "\\(aq");
        else
            tc_buf_putc(out, text.ptr[i]);
    }
    tc_buf_printf(out, "%s\n", after);
}

static void put_command(tc_buf *out, const cli_command *command)
{
    tc_str rest = tc_str_of(command->description ? command->description : command->summary), line;
    cli_entries entries;

    tc_buf_printf(out, ".SS \"%s", command->name);
    put_line(out, " ", tc_str_of(command->operands), "\"");
    while (tc_str_split(&rest, '\n', &line))
        if (line.len)
            put_line(out, "", line, "\n.PP");
    tc_buf_puts(out, ".RS\n.EX\n");
    for (rest = tc_str_of(command->example); tc_str_split(&rest, '\n', &line);)
        put_line(out, "", line, "");
    tc_buf_puts(out, ".EE\n.RE\n");
    cli_entries_of(&entries, command);
    for (const cli_entry *entry = entries.items; entry < entries.items + entries.count; entry++) {
        if (!entry->listed)
            continue;
        put_line(out, ".TP\n\\fB\\-\\-", tc_str_of(entry->option.name), "\\fR \\c");
        put_line(out, "\\fI", tc_str_of(entry->option.value), "\\fR");
        put_line(out, "", tc_str_of(entry->option.help), "");
    }
}

static tc_status run(cli_context *cli, const void *args, tc_error *err)
{
    (void)args;
    tc_buf_puts(&cli->out,
                ".TH TOOLCENSUS 1 \"\" \"toolcensus " TC_VERSION "\"\n"
                ".ad l\n.nh\n"
                ".SH NAME\n"
                "toolcensus \\- harvest MCP tool definitions and measure scanners on them\n"
                ".SH SYNOPSIS\n"
                "\\fBtoolcensus\\fR \\fICOMMAND\\fR [\\fIOPTIONS\\fR] [\\fIARGUMENTS\\fR]\n"
                ".SH DESCRIPTION\n"
                "Harvests tool definitions into a dated corpus in SQLite, scores each with a rule\n"
                "pack, and reports rates with their denominators and intervals. A figure that the\n"
                "data cannot support is refused, with the reason.\n"
                "Results go to standard output, and progress to standard error.\n"
                ".SH COMMANDS\n");
    for (const cli_command *const *it = cli_commands; *it; it++)
        put_command(&cli->out, *it);
    tc_buf_puts(&cli->out, ".SH EXIT STATUS\n"
                           ".TP\n0\nFine.\n"
                           ".TP\n1\nAn error, or wrong usage.\n"
                           ".TP\n2\nA gate or a budget failed.\n"
                           ".TP\n3\nThe figure asked for was refused.\n"
                           ".SH ENVIRONMENT\n"
                           ".TP\n.B TOOLCENSUS_DB\nThe store, where \\-\\-db is not given.\n"
                           ".TP\n.B NO_COLOR\nTurns colour off.\n"
                           ".TP\n.BR GITHUB_TOKEN \", \" GH_TOKEN \", \" SMITHERY_API_KEY\n"
                           "Credentials for those sources. They are never stored.\n"
                           ".TP\n.BR TOOLCENSUS_API_KEY \", \" TOOLCENSUS_AUTHOR_KEY\n"
                           "Keys for the endpoints of verify. They are never stored.\n"
                           ".TP\n.BR https_proxy \", \" http_proxy \", \" no_proxy\n"
                           "Proxies for harvesting.\n");
    return tc_buf_status(&cli->out, err);
}

const cli_command cli_manual_command = {
    .name = "manual",
    .summary = "Write the man page",
    .description = "Writes the man page, made from the same tables as --help. 'make install' "
                   "installs it.",
    .example = "toolcensus manual | man -l -",
    .run = run,
};
