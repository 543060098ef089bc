/* The rows as JSON Lines, each ended by the stamp. */
#include "output/format.h"

static void put_row(tc_doc *doc, json_t *row)
{
    doc->out->failed |= doc->stamp && json_object_update_missing(row, doc->stamp) != 0;
    tc_json_write(doc->out, row, TC_JSON_INERT);
    tc_buf_putc(doc->out, '\n');
}

const tc_format tc_jsonl_format = {"jsonl", TC_VIEW_ROWS, .row = put_row};
