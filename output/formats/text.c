/* Prose for a terminal or a log. */
#include "base/escape.h"
#include "output/format.h"

enum { INDENT = 2, FACT_COLUMN = 16, GUTTER = 2 };

/* A wider cell pushes its own row out of line, not every row. */
enum { WIDEST_COLUMN = 60 };

static void put_piece(const tc_doc *doc, const tc_block *block, tc_tint tint, tc_str text)
{
    const bool marked = tint == TC_TINT_MATCH && !doc->style.color;

    if (text.len == 0)
        return;
    if (block->kind == TC_BLOCK_HEADING && (tint == TC_TINT_NONE || tint == TC_TINT_FOREIGN))
        tint = TC_TINT_BOLD;
    tc_buf_puts(doc->out, marked ? "»" : "");
    tc_put_tinted(doc->out, doc->style, tint, text);
    tc_buf_puts(doc->out, marked ? "«" : "");
}

/* The part of the block's text from `from` to `to`, starting the search for its pieces at *piece.
 */
static void put_stretch(const tc_doc *doc, const tc_block *block, size_t from, size_t to,
                        size_t *piece)
{
    for (; *piece < block->count; ++*piece) {
        const size_t start = block->pieces[*piece].start;
        const tc_str text = tc_block_piece(block, *piece);

        put_piece(doc, block, block->pieces[*piece].tint,
                  tc_str_slice(text, from > start ? from - start : 0, to > start ? to - start : 0));
        if (start + text.len > to)
            break;
    }
    tc_buf_putc(doc->out, '\n');
}

/* The text starts at column `indent`, where its later lines start too. */
static void put_wrapped(const tc_doc *doc, const tc_block *block, size_t indent)
{
    size_t line = 0, at = 0, piece = 0, column = indent;
    tc_str word;

    for (tc_str rest = tc_buf_str(&block->text); tc_str_split(&rest, ' ', &word);) {
        if (at > line && column + tc_text_width(word) > doc->style.width) {
            put_stretch(doc, block, line, at - 1, &piece);
            tc_buf_repeat(doc->out, ' ', indent);
            line = at;
            column = indent;
        }
        at += word.len + 1;
        column += tc_text_width(word) + 1;
    }
    put_stretch(doc, block, line, block->text.len, &piece);
}

static size_t visible_width(tc_buf *scratch, tc_str text)
{
    tc_buf_clear(scratch);
    tc_put_visible(scratch, text);
    return tc_text_width(tc_buf_str(scratch));
}

static void put_table(const tc_doc *doc, const tc_block *table)
{
    tc_column columns[TC_MAX_TABLE_COLUMNS];
    const size_t count = tc_block_columns(columns, table);
    size_t widths[TC_MAX_TABLE_COLUMNS] = {0};
    size_t owed = 0; /* padding waits for the next text, so that no line ends in blanks */
    tc_buf scratch = {0};

    for (size_t i = 0; i < count + table->count; i++) {
        const tc_str text = i < count ? columns[i].heading : tc_block_piece(table, i - count);
        const size_t width = visible_width(&scratch, text);

        if (width > widths[i % count] && width <= WIDEST_COLUMN)
            widths[i % count] = width;
    }
    for (size_t i = 0; i < count + table->count; i++) {
        const tc_str text = i < count ? columns[i].heading : tc_block_piece(table, i - count);
        const size_t at = i % count, width = visible_width(&scratch, text);
        const size_t padding = width < widths[at] ? widths[at] - width : 0;

        owed = (at ? owed + GUTTER : INDENT) + (columns[at].right ? padding : 0);
        if (text.len) {
            tc_buf_repeat(doc->out, ' ', owed);
            put_piece(doc, table, i < count ? TC_TINT_DIM : table->pieces[i - count].tint, text);
            owed = 0;
        }
        owed += columns[at].right ? 0 : padding;
        if (at + 1 == count)
            tc_buf_putc(doc->out, '\n');
    }
    tc_buf_free(&scratch);
}

static void put_fact(const tc_doc *doc, const tc_block *fact)
{
    const size_t used = INDENT + tc_text_width(tc_str_of(fact->label));

    tc_buf_repeat(doc->out, ' ', INDENT);
    tc_put_visible(doc->out, tc_str_of(fact->label));
    tc_buf_repeat(doc->out, ' ', used < FACT_COLUMN ? FACT_COLUMN - used : 1);
    put_wrapped(doc, fact, used < FACT_COLUMN ? FACT_COLUMN : used + 1);
}

/* Headings and tables stand apart by themselves, but a table keeps close to its heading. */
static bool wants_gap(const tc_doc *doc, const tc_block *block)
{
    return doc->previous != TC_BLOCK_NONE &&
           (doc->gap || block->kind == TC_BLOCK_HEADING || doc->previous == TC_BLOCK_TABLE ||
            (block->kind == TC_BLOCK_TABLE && doc->previous != TC_BLOCK_HEADING));
}

static void put_block(tc_doc *doc, const tc_block *block)
{
    tc_buf_repeat(doc->out, '\n', wants_gap(doc, block));
    switch (block->kind) {
    case TC_BLOCK_TABLE:
        put_table(doc, block);
        break;
    case TC_BLOCK_FACT:
        put_fact(doc, block);
        break;
    case TC_BLOCK_ITEM:
        tc_buf_repeat(doc->out, ' ', INDENT * (block->depth + 1));
        tc_buf_puts(doc->out, "- ");
        put_wrapped(doc, block, INDENT * (block->depth + 2));
        break;
    case TC_BLOCK_PARAGRAPH:
        put_wrapped(doc, block, 0);
        break;
    default:
        tc_buf_repeat(doc->out, ' ', block->kind == TC_BLOCK_LINE ? INDENT * block->depth : 0);
        put_stretch(doc, block, 0, block->text.len, &(size_t){0});
    }
}

const tc_format tc_text_format = {"text", TC_VIEW_PROSE, .block = put_block};
