#include "analyze/scores/scores.h"
#include "analyze/detect/show_hit.h"
#include "cli/shared/analysis.h"
#include "output/table.h"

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

static tc_status put_text(cli_context *cli, const tc_scores *list, size_t shown, tc_error *err)
{
    tc_table table = {.columns = ">score|`source|`server|`tool|fetched|`codes|`url"};
    tc_status status = TC_OK;
    bool some_floor = false;

    for (size_t i = 0; status == TC_OK && i < shown; i++) {
        const tc_score *score = &list->items[i];

        some_floor |= !score->whole;
        tc_buf_printf(tc_table_cell(&table, tc_severity_tint(score->severity)), "%zu%c",
                      score->score, score->whole ? ' ' : '+');
        tc_table_text(&table, score->origin->snapshot->source);
        tc_table_text(&table, score->origin->server);
        tc_buf_put(tc_table_cell(&table, TC_TINT_BOLD), score->tool);
        tc_table_text(&table, score->origin->fetched_at);
        tc_table_text(&table, score->codes);
        tc_buf_puts(tc_table_cell(&table, TC_TINT_DIM), score->origin->url);
        if ((i + 1) % ROWS_A_TABLE == 0 || i + 1 == shown) {
            tc_put_table(&cli->out, cli->style, &table);
            tc_buf_putc(&cli->out, '\n');
            status = cli_stream(cli, err);
        }
    }
    tc_put_count(&cli->out, shown);
    tc_buf_puts(&cli->out, " of ");
    tc_put_counted(&cli->out, list->count, "definition");
    tc_buf_puts(&cli->out,
                some_floor ? " shown; + marks a floor: some rule could not run\n" : " shown\n");
    return status;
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

static tc_status put_rows(cli_context *cli, const tc_scores *list, size_t shown,
                          const tc_stamp *stamp, json_t *summaries, tc_error *err)
{
    tc_rows rows = cli_rows(
        cli, "scores",
        "source,server,tool,score,bound,severity,findings,codes,snapshot,source_url,fetched_at");
    tc_status status = TC_OK;

    tc_rows_begin(&rows, tc_stamp_json(stamp));
    for (size_t i = 0; status == TC_OK && i < shown; i++) {
        tc_rows_add(&rows, row_of(&list->items[i]));
        status = cli_stream(cli, err);
    }
    tc_rows_end(&rows, json_pack("{s:o, s:O}", "total", tc_json_count(list->count), "snapshots",
                                 summaries));
    return status;
}

static tc_status score_all(tc_scores *list, json_t *summaries, cli_context *cli,
                           const cli_analysis *analysis, const char *server, tc_error *err)
{
    tc_status status = TC_OK;

    for (size_t i = 0; status == TC_OK && i < analysis->snapshots->count; i++) {
        tc_scope scope = cli_scope(cli, &analysis->snapshots->items[i]);
        tc_caveats caveats = {0};
        size_t before = list->count;

        scope.server = server;
        scope.include_attacks = true;
        status = tc_scores_add(list, &caveats, &scope, analysis->detector, err);
        if (status == TC_OK && (list->count > before || !server))
            status = cli_report_caveats(cli, summaries, scope.snapshot, &caveats, err);
        tc_caveats_free(&caveats);
    }
    tc_scores_sort(list);
    return status;
}

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const scores_args *args = arguments;
    tc_scores list = {0};
    json_t *summaries = json_array();
    cli_analysis analysis;
    size_t shown = 0;
    tc_status status = cli_analysis_open(&analysis, cli, err);

    if (status == TC_OK)
        status = score_all(&list, summaries, cli, &analysis, args->server, err);
    while (shown < list.count && shown < args->limit && list.items[shown].score >= args->min_score)
        shown++;
    if (status == TC_OK && cli->format != CLI_FORMAT_TEXT) {
        status = put_rows(cli, &list, shown, &analysis.stamp, summaries, err);
    } else if (status == TC_OK && analysis.snapshots->count) {
        status = put_text(cli, &list, shown, err);
        tc_put_stamp(&cli->out, cli->style, &analysis.stamp);
    }
    if (list.count == 0)
        cli->exit_code = CLI_EXIT_REFUSED;
    json_decref(summaries);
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
    .formats = CLI_FORMAT_TEXT | CLI_FORMAT_JSON | CLI_FORMAT_JSONL | CLI_FORMAT_CSV,
    .options = options,
    .args_size = sizeof(scores_args),
    .defaults = &(const scores_args){.limit = SIZE_MAX},
    .run = run,
};
