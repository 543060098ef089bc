#include "cli/catalog.h"

#define COMMAND(name) extern const cli_command cli_##name##_command;
#include "commands.def"
#undef COMMAND

const cli_command *const cli_commands[] = {
#define COMMAND(name) &cli_##name##_command,
#include "commands.def"
#undef COMMAND
    NULL,
};

bool cli_command_is_under(const cli_command *command, const char *word)
{
    return tc_str_starts(tc_str_of(command->name), word) && command->name[strlen(word)] == ' ';
}

const cli_command *cli_command_find(char *const *words, size_t count, size_t *used)
{
    const cli_command *found = NULL;

    for (const cli_command *const *it = cli_commands; *it && count > 0; it++) {
        if (count > 1 && cli_command_is_under(*it, words[0]) &&
            strcmp(strchr((*it)->name, ' ') + 1, words[1]) == 0) {
            *used = 2;
            return *it;
        }
        if (strcmp((*it)->name, words[0]) == 0)
            found = *it;
    }
    *used = 1;
    return found;
}

bool cli_is_near(tc_str typed, tc_str name)
{
    size_t shorter = typed.len < name.len ? typed.len : name.len;
    size_t longer = typed.len + name.len - shorter, head = 0, tail = 0;

    while (head < shorter && typed.ptr[head] == name.ptr[head])
        head++;
    while (head + tail < shorter &&
           typed.ptr[typed.len - 1 - tail] == name.ptr[name.len - 1 - tail])
        tail++;
    /* A beginning, or a difference within two neighbouring letters. */
    return head + tail >= 3 && (head == typed.len || longer - head - tail <= 2);
}
