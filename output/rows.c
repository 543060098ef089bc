#include "output/rows.h"

#include "base/escape.h"

void tc_put_document(tc_buf *out, json_t *document)
{
    out->failed |= !document;
    tc_json_write(out, document, TC_JSON_PRETTY | TC_JSON_INERT);
    tc_buf_putc(out, '\n');
    json_decref(document);
}

/* Spreadsheets pass over leading blanks, and some take the full-width signs as well. */
static bool starts_formula(tc_str text)
{
    static const char *const signs[] = {"=", "+", "-", "@", "\uFF1D", "\uFF0B", "\uFF0D", "\uFF20"};

    for (size_t i = 0; i < TC_COUNT(signs); i++)
        if (tc_str_starts(tc_str_trim(text), signs[i]))
            return true;
    return false;
}

void tc_put_csv_cell(tc_buf *out, tc_str text)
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
    out->failed |= cell.failed;
    tc_buf_free(&cell);
}

/* A list becomes its items with blanks between them. */
static void put_csv_value(tc_buf *out, const json_t *value)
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
    tc_put_csv_cell(out, tc_buf_str(&text));
    out->failed |= text.failed;
    tc_buf_free(&text);
}

/* Writes the line of a row, or that of the headings for NULL. */
static void put_csv_line(const tc_rows *rows, const json_t *row)
{
    tc_str rest = tc_str_of(rows->columns), column;
    const char *key;
    json_t *value;

    for (bool first = true; tc_str_split(&rest, ',', &column); first = false) {
        tc_buf_repeat(rows->out, ',', !first);
        if (row)
            put_csv_value(rows->out, json_object_getn(row, column.ptr, column.len));
        else
            tc_buf_put(rows->out, column);
    }
    json_object_foreach(rows->stamp, key, value) {
        tc_buf_putc(rows->out, ',');
        if (row)
            put_csv_value(rows->out, value);
        else
            tc_buf_puts(rows->out, key);
    }
    tc_buf_putc(rows->out, '\n');
}

static void put_members(tc_buf *out, json_t *object, const char *before, const char *after)
{
    const char *key;
    json_t *value;

    json_object_foreach(object, key, value) {
        tc_buf_printf(out, "%s  \"%s\": ", before, key);
        tc_json_write(out, value, TC_JSON_INERT);
        tc_buf_puts(out, after);
    }
}

void tc_rows_begin(tc_rows *rows, json_t *stamp)
{
    rows->stamp = stamp;
    rows->count = 0;
    rows->out->failed |= !stamp;
    if (rows->form == TC_ROWS_CSV) {
        put_csv_line(rows, NULL);
    } else if (rows->form == TC_ROWS_JSON) {
        tc_buf_puts(rows->out, "{\n");
        put_members(rows->out, stamp, "", ",\n");
        tc_buf_printf(rows->out, "  \"%s\": [", rows->key);
    }
}

void tc_rows_add(tc_rows *rows, json_t *row)
{
    if (!row || (rows->form == TC_ROWS_JSONL && json_object_update_missing(row, rows->stamp))) {
        rows->out->failed = true;
    } else if (rows->form == TC_ROWS_CSV) {
        put_csv_line(rows, row);
    } else if (rows->form == TC_ROWS_JSON) {
        tc_buf_puts(rows->out, rows->count ? ",\n    " : "\n    ");
        tc_json_write(rows->out, row, TC_JSON_INERT);
    } else {
        tc_json_write(rows->out, row, TC_JSON_INERT);
        tc_buf_putc(rows->out, '\n');
    }
    rows->count++;
    json_decref(row);
}

void tc_rows_next(tc_rows *rows, const char *key)
{
    tc_buf_printf(rows->out, "%s,\n  \"%s\": [", rows->count ? "\n  ]" : "]", key);
    rows->count = 0;
}

void tc_rows_end(tc_rows *rows, json_t *summary)
{
    if (rows->form == TC_ROWS_JSON) {
        tc_buf_puts(rows->out, rows->count ? "\n  ]" : "]");
        put_members(rows->out, summary, ",\n", "");
        tc_buf_puts(rows->out, "\n}\n");
    }
    json_decref(summary);
    json_decref(rows->stamp);
    rows->stamp = NULL;
}
