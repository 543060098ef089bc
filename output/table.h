/*
 * A table with aligned columns, for a terminal or for Markdown. Cells are added row by row:
 *
 *   tc_table table = {.columns = "code|>findings|note", .indent = 2};
 *   tc_buf_puts(tc_table_cell(&table, TC_TINT_NONE), code);
 *   ...
 *   tc_put_table(out, style, &table);
 *
 * Cells take raw text, which is made inert when the table is written.
 */
#ifndef TC_TABLE_H
#define TC_TABLE_H

#include "output/format.h"

typedef struct {
    size_t start;
    tc_tint tint;
} tc_table_entry;

typedef struct {
    /* Headings with '|' between them. '>' in front aligns right; '`' marks foreign text. */
    const char *columns;
    size_t indent;
    tc_buf text;
    tc_table_entry *cells;
    size_t count, cap;
} tc_table;

/* Begins the next cell, and returns the buffer to append its text to. */
tc_buf *tc_table_cell(tc_table *table, tc_tint tint);

/* A whole cell in one call. */
void tc_table_text(tc_table *table, const char *text);
void tc_table_count(tc_table *table, size_t count);

/* Both free the table. In Markdown, a column of foreign text becomes code spans. */
void tc_put_table(tc_buf *out, tc_style style, tc_table *table);
void tc_put_markdown_table(tc_buf *out, tc_table *table);

#endif
