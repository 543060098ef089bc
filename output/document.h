/*
 * A command's result, told once and written in whichever format was asked for. A result has up to
 * four views. Each format writes one of them and passes over the rest, so no caller asks which:
 *
 *   tc_doc_stamp(doc, stamp);                                   data and rows
 *   tc_doc_list(doc, "servers", "name,tools");
 *   tc_doc_table(doc, "`server|>tools");                        prose
 *   for each server:
 *       tc_doc_row(doc, json_pack("{s:s, s:i}", ...));
 *       tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), name);
 *       tc_put_count(tc_doc_cell(doc, TC_TINT_NONE), tools);
 *
 * All text is given raw, whoever wrote it. Credentials are masked here, and each format keeps text
 * from acting. Only the open block is held, so a result of any length streams. Running out of
 * memory fails `out`.
 */
#ifndef TC_DOCUMENT_H
#define TC_DOCUMENT_H

#include "output/format.h"

/* Start it as {.format, .out, .style, .secrets}; end it with tc_doc_end, then tc_doc_free. */
void tc_doc_end(tc_doc *doc);
void tc_doc_free(tc_doc *doc);

/* For skipping work that the format would drop, such as an object for each of 360,000 rows. */
static inline bool tc_doc_wants(const tc_doc *doc, tc_views views)
{
    return doc->format->view & views;
}

/*
 * Prose. Each of these opens a block and lends the buffer for its words, which the tc_put_ and
 * tc_buf_ functions append to. The block is written when the next one opens.
 */

/* Level 1 is the largest. */
tc_buf *tc_doc_heading(tc_doc *doc, size_t level);

/* A paragraph. */
tc_buf *tc_doc_say(tc_doc *doc, tc_tint tint);

/* A statement beside its label, which must outlive the block. */
tc_buf *tc_doc_fact(tc_doc *doc, const char *label);

/* An item of a list, with a bullet. Depth counts from 0. */
tc_buf *tc_doc_item(tc_doc *doc, size_t depth);

/* A line that is never wrapped, so that it can be searched for and copied. Depth 0 is flush left.
 */
tc_buf *tc_doc_line(tc_doc *doc, size_t depth);

/* A line with the bytes from `start` to `end` marked, and about `context` bytes on each side. */
void tc_doc_quote(tc_doc *doc, size_t depth, tc_str text, size_t start, size_t end, size_t context);

/* What the result's reader must know, for standard error. The data view says it in members. */
tc_buf *tc_doc_aside(tc_doc *doc);

/* Goes on with the open block in another tint. */
tc_buf *tc_doc_span(tc_doc *doc, tc_tint tint);

/* Adds text in a tint to the open block, and lends the buffer for plain words after it. */
tc_buf *tc_doc_mark(tc_doc *doc, tc_tint tint, tc_str text);

/* Adds to the open block what tc_doc_quote shows. */
void tc_doc_excerpt(tc_doc *doc, tc_str text, size_t start, size_t end, size_t context);

/*
 * Opens a table, whose cells follow row by row. `columns`, which must outlive the block, has '|'
 * between headings: '>' in front aligns right, and '`' marks names and other foreign text.
 */
void tc_doc_table(tc_doc *doc, const char *columns);
tc_buf *tc_doc_cell(tc_doc *doc, tc_tint tint);

/* Writes the open block now. */
void tc_doc_close(tc_doc *doc);

/* The same, and leaves an empty line before the next block. */
void tc_doc_gap(tc_doc *doc);

/* Takes back the prose in `out` after the last whole line within so many bytes. */
void tc_doc_cut(tc_doc *doc, size_t bytes);

/* Data and rows. Each takes over its value, and NULL means that building it ran out of memory. */

/* An object whose members head the data and end every row. Give it first, if at all. */
void tc_doc_stamp(tc_doc *doc, json_t *stamp);

/* One member of the data, or all those of an object. */
void tc_doc_set(tc_doc *doc, const char *key, json_t *value);
void tc_doc_merge(tc_doc *doc, json_t *members);

/*
 * Opens a list, which lasts until the next list or member. With a `key` it is a member of the data.
 * With `columns`, the keys of a row with commas between them, it is the document's rows, of which
 * there is one list; "n=hits.count" is a column from a nested object. Either may be NULL, and both
 * must outlive the list.
 */
void tc_doc_list(tc_doc *doc, const char *key, const char *columns);
void tc_doc_row(tc_doc *doc, json_t *row);

#endif
