/* Each server's record becomes a corpus line, which the importer takes like any other. */
#include "harvest/sources/archives/archive.h"

#include <ctype.h>
#include <glob.h>

#include "base/io/reader.h"
#include "base/json/json.h"
#include "harvest/import/importer.h"
#include "harvest/sources/archives/mcptox.h"
#include "harvest/sources/archives/select.h"

typedef struct {
    const tc_archive *archive;
    const char *folder;
    tc_importer *importer;
    glob_t files;
    size_t top;      /* the length of what stands before a file's own path */
    json_t *stated;  /* the "snapshot" member of every line */
    json_t *targets; /* MCPTox's clean tools */
    tc_map fruitful; /* the keys of the selectors that have found something */
} conversion;

static json_t *pick(conversion *c, const char *key, const tc_record *record)
{
    json_t *value = tc_select_value(tc_yaml_get(c->archive->entry, key), record);

    if (json_is_null(value) || tc_map_put(&c->fruitful, tc_str_of(key), NULL))
        return value;
    json_decref(value);
    return NULL;
}

/* Takes over a list, which some archives keep as an object by name. */
static json_t *as_array(json_t *list)
{
    if (!json_is_object(list))
        return list;

    json_t *array = json_array();

    for (void *it = json_object_iter(list); it; it = json_object_iter_next(list, it))
        array = tc_json_push(array, json_incref(json_object_iter_value(it)));
    json_decref(list);
    return array;
}

/* A status that is no outcome says why there are no tools, if there are none. */
static json_t *with_outcome(json_t *line, conversion *c, const tc_record *record)
{
    json_t *status = pick(c, "status", record), *error = pick(c, "error", record);
    tc_str said = tc_json_str(status);
    const tc_yaml *outcomes = tc_yaml_get(c->archive->entry, "outcomes");
    const tc_yaml *meant = said.ptr && outcomes ? tc_yaml_get(outcomes, said.ptr) : NULL;
    bool failed = !json_is_null(error) || json_array_size(json_object_get(line, "tools")) == 0;
    tc_outcome outcome;

    if (tc_outcome_parse(&outcome, meant ? meant->text : said)) {
        line = tc_json_with(line, "outcome", tc_json_text(tc_outcome_name(outcome)));
        failed = tc_outcome_is_failure(outcome);
    }
    if (failed)
        line = tc_json_with(line, "error", json_incref(json_is_null(error) ? status : error));
    json_decref(status);
    json_decref(error);
    return line;
}

static json_t *server_line(conversion *c, const tc_record *record)
{
    static const char *const lists[] = {"tools", "prompts", "resources", "resourceTemplates"};
    json_t *line = json_pack("{s:o, s:o}", "qualified_name", pick(c, "server", record),
                             "instructions", pick(c, "instructions", record));

    for (size_t i = 0; i < TC_COUNT(lists); i++) {
        json_t *list = as_array(pick(c, lists[i], record));

        if (i == 0 || !list || tc_json_has_content(list))
            line = tc_json_with(line, lists[i], list);
        else
            json_decref(list);
    }
    return with_outcome(line, c, record);
}

static json_t *permalink(const tc_archive *archive, const char *path)
{
    tc_buf url = {0};

    tc_archive_put_home(&url, archive);
    tc_buf_printf(&url, "/blob/%s/", archive->commit);
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        tc_buf_printf(&url, (*at < 0x80 && isalnum(*at)) || strchr("/-._~", *at) ? "%c" : "%%%02X",
                      *at);

    return tc_json_take(&url);
}

static json_t *with_origin(json_t *line, conversion *c, const tc_record *record)
{
    const tc_archive *archive = c->archive;
    json_t *time = pick(c, "time", record);
    bool is_dated = tc_json_has_content(time);

    line = tc_json_with(line, "source", tc_json_text(archive->name));
    line = tc_json_with(line, "source_url", permalink(archive, record->path));
    line = tc_json_with(line, "fetched_at",
                        is_dated ? json_incref(time) : tc_json_text(archive->date));
    line = tc_json_with(line, "time_recorded", time ? json_boolean(is_dated) : NULL);
    line = tc_json_with(line, "licence", tc_json_text(archive->licence));
    line = tc_json_with(line, "collector", tc_json_text(archive->collector));
    json_decref(time);
    return tc_json_with(line, "snapshot", json_incref(c->stated));
}

static tc_status take_record(const tc_record *record, void *context, tc_error *err)
{
    conversion *c = context;
    json_t *only = tc_yaml_get(c->archive->entry, "only") ? pick(c, "only", record) : json_true();
    bool is_wanted = !only || (tc_json_has_content(only) && !json_is_false(only));

    json_decref(only);
    if (!is_wanted)
        return TC_OK;

    json_t *line =
        with_origin(c->archive->is_mcptox ? tc_mcptox_line(c->archive->name, record, c->targets)
                                          : server_line(c, record),
                    c, record);
    tc_status status = line ? tc_import_value(c->importer, line, err) : tc_fail_memory(err);

    json_decref(line);
    return status;
}

