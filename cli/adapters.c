#include "cli/adapters.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/process/process.h"
#include "scanner/match/scan.h"

enum { GIT_TIMEOUT_MS = 60000, GIT_ANSWER_BYTES = 100 };

static bool is_folder(const char *spec)
{
    const char *object = spec + strlen("git:");
    struct stat file;
    tc_buf type = {0};
    bool is_tree;

    /* A built-in pack's name is that pack, whatever the working directory holds. */
    if (!tc_str_starts(tc_str_of(spec), "git:"))
        return stat(spec, &file) == 0 && S_ISDIR(file.st_mode) && !tc_rules_is_builtin(spec);
    is_tree =
        *object != '-' &&
        tc_process_capture(
            &type, &(tc_process_spec){(const char *[]){"git", "cat-file", "-t", object, NULL}},
            GIT_ANSWER_BYTES, GIT_TIMEOUT_MS, NULL) == TC_OK &&
        tc_str_is(tc_buf_str(&type), "tree\n");
    tc_buf_free(&type);
    return is_tree;
}

static void put_quoted(tc_buf *out, const char *word)
{
    tc_buf_puts(out, " '");
    for (; *word; word++)
        tc_buf_put(out, *word == '\'' ? TC_STR("'\\''") : (tc_str){word, 1});
    tc_buf_putc(out, '\'');
}

tc_status cli_adapt(tc_buf *out, const char *spec, tc_error *err)
{
    static const char *const homes[] = {"adapters", "../share/toolcensus/adapters"};
    char program[PATH_MAX];
    tc_buf path = {0};

    if (!is_folder(spec))
        return TC_OK;
    if (!realpath("/proc/self/exe", program))
        return tc_fail_errno(err, "cannot find the program's own folder");
    for (size_t i = 0; i < TC_COUNT(homes) && access(tc_buf_text(&path), X_OK) != 0; i++) {
        tc_buf_clear(&path);
        tc_buf_printf(&path, "%.*s/%s/yara_scanner.py", (int)(strrchr(program, '/') - program),
                      program, homes[i]);
    }
    tc_buf_puts(out, "exec:");
    put_quoted(out, tc_buf_text(&path));
    tc_buf_puts(out, " --");
    put_quoted(out, spec);
    tc_buf_free_into(&path, out);
    return tc_buf_status(out, err);
}
