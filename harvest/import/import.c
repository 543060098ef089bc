#include "harvest/import/import.h"

#include <stdlib.h>
#include <strings.h>

#include "base/json/json.h"
#include "harvest/import/ahead.h"
#include "harvest/import/importer.h"

void tc_imported_free(tc_imported *imported)
{
    free(imported->items);
    *imported = (tc_imported){0};
}

/* "notes.jsonl.gz" gives "notes", and "api.example.com.json" gives "api.example.com". */
static tc_str strip_extensions(tc_str name)
{
    static const char *const extensions[] = {".gz",     ".json", ".jsonl", ".jsonc",
                                             ".ndjson", ".sse",  ".txt"};

    for (size_t i = 0; i < TC_COUNT(extensions); i++) {
        size_t len = strlen(extensions[i]);

        if (name.len > len && strncasecmp(name.ptr + name.len - len, extensions[i], len) == 0)
            name.len -= len;
    }
    return name;
}

static tc_status importer_start(tc_importer *importer, const char *path, tc_error *err)
{
    const char *slash = strrchr(path, '/');
    json_t *name = tc_json_text(strcmp(path, "-") == 0 ? "stdin" : slash ? slash + 1 : path);

    if (!name)
        return tc_fail_memory(err);
    importer->file_name = tc_arena_str(&importer->lasting, tc_json_str(name)).ptr;
    importer->stem = tc_arena_str(&importer->lasting, strip_extensions(tc_json_str(name))).ptr;
    json_decref(name);
    return importer->lasting.failed ? tc_fail_memory(err) : TC_OK;
}

/* Finishes the import, unless `out` is NULL or it has failed, and frees the importer. */
static tc_status importer_end(tc_imported *out, tc_importer *importer, tc_status status,
                              tc_error *err)
{
    if (status == TC_OK && out)
        status = tc_import_loose_server(importer, err);
    if (status == TC_OK && out)
        status = tc_import_finish(out, importer, err);
    if (status != TC_OK)
        tc_store_rollback(importer->store);
    for (size_t i = 0; i < importer->target_count; i++) {
        json_decref(importer->targets[i].parameters);
        json_decref(importer->targets[i].coverage);
    }
    free(importer->targets);
    tc_loose_server_free(&importer->loose);
    tc_map_free(&importer->target_index);
    tc_map_free(&importer->suffixes);
    tc_arena_free(&importer->lasting);
    tc_arena_free(&importer->scratch);
    return status;
}

tc_status tc_import_reject(tc_importer *importer, size_t line, tc_status status, tc_error *err)
{
    tc_error_prefix(err, "%s:%zu", importer->origin, line);
    if (!importer->options->skip_bad)
        return status;
    importer->skipped_lines++;
    tc_import_warn(importer, "%s; skipped", err->text);
    return TC_OK;
}

static tc_status not_a_line(tc_error *err)
{
    return tc_fail(err, TC_EINPUT,
                   "not a corpus line: expected an object with \"qualified_name\", or with "
                   "\"repo\" and \"path\"");
}

/* `number` is the value's place in an array, from 1, or 0 when it stands alone. */
static tc_status take_item(tc_importer *importer, const json_t *value, size_t number, tc_error *err)
{
    bool is_line = tc_is_corpus_line(value);
    tc_status status = TC_OK;

    /* What looked like a reply turns out to be a corpus line that has lost its name. */
    if (is_line && importer->loose.line > 0) {
        if ((status = tc_import_reject(importer, importer->loose.line, not_a_line(err), err)) !=
            TC_OK)
            return status;
        tc_loose_server_free(&importer->loose);
    }
    importer->has_lines = importer->has_lines || is_line;
    tc_arena_reset(&importer->scratch);
    if (is_line)
        status = tc_import_line(importer, value, err);
    else
        status = importer->has_lines ? not_a_line(err) : tc_import_loose(importer, value, err);
    if (status == TC_EINPUT && number > 0)
        tc_error_prefix(err, "item %zu", number);
    if (status == TC_ELIMIT)
        tc_error_prefix(err, "%s:%zu", importer->origin, importer->line);
    return status == TC_EINPUT ? tc_import_reject(importer, importer->line, status, err) : status;
}

