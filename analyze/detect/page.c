#include "analyze/detect/page.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "analyze/detect/show_caveats.h"
#include "analyze/detect/show_hit.h"
#include "analyze/stats/show.h"
#include "base/escape.h"
#include "base/json/json.h"
#include "base/text.h"
#include "output/markdown.h"

enum { LONGEST_FOREIGN = 400, MARKDOWN_CONTEXT = 60 };

void tc_page_foreign(const tc_page *page, tc_str text)
{
    tc_str shown = tc_str_slice(text, 0, tc_utf8_floor(text, LONGEST_FOREIGN));

    if (page->markdown)
        tc_put_markdown_code(page->out, shown);
    else
        tc_put_visible(page->out, shown);
    tc_buf_puts(page->out, shown.len < text.len ? "…" : "");
}

void tc_page_strong(const tc_page *page, tc_tint tint, const char *words)
{
    if (page->markdown)
        tc_buf_printf(page->out, "**%s**", words);
    else
        tc_put_tinted(page->out, page->style, tint, tc_str_of(words));
}

static void end_line(const tc_page *page)
{
    if (page->out->len > 0 && !tc_str_ends(tc_buf_str(page->out), "\n"))
        tc_buf_putc(page->out, '\n');
}

void tc_page_break(const tc_page *page)
{
    end_line(page);
    if (page->out->len > 0 && !tc_str_ends(tc_buf_str(page->out), "\n\n"))
        tc_buf_putc(page->out, '\n');
}

void tc_page_title(const tc_page *page, size_t level, tc_str text)
{
    tc_page_break(page);
    if (page->markdown) {
        tc_buf_repeat(page->out, '#', level);
        tc_buf_putc(page->out, ' ');
        tc_page_prose(page, text);
        tc_page_break(page);
    } else {
        tc_put_tinted(page->out, page->style, TC_TINT_BOLD, text);
        end_line(page);
    }
}

void tc_page_heading(const tc_page *page, const char *words)
{
    tc_page_title(page, 3, tc_str_of(words));
}

void tc_page_snapshot_heading(const tc_page *page, const tc_snapshot *snapshot)
{
    tc_page_break(page);
    if (!page->markdown) {
        tc_put_snapshot_heading(page->out, page->style, snapshot);
        return;
    }
    tc_buf_puts(page->out, "### ");
    tc_page_foreign(page, tc_str_of(snapshot->source));
    tc_buf_printf(page->out, " (snapshot %" PRId64 "%s%s)\n\n", snapshot->id,
                  snapshot->invented ? ", invented data" : "",
                  snapshot->complete ? "" : ", incomplete");
}

static size_t indent_of(size_t depth)
{
    return 2 * (depth + 1);
}

void tc_page_item(const tc_page *page, size_t depth)
{
    end_line(page);
    tc_buf_repeat(page->out, ' ', indent_of(depth) - 2);
    tc_buf_puts(page->out, page->markdown ? "- " : "  ");
}

void tc_page_table(const tc_page *page, tc_table *table)
{
    if (page->markdown) {
        tc_page_break(page);
        tc_put_markdown_table(page->out, table);
        tc_page_break(page);
    } else {
        end_line(page);
        table->indent = indent_of(0);
        tc_put_table(page->out, page->style, table);
    }
}

/* Blanks keep the spans apart: two that touched would read as one with a longer fence. */
static void put_markdown_excerpt(tc_buf *out, tc_excerpt excerpt)
{
    tc_buf_puts(out, excerpt.cut_before ? "…" : "");
    tc_put_markdown_code(out, excerpt.before);
    if (excerpt.match.len) {
        tc_buf_puts(out, " **");
        tc_put_markdown_code(out, excerpt.match);
        tc_buf_puts(out, excerpt.cut_match ? "…**" : "**");
    }
    tc_buf_putc(out, ' ');
    tc_put_markdown_code(out, excerpt.after);
    tc_buf_puts(out, excerpt.cut_after ? "…" : "");
}

