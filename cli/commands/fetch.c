#include "base/json/json.h"
#include "cli/shared/importing.h"
#include "harvest/sources/archives/archive.h"
#include "harvest/sources/archives/download.h"

typedef struct {
    const char *from, *mirror;
    cli_list catalogues;
    bool list, all;
} fetch_args;

static const cli_option options[] = {
    {"list", CLI_FLAG, offsetof(fetch_args, list), NULL, "list the archives, and fetch nothing"},
    {"all", CLI_FLAG, offsetof(fetch_args, all), NULL, "fetch every archive"},
    {"from", CLI_TEXT, offsetof(fetch_args, from), "DIR",
     "read one archive from a folder that holds its files, with no git"},
    {"mirror", CLI_TEXT, offsetof(fetch_args, mirror), "URL",
     "fetch from here, such as https://git.example/{repository}.git; it may also hold {owner}, "
     "{repo} and {name}"},
    {"catalogue", CLI_LIST, offsetof(fetch_args, catalogues), "FILE",
     "add your own archives; repeatable"},
    {0},
};

static bool is_chosen(const tc_archive *archive, const cli_context *cli, const fetch_args *args)
{
    for (size_t i = 0; i < cli->operands.count; i++)
        if (strcmp(cli->operands.items[i], archive->name) == 0)
            return true;
    return cli->operands.count == 0 && (archive->is_default || args->all || args->list);
}

static void show_count(tc_doc *doc, size_t count)
{
    tc_buf *cell = tc_doc_cell(doc, TC_TINT_NONE);

    if (count > 0)
        tc_put_count(cell, count);
}

static void list_archives(cli_context *cli, const tc_catalogue *catalogue, const fetch_args *args)
{
    tc_doc *doc = &cli->doc;

    tc_doc_list(
        doc, "archives",
        "name,default,date,servers,definitions,licence,collector,repository,commit,url,about");
    tc_doc_table(doc, "`name|date|>servers|>definitions|`licence|`holds");
    for (size_t i = 0; i < catalogue->count; i++) {
        const tc_archive *archive = &catalogue->items[i];

        if (!is_chosen(archive, cli, args))
            continue;

        json_t *row =
            tc_json_with(tc_archive_json(archive), "default", json_boolean(archive->is_default));

        row = tc_json_with(row, "servers",
                           archive->servers ? tc_json_count(archive->servers) : json_null());
        row =
            tc_json_with(row, "definitions",
                         archive->definitions ? tc_json_count(archive->definitions) : json_null());
        tc_doc_row(doc, tc_json_with(row, "about", tc_json_text(archive->about)));
        tc_buf_printf(tc_doc_cell(doc, TC_TINT_NAME), "%s%s", archive->name,
                      archive->is_default ? " *" : "");
        tc_buf_printf(tc_doc_cell(doc, TC_TINT_NONE), "%.10s", archive->date);
        show_count(doc, archive->servers);
        show_count(doc, archive->definitions);
        tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), archive->licence);
        tc_buf_put(tc_doc_cell(doc, TC_TINT_NONE), tc_str_of(archive->about));
    }
    tc_buf_puts(tc_doc_say(doc, TC_TINT_NONE),
                "* Fetched when no name is given. A licence is the repository's: the definitions "
                "belong to the servers' authors. --format json adds each collector and commit.");
}

static void show_transfer(const tc_archive *archive, size_t done, size_t files, void *context)
{
    if (files == 0)
        cli_note(context, "Fetching %s: %s at %.12s (licence: %s)", archive->name,
                 archive->repository, archive->commit, archive->licence);
    else
        cli_progress(context, "%s: %zu of %zu files", archive->name, done, files);
}

static void check_count(cli_importing *state, size_t count, size_t stated, const char *what)
{
    if (stated > 0 && count != stated)
        cli_note(state->cli, "Warning: %s has %zu %s here, and the catalogue says %zu.",
                 state->path, count, what, stated);
}

