#include "analyze/money/guard/file.h"

#include <stdint.h>
#include <strings.h>

#include "base/json/json.h"
#include "scanner/text/ascii.h"

static const char *const name_headings[] = {
    "name", "names", "tool", "tools", "tool name", "tool_name", "tool-name", "toolname", NULL};
static const char *const yes_words[] = {"y", "yes", "true", "on", "1", "x", NULL};
static const char *const no_words[] = {"n", "no", "false", "off", "0", NULL};

typedef struct {
    bool patterns;
    tc_guard_entry_visit *visit;
    void *context;
    const char *at; /* the place being read, for messages */
    size_t count;   /* of entries so far */
    bool ours;      /* it is output of `vocab`, whose zeros are counts */
    bool headed;    /* a heading has been passed */
    tc_buf cell;
} reading;

static bool is_among(tc_str word, const char *const *words)
{
    for (; *words; words++)
        if (strlen(*words) == word.len && strncasecmp(word.ptr, *words, word.len) == 0)
            return true;
    return false;
}

static tc_str after(tc_str text, size_t count)
{
    return tc_str_slice(text, count, text.len);
}

static size_t span(tc_str text, const char *set, bool within)
{
    size_t at = 0;

    while (at < text.len && (text.ptr[at] && strchr(set, text.ptr[at])) == within)
        at++;
    return at;
}

static tc_str first_line(tc_str text)
{
    return tc_str_slice(text, 0, span(text, "\n", false));
}

static tc_status take(reading *file, tc_str entry, tc_error *err)
{
    file->count++;
    return file->visit(entry, file->context, err);
}

static bool says_no(const reading *file, tc_str word)
{
    return is_among(word, no_words) && (word.ptr[0] != '0' || !file->ours);
}

/* Spreadsheets and shell scripts write a "no" as text or as 0. */
static bool member_says_no(const reading *file, const json_t *member)
{
    if (json_is_number(member))
        return json_number_value(member) == 0 && says_no(file, TC_STR("0"));
    return json_is_false(member) || says_no(file, tc_str_trim(tc_json_str(member)));
}

/* JSON: a string, an object with a `name`, or a list of those, which may be an object's `names`. */
static tc_status read_json(reading *file, const json_t *value, tc_error *err)
{
    const json_t *list = json_is_array(value) ? value : json_object_get(value, "names");
    size_t count = json_is_array(list) ? json_array_size(list) : 1;
    tc_status status = TC_OK;

    for (size_t i = 0; i < count && status == TC_OK; i++) {
        json_t *item = json_is_array(list) ? json_array_get(list, i) : (json_t *)value, *member;
        tc_str name = json_is_object(item) ? tc_json_get_str(item, "name") : tc_json_str(item);
        const char *key;

        if (!name.ptr)
            return tc_fail(err, TC_EINPUT, "expected a name, or an object with a \"name\"");
        json_object_foreach(item, key, member) {
            if (strcmp(key, "name") != 0 && member_says_no(file, member))
                return tc_fail(
                    err, TC_EINPUT,
                    "'%.60s' says no under \"%.60s\", so it may not be guarded: list only "
                    "the names that are",
                    name.ptr, key);
        }
        status = take(file, name, err);
    }
    return status;
}

/* Takes one cell of a table off the front of *rest, and returns whether its row goes on. */
static bool next_cell(reading *file, tc_str *rest, char separator)
{
    bool quoted = tc_str_starts(*rest, "\"");
    size_t at = quoted;

    tc_buf_clear(&file->cell);
    for (; at < rest->len && (quoted || (rest->ptr[at] != separator && rest->ptr[at] != '\n'));
         at++) {
        if (quoted && rest->ptr[at] == '"' && !tc_str_starts(after(*rest, at++), "\"\"")) {
            quoted = false;
            at--;
        } else {
            tc_buf_putc(&file->cell, rest->ptr[at]);
        }
    }

    const bool more = at < rest->len && rest->ptr[at] == separator;

    *rest = after(*rest, at + 1);
    return more;
}

/* The separator of a table with a heading for its column of names; else 0. Moves past that row. */
static char read_headings(reading *file, tc_str *text, size_t *column)
{
    tc_str line = first_line(*text), rest = *text;
    size_t first = span(line, ",;\t", false), count = 0;
    bool more = first < line.len && !tc_str_contains(line, "\\\""); /* that is a quoted name */

    for (*column = SIZE_MAX; more; count++) {
        more = next_cell(file, &rest, line.ptr[first]);
        if (*column == SIZE_MAX && is_among(tc_str_trim(tc_buf_str(&file->cell)), name_headings))
            *column = count;
    }
    if (*column == SIZE_MAX || (*column > 0 && tc_str_trim(rest).len == 0))
        return 0;
    *text = rest;
    return line.ptr[first];
}

