/* The list of commands. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/cli.h"

/* In order of name, and ended by NULL. */
extern const cli_command *const cli_commands[];

/* The command that the first one or two words name, or NULL. *used says how many. */
const cli_command *cli_command_find(char *const *words, size_t count, size_t *used);

/* Whether the command's name is two words, and `word` is the first. */
bool cli_command_is_under(const cli_command *command, const char *word);

/* Whether `typed` is so near `name` that it is likely a slip. */
bool cli_is_near(tc_str typed, tc_str name);

#endif
