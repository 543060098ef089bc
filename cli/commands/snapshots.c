#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "analyze/snapshots/show.h"
#include "base/version.h"
#include "cli/cli.h"

typedef struct {
    cli_list delete;
} snapshots_args;

static const cli_option options[] = {
    {"delete", CLI_WORDS, offsetof(snapshots_args, delete), "ID...",
     "remove these snapshots, and give their space back"},
    {0},
};

/* A name that could mean several snapshots is refused: deleting cannot be undone. */
static tc_status find_to_delete(const tc_snapshot **out, const tc_snapshots *all, const char *name,
                                tc_error *err)
{
    size_t named = 0;
    tc_status status = tc_snapshots_find(out, all, name, err);

    if (status != TC_OK || name[strspn(name, "0123456789")] == '\0')
        return status;
    for (size_t i = 0; i < all->count; i++)
        named += !strcmp(all->items[i].source, name) || !strcmp(all->items[i].series, name);
    if (named > 1)
        return tc_fail(err, TC_EINPUT, "%s has %zu snapshots; name those to delete by id", name,
                       named);
    return TC_OK;
}

static tc_status delete_snapshots(cli_context *cli, const cli_list *names, tc_error *err)
{
    tc_snapshots all = {0};
    int64_t *ids = calloc(names->count, sizeof *ids);
    /* A store that is not there has nothing to delete, and should not be made for it. */
    tc_store_mode mode = access(cli->db, F_OK) == 0 ? TC_STORE_WRITE : TC_STORE_READ;
    tc_status status = ids ? cli_open_store(cli, mode, err) : tc_fail_memory(err);

    if (status == TC_OK)
        status = tc_snapshots_all(&all, cli->store, err);
    for (size_t i = 0; status == TC_OK && i < names->count; i++) {
        const tc_snapshot *snapshot = NULL;

        if ((status = find_to_delete(&snapshot, &all, names->items[i], err)) == TC_OK)
            ids[i] = snapshot->id;
    }
    if (status == TC_OK)
        status = tc_snapshots_delete(cli->store, ids, names->count, err);
    if (status == TC_OK)
        status = tc_store_commit(cli->store, err);
    for (size_t i = 0; status == TC_OK && i < names->count; i++)
        cli_note(cli, "Deleted snapshot %" PRId64 ".", ids[i]);
    if (status == TC_OK && tc_store_compact(cli->store, err) != TC_OK)
        cli_note(cli, "The file could not be made smaller, but its free space will be reused: %s",
                 err->text);
    tc_snapshots_free(&all);
    free(ids);
    return status;
}

static tc_status list_snapshots(cli_context *cli, tc_error *err)
{
    tc_snapshots all = {0};
    tc_holding *holdings = NULL;
    tc_status status = cli_open_store(cli, TC_STORE_READ, err);

    if (status == TC_OK)
        status = tc_snapshots_all(&all, cli->store, err);
    if (status == TC_OK && !(holdings = calloc(all.count + 1, sizeof *holdings)))
        status = tc_fail_memory(err);
    for (size_t i = 0; status == TC_OK && i < all.count; i++) {
        holdings[i].snapshot = &all.items[i];
        status = tc_snapshot_outcomes(holdings[i].outcomes, cli->store, all.items[i].id, err);
    }
    if (status == TC_OK) {
        tc_doc_stamp(&cli->doc, json_pack("{s:s}", "version", TC_VERSION));
        tc_show_holdings(&cli->doc, holdings, all.count);
    }
    if (status == TC_OK && all.count == 0) {
        status = cli_choose_snapshots(cli, err); /* for its note on what to run next */
        cli->exit_code = CLI_EXIT_OK;
    }
    free(holdings);
    tc_snapshots_free(&all);
    return status;
}

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const snapshots_args *args = arguments;
    tc_status status = args->delete.count ? delete_snapshots(cli, &args->delete, err) : TC_OK;

    return status == TC_OK ? list_snapshots(cli, err) : status;
}

const cli_command cli_snapshots_command = {
    .name = "snapshots",
    .summary = "List what the store holds, or delete from it",
    .description = "Lists every snapshot, by series and from oldest to newest: how many subjects "
                   "it has, how many of them could be read, and which fields its source supplied.\n"
                   "Deleting keeps the labels, the sides of --split, and every definition that "
                   "another snapshot uses.",
    .example = "toolcensus snapshots\ntoolcensus snapshots --delete 3 4",
    .uses = CLI_USES_DB,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA | TC_VIEW_ROWS,
    .options = options,
    .args_size = sizeof(snapshots_args),
    .run = run,
};