/* A "no" beside a name could mean that it is blocked or that it is not, so it is refused. */
static tc_status read_table(reading *file, tc_str text, char separator, size_t column,
                            tc_error *err)
{
    tc_status status = TC_OK;

    for (size_t at = 0; text.len > 0 && status == TC_OK;) {
        const char *start = text.ptr;
        const bool more = next_cell(file, &text, separator);
        const tc_str cell = tc_str_trim(tc_buf_str(&file->cell));

        file->at = start;
        if (at == column && cell.len > 0 && !tc_str_is(cell, "Total"))
            status = take(file, cell, err);
        else if (says_no(file, cell))
            return tc_fail(err, TC_EINPUT,
                           "column %zu says '%.*s', so this tool may not be guarded: keep only the "
                           "rows of guarded tools, or only their names",
                           at + 1, TC_STR_ARG(cell));
        at = more ? at + 1 : 0;
    }
    return status;
}

/* Spreadsheets also save a row with semicolons or tabs. */
static const char *separators(const reading *file)
{
    return file->patterns ? "," : ",;\t";
}

/* Where a bare entry ends: at a separator, or at a comment. */
static size_t entry_length(const reading *file, tc_str text)
{
    size_t depth = 0, at = 0;

    for (; at < text.len; at++) {
        char c = text.ptr[at];
        bool comment = c == '#' && (at == 0 || (unsigned char)text.ptr[at - 1] <= ' ');

        if (depth == 0 && ((c && strchr(separators(file), c)) || comment))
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

/* What cannot be a name would match nothing, or as "Y" does nearly everything. */
static tc_status take_bare(reading *file, tc_str entry, tc_error *err)
{
    const tc_str shown = tc_str_slice(entry, 0, 60);

    if (is_among(entry, no_words) || (is_among(entry, yes_words) && file->count > 0) ||
        span(entry, "0123456789.$-", true) == entry.len)
        return tc_fail(
            err, TC_EINPUT,
            "'%.*s' is no tool's name: if this is a table, head its column of names 'tool'",
            TC_STR_ARG(shown));
    if (tc_str_starts(entry, "{\\") || tc_str_starts(entry, "<") || tc_str_starts(entry, "%PDF"))
        return tc_fail(err, TC_EINPUT,
                       "this is a formatted document: save the names as plain text");
    if (!file->patterns && span(entry, "*?^|\\", false) < entry.len)
        return tc_fail(err, TC_EINPUT,
                       "'%.*s' looks like a pattern: give --match glob or --match regex",
                       TC_STR_ARG(shown));
    if (!file->patterns &&
        (span(entry, " {}[]()<>=\"'`", false) < entry.len || tc_str_ends(entry, ":")))
        return tc_fail(err, TC_EINPUT,
                       "'%.*s' does not look like one name: put commas between names, and an "
                       "unusual name in double quotes",
                       TC_STR_ARG(shown));
    return take(file, entry, err);
}

/* Takes one entry off the front of *rest, and leaves what follows it. */
static tc_status read_entry(reading *file, tc_str *rest, tc_error *err)
{
    static const char *const quotes[][2] = {{"'", "'"}, {"r'", "'"}, {"r\"", "\""},
                                            {"`", "`"}, {"“", "”"},  {"‘", "’"}};
    tc_json_place place;
    tc_status status;
    json_t *value;

    for (size_t i = 0; i < TC_COUNT(quotes); i++) {
        const tc_str inside = after(*rest, strlen(quotes[i][0]));
        const char *end;

        if (!tc_str_starts(*rest, quotes[i][0]))
            continue;
        if (!(end = memmem(inside.ptr, inside.len, quotes[i][1], strlen(quotes[i][1]))))
            return tc_fail(err, TC_EINPUT, "a quote is not closed");
        *rest = after(inside, (size_t)(end - inside.ptr) + strlen(quotes[i][1]));
        return take(file, (tc_str){inside.ptr, (size_t)(end - inside.ptr)}, err);
    }
    if (!tc_str_starts(*rest, "\"") && !tc_str_starts(*rest, "{\"")) {
        const tc_str entry = tc_str_trim(tc_str_slice(*rest, 0, entry_length(file, *rest)));

        *rest = after(*rest, entry_length(file, *rest));
        return entry.len > 0 ? take_bare(file, entry, err) : TC_OK;
    }
    if ((status = tc_json_parse(&value, *rest, TC_JSON_PREFIX, &place, err)) != TC_OK)
        return status;
    *rest = after(*rest, place.offset);
    status = read_json(file, value, err);
    json_decref(value);
    return status;
}

/* "tool", or YAML's "guarded:", above the names. A second one may head names of another kind. */
static bool is_heading(reading *file, tc_str line, tc_str rest)
{
    if (file->headed || file->count > 0 || tc_str_trim(rest).len == 0 || tc_str_starts(line, "#"))
        return false;
    file->headed = is_among(line, name_headings) || (!file->patterns && tc_str_ends(line, ":"));
    return file->headed;
}

static tc_status read_lines(reading *file, tc_str text, tc_error *err)
{
    static const char *const bullets[] = {"- ", "* ", "• "};
    tc_status status = TC_OK;

    for (tc_str line; status == TC_OK && tc_str_split(&text, '\n', &line);) {
        file->at = line.ptr;
        line = tc_str_trim(line);
        for (size_t i = 0; i < TC_COUNT(bullets); i++)
            line = after(line, tc_str_starts(line, bullets[i]) ? strlen(bullets[i]) : 0);
        if (tc_str_is(line, "---") || is_heading(file, line, text))
            continue;
        while (status == TC_OK && (line = tc_str_trim(line)).len > 0 && line.ptr[0] != '#' &&
               !tc_str_starts(line, "//")) {
            status = read_entry(file, &line, err);
            line = after(line, span(line, file->patterns ? " \t" : " ", true));
            if (status == TC_OK && line.len > 0 && line.ptr[0] != '#' &&
                !tc_str_starts(line, "//")) {
                if (span(line, separators(file), true) == 0)
                    return tc_fail(err, TC_EINPUT, "expected a comma after the quoted name");
                line = after(line, 1);
            }
        }
    }
    return status;
}

static tc_str skip_comments(tc_str text)
{
    while (tc_str_starts(text = tc_str_trim(text), "#") || tc_str_starts(text, "//"))
        text = after(text, first_line(text).len);
    return text;
}

/* What is inside a list, set or tuple of a program, as in NAMES = new Set(['a']); else nothing. */
static tc_str inside_literal(tc_str text)
{
    const size_t open = span(first_line(text), "'\"", false);
    size_t start = open, end = text.len;
    tc_str inside;

    while (start > 0 && !strchr("[{(", text.ptr[start - 1]))
        start--;
    while (end > start && strchr("]}); \n", text.ptr[end - 1]))
        end--;
    inside = skip_comments(tc_str_slice(text, start, end));
    if (start == 0 || span(after(text, end), "]})", false) == text.len - end ||
        (span(inside, "'\"`", true) == 0 && !tc_str_starts(inside, "r'") &&
         !tc_str_starts(inside, "r\"")))
        return (tc_str){0};
    return inside;
}

void tc_put_guard_entry(tc_buf *out, tc_str name)
{
    bool plain = name.len > 0 && !is_among(name, name_headings) && !is_among(name, yes_words) &&
                 !is_among(name, no_words) &&
                 (tc_is_lower(name.ptr[0]) || tc_is_upper(name.ptr[0]));

    for (size_t i = 0; i < name.len; i++)
        plain &= tc_is_alnum(name.ptr[i]) || span(tc_str_slice(name, i, i + 1), "_-./", true);
    if (plain)
        tc_buf_put(out, name);
    else
        tc_json_write_str(out, name, TC_JSON_INERT);
}

bool tc_guard_file_is_exact(tc_str text)
{
    return tc_str_is(tc_str_trim(first_line(text)), TC_GUARD_EXACT_LINE) ||
           tc_str_starts(text, "name,kind,") || tc_str_contains(text, "\"lexicon_digest\"");
}

/* A list that was copied from a page or a chat, with the marks around its code. */
static tc_str unfenced(tc_str text)
{
    text = tc_str_trim(text);
    if (!tc_str_starts(text, "```") || !tc_str_ends(text, "\n```"))
        return text;
    return tc_str_slice(text, first_line(text).len, text.len - strlen("```"));
}

static tc_status read_text(reading *file, tc_str whole, tc_error *err)
{
    tc_str text = skip_comments(unfenced(whole)), inside = inside_literal(text);
    const tc_str second = tc_str_trim(after(text, 1));
    /* An object with a key, or a list of objects. A line of JSON Lines is read as an entry. */
    const bool lines = tc_str_starts(text, "{\"") &&
                       tc_str_ends(tc_str_trim(first_line(text)), "}") &&
                       first_line(text).len < text.len;
    tc_json_place place;
    tc_status status;
    json_t *document;
    size_t column;
    char separator;

    if (lines)
        return read_lines(file, text, err);
    if (span(text, "[{", true) > 0 && (span(second, "\"{", true) > 0 || tc_str_is(second, "]"))) {
        status = tc_json_parse(&document, text, TC_JSON_RELAXED, &place, err);
        file->at = text.ptr + (status == TC_OK ? 0 : place.offset);
        if (status == TC_OK) {
            status = read_json(file, document, err);
            json_decref(document);
            return status;
        }
        if (!inside.ptr || tc_str_starts(second, "{"))
            return status;
    }
    if (inside.ptr)
        return read_lines(file, inside, err);
    separator = read_headings(file, &text, &column);
    return separator ? read_table(file, text, separator, column, err) : read_lines(file, text, err);
}

tc_status tc_guard_file_read(tc_str text, const char *name, bool patterns,
                             tc_guard_entry_visit *visit, void *context, tc_error *err)
{
    reading file = {patterns, visit, context, text.ptr, .ours = tc_guard_file_is_exact(text)};
    tc_status status = read_text(&file, text, err);
    size_t line = 1;

    for (const char *at = text.ptr; status != TC_OK && at < file.at; at++)
        line += *at == '\n';
    if (status == TC_OK)
        status = tc_buf_status(&file.cell, err);
    tc_buf_free(&file.cell);
    return status == TC_OK ? TC_OK : tc_fail_at(err, status, "%s:%zu", name, line);
}
