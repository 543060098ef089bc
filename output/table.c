#include "output/table.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/escape.h"
#include "output/markdown.h"

/* A wider cell pushes its own row out of line, not every row. */
enum { WIDEST_COLUMN = 60 };

typedef struct {
    tc_str heading;
    bool right, foreign;
    size_t width;
} column;

typedef struct {
    column columns[TC_MAX_TABLE_COLUMNS];
    size_t count;
} layout;

tc_buf *tc_table_cell(tc_table *table, tc_tint tint)
{
    if (TC_RESERVE(table->cells, table->cap, table->count + 1))
        table->cells[table->count++] = (tc_table_entry){table->text.len, tint};
    else
        table->text.failed = true;
    return &table->text;
}

void tc_table_text(tc_table *table, const char *text)
{
    tc_buf_puts(tc_table_cell(table, TC_TINT_NONE), text);
}

void tc_table_count(tc_table *table, size_t count)
{
    tc_put_count(tc_table_cell(table, TC_TINT_NONE), count);
}

static tc_str cell_text(const tc_table *table, size_t cell)
{
    size_t end = cell + 1 < table->count ? table->cells[cell + 1].start : table->text.len;

    return tc_str_slice(tc_buf_str(&table->text), table->cells[cell].start, end);
}

static layout layout_of(const tc_table *table)
{
    tc_str rest = tc_str_of(table->columns), heading = {0};
    layout made = {0};

    do {
        column *next = &made.columns[made.count++];

        tc_str_split(&rest, '|', &heading);
        next->right = tc_str_starts(heading, ">");
        next->foreign = tc_str_starts(heading, "`");
        next->heading = tc_str_slice(heading, next->right || next->foreign, heading.len);
        next->width = tc_text_width(next->heading);
    } while (rest.len && made.count < TC_MAX_TABLE_COLUMNS);
    return made;
}

static size_t visible_width(tc_buf *scratch, tc_str text)
{
    tc_buf_clear(scratch);
    tc_put_visible(scratch, text);
    return tc_text_width(tc_buf_str(scratch));
}

static void finish(tc_buf *out, tc_table *table)
{
    out->failed |= table->text.failed;
    tc_buf_free(&table->text);
    free(table->cells);
    *table = (tc_table){.columns = table->columns, .indent = table->indent};
}

void tc_put_table(tc_buf *out, tc_style style, tc_table *table)
{
    layout plan = layout_of(table);
    tc_buf scratch = {0};
    size_t owed = 0; /* padding waits for the next text, so that no line ends in blanks */

    for (size_t i = 0; i < table->count; i++) {
        size_t width = visible_width(&scratch, cell_text(table, i));

        if (width > plan.columns[i % plan.count].width && width <= WIDEST_COLUMN)
            plan.columns[i % plan.count].width = width;
    }
    for (size_t i = 0; i < plan.count + table->count; i++) {
        const column *at = &plan.columns[i % plan.count];
        tc_str text = i < plan.count ? at->heading : cell_text(table, i - plan.count);
        tc_tint tint = i < plan.count ? TC_TINT_DIM : table->cells[i - plan.count].tint;
        size_t width = visible_width(&scratch, text);
        size_t padding = width < at->width ? at->width - width : 0;

        owed = (i % plan.count ? owed + 2 : table->indent) + (at->right ? padding : 0);
        if (text.len) {
            tc_buf_repeat(out, ' ', owed);
            tc_put_tinted(out, style, tint, text);
            owed = 0;
        }
        owed += at->right ? 0 : padding;
        if ((i + 1) % plan.count == 0)
            tc_buf_putc(out, '\n');
    }
    tc_buf_free(&scratch);
    finish(out, table);
}

void tc_put_markdown_table(tc_buf *out, tc_table *table)
{
    layout plan = layout_of(table);

    for (size_t i = 0; i < plan.count; i++)
        tc_buf_printf(out, "| %.*s ", TC_STR_ARG(plan.columns[i].heading));
    tc_buf_puts(out, "|\n");
    for (size_t i = 0; i < plan.count; i++)
        tc_buf_puts(out, plan.columns[i].right ? "|--:" : "|---");
    tc_buf_puts(out, "|\n");
    for (size_t i = 0, at = 0; i < table->count; i++) {
        tc_buf_puts(out, "| ");
        if (plan.columns[at].foreign)
            tc_put_markdown_code(out, cell_text(table, i));
        else
            tc_put_visible(out, cell_text(table, i));
        at = at + 1 < plan.count ? at + 1 : 0;
        tc_buf_puts(out, at ? " " : " |\n");
    }
    finish(out, table);
}
