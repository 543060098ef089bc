#include "output/document.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/escape.h"
#include "output/excerpt.h"
#include "output/mask.h"

/* A key may lie across pieces, as a match cuts it, while an address is known by standing alone. */
static void mask_block(tc_block *block, const tc_secrets *secrets)
{
    if (block->text.len == 0)
        return;
    if (block->kind != TC_BLOCK_TABLE)
        tc_mask(block->text.data, block->text.len, secrets);
    for (size_t i = 0; i < block->count; i++)
        tc_mask(block->text.data + block->pieces[i].start, tc_block_piece(block, i).len, secrets);
}

void tc_doc_close(tc_doc *doc)
{
    tc_block *block = &doc->block;

    if (block->text.failed) {
        doc->out->failed = true;
    } else if (block->kind == TC_BLOCK_ASIDE) {
        if (tc_doc_wants(doc, TC_VIEW_PROSE | TC_VIEW_ROWS)) {
            mask_block(block, doc->secrets);
            tc_put_visible(&doc->asides, tc_buf_str(&block->text));
            tc_buf_putc(&doc->asides, '\n');
        }
    } else if (block->kind != TC_BLOCK_NONE && doc->format->block) {
        mask_block(block, doc->secrets);
        doc->format->block(doc, block);
        doc->previous = block->kind;
        doc->gap = false;
    }
    doc->out->failed |= doc->asides.failed;
    block->kind = TC_BLOCK_NONE;
    block->count = 0;
    tc_buf_clear(&block->text);
}

void tc_doc_gap(tc_doc *doc)
{
    tc_doc_close(doc);
    doc->gap = true;
}

void tc_doc_cut(tc_doc *doc, size_t bytes)
{
    const char *end;

    tc_doc_gap(doc);
    end = memrchr(tc_buf_text(doc->out), '\n', bytes < doc->out->len ? bytes : doc->out->len);
    tc_buf_truncate(doc->out, end ? (size_t)(end - doc->out->data) + 1 : 0);
    doc->previous = end ? doc->previous : TC_BLOCK_NONE;
}

static void open_block(tc_doc *doc, tc_block_kind kind, size_t depth, const char *label)
{
    tc_doc_close(doc);
    doc->block.kind = kind;
    doc->block.depth = depth;
    doc->block.label = label;
}

tc_buf *tc_doc_span(tc_doc *doc, tc_tint tint)
{
    tc_block *block = &doc->block;

    if (!TC_APPEND(block->pieces, block->count, block->cap, (tc_piece){block->text.len, tint}))
        block->text.failed = true;
    return &block->text;
}

tc_buf *tc_doc_mark(tc_doc *doc, tc_tint tint, tc_str text)
{
    tc_buf_put(tc_doc_span(doc, tint), text);
    return tc_doc_span(doc, TC_TINT_NONE);
}

tc_buf *tc_doc_heading(tc_doc *doc, size_t level)
{
    open_block(doc, TC_BLOCK_HEADING, level, NULL);
    return tc_doc_span(doc, TC_TINT_NONE);
}

tc_buf *tc_doc_say(tc_doc *doc, tc_tint tint)
{
    open_block(doc, TC_BLOCK_PARAGRAPH, 0, NULL);
    return tc_doc_span(doc, tint);
}

tc_buf *tc_doc_fact(tc_doc *doc, const char *label)
{
    open_block(doc, TC_BLOCK_FACT, 0, label);
    return tc_doc_span(doc, TC_TINT_NONE);
}

tc_buf *tc_doc_item(tc_doc *doc, size_t depth)
{
    open_block(doc, TC_BLOCK_ITEM, depth, NULL);
    return tc_doc_span(doc, TC_TINT_NONE);
}

tc_buf *tc_doc_line(tc_doc *doc, size_t depth)
{
    open_block(doc, TC_BLOCK_LINE, depth, NULL);
    return tc_doc_span(doc, TC_TINT_NONE);
}

tc_buf *tc_doc_aside(tc_doc *doc)
{
    open_block(doc, TC_BLOCK_ASIDE, 0, NULL);
    return tc_doc_span(doc, TC_TINT_NONE);
}

void tc_doc_excerpt(tc_doc *doc, tc_str text, size_t start, size_t end, size_t context)
{
    const tc_excerpt excerpt = tc_excerpt_of(text, start, end, context);
    tc_buf *words = tc_doc_span(doc, TC_TINT_NONE);

    tc_buf_puts(words, excerpt.cut_before ? "…" : "");
    tc_doc_mark(doc, TC_TINT_FOREIGN, excerpt.before);
    tc_buf_put(tc_doc_span(doc, TC_TINT_MATCH), excerpt.match);
    tc_buf_puts(words, excerpt.cut_match ? "…" : "");
    tc_doc_mark(doc, TC_TINT_FOREIGN, excerpt.after);
    tc_buf_puts(words, excerpt.cut_after ? "…" : "");
}

void tc_doc_quote(tc_doc *doc, size_t depth, tc_str text, size_t start, size_t end, size_t context)
{
    tc_doc_line(doc, depth);
    tc_doc_excerpt(doc, text, start, end, context);
}

void tc_doc_table(tc_doc *doc, const char *columns)
{
    open_block(doc, TC_BLOCK_TABLE, 0, columns);
}

tc_buf *tc_doc_cell(tc_doc *doc, tc_tint tint)
{
    return tc_doc_span(doc, tint);
}

/* Whether the open list belongs to the format's view. */
static bool list_is_written(const tc_doc *doc)
{
    return doc->format->row && (tc_doc_wants(doc, TC_VIEW_ROWS) ? doc->columns : doc->key);
}

static void close_list(tc_doc *doc)
{
    if (list_is_written(doc) && doc->format->close_list)
        doc->format->close_list(doc);
    doc->key = doc->columns = NULL;
}

void tc_doc_list(tc_doc *doc, const char *key, const char *columns)
{
    close_list(doc);
    doc->key = key;
    doc->columns = columns;
    doc->rows = 0;
    if (list_is_written(doc) && doc->format->open_list) {
        doc->format->open_list(doc);
        doc->members++;
    }
}

void tc_doc_row(tc_doc *doc, json_t *row)
{
    if (list_is_written(doc) && (row = tc_mask_json(row, doc->secrets))) {
        doc->format->row(doc, row);
        doc->rows++;
    }
    doc->out->failed |= !row;
    json_decref(row);
}

void tc_doc_set(tc_doc *doc, const char *key, json_t *value)
{
    close_list(doc);
    if (doc->format->member && (value = tc_mask_json(value, doc->secrets))) {
        doc->format->member(doc, key, value);
        doc->members++;
    }
    doc->out->failed |= !value;
    json_decref(value);
}

void tc_doc_merge(tc_doc *doc, json_t *members)
{
    tc_json_each_member(key, value, members)
        tc_doc_set(doc, key.ptr, json_incref(value));
    doc->out->failed |= !members;
    json_decref(members);
}

void tc_doc_stamp(tc_doc *doc, json_t *stamp)
{
    json_decref(doc->stamp);
    doc->stamp = tc_mask_json(stamp, doc->secrets);
    tc_doc_merge(doc, json_incref(doc->stamp));
}

void tc_doc_end(tc_doc *doc)
{
    tc_doc_close(doc);
    close_list(doc);
    if (doc->format->end)
        doc->format->end(doc);
}

void tc_doc_free(tc_doc *doc)
{
    tc_buf_free(&doc->asides);
    tc_buf_free(&doc->block.text);
    free(doc->block.pieces);
    json_decref(doc->stamp);
    json_decref(doc->kept);
}
