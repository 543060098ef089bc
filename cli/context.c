#include "cli/adapters.h"
#include "cli/cli.h"

tc_status cli_open_store(cli_context *cli, tc_store_mode mode, tc_error *err)
{
    return cli->store ? TC_OK : tc_store_open(&cli->store, cli->db, mode, err);
}

tc_status cli_choose_snapshots(cli_context *cli, tc_error *err)
{
    tc_status status = cli_open_store(cli, TC_STORE_READ, err);

    if (status == TC_OK && cli->snapshots.count == 0)
        status = tc_snapshots_choose(&cli->snapshots, cli->store, cli->snapshot_names.items,
                                     cli->snapshot_names.count, err);
    if (status == TC_OK && cli->snapshot_names.count == 0 &&
        (cli->command->uses & CLI_USES_NO_ATTACKS))
        status = tc_snapshots_drop_attack_sets(&cli->snapshots, err);
    if (status != TC_OK)
        return status;
    if (cli->snapshots.count == 0) {
        cli_note(cli,
                 "The store %s is empty. Run 'toolcensus fetch', 'toolcensus import FILE' or "
                 "'toolcensus harvest registry' first.",
                 cli->db);
        cli->exit_code = CLI_EXIT_REFUSED;
    }
    return TC_OK;
}

static void warn(cli_context *cli, const char *lines)
{
    tc_str line;

    for (tc_str rest = tc_str_of(lines); tc_str_split(&rest, '\n', &line);)
        cli_note(cli, "warning: %.*s", TC_STR_ARG(line));
}

tc_status cli_pack(tc_rules **out, cli_context *cli, const char *spec, tc_error *err)
{
    tc_status status = tc_pack_load(out, spec, err);

    if (status == TC_OK)
        warn(cli, tc_rules_warnings(*out));
    return status;
}

tc_status cli_open_detector(tc_detector **out, cli_context *cli, const char *spec, tc_error *err)
{
    tc_buf adapted = {0};
    tc_status status = cli_adapt(&adapted, spec, err);

    if (status == TC_OK)
        status = tc_detector_open(out, adapted.len ? adapted.data : spec, cli->exec_timeout, err);
    if (status == TC_OK && adapted.len)
        (*out)->name = spec;
    tc_buf_free(&adapted);
    if (status != TC_OK)
        return status;
    (*out)->no_prefilter = cli->no_prefilter;
    (*out)->cache = cli->cache;
    warn(cli, (*out)->warnings);
    return TC_OK;
}

tc_status cli_detector(tc_detector **out, cli_context *cli, tc_error *err)
{
    tc_status status =
        cli->detector ? TC_OK : cli_open_detector(&cli->detector, cli, cli->rules, err);

    if (status == TC_OK)
        *out = cli->detector;
    return status;
}

static void show_progress(const tc_snapshot *snapshot, size_t subjects, void *context)
{
    cli_context *cli = context;

    cli_progress(cli, "%s: %zu of %zu %ss%s", snapshot->source, subjects, snapshot->subjects,
                 tc_unit_name(snapshot->unit),
                 tc_cache_added(cli->cache) > 0 ? " (new text is slow once, then cached)" : "");
}

tc_scope cli_scope(cli_context *cli, const tc_snapshot *snapshot)
{
    return (tc_scope){
        .store = cli->store,
        .snapshot = snapshot,
        .split = cli->split,
        .include_tests = cli->include_tests,
        .threads = cli->threads,
        .progress = show_progress,
        .progress_context = cli,
    };
}

tc_status cli_stamp(tc_stamp *out, cli_context *cli, const tc_snapshots *snapshots,
                    const tc_detector *detector, tc_error *err)
{
    *out = (tc_stamp){.detector = detector, .fail_on = cli->fail_on, .split = cli->split};
    for (size_t i = 0; i < snapshots->count; i++) {
        const tc_snapshot *snapshot = &snapshots->items[i];

        if (snapshot->passed_over)
            cli_note(cli,
                     "%s: snapshot %lld is newer but incomplete, and was passed over; --snapshot "
                     "%lld uses it.",
                     snapshot->source, (long long)snapshot->passed_over,
                     (long long)snapshot->passed_over);
    }
    return tc_snapshots_digest(out->corpus_digest, snapshots, cli->split != TC_SPLIT_ALL, err);
}
