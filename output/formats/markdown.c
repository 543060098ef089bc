/* Prose for a pull request or a paper, in which no text can mention a person, link or break out. */
#include <ctype.h>

#include "base/escape.h"
#include "base/text.h"
#include "output/format.h"

enum { LONGEST_FOREIGN = 400 };

/*
 * Renderers disagree on long fences, on '|' in a table and on what ends an HTML block, so the
 * characters that could end the span are shown as look-alikes rather than escaped.
 */
static void put_code(tc_buf *out, tc_str text)
{
    enum { GRAVE_ACCENT = 0x02CB, BROKEN_BAR = 0x00A6 };
    const tc_str shown = tc_str_slice(text, 0, tc_utf8_floor(text, LONGEST_FOREIGN));
    tc_buf visible = {0};

    tc_put_visible(&visible, shown);
    /* Two spans that touched would read as one with a longer fence. */
    tc_buf_puts(out, tc_str_ends(tc_buf_str(out), "`") ? " `" : "`");
    for (size_t i = 0; i < visible.len; i++) {
        if (visible.data[i] == '`' || visible.data[i] == '|')
            tc_utf8_put(out, visible.data[i] == '`' ? GRAVE_ACCENT : BROKEN_BAR);
        else
            tc_buf_putc(out, visible.data[i]);
    }
    tc_buf_puts(out, shown.len < text.len ? "`…" : "`");
    tc_buf_free_into(&visible, out);
}

/* Prose has no markup in it. A stop or colon inside a word could make it a link. */
static bool is_prose(tc_str word)
{
    for (size_t at = 0; at < word.len;) {
        const uint32_t c = tc_utf8_next(word, &at);
        const bool before_more =
            at < word.len && (isalpha((unsigned char)word.ptr[at]) || word.ptr[at] == '/');

        if (tc_char_is_hidden(c) || (c < 0x80 && strchr("\\`*[]<>|~&$@#", (int)c)) ||
            ((c == '.' || c == ':') && before_more))
            return false;
    }
    return true;
}

/* An underscore inside a word is no markup, as in auth_required. */
static void put_prose(tc_buf *out, tc_str word)
{
    for (size_t i = 0; i < word.len; i++) {
        const bool is_inside = i > 0 && isalnum((unsigned char)word.ptr[i - 1]) &&
                               i + 1 < word.len && isalnum((unsigned char)word.ptr[i + 1]);

        tc_buf_repeat(out, '\\', word.ptr[i] == '_' && !is_inside);
        tc_buf_putc(out, word.ptr[i]);
    }
}

/* A sentence may quote anybody, so each word that could act becomes a code span. */
static void put_words(tc_buf *out, tc_str text)
{
    while (text.len) {
        const char *blank = memchr(text.ptr, ' ', text.len);
        const size_t end = blank ? (size_t)(blank - text.ptr) + 1 : text.len;
        size_t len = end;

        while (len && text.ptr[len - 1] && strchr(" ,:;.", text.ptr[len - 1]))
            len--;
        if (is_prose(tc_str_slice(text, 0, len)))
            put_prose(out, tc_str_slice(text, 0, len));
        else
            put_code(out, tc_str_slice(text, 0, len));
        tc_put_visible(out, tc_str_slice(text, len, end));
        text = tc_str_slice(text, end, text.len);
    }
}

static void put_piece(tc_buf *out, tc_tint tint, tc_str text)
{
    if (text.len == 0)
        return;
    if (tint == TC_TINT_MATCH) {
        tc_buf_puts(out, " **");
        put_code(out, text);
        tc_buf_puts(out, "** ");
    } else if (tint == TC_TINT_FOREIGN || tint == TC_TINT_NAME || tint == TC_TINT_PLACE) {
        put_code(out, text);
    } else if (tint == TC_TINT_BOLD && tc_str_equal(text, tc_str_trim(text))) {
        tc_buf_puts(out, "**");
        put_words(out, text);
        tc_buf_puts(out, "**");
    } else {
        put_words(out, text);
    }
}

static void put_table(tc_buf *out, const tc_block *table)
{
    tc_column columns[TC_MAX_TABLE_COLUMNS];
    const size_t count = tc_block_columns(columns, table);

    for (size_t i = 0; i < count; i++) {
        tc_buf_puts(out, "| ");
        put_words(out, columns[i].heading);
        tc_buf_putc(out, ' ');
    }
    tc_buf_puts(out, "|\n");
    for (size_t i = 0; i < count; i++)
        tc_buf_puts(out, columns[i].right ? "|--:" : "|---");
    tc_buf_puts(out, "|\n");
    for (size_t i = 0; i < table->count; i++) {
        tc_buf_puts(out, "| ");
        put_piece(out, columns[i % count].foreign ? TC_TINT_FOREIGN : table->pieces[i].tint,
                  tc_block_piece(table, i));
        tc_buf_puts(out, (i + 1) % count ? " " : " |\n");
    }
}

static bool is_listed(tc_block_kind kind)
{
    return kind == TC_BLOCK_FACT || kind == TC_BLOCK_ITEM || kind == TC_BLOCK_LINE;
}

static void put_block(tc_doc *doc, const tc_block *block)
{
    const bool same_list = is_listed(doc->previous) && is_listed(block->kind);
    tc_buf *out = doc->out;

    tc_buf_repeat(out, '\n', doc->previous != TC_BLOCK_NONE && (doc->gap || !same_list));
    if (block->kind == TC_BLOCK_TABLE) {
        put_table(out, block);
        return;
    }
    if (block->kind == TC_BLOCK_HEADING) {
        tc_buf_repeat(out, '#', block->depth + 1);
        tc_buf_putc(out, ' ');
    } else if (is_listed(block->kind)) {
        /* A list that began indented would be taken for a block of code. */
        if (!same_list || block->depth < doc->margin)
            doc->margin = block->depth;
        tc_buf_repeat(out, ' ', 2 * (block->depth - doc->margin));
        tc_buf_puts(out, "- ");
    }
    if (block->kind == TC_BLOCK_FACT) {
        put_piece(out, TC_TINT_BOLD, tc_str_of(block->label));
        tc_buf_puts(out, ": ");
    }
    for (size_t i = 0; i < block->count; i++)
        put_piece(out, block->pieces[i].tint, tc_block_piece(block, i));
    tc_buf_putc(out, '\n');
}

/* GitHub refuses a comment of over 65,536 characters. This leaves room for a workflow's own. */
const tc_format tc_markdown_format = {"markdown", TC_VIEW_PROSE, .block = put_block,
                                      .comment_bytes = 60000};
