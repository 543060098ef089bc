/* Prose as a piece of HTML with no style of its own, for a page such as the report to hold. */
#include "output/html.h"
#include "output/format.h"

static void put_piece(tc_buf *out, tc_tint tint, tc_str text)
{
    static const char *const tags[] = {
        [TC_TINT_BOLD] = "b",    [TC_TINT_DIM] = "small",  [TC_TINT_FOREIGN] = "bdi",
        [TC_TINT_NAME] = "code", [TC_TINT_PLACE] = "code", [TC_TINT_MATCH] = "mark",
    };
    const char *tag = text.len ? tags[tint] : NULL;

    tc_html(out, tag ? "<$s>" : "", tag);
    tc_put_html(out, text);
    tc_html(out, tag ? "</$s>" : "", tag);
}

/* Each cell names its column, so that a narrow page can stack them. */
static void put_table(tc_buf *out, const tc_block *table)
{
    tc_column columns[TC_MAX_TABLE_COLUMNS];
    const size_t count = tc_block_columns(columns, table);

    tc_html(out, "<table class=stack><thead><tr>");
    for (size_t i = 0; i < count; i++) {
        tc_html(out, "<th>");
        tc_put_html(out, columns[i].heading);
    }
    tc_html(out, "<tbody>");
    for (size_t i = 0, column = 0; i < table->count; i++) {
        tc_html(out, column ? "<td data-label='" : "\n<tr><td data-label='");
        tc_put_html(out, columns[column].heading);
        tc_html(out, "'>");
        put_piece(out, table->pieces[i].tint, tc_block_piece(table, i));
        column = column + 1 < count ? column + 1 : 0;
    }
    tc_html(out, "</table>\n");
}

static void put_block(tc_doc *doc, const tc_block *block)
{
    const bool is_heading = block->kind == TC_BLOCK_HEADING;
    tc_buf *out = doc->out;

    if (block->kind == TC_BLOCK_TABLE) {
        put_table(out, block);
        return;
    }
    tc_html(out, is_heading ? "<h$i>" : "<p>", block->depth + 1);
    tc_html(out, block->kind == TC_BLOCK_FACT ? "<b>$s</b>: " : "", block->label);
    for (size_t i = 0; !is_heading && i < block->depth; i++)
        tc_html(out, "&emsp;");
    tc_html(out, block->kind == TC_BLOCK_ITEM ? "• " : "");
    for (size_t i = 0; i < block->count; i++)
        put_piece(out, block->pieces[i].tint, tc_block_piece(block, i));
    tc_html(out, is_heading ? "</h$i>\n" : "</p>\n", block->depth + 1);
}

const tc_format tc_html_format = {"html", TC_VIEW_PROSE, .block = put_block};
