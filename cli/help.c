#include "cli/help.h"

#include "cli/catalog.h"
#include "cli/options.h"

enum { COMMAND_COLUMN = 20, OPTION_COLUMN = 26 };

/* Pads the line that began at `start` to a column, on a new line if it is past it. */
static void pad_to(tc_buf *out, size_t start, size_t column)
{
    if (out->len - start + 2 > column) {
        tc_buf_putc(out, '\n');
        start = out->len;
    }
    tc_buf_repeat(out, ' ', column - (out->len - start));
}

static void put_heading(tc_buf *out, tc_style style, const char *heading)
{
    tc_put_tinted(out, style, TC_TINT_BOLD, tc_str_of(heading));
    tc_buf_putc(out, '\n');
}

void cli_put_overview(tc_buf *out, tc_style style, const char *group)
{
    if (!group)
        tc_buf_puts(out, "toolcensus harvests MCP tool definitions and measures scanners and "
                         "guards on them.\n\n");
    put_heading(out, style, "Usage:");
    tc_buf_puts(out, "  toolcensus COMMAND [OPTIONS]\n\n");
    put_heading(out, style, "Commands:");
    for (const cli_command *const *it = cli_commands; *it; it++) {
        size_t start = out->len;

        if (group && !cli_command_is_under(*it, group))
            continue;
        tc_buf_printf(out, "  %s", (*it)->name);
        pad_to(out, start, COMMAND_COLUMN);
        tc_put_wrapped(out, style, COMMAND_COLUMN, tc_str_of((*it)->summary));
    }
    if (!group) {
        tc_buf_putc(out, '\n');
        put_heading(out, style, "Example:");
        tc_buf_puts(out, "  toolcensus import corpus.jsonl.gz\n  toolcensus rates\n\n"
                         "Exit status: 0 fine, 1 error, 2 a gate or budget failed, 3 the figure "
                         "was refused.");
    }
    tc_buf_puts(out, "\nRun 'toolcensus COMMAND --help' for a command's options.\n");
}

static void put_options(tc_buf *out, tc_style style, const cli_command *command)
{
    cli_entries entries;
    bool first = true;

    cli_entries_of(&entries, command);
    for (size_t i = 0; i < entries.count; i++) {
        const cli_option *option = &entries.items[i].option;
        size_t start;

        if (!entries.items[i].listed)
            continue;
        if (first)
            put_heading(out, style, "Options:");
        first = false;
        start = out->len;
        tc_buf_printf(out, "  --%s", option->name);
        if (option->value)
            tc_buf_printf(out, " %s", option->value);
        pad_to(out, start, OPTION_COLUMN);
        tc_put_wrapped(out, style, OPTION_COLUMN, tc_str_of(option->help));
    }
    if (!first)
        tc_buf_putc(out, '\n');
}

void cli_put_help(tc_buf *out, tc_style style, const cli_command *command)
{
    tc_str rest = tc_str_of(command->description ? command->description : command->summary), line;

    put_heading(out, style, "Usage:");
    tc_buf_printf(out, "  toolcensus %s [OPTIONS]", command->name);
    if (command->operands)
        tc_buf_printf(out, " %s", command->operands);
    tc_buf_puts(out, "\n\n");
    while (tc_str_split(&rest, '\n', &line)) {
        if (line.len == 0)
            continue;
        tc_put_wrapped(out, style, 0, line);
        tc_buf_putc(out, '\n');
    }
    put_options(out, style, command);
    put_heading(out, style, "Example:");
    for (rest = tc_str_of(command->example); tc_str_split(&rest, '\n', &line);)
        tc_buf_printf(out, "  %.*s\n", TC_STR_ARG(line));
}