static tc_status take_value(tc_importer *importer, const json_t *value, tc_error *err)
{
    tc_status status = TC_OK;

    if (!json_is_object(json_array_get(value, 0)) || tc_is_tool_array(value))
        return take_item(importer, value, 0, err);
    for (size_t i = 0; status == TC_OK && i < json_array_size(value); i++)
        status = take_item(importer, json_array_get(value, i), i + 1, err);
    return status;
}

tc_status tc_import_value(tc_importer *importer, const json_t *line, tc_error *err)
{
    return take_item(importer, line, 0, err);
}

/* Offers a file that is one document to the caller. *done says that nothing is left to read. */
static tc_status offer_document(bool *done, bool *taken, tc_importer *importer, tc_values *values,
                                tc_error *err)
{
    json_t *document = NULL;
    tc_str text;
    tc_status status = tc_values_whole_text(&text, values, err);

    importer->guessed_line = tc_reader_guessed_line(values->reader);
    if (status != TC_OK || !text.ptr)
        return status;
    (void)tc_json_parse(&document, text, TC_JSON_RELAXED, NULL, NULL);
    status = importer->options->claim(taken, document, text, importer->options->context, err);
    *done = document || *taken;
    if (status == TC_OK && document && !*taken)
        status = take_value(importer, document, err);
    json_decref(document);
    return status;
}

static tc_status take_values(bool *taken, tc_importer *importer, tc_ahead *ahead, tc_error *err)
{
    const tc_import_options *options = importer->options;
    tc_status status = TC_OK;
    bool done = false;

    for (bool first = true; status == TC_OK && !done; first = false) {
        const tc_read_value *read =
            tc_ahead_next(ahead, importer->has_lines && !options->one_thread);

        if (!read)
            return tc_fail_memory(err);
        importer->guessed_line = read->guessed_line;
        importer->prepared = read->prepared;
        if (read->status != TC_OK)
            *err = read->error;
        if (!read->value && !read->recoverable)
            return read->status;
        importer->line = read->line;
        if (first && options->claim && !tc_is_corpus_line(read->value))
            status = offer_document(&done, taken, importer, ahead->values, err);
        if (status == TC_OK && !done)
            status = read->value ? take_value(importer, read->value, err)
                                 : tc_import_reject(importer, read->line, read->status, err);
    }
    return status;
}

tc_status tc_import_with(tc_imported *out, tc_store *store, const tc_import_options *options,
                         tc_import_producer *produce, void *context, tc_error *err)
{
    tc_importer importer = {.store = store, .options = options, .origin = "", .stem = ""};

    tc_store_checkpoint(store);
    return importer_end(out, &importer, produce(&importer, context, err), err);
}

tc_status tc_import_path(tc_imported *out, tc_store *store, const char *path,
                         const tc_import_options *options, tc_error *err)
{
    tc_importer importer = {.store = store, .options = options};
    tc_values values = {.flags = options->claim ? TC_JSON_RELAXED : 0};
    tc_ahead ahead = {.values = &values};
    bool taken = false;
    tc_status status = importer_start(&importer, path, err);

    tc_store_checkpoint(store);
    if (status == TC_OK)
        status = tc_reader_open(&values.reader, path, err);
    if (status == TC_OK) {
        importer.origin = tc_reader_name(values.reader);
        status = take_values(&taken, &importer, &ahead, err);
        out->guessed_line = importer.guessed_line;
    }
    status = importer_end(taken ? NULL : out, &importer, status, err);
    tc_ahead_free(&ahead);
    tc_values_free(&values);
    tc_reader_close(values.reader);
    return status;
}
