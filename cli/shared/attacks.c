#include "cli/shared/attacks.h"

#include "harvest/import/import.h"

static void warn(const char *message, void *context)
{
    cli_note(context, "%s", message);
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
        status = tc_import_path(&imported, out->store, paths->items[i], &options, err);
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