static tc_status fetch_one(cli_context *cli, const tc_archive *archive, const fetch_args *args,
                           tc_error *err)
{
    cli_importing state = {cli, archive->name};
    const tc_import_options how = cli_importing_options(&state, (tc_import_options){0});
    tc_imported imported = {0};
    tc_buf folder = {0};
    tc_status status =
        args->from
            ? TC_OK
            : tc_archive_download(&folder, archive,
                                  &(tc_download_options){args->mirror, show_transfer, cli}, err);

    if (status == TC_OK)
        status = tc_archive_import(&imported, cli->store, archive,
                                   args->from ? args->from : folder.data, &how, err);
    if (status == TC_OK && (status = cli_importing_report(&state, &imported, err)) == TC_OK) {
        check_count(&state, state.readable, archive->servers, "readable servers");
        check_count(&state, state.definitions, archive->definitions, "definitions");
    }
    tc_imported_free(&imported);
    tc_buf_free(&folder);
    return status;
}

/* One archive that has gone from its address does not cost the others. */
static tc_status fetch_chosen(cli_context *cli, const tc_catalogue *catalogue,
                              const fetch_args *args, tc_error *err)
{
    tc_status status = cli_importing_begin(cli, err);

    for (size_t i = 0; status == TC_OK && i < catalogue->count; i++) {
        if (is_chosen(&catalogue->items[i], cli, args))
            status = fetch_one(cli, &catalogue->items[i], args, err);
        if (status == TC_EINPUT && cli->operands.count != 1) {
            cli_note(cli, "toolcensus: %s", err->text);
            cli->exit_code = CLI_EXIT_ERROR;
            status = TC_OK;
        }
    }
    return status;
}

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const fetch_args *args = arguments;
    tc_catalogue catalogue = {0};

    if (args->from && (cli->operands.count != 1 || args->mirror || !*args->from))
        return tc_fail(err, TC_EINPUT,
                       "--from takes a folder and the name of one archive, and no --mirror");
    if (args->all && cli->operands.count > 0)
        return tc_fail(err, TC_EINPUT, "give --all or names, not both");

    tc_status status = tc_catalogue_add(&catalogue, NULL, err);

    for (size_t i = 0; status == TC_OK && i < args->catalogues.count; i++)
        status = tc_catalogue_add(&catalogue, args->catalogues.items[i], err);
    for (size_t i = 0; status == TC_OK && i < cli->operands.count; i++)
        if (!tc_catalogue_find(&catalogue, cli->operands.items[i]))
            status = tc_fail(err, TC_EINPUT,
                             "no archive is named '%s'; 'toolcensus fetch --list' lists them",
                             cli->operands.items[i]);
    if (status == TC_OK && args->list)
        list_archives(cli, &catalogue, args);
    else if (status == TC_OK)
        status = fetch_chosen(cli, &catalogue, args, err);
    tc_catalogue_free(&catalogue);
    return status;
}

const cli_command cli_fetch_command = {
    .name = "fetch",
    .operands = "[NAME...]",
    .max_operands = CLI_ANY_NUMBER,
    .summary = "Import public archives of real definitions",
    .description =
        "Gets each archive with git, at its pinned commit, and stores it as a snapshot. With no "
        "name it gets the official registry of August 2026, Smithery of January 2026 and the "
        "attacks of MCPTox. It needs no key, and contacts no MCP server.\n"
        "The files are kept in $XDG_CACHE_HOME/toolcensus/archives. A fetch that was interrupted "
        "goes on where it stopped, and fetching again adds nothing.",
    .example = "toolcensus fetch\n"
               "toolcensus fetch --list\n"
               "toolcensus fetch toucan --from Toucan/",
    .uses = CLI_USES_DB,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA | TC_VIEW_ROWS,
    .options = options,
    .args_size = sizeof(fetch_args),
    .run = run,
};