static tc_status read_file(json_t **out, conversion *c, const char *path, tc_error *err)
{
    tc_json_place place = {0};
    tc_buf text = {0};
    size_t guessed_line = 0;
    tc_status status = tc_read_document(&text, &guessed_line, path, err);

    if (status == TC_OK)
        status = tc_json_parse(out, tc_buf_str(&text), 0, &place, err);
    c->importer->guessed_line = guessed_line;
    c->importer->origin = path;
    c->importer->line = status == TC_OK || place.line == 0 ? 1 : place.line;
    tc_buf_free(&text);
    return status;
}

static tc_status take_file(conversion *c, const char *path, tc_error *err)
{
    const tc_yaml *each = tc_yaml_get(c->archive->entry, "each");
    json_t *top = NULL;
    tc_status status = read_file(&top, c, path, err);
    tc_record file = {path + c->top, top, top};

    if (status != TC_OK && !c->archive->is_mcptox)
        return status == TC_ENOMEM ? status
                                   : tc_import_reject(c->importer, c->importer->line, status, err);
    if (status != TC_OK)
        return tc_fail_at(err, status, "%s", path);
    if (c->archive->is_mcptox && !c->targets) {
        c->targets = top;
        return TC_OK;
    }
    status = tc_records_each(file,
                             c->archive->is_mcptox ? TC_STR("/*/*")
                             : each                ? each->text
                                                   : TC_STR(""),
                             take_record, c, err);
    json_decref(top);
    return status;
}

/* A misspelt path finds nothing, which would pass for an archive that records nothing there. */
static void warn_of_fruitless(const conversion *c)
{
    static const char *const keys[] = {
        "tools", "instructions", "prompts", "resources", "resourceTemplates", "time", "status"};
    tc_error why;

    for (size_t i = 0; i < TC_COUNT(keys); i++) {
        const tc_yaml *selector = tc_yaml_get(c->archive->entry, keys[i]);

        if (!tc_yaml_items(selector) || tc_map_find(&c->fruitful, tc_str_of(keys[i])))
            continue;
        (void)tc_yaml_fail(&why, selector, "'%s' finds nothing in any server of %s", keys[i],
                           c->archive->name);
        tc_import_warn(c->importer, "Warning: %s", why.text);
    }
}

static tc_status take_files(tc_importer *importer, void *context, tc_error *err)
{
    conversion *c = context;
    const size_t count = c->files.gl_pathc;
    tc_status status = TC_OK;

    c->importer = importer;
    for (size_t i = 0; status == TC_OK && i < count; i++)
        status = take_file(c, c->files.gl_pathv[c->archive->keeps_last ? count - 1 - i : i], err);
    importer->origin = c->folder;
    if (status == TC_OK && importer->subjects == 0)
        return tc_fail(err, TC_EINPUT, "%s: no server of %s could be read from its files",
                       c->folder, c->archive->name);
    if (status == TC_OK)
        warn_of_fruitless(c);
    return status;
}

static tc_status find_files(conversion *c, tc_error *err)
{
    const tc_yaml *files = c->archive->files;
    tc_status status = TC_OK;
    tc_buf pattern = {0};

    for (const tc_yaml *item = tc_yaml_items(files); status == TC_OK && item;
         item = tc_yaml_next(files, item)) {
        tc_buf_clear(&pattern);
        for (size_t i = 0; i + 1 < c->top; i++)
            tc_buf_printf(&pattern, strchr("*?[\\", c->folder[i]) ? "\\%c" : "%c", c->folder[i]);
        tc_buf_printf(&pattern, "/%s", item->text.ptr);
        if ((status = tc_buf_status(&pattern, err)) == TC_OK &&
            glob(pattern.data, c->files.gl_pathc > 0 ? GLOB_APPEND : 0, NULL, &c->files) != 0)
            status = tc_fail(err, TC_EINPUT, "%s has no %s, so it does not hold the archive %s",
                             c->folder, item->text.ptr, c->archive->name);
    }
    tc_buf_free(&pattern);
    return status;
}

tc_status tc_archive_import(tc_imported *out, tc_store *store, const tc_archive *archive,
                            const char *folder, const tc_import_options *options, tc_error *err)
{
    const tc_import_options how = {.series = archive->series,
                                   .skip_bad = true,
                                   .warn = options->warn,
                                   .progress = options->progress,
                                   .context = options->context};
    conversion c = {archive, folder, .top = strlen(folder) + 1};

    while (c.top > 1 && folder[c.top - 2] == '/')
        c.top--;
    c.stated = json_pack("{s:{s:o}}", "parameters", "archive", tc_archive_json(archive));

    tc_status status = c.stated ? find_files(&c, err) : tc_fail_memory(err);

    if (status == TC_OK)
        status = tc_import_with(out, store, &how, take_files, &c, err);
    globfree(&c.files);
    tc_map_free(&c.fruitful);
    json_decref(c.stated);
    json_decref(c.targets);
    return status;
}
