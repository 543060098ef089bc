#include "cli/shared/importing.h"

#include <inttypes.h>

#include "analyze/snapshots/show.h"
#include "base/version.h"

enum { MAX_WARNINGS_SHOWN = 20 }; /* for one file */

static void show_warning(const char *message, void *context)
{
    cli_importing *state = context;

    if (++state->warnings <= MAX_WARNINGS_SHOWN)
        cli_note(state->cli, "%s", message);
}

static void show_progress(size_t subjects, void *context)
{
    const cli_importing *state = context;

    cli_progress(state->cli, "%s: %zu subjects", state->path, subjects);
}

tc_status cli_importing_begin(cli_context *cli, tc_error *err)
{
    tc_doc_stamp(&cli->doc, json_pack("{s:s}", "version", TC_VERSION));
    tc_doc_list(&cli->doc, "snapshots",
                TC_HOLDING_COLUMNS ",file,duplicate,replaces,skipped_lines,conflicts");
    return cli_open_store(cli, TC_STORE_WRITE, err);
}

tc_import_options cli_importing_options(cli_importing *state, tc_import_options options)
{
    options.warn = show_warning;
    options.progress = show_progress;
    options.context = state;
    options.one_thread = state->cli->threads == 1;
    return options;
}

static void show_summary(tc_doc *doc, const tc_holding *holding, const tc_imported_snapshot *made)
{
    const tc_snapshot *snapshot = holding->snapshot;
    tc_buf *out = tc_doc_line(doc, 0);

    tc_doc_mark(doc, TC_TINT_NAME, tc_str_of(snapshot->source));
    if (made->duplicate) {
        tc_buf_printf(out, ": already stored as snapshot %" PRId64 "; nothing added", snapshot->id);
        return;
    }
    tc_buf_printf(out, ": snapshot %" PRId64 ", ", snapshot->id);
    tc_put_words(out, "$c ($n ok), $c", snapshot->subjects, tc_unit_name(snapshot->unit),
                 holding->outcomes[TC_OUTCOME_OK], snapshot->definitions, "definition");
    if (made->joined)
        tc_buf_printf(out, ", with those of snapshot %" PRId64 ", which it replaces", made->joined);
    if (snapshot->repeats > 0)
        tc_put_words(out, ", $c dropped", snapshot->repeats, "repeat");
    if (!snapshot->complete) {
        tc_buf_puts(out, "; INCOMPLETE: ");
        tc_doc_mark(doc, TC_TINT_YELLOW, tc_str_of(snapshot->shortfall));
    }
}

static json_t *imported_json(const cli_importing *state, const tc_imported *imported, size_t index,
                             const tc_holding *holding)
{
    json_t *row = tc_json_with(tc_holding_json(holding), "file", tc_json_text(state->path));

    row = tc_json_with(row, "duplicate", json_boolean(imported->items[index].duplicate));
    row = tc_json_with(row, "replaces",
                       imported->items[index].joined ? json_integer(imported->items[index].joined)
                                                     : json_null());
    row = tc_json_with(row, "skipped_lines", tc_json_count(imported->skipped_lines));
    return tc_json_with(row, "conflicts", tc_json_count(imported->conflicts));
}

tc_status cli_importing_report(cli_importing *state, const tc_imported *imported, tc_error *err)
{
    cli_context *cli = state->cli;
    tc_snapshots all = {0};
    tc_status status = tc_snapshots_all(&all, cli->store, err);

    for (size_t i = 0; status == TC_OK && i < imported->count; i++) {
        tc_holding holding = {.snapshot = tc_snapshots_with_id(&all, imported->items[i].id)};

        if (!holding.snapshot)
            continue; /* another process has deleted it already */
        status = tc_snapshot_outcomes(holding.outcomes, cli->store, holding.snapshot->id, err);
        state->readable = holding.outcomes[TC_OUTCOME_OK];
        state->definitions = holding.snapshot->definitions;
        show_summary(&cli->doc, &holding, &imported->items[i]);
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
