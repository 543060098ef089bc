#include <inttypes.h>
#include <stdlib.h>

#include "analyze/drift/show.h"
#include "cli/cli.h"

typedef struct {
    const char *history, *lexicon;
    size_t limit;
} drift_args;

static const drift_args defaults = {.limit = 20};

static const cli_option options[] = {
    {"history", CLI_TEXT, offsetof(drift_args, history), "SERVER",
     "one server's timeline, over every snapshot"},
    {"limit", CLI_COUNT, offsetof(drift_args, limit), "N",
     "entries shown in each section of the text (default 20; 0 for all)"},
    {"lexicon", CLI_TEXT, offsetof(drift_args, lexicon), "FILE",
     "the words that tell a money-moving tool"},
    {0},
};

typedef struct {
    cli_context *cli;
    tc_drift_options options;
    tc_drift_view view;
    tc_drift *drifts; /* room for one a snapshot */
    size_t count;
} drifting;

static tc_status drain(void *context, tc_error *err)
{
    return cli_stream(context, err);
}

static void add_pair(drifting *state, const tc_snapshot *before, const tc_snapshot *after)
{
    state->drifts[state->count++] = (tc_drift){.before = before, .after = after};
}

/* Pairs the last snapshot of each series, or of the named one, with the one before it. */
static void add_last_pairs(drifting *state, const char *series)
{
    const tc_snapshots *all = state->options.all;

    for (size_t i = 0; i < all->count; i++) {
        const tc_snapshot *snapshot = &all->items[i];
        const tc_snapshot *before = tc_snapshot_before(all, snapshot);
        bool is_last = true;

        for (size_t j = i + 1;
             is_last && j < all->count && !strcmp(all->items[j].series, snapshot->series); j++)
            is_last = all->items[j].unit != snapshot->unit;
        if (before && is_last && (!series || !strcmp(series, snapshot->series)))
            add_pair(state, before, snapshot);
    }
}

static tc_status choose_pairs(drifting *state, tc_error *err)
{
    const cli_list *names = &state->cli->operands;
    const tc_snapshot *named[2] = {0};
    tc_status status = TC_OK;

    for (size_t i = 0; status == TC_OK && i < names->count; i++)
        status = tc_snapshots_find(&named[i], state->options.all, names->items[i], err);
    if (status != TC_OK)
        return status;
    if (named[0] && named[1]) {
        if (named[0] == named[1] || strcmp(named[0]->taken_at, named[1]->taken_at) > 0)
            cli_note(state->cli, "Note: OLD (snapshot %" PRId64 ") is not older than NEW.",
                     named[0]->id);
        add_pair(state, named[0], named[1]);
    } else if (!named[0] || !strcmp(names->items[0], named[0]->series)) {
        add_last_pairs(state, named[0] ? named[0]->series : NULL);
    } else if (tc_snapshot_before(state->options.all, named[0])) {
        add_pair(state, tc_snapshot_before(state->options.all, named[0]), named[0]);
    }
    return TC_OK;
}

static tc_status stamp_pairs(tc_stamp *out, const drifting *state, tc_error *err)
{
    tc_snapshots used = {.items = calloc(2 * state->count + 1, sizeof *used.items)};

    if (!used.items)
        return tc_fail_memory(err);
    for (size_t i = 0; i < state->count; i++) {
        used.items[used.count++] = *state->drifts[i].before;
        used.items[used.count++] = *state->drifts[i].after;
    }
    tc_status status = cli_stamp(out, state->cli, &used, state->options.detector, err);
    free(used.items);
    return status;
}

/* "No regression" is said only when something was compared, and all of it could be scanned. */
static int exit_code(const drifting *state)
{
    size_t regressions = 0;
    size_t unscanned = 0;
    size_t compared = 0;

    for (size_t i = 0; i < state->count; i++) {
        regressions += tc_drift_count(&state->drifts[i], TC_DRIFT_REGRESSIONS);
        unscanned += tc_drift_count(&state->drifts[i], TC_DRIFT_UNSCANNED);
        compared += state->drifts[i].compared + state->drifts[i].presence_count;
    }
    if (regressions > 0)
        return CLI_EXIT_GATE;
    return unscanned > 0 || compared == 0 ? CLI_EXIT_REFUSED : CLI_EXIT_OK;
}

