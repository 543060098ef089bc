/* The rows as CSV, each ended by the stamp. A missing key is an empty cell, and none is a formula.
 */
#include "base/escape.h"
#include "output/format.h"

/* Spreadsheets pass over leading blanks, and some take the full-width signs as well. */
static bool starts_formula(tc_str text)
{
    static const char *const signs[] = {"=", "+", "-", "@", "\uFF1D", "\uFF0B", "\uFF0D", "\uFF20"};

    return TC_ANY(tc_str_starts, tc_str_trim(text), signs);
}

static void put_cell(tc_buf *out, tc_str text)
{
    tc_buf cell = {0};
    bool quoted;

    if (starts_formula(text))
        tc_buf_putc(&cell, '\'');
    tc_put_visible(&cell, text);
    quoted = strpbrk(tc_buf_text(&cell), "\",;") != NULL;
    tc_buf_repeat(out, '"', quoted);
    for (size_t i = 0; i < cell.len; i++)
        tc_buf_repeat(out, cell.data[i], cell.data[i] == '"' ? 2 : 1);
    tc_buf_repeat(out, '"', quoted);
    tc_buf_free_into(&cell, out);
}

/* A list becomes its items with blanks between them. */
static void put_value(tc_buf *out, const json_t *value)
{
    tc_buf text = {0};

    if (json_is_number(value) || json_is_boolean(value)) {
        tc_json_write(out, value, 0);
        return;
    }
    for (size_t i = 0; i < (json_is_array(value) ? json_array_size(value) : 1); i++) {
        const json_t *item = json_is_array(value) ? json_array_get(value, i) : value;

        tc_buf_repeat(&text, ' ', i > 0);
        if (tc_json_str(item).ptr)
            tc_buf_put(&text, tc_json_str(item));
        else if (item && !json_is_null(item))
            tc_json_write(&text, item, 0);
    }
    put_cell(out, tc_buf_str(&text));
    tc_buf_free_into(&text, out);
}

/* Writes the line of a row, or that of the headings for NULL. */
static void put_line(tc_doc *doc, json_t *row)
{
    tc_str rest = tc_str_of(doc->columns), column;
    const char *key;
    json_t *value;

    for (bool first = true; tc_str_split(&rest, ',', &column); first = false) {
        tc_str heading, step;

        tc_buf_repeat(doc->out, ',', !first);
        tc_str_split(&column, '=', &heading);
        value = row;
        for (tc_str path = column.len ? column : heading; tc_str_split(&path, '.', &step);)
            value = json_object_getn(value, step.ptr, step.len);
        if (row)
            put_value(doc->out, value);
        else
            tc_buf_put(doc->out, heading);
    }
    json_object_foreach(doc->stamp, key, value) {
        tc_buf_putc(doc->out, ',');
        if (row)
            put_value(doc->out, value);
        else
            tc_buf_puts(doc->out, key);
    }
    tc_buf_putc(doc->out, '\n');
}

static void put_headings(tc_doc *doc)
{
    put_line(doc, NULL);
}

const tc_format tc_csv_format = {"csv", TC_VIEW_ROWS, .open_list = put_headings, .row = put_line};
