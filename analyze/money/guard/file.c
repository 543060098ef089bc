#include "analyze/money/guard/file.h"

#include "base/io/reader.h"
#include "base/json/json.h"

typedef struct {
    bool patterns;
    bool first_cell_only; /* the file is the CSV of `vocab --names` */
    tc_guard_entry_visit *visit;
    void *context;
} reading;

/* A string, an object with a `name`, or a list of those, which may be an object's `names`. */
static tc_status visit_json(const reading *file, const json_t *value, tc_error *err)
{
    const json_t *list = json_is_array(value) ? value : json_object_get(value, "names");
    size_t count = json_is_array(list) ? json_array_size(list) : 1;
    tc_status status = TC_OK;

    for (size_t i = 0; i < count && status == TC_OK; i++) {
        const json_t *item = json_is_array(list) ? json_array_get(list, i) : value;
        tc_str name = json_is_object(item) ? tc_json_get_str(item, "name") : tc_json_str(item);

        if (!name.ptr)
            return tc_fail(err, TC_EINPUT, "expected a name, or an object with a \"name\"");
        status = file->visit(name, file->context, err);
    }
    return status;
}

/* Spreadsheets also save a row with semicolons or tabs. */
static bool is_separator(const reading *file, char c)
{
    return c == ',' || (!file->patterns && (c == ';' || c == '\t'));
}

/* Where a bare entry ends: at a separator, or at a comment. */
static size_t entry_length(const reading *file, tc_str text)
{
    size_t depth = 0, at = 0;

    for (; at < text.len; at++) {
        char c = text.ptr[at];
        bool comment = c == '#' && !file->first_cell_only &&
                       (at == 0 || (unsigned char)text.ptr[at - 1] <= ' ');

        if (depth == 0 && (is_separator(file, c) || comment))
            break;
        if (!file->patterns)
            continue;
        if (c == '\\' && at + 1 < text.len)
            at++;
        else if (c == '(' || c == '[' || c == '{')
            depth++;
        else if ((c == ')' || c == ']' || c == '}') && depth > 0)
            depth--;
    }
    return at;
}

/* Takes one entry off the front of *rest, and leaves what follows it. */
static tc_status read_entry(const reading *file, tc_str *rest, tc_error *err)
{
    tc_json_place place;
    tc_status status;
    json_t *value;

    if (!tc_str_starts(*rest, "\"") && !tc_str_starts(*rest, "{\"")) {
        size_t length = entry_length(file, *rest);
        tc_str entry = tc_str_trim(tc_str_slice(*rest, 0, length));

        *rest = tc_str_slice(*rest, length, rest->len);
        return entry.len > 0 ? file->visit(entry, file->context, err) : TC_OK;
    }
    if ((status = tc_json_parse(&value, *rest, TC_JSON_PREFIX, &place, err)) != TC_OK)
        return status;
    *rest = tc_str_slice(*rest, place.offset, rest->len);
    while (tc_str_starts(*rest, " ") || (file->patterns && tc_str_starts(*rest, "\t")))
        *rest = tc_str_slice(*rest, 1, rest->len);
    status = visit_json(file, value, err);
    json_decref(value);
    if (status == TC_OK && rest->len > 0 && !is_separator(file, rest->ptr[0]) &&
        rest->ptr[0] != '#')
        return tc_fail(err, TC_EINPUT, "expected a comma after the quoted name");
    return status;
}

static tc_status read_line(const reading *file, tc_str line, tc_error *err)
{
    for (;;) {
        tc_status status;

        line = tc_str_trim(line);
        status = read_entry(file, &line, err);
        if (status != TC_OK || file->first_cell_only || line.len == 0 ||
            !is_separator(file, line.ptr[0]))
            return status;
        line = tc_str_slice(line, 1, line.len);
    }
}

static tc_status read_lines(reading *file, tc_str text, const char *path, tc_error *err)
{
    tc_str line;

    file->first_cell_only = tc_str_starts(text, "name,kind,");
    for (size_t number = 1; tc_str_split(&text, '\n', &line); number++) {
        tc_status status =
            file->first_cell_only && number == 1 ? TC_OK : read_line(file, line, err);

        if (status != TC_OK)
            return tc_fail_at(err, status, "%s:%zu", path, number);
    }
    return TC_OK;
}

/* Whether the text was meant as a JSON array or an indented object, and not as lines. */
static bool is_document(tc_str text)
{
    tc_str inside = tc_str_trim(tc_str_slice(text, 1, text.len));

    if (tc_str_starts(text, "["))
        return tc_str_starts(inside, "\"") || tc_str_starts(inside, "{") || tc_str_is(inside, "]");
    return tc_str_starts(text, "{") && inside.ptr != text.ptr + 1 && tc_str_starts(inside, "\"");
}

static tc_status read_document(const reading *file, tc_str text, const char *path, tc_error *err)
{
    tc_json_place place;
    json_t *document;
    tc_status status = tc_json_parse(&document, text, TC_JSON_RELAXED, &place, err);

    if (status != TC_OK)
        return tc_fail_at(err, status, "%s:%zu", path, place.line);
    status = visit_json(file, document, err);
    json_decref(document);
    return status == TC_OK ? TC_OK : tc_fail_at(err, status, "%s", path);
}

tc_status tc_guard_file_read(const char *path, bool patterns, tc_guard_entry_visit *visit,
                             void *context, tc_error *err)
{
    reading file = {.patterns = patterns, .visit = visit, .context = context};
    tc_buf text = {0};
    tc_status status = tc_read_text(&text, path, err);

    if (status == TC_OK)
        status = is_document(tc_str_trim(tc_buf_str(&text)))
                     ? read_document(&file, tc_buf_str(&text), path, err)
                     : read_lines(&file, tc_buf_str(&text), path, err);
    tc_buf_free(&text);
    return status;
}
