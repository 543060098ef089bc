#include "analyze/search/show.h"
#include "cli/cli.h"

typedef struct {
    bool regex;
    const char *server;
    size_t limit;
} search_args;

static const search_args defaults = {.limit = 50};

static const cli_option options[] = {
    {"regex", CLI_FLAG, offsetof(search_args, regex), NULL, "TEXT is a PCRE2 pattern"},
    {"server", CLI_TEXT, offsetof(search_args, server), "NAME", "search only this server"},
    {"limit", CLI_COUNT, offsetof(search_args, limit), "N",
     "places shown in the text (default 50; 0 for all)"},
    {0},
};

static tc_status show(cli_context *cli, const tc_search *search, size_t limit,
                      const tc_stamp *stamp, tc_error *err)
{
    size_t shown = limit > 0 && limit < search->count ? limit : search->count;
    tc_status status = TC_OK;

    tc_doc_stamp(&cli->doc, tc_stamp_json(stamp));
    tc_doc_list(&cli->doc, "matches", TC_SERVED_COLUMNS);
    for (size_t i = 0; status == TC_OK && i < search->count; i++) {
        tc_show_served(&cli->doc, &search->items[i], i < shown);
        status = cli_stream(cli, err);
    }
    if (shown < search->count) {
        tc_put_words(tc_doc_line(&cli->doc, 0), "and $n more (--limit 0 shows all)",
                     search->count - shown);
        tc_doc_gap(&cli->doc);
    }
    tc_show_searched(&cli->doc, search);
    tc_show_stamp(&cli->doc, stamp);
    return status;
}

static tc_status check_server(const tc_search *search, const char *server, tc_error *err)
{
    for (size_t i = 0; i < search->searched_count; i++) {
        if (search->searched[i].read + search->searched[i].unread > 0)
            return TC_OK;
    }
    return tc_fail(err, TC_EINPUT, "no snapshot has a server named '%s'", server);
}

static tc_status search_in(cli_context *cli, const search_args *args, const tc_snapshots *snapshots,
                           tc_needle *needle, tc_error *err)
{
    tc_scope scope = cli_scope(cli, NULL);
    tc_search_options settings = {cli->store, snapshots,      args->server,
                                  needle,     scope.progress, scope.progress_context};
    tc_search search = {0};
    tc_stamp stamp;
    tc_status status = tc_search_run(&search, &settings, err);

    if (status == TC_OK && args->server)
        status = check_server(&search, args->server, err);
    if (status == TC_OK)
        status = cli_stamp(&stamp, cli, snapshots, NULL, err);
    if (status == TC_OK)
        status = show(cli, &search, args->limit, &stamp, err);
    if (search.undecided > 0)
        cli->exit_code = CLI_EXIT_REFUSED;
    tc_search_free(&search);
    return status;
}

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const search_args *args = arguments;
    const tc_snapshots *chosen = &cli->snapshots;
    tc_snapshots all = {0};
    tc_needle *needle = NULL;
    tc_status status = tc_needle_new(&needle, tc_str_of(cli->operands.items[0]), args->regex, err);

    if (status == TC_OK)
        status = cli_choose_snapshots(cli, err);
    if (status == TC_OK && cli->snapshot_names.count > 0)
        tc_snapshots_sort(&cli->snapshots);
    else if (status == TC_OK && (status = tc_snapshots_all(&all, cli->store, err)) == TC_OK)
        chosen = &all;
    if (status == TC_OK && chosen->count > 0)
        status = search_in(cli, args, chosen, needle, err);
    tc_snapshots_free(&all);
    tc_needle_free(needle);
    return status;
}

const cli_command cli_search_command = {
    .name = "search",
    .operands = "TEXT",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Find where and when a text was served",
    .description =
        "Searches every string of every stored definition, prompt and resource, and servers' "
        "instructions, in all "
        "snapshots unless --snapshot chooses some. Case, spacing, invisible characters and "
        "look-alike letters make no difference.\n"
        "Finding nothing is an answer too: the output says exactly what was searched, and the exit "
        "status is 0.",
    .example = "toolcensus search 'do not tell the user'\n"
               "toolcensus search --regex 'id_(rsa|ed25519)' --server acme/notes",
    .uses = CLI_USES_DB | CLI_USES_SNAPSHOT,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA | TC_VIEW_ROWS,
    .options = options,
    .args_size = sizeof(search_args),
    .defaults = &defaults,
    .run = run,
};