void tc_page_hit(const tc_page *page, size_t depth, const tc_hit *hit)
{
    const tc_finding *finding = &hit->finding;
    const tc_str place[] = {tc_str_of(hit->server), finding->tool_name, finding->location};

    if (!page->markdown) {
        end_line(page);
        tc_put_hit(page->out, page->style, indent_of(depth), hit);
        return;
    }
    tc_page_item(page, depth);
    for (size_t i = 0; i < TC_COUNT(place); i++) {
        tc_buf_puts(page->out, i > 0 && place[i].len ? " › " : "");
        tc_page_foreign(page, place[i]);
    }
    tc_buf_puts(page->out, "<br>");
    put_markdown_excerpt(
        page->out, tc_excerpt_of(finding->text, finding->start, finding->end, MARKDOWN_CONTEXT));
    if (hit->url && *hit->url) {
        tc_buf_puts(page->out, "<br>");
        tc_page_foreign(page, tc_str_of(hit->url));
    }
}

void tc_page_phrases(const tc_page *page, size_t depth, const tc_phrases *phrases, size_t limit)
{
    size_t shown = 0;

    for (size_t i = 0; i < phrases->count && shown < limit; i++) {
        const tc_phrase *phrase = &phrases->items[i];

        tc_page_item(page, depth);
        tc_put_counted(page->out, phrase->hits, "finding");
        if (phrase->text.len) {
            tc_buf_puts(page->out, page->markdown ? " on " : " on \"");
            tc_page_foreign(page, phrase->text);
            tc_buf_puts(page->out, page->markdown ? "" : "\"");
        }
        if (phrase->decisive_hits) {
            tc_buf_puts(page->out, ", of which ");
            tc_put_count(page->out, phrase->decisive_hits);
            tc_buf_puts(page->out, " moved the gate");
        }
        for (size_t j = 0; j < phrase->example_count && shown < limit; j++, shown++)
            tc_page_hit(page, depth + 1, &phrase->examples[j].hit);
    }
    if (shown > 0 && shown < phrases->hits) {
        tc_page_item(page, depth);
        tc_put_count(page->out, phrases->hits - shown);
        tc_buf_puts(page->out, " more left out");
    }
}

void tc_page_prose(const tc_page *page, tc_str text)
{
    if (page->markdown)
        tc_put_markdown_text(page->out, text);
    else
        tc_put_visible(page->out, text);
}

void tc_page_caveats(const tc_page *page, const tc_snapshot *snapshot, const char *side,
                     const tc_caveats *caveats)
{
    tc_buf lines = {0};
    tc_str line;

    tc_put_caveats(&lines, caveats);
    for (tc_str rest = tc_buf_str(&lines); tc_str_split(&rest, '\n', &line);) {
        tc_page_item(page, 0);
        if (snapshot) {
            tc_page_foreign(page, tc_str_of(snapshot->source));
            tc_buf_puts(page->out, side ? ", " : ": ");
        }
        if (side)
            tc_buf_printf(page->out, "%s: ", side);
        tc_page_prose(page, line);
    }
    page->out->failed |= lines.failed;
    tc_buf_free(&lines);
}

void tc_page_stamp(const tc_page *page, const tc_stamp *stamp)
{
    tc_page_break(page);
    if (page->markdown)
        tc_put_stamp_markdown(page->out, stamp);
    else
        tc_put_stamp(page->out, page->style, stamp);
}

void tc_table_snapshot(tc_table *table, const tc_snapshot *snapshot)
{
    tc_buf_printf(tc_table_cell(table, TC_TINT_NONE), "%s%s%s", snapshot->source,
                  snapshot->invented ? " (invented)" : "",
                  snapshot->complete ? "" : " (incomplete)");
}

void tc_table_rate(tc_table *table, const tc_rate *rate)
{
    tc_buf *counts = tc_table_cell(table, TC_TINT_NONE);

    if (!tc_rate_is_refused(rate)) {
        tc_put_count(counts, rate->count);
        tc_buf_puts(counts, " of ");
        tc_put_count(counts, rate->of);
    }
    tc_put_share(tc_table_cell(table, TC_TINT_NONE), rate);
}