static tc_status show_pairs(drifting *state, tc_error *err)
{
    cli_context *cli = state->cli;
    tc_stamp stamp;
    tc_status status = choose_pairs(state, err);

    if (status == TC_OK && state->count == 0 && state->options.all->count > 0)
        cli_note(cli, "There is no earlier snapshot to compare with. Harvest again later, name "
                      "OLD and NEW, or join sources with 'toolcensus import --series'.");
    for (size_t i = 0; status == TC_OK && i < state->count; i++) {
        tc_drift *drift = &state->drifts[i];

        status = tc_drift_measure(drift, drift->before, drift->after, &state->options, err);
    }
    if (status == TC_OK)
        status = stamp_pairs(&stamp, state, err);
    if (status != TC_OK)
        return status;
    cli->exit_code = exit_code(state);
    tc_doc_stamp(&cli->doc, tc_stamp_json(&stamp));
    status = tc_show_drifts(&state->view, state->drifts, state->count, err);
    if (state->count > 0)
        tc_show_stamp(&cli->doc, &stamp);
    return status;
}

static tc_status show_history(drifting *state, const char *server, tc_error *err)
{
    cli_context *cli = state->cli;
    tc_history history = {0};
    tc_stamp stamp;
    tc_status status = tc_history_read(&history, server, &state->options, err);

    if (status == TC_OK && history.count == 0)
        status = tc_fail(err, TC_EINPUT, "no snapshot has a server named '%s'", server);
    if (status == TC_OK)
        status = cli_stamp(&stamp, cli, state->options.all, state->options.detector, err);
    if (status == TC_OK) {
        tc_doc_stamp(&cli->doc, tc_stamp_json(&stamp));
        status = tc_show_history(&state->view, &history, err);
        tc_show_stamp(&cli->doc, &stamp);
    }
    tc_history_free(&history);
    return status;
}

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const drift_args *args = arguments;
    tc_snapshots all = {0};
    tc_lexicon *lexicon = NULL;
    drifting state = {.cli = cli, .options = {.all = &all, .fail_on = cli->fail_on}};

    if (args->history && cli->operands.count > 0)
        return tc_fail(err, TC_EINPUT, "--history takes a server, and no snapshots");
    tc_status status = cli_choose_snapshots(cli, err); /* tells of an empty store */
    if (status == TC_OK)
        status = tc_snapshots_all(&all, cli->store, err);
    if (status == TC_OK)
        status = cli_detector(&state.options.detector, cli, err);
    if (status == TC_OK)
        status = tc_lexicon_load(&lexicon, args->lexicon, err);
    if (status == TC_OK && !(state.drifts = calloc(all.count + 1, sizeof *state.drifts)))
        status = tc_fail_memory(err);

    state.options.scope = cli_scope(cli, NULL);
    state.options.lexicon = lexicon;
    state.view = (tc_drift_view){&cli->doc, args->limit ? args->limit : SIZE_MAX, drain, cli};
    if (status == TC_OK)
        status = args->history ? show_history(&state, args->history, err) : show_pairs(&state, err);
    for (size_t i = 0; i < state.count; i++)
        tc_drift_free(&state.drifts[i]);
    free(state.drifts);
    tc_lexicon_free(lexicon);
    tc_snapshots_free(&all);
    return status;
}

const cli_command cli_drift_command = {
    .name = "drift",
    .operands = "[[OLD] NEW]",
    .max_operands = 2,
    .summary = "Show what changed between snapshots, most worrying first",
    .description =
        "OLD and NEW are snapshot ids or sources. With neither, the last two snapshots of each "
        "series are compared; with one, that snapshot and the one before it.\n"
        "A regression is a changed or new definition that gains a gating "
        "finding; it makes the exit status 2. A server that could not be read has not lost its "
        "tools, and a field that one side did not supply has not changed.",
    .example = "toolcensus drift\n"
               "toolcensus drift 3 7 --format json\n"
               "toolcensus drift --history acme/notes",
    .uses = CLI_USES_ALL & ~(unsigned)CLI_USES_SNAPSHOT,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA,
    .options = options,
    .args_size = sizeof(drift_args),
    .defaults = &defaults,
    .run = run,
};
