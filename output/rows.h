/*
 * Data for programs. A result is built once, as JSON values, and written in the form asked for.
 * A NULL value means that building it ran out of memory, and fails the buffer.
 */
#ifndef TC_ROWS_H
#define TC_ROWS_H

#include "base/json/json.h"

/* Writes an indented document and releases it. */
void tc_put_document(tc_buf *out, json_t *document);

typedef enum { TC_ROWS_JSON, TC_ROWS_JSONL, TC_ROWS_CSV } tc_rows_form;

/* A list that is streamed, a row at a time. Set the first four members. */
typedef struct {
    tc_buf *out;
    tc_rows_form form;
    const char *key;     /* of the list in a JSON document */
    const char *columns; /* for CSV: the keys of a row, with commas between them */
    json_t *stamp;
    size_t count;
} tc_rows;

/* Takes over `stamp`, an object whose members head a JSON document and end every other row. */
void tc_rows_begin(tc_rows *rows, json_t *stamp);

/* Takes over the row, an object. In CSV a missing key is an empty cell, and none is a formula. */
void tc_rows_add(tc_rows *rows, json_t *row);

/* Ends the list of a JSON document and begins another. */
void tc_rows_next(tc_rows *rows, const char *key);

/* Takes over `summary`, an object or NULL, whose members end a JSON document. Always call it. */
void tc_rows_end(tc_rows *rows, json_t *summary);

/* One CSV cell, for a file that has no stamp: quoted as needed, and never a formula. */
void tc_put_csv_cell(tc_buf *out, tc_str text);

#endif
