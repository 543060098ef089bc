#include "cli/shared/attacks.h"

#include <stdio.h>
#include <sys/stat.h>

#include "harvest/import/import.h"

static void warn(const char *message, void *context)
{
    cli_note(context, "%s", message);
}

typedef struct {
    tc_scope scope;
    FILE *file;
    tc_buf line;
} copying;

static tc_status copy_line(const tc_subject *subject, void *result, void *context, tc_error *err)
{
    copying *to = context;
    bool is_first = to->line.len == 0;
    tc_status status;

    (void)result;
    tc_buf_clear(&to->line);
    status =
        tc_subject_line(&to->line, to->scope.store, to->scope.snapshot, subject, is_first, err);
    if (status == TC_OK && (fputs(tc_buf_text(&to->line), to->file) == EOF || fflush(to->file)))
        return tc_fail_errno(err, "cannot write a temporary file");
    return status;
}

/* A stored set goes the way of a file, so that the two can be mixed. */
static tc_status import_stored(tc_imported *imported, tc_store *scratch, cli_context *cli,
                               const char *name, tc_error *err)
{
    copying to = {{.include_attacks = true}, tmpfile()};
    tc_snapshots sets = {0};
    char path[32];
    tc_status status;

    if (!to.file)
        return tc_fail_errno(err, "cannot make a temporary file");
    (void)snprintf(path, sizeof path, "/dev/fd/%d", fileno(to.file));
    if ((status = cli_open_store(cli, TC_STORE_READ, err)) == TC_OK &&
        (status = tc_snapshots_choose(&sets, cli->store, &name, 1, err)) == TC_OK) {
        to.scope.store = cli->store;
        to.scope.snapshot = sets.items;
        status = tc_walk(&to.scope, &(tc_walker){&to, .consume = copy_line}, err);
        rewind(to.file);
    } else {
        tc_error_prefix(err, "%s is neither a file nor a set that 'toolcensus fetch' stored", name);
    }
    if (status == TC_OK)
        status = tc_import_path(imported, scratch, path, &(tc_import_options){0}, err);
    (void)fclose(to.file);
    tc_buf_free(&to.line);
    tc_snapshots_free(&sets);
    return status;
}

/* A folder may well be named as the set that was fetched from it. */
static bool names_a_file(const char *name)
{
    struct stat file;

    return strcmp(name, "-") == 0 || strchr(name, '/') ||
           (stat(name, &file) == 0 && !S_ISDIR(file.st_mode));
}

tc_status cli_attacks(tc_attacks *out, cli_context *cli, const cli_list *paths, tc_error *err)
{
    tc_import_options options = {.warn = warn, .context = cli};
    tc_imported imported = {0};
    size_t lines = 0, others = 0;
    tc_status status;

    if (paths->count == 0)
        return TC_OK;
    status = tc_store_open_scratch(&out->store, err);
    for (size_t i = 0; status == TC_OK && i < paths->count; i++)
        status = names_a_file(paths->items[i])
                     ? tc_import_path(&imported, out->store, paths->items[i], &options, err)
                     : import_stored(&imported, out->store, cli, paths->items[i], err);
    tc_imported_free(&imported);
    if (status == TC_OK)
        status = tc_attacks_open(out, &others, out->store, err);
    if (status != TC_OK)
        return status;
    for (size_t i = 0; i < out->sets.count; i++)
        lines += out->sets.items[i].subjects;
    if (others == lines)
        return tc_fail(err, TC_EINPUT, "no attack in %s%s: no line names its poisoned_tools",
                       paths->items[0], paths->count > 1 ? " or the other files" : "");
    if (others > 0)
        cli_note(cli, "%zu of the %zu lines in the attack files name no poisoned_tools: left out.",
                 others, lines);
    return TC_OK;
}
