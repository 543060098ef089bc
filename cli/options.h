/* Reading a command line by a command's tables. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/cli.h"

enum { CLI_MAX_OPTIONS = 64 };

/* One option, with groups spread out. */
typedef struct {
    cli_option option; /* its offset counts from the start of the arguments, or of the context */
    bool common;       /* it sets a member of cli_context */
    bool listed;       /* false for one that is accepted but does nothing for this command */
    const char *given; /* while parsing: its last value on the command line, or NULL */
} cli_entry;

typedef struct {
    cli_entry items[CLI_MAX_OPTIONS];
    size_t count;
    char formats[64]; /* the value of --format: "text|json" */
} cli_entries;

/* Every option of a command: its own, then the common ones. */
void cli_entries_of(cli_entries *out, const cli_command *command);

/* Fills in the context and `args` from the words after the name of cli->command. */
tc_status cli_parse(cli_context *cli, void *args, char *const *words, size_t count, tc_error *err);

/* Frees the lists that parsing made. */
void cli_parse_free(cli_context *cli, void *args);

#endif
