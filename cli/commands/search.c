#include "analyze/search/show.h"
#include "cli/cli.h"

typedef struct {
    bool regex;
    const char *server;
    size_t limit;
} search_args;

static const search_args defaults = {.limit = 50};

static const cli_option options[] = {
    {"regex", CLI_FLAG, offsetof(search_args, regex), NULL, "TEXT is a PCRE2 pattern", NULL},
    {"server", CLI_TEXT, offsetof(search_args, server), "NAME", "search only this server", NULL},
    {"limit", CLI_COUNT, offsetof(search_args, limit), "N",
     "places shown in the text (default 50; 0 for all)", NULL},
    {0},
};

static tc_status put_text(cli_context *cli, const tc_search *search, size_t limit,
                          const tc_stamp *stamp, tc_error *err)
{
    size_t shown = limit > 0 && limit < search->count ? limit : search->count;
    tc_status status = TC_OK;

    for (size_t i = 0; status == TC_OK && i < shown; i++) {
        tc_put_served(&cli->out, cli->style, &search->items[i]);
        status = cli_stream(cli, err);
    }
    if (shown < search->count) {
        tc_buf_puts(&cli->out, "and ");
        tc_put_count(&cli->out, search->count - shown);
        tc_buf_puts(&cli->out, " more (--limit 0 shows all)\n\n");
    }
    tc_put_searched(&cli->out, cli->style, search);
    tc_put_stamp(&cli->out, cli->style, stamp);
    return status;
}

static tc_status put_rows(cli_context *cli, const tc_search *search, const tc_stamp *stamp,
                          tc_error *err)
{
    tc_rows rows = cli_rows(cli, "matches", TC_SERVED_COLUMNS);
    tc_status status = TC_OK;

    tc_rows_begin(&rows, tc_stamp_json(stamp));
    for (size_t i = 0; status == TC_OK && i < search->count; i++) {
        tc_rows_add(&rows, tc_served_json(&search->items[i]));
        status = cli_stream(cli, err);
    }
    tc_rows_end(&rows, tc_searched_json(search));

    /* Rows alone have no place for what was searched. */
    if (cli->format != CLI_FORMAT_JSON && (search->count == 0 || search->undecided > 0)) {
        tc_buf text = {0};

        tc_put_searched(&text, (tc_style){.width = cli->style.width}, search);
        for (tc_str rest = tc_buf_str(&text), line; tc_str_split(&rest, '\n', &line);) {
            if (line.len > 0)
                cli_note(cli, "%.*s", TC_STR_ARG(line));
        }
        tc_buf_free(&text);
    }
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
        status = cli->format == CLI_FORMAT_TEXT ? put_text(cli, &search, args->limit, &stamp, err)
                                                : put_rows(cli, &search, &stamp, err);
    if (search.undecided > 0)
        cli->exit_code = CLI_EXIT_REFUSED;
    tc_search_free(&search);
    return status;
}

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const search_args *args = arguments;
    const tc_snapshots *chosen = NULL;
    tc_snapshots all = {0};
    tc_needle *needle = NULL;
    tc_status status = tc_needle_new(&needle, tc_str_of(cli->operands.items[0]), args->regex, err);

    if (status == TC_OK)
        status = cli_snapshots(&chosen, cli, err);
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
        "Searches every string of every stored definition, and servers' instructions, in all "
        "snapshots unless --snapshot chooses some. Case, spacing, invisible characters and "
        "look-alike letters make no difference.\n"
        "Finding nothing is an answer too: the output says exactly what was searched, and the exit "
        "status is 0.",
    .example = "toolcensus search 'do not tell the user'\n"
               "toolcensus search --regex 'id_(rsa|ed25519)' --server acme/notes",
    .uses = CLI_USES_DB | CLI_USES_SNAPSHOT,
    .formats = CLI_FORMAT_TEXT | CLI_FORMAT_JSON | CLI_FORMAT_JSONL | CLI_FORMAT_CSV,
    .options = options,
    .args_size = sizeof(search_args),
    .defaults = &defaults,
    .run = run,
};
