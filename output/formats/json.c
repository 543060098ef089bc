/* The data as one JSON object, written as it comes. A flat row takes one line. */
#include "output/format.h"

static void put_key(const tc_doc *doc, const char *key)
{
    tc_buf_puts(doc->out, doc->members ? ",\n  " : "{\n  ");
    tc_json_write_str(doc->out, tc_str_of(key), TC_JSON_INERT);
    tc_buf_puts(doc->out, ": ");
}

static void put_member(tc_doc *doc, const char *key, json_t *value)
{
    put_key(doc, key);
    tc_json_write_at(doc->out, value, TC_JSON_PRETTY | TC_JSON_INERT, 1);
}

static void open_list(tc_doc *doc)
{
    put_key(doc, doc->key);
    tc_buf_putc(doc->out, '[');
}

static void put_row(tc_doc *doc, json_t *row)
{
    tc_buf_puts(doc->out, doc->rows ? ",\n    " : "\n    ");
    tc_json_write_at(doc->out, row, (doc->columns ? 0 : TC_JSON_PRETTY) | TC_JSON_INERT, 2);
}

static void close_list(tc_doc *doc)
{
    tc_buf_puts(doc->out, doc->rows ? "\n  ]" : "]");
}

static void end(tc_doc *doc)
{
    tc_buf_puts(doc->out, doc->members ? "\n}\n" : "");
}

const tc_format tc_json_format = {
    .name = "json",
    .view = TC_VIEW_DATA,
    .member = put_member,
    .open_list = open_list,
    .row = put_row,
    .close_list = close_list,
    .end = end,
};
