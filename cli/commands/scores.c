#include "analyze/scores/scores.h"
#include "analyze/detect/show_hit.h"
#include "cli/shared/analysis.h"

/* A table is aligned in memory, so a long list is written as several. */
enum { ROWS_A_TABLE = 5000 };

typedef struct {
    const char *server;
    size_t min_score, limit;
} scores_args;

static const cli_option options[] = {
    {"server", CLI_TEXT, offsetof(scores_args, server), "NAME", "only this server or file"},
    {"min-score", CLI_COUNT, offsetof(scores_args, min_score), "N", "only scores of N or more"},
    {"limit", CLI_COUNT, offsetof(scores_args, limit), "N", "only the N worst"},
    {0},
};

static void show_cells(tc_doc *doc, const tc_score *score)
{
    tc_buf_printf(tc_doc_cell(doc, tc_severity_tint(score->severity)), "%zu%c", score->score,
                  score->whole ? ' ' : '+');
    tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), score->origin->snapshot->label);
    tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), score->origin->server);
    tc_buf_put(tc_doc_cell(doc, TC_TINT_BOLD), score->tool);
    tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), score->origin->fetched_at);
    tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), score->codes);
    tc_buf_puts(tc_doc_cell(doc, TC_TINT_DIM), score->origin->url);
}

static json_t *row_of(const tc_score *score)
{
    const tc_origin *origin = score->origin;
    json_t *codes = json_array();
    tc_str code;

    for (tc_str rest = tc_str_of(score->codes); tc_str_split(&rest, ' ', &code);)
        codes = tc_json_push(codes, tc_json_string(code));
    return json_pack("{s:o, s:o, s:o, s:o, s:s, s:s?, s:o, s:o, s:I, s:o, s:o}", "source",
                     tc_json_text(origin->snapshot->source), "server", tc_json_text(origin->server),
                     "tool", tc_json_string(score->tool), "score", tc_json_count(score->score),
                     "bound", score->whole ? "exact" : "floor", "severity",
                     score->findings ? tc_severity_name(score->severity) : NULL, "findings",
                     tc_json_count(score->findings), "codes", codes, "snapshot",
                     (json_int_t)origin->snapshot->id, "source_url", tc_json_text(origin->url),
                     "fetched_at", tc_json_text(origin->fetched_at));
}

static tc_status show(cli_context *cli, const tc_scores *list, const scores_args *args,
                      tc_error *err)
{
    tc_doc *doc = &cli->doc;
    tc_status status = TC_OK;
    bool some_floor = false;
    size_t shown = 0;

    tc_doc_list(
        doc, "scores",
        "source,server,tool,score,bound,severity,findings,codes,snapshot,source_url,fetched_at");
    for (; status == TC_OK && shown < list->count && shown < args->limit &&
           list->items[shown].score >= args->min_score;
         shown++) {
        if (shown % ROWS_A_TABLE == 0)
            tc_doc_table(doc, ">score|`source|`server|`tool|fetched|`codes|`url");
        some_floor |= !list->items[shown].whole;
        if (tc_doc_wants(doc, TC_VIEW_PROSE))
            show_cells(doc, &list->items[shown]);
        else
            tc_doc_row(doc, row_of(&list->items[shown]));
        status = cli_stream(cli, err);
    }
    tc_doc_set(doc, "total", tc_json_count(list->count));
    if (cli->snapshots.count == 0)
        return status;
    tc_put_words(tc_doc_say(doc, TC_TINT_NONE), "$n of $c$s", shown, list->count, "definition",
                 some_floor ? " shown; + marks a floor: some rule could not run" : " shown");
    return status;
}

static tc_status score_all(tc_scores *list, json_t **summaries, cli_context *cli,
                           const char *server, tc_error *err)
{
    tc_status status = TC_OK;

    for (size_t i = 0; status == TC_OK && i < cli->snapshots.count; i++) {
        tc_scope scope = cli_scope(cli, &cli->snapshots.items[i]);
        tc_caveats caveats = {0};
        size_t before = list->count;

        scope.server = server;
        scope.include_attacks = true;
        status = tc_scores_add(list, &caveats, &scope, cli->detector, err);
        if (status == TC_OK && (list->count > before || !server))
            cli_report_caveats(cli, summaries, scope.snapshot, &caveats);
        tc_caveats_free(&caveats);
    }
    tc_scores_sort(list);
    return status;
}

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const scores_args *args = arguments;
    tc_scores list = {0};
    tc_stamp stamp;
    tc_status status = cli_analysis_open(&stamp, cli, err);
    json_t *summaries;

    if (status != TC_OK)
        return status;
    summaries = json_array();
    tc_doc_stamp(&cli->doc, tc_stamp_json(&stamp));
    if ((status = score_all(&list, &summaries, cli, args->server, err)) == TC_OK)
        status = show(cli, &list, args, err);
    tc_doc_set(&cli->doc, "snapshots", summaries);
    if (cli->snapshots.count)
        tc_show_stamp(&cli->doc, &stamp);
    if (list.count == 0)
        cli->exit_code = CLI_EXIT_REFUSED;
    tc_scores_free(&list);
    return status;
}

const cli_command cli_scores_command = {
    .name = "scores",
    .summary = "List every definition with its score and provenance, worst first",
    .description = "Lists each definition of the chosen snapshots. Its score is the sum of its "
                   "findings' weights: info 0, low 1, medium 3, high 7, critical 12.",
    .example = "toolcensus scores --limit 20\ntoolcensus scores --format csv >scores.csv",
    .uses = CLI_USES_ALL,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA | TC_VIEW_ROWS,
    .options = options,
    .args_size = sizeof(scores_args),
    .defaults = &(const scores_args){.limit = SIZE_MAX},
    .run = run,
};
