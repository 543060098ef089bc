#include <inttypes.h>

#include "analyze/snapshots/show.h"
#include "base/version.h"
#include "cli/cli.h"
#include "harvest/import/import.h"

enum { MAX_WARNINGS_SHOWN = 20 }; /* for one file */

static const cli_option options[] = {
    {"series", CLI_TEXT, offsetof(tc_import_options, series), "NAME",
     "put the snapshots in this series, to join sources that have a date in their name", NULL},
    {"source", CLI_TEXT, offsetof(tc_import_options, source), "NAME",
     "the source, in place of the lines' own or the file's name", NULL},
    {"name", CLI_TEXT, offsetof(tc_import_options, name), "NAME",
     "the server that a saved reply came from (default: the file's name)", NULL},
    {"live", CLI_FLAG, offsetof(tc_import_options, live), NULL,
     "the listings are first-hand, so a field that is absent was not served", NULL},
    {"supplies", CLI_FIELDS, offsetof(tc_import_options, supplies), "FIELDS",
     "the source supplies these fields, even if no definition shows one", NULL},
    {"selected-on", CLI_FIELDS, offsetof(tc_import_options, selected_on), "FIELD",
     "subjects were chosen for having this field, so its adoption rate is refused", NULL},
    {"skip-bad", CLI_FLAG, offsetof(tc_import_options, skip_bad), NULL,
     "skip and count broken lines, instead of refusing the file", NULL},
    {0},
};

typedef struct {
    cli_context *cli;
    const char *path;
    size_t warnings;
} importing;

static void show_warning(const char *message, void *context)
{
    importing *state = context;

    if (++state->warnings <= MAX_WARNINGS_SHOWN)
        cli_note(state->cli, "%s", message);
}

static void show_progress(size_t subjects, void *context)
{
    const importing *state = context;

    cli_progress(state->cli, "%s: %zu subjects", state->path, subjects);
}

static void show_summary(tc_doc *doc, const tc_holding *holding, bool duplicate)
{
    const tc_snapshot *snapshot = holding->snapshot;
    tc_buf *out = tc_doc_line(doc, 0);

    tc_doc_mark(doc, TC_TINT_NAME, tc_str_of(snapshot->source));
    if (duplicate) {
        tc_buf_printf(out, ": already stored as snapshot %" PRId64 "; nothing added", snapshot->id);
        return;
    }
    tc_buf_printf(out, ": snapshot %" PRId64 ", ", snapshot->id);
    tc_put_counted(out, snapshot->subjects, tc_unit_name(snapshot->unit));
    tc_buf_puts(out, " (");
    tc_put_count(out, holding->outcomes[TC_OUTCOME_OK]);
    tc_buf_puts(out, " ok), ");
    tc_put_counted(out, snapshot->definitions, "definition");
    if (snapshot->repeats > 0) {
        tc_buf_puts(out, ", ");
        tc_put_counted(out, snapshot->repeats, "repeat");
        tc_buf_puts(out, " dropped");
    }
    if (!snapshot->complete) {
        tc_buf_puts(out, "; INCOMPLETE: ");
        tc_doc_mark(doc, TC_TINT_YELLOW, tc_str_of(snapshot->shortfall));
    }
}

static json_t *imported_json(const importing *state, const tc_imported *imported, size_t index,
                             const tc_holding *holding)
{
    json_t *row = tc_json_with(tc_holding_json(holding), "file", tc_json_text(state->path));

    row = tc_json_with(row, "duplicate", json_boolean(imported->items[index].duplicate));
    row = tc_json_with(row, "skipped_lines", tc_json_count(imported->skipped_lines));
    return tc_json_with(row, "conflicts", tc_json_count(imported->conflicts));
}

static tc_status report(importing *state, const tc_imported *imported, tc_error *err)
{
    cli_context *cli = state->cli;
    tc_snapshots all = {0};
    tc_status status = tc_snapshots_all(&all, cli->store, err);

    for (size_t i = 0; status == TC_OK && i < imported->count; i++) {
        tc_holding holding = {.snapshot = tc_snapshots_with_id(&all, imported->items[i].id)};

        if (!holding.snapshot)
            continue; /* another process has deleted it already */
        status = tc_snapshot_outcomes(holding.outcomes, cli->store, holding.snapshot->id, err);
        show_summary(&cli->doc, &holding, imported->items[i].duplicate);
        tc_doc_row(&cli->doc, imported_json(state, imported, i, &holding));
    }
    tc_snapshots_free(&all);
    if (state->warnings > MAX_WARNINGS_SHOWN)
        cli_note(cli, "%s: %zu more warnings", state->path, state->warnings - MAX_WARNINGS_SHOWN);
    if (imported->skipped_lines > 0)
        cli_note(cli, "%s: skipped %zu broken line%s", state->path, imported->skipped_lines,
                 imported->skipped_lines == 1 ? "" : "s");
    return status == TC_OK && !tc_doc_wants(&cli->doc, TC_VIEW_DATA) ? cli_flush(cli, err) : status;
}

static tc_status import_all(importing *state, tc_import_options settings, tc_error *err)
{
    cli_context *cli = state->cli;
    tc_store *store = NULL;
    tc_status status = cli_store(&store, cli, TC_STORE_WRITE, err);

    settings.warn = show_warning;
    settings.progress = show_progress;
    settings.context = state;
    for (size_t i = 0; status == TC_OK && i < cli->operands.count; i++) {
        tc_imported imported = {0};

        state->path = cli->operands.items[i];
        state->warnings = 0;
        status = tc_import_path(&imported, store, state->path, &settings, err);
        if (status == TC_OK)
            status = report(state, &imported, err);
        else
            cli_note(cli, "Nothing of %s was stored%s.", state->path,
                     i + 1 < cli->operands.count ? ", nor of the files after it" : "");
        tc_imported_free(&imported);
    }
    return status;
}

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const tc_import_options *settings = arguments;
    importing state = {.cli = cli};

    if ((settings->source && !*settings->source) || (settings->name && !*settings->name) ||
        (settings->series && !*settings->series))
        return tc_fail(err, TC_EINPUT, "--source, --name and --series cannot be empty");
    if (settings->source && cli->operands.count > 1)
        cli_note(cli,
                 "Each file becomes its own snapshot of %s, and analyses take only the newest "
                 "unless --snapshot names others.",
                 settings->source);
    tc_doc_stamp(&cli->doc, json_pack("{s:s}", "version", TC_VERSION));
    tc_doc_list(&cli->doc, "snapshots",
                TC_HOLDING_COLUMNS ",file,duplicate,skipped_lines,conflicts");
    return import_all(&state, *settings, err);
}

const cli_command cli_import_command = {
    .name = "import",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .summary = "Add corpus files or saved replies to the store",
    .description =
        "Makes a snapshot for each source in each file. A FILE is plain or gzip, or - for standard "
        "input. It holds corpus lines, a saved tools/list reply (bare result, JSON-RPC envelope, "
        "batch or SSE frames), an array of tools, or Smithery detail replies.\n"
        "A file is stored whole or not at all, and importing it again adds nothing.",
    .example = "toolcensus import corpus.jsonl.gz\n"
               "toolcensus import --series smithery smithery-*.jsonl.gz\n"
               "toolcensus import --live --name acme/notes reply.json",
    .uses = CLI_USES_DB,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA | TC_VIEW_ROWS,
    .options = options,
    .args_size = sizeof(tc_import_options),
    .run = run,
};
