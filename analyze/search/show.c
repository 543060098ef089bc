#include "analyze/search/show.h"

#include <inttypes.h>

#include "analyze/detect/show_hit.h"
#include "analyze/detect/stamp.h"
#include "base/escape.h"
#include "base/json/json.h"
#include "output/table.h"
#include "scanner/definition/fields.h"

enum { SHOWN_CONTEXT = 40 };

static void put_moment(tc_buf *out, const char *what, const char *when, const tc_snapshot *snapshot)
{
    tc_buf_printf(out, "  %-6s %s  ", what, when);
    tc_put_visible(out, tc_str_of(snapshot->source));
    tc_buf_printf(out, " (snapshot %" PRId64 ")", snapshot->id);
}

static void put_sighting(tc_buf *out, tc_style style, const char *what, const tc_sighting *sighting)
{
    put_moment(out, what, sighting->fetched_at, sighting->snapshot);
    if (sighting->url) {
        tc_buf_puts(out, "  ");
        tc_put_tinted(out, style, TC_TINT_DIM, tc_str_of(sighting->url));
    }
    tc_buf_putc(out, '\n');
}

void tc_put_served(tc_buf *out, tc_style style, const tc_served *item)
{
    const tc_needle_match *match = item->match;

    tc_put_visible(out, tc_str_of(item->server));
    tc_buf_puts(out, match->tool.len > 0 ? "  " : "");
    tc_put_tinted(out, style, TC_TINT_BOLD, match->tool);
    tc_buf_puts(out, "  ");
    tc_put_tinted(out, style, TC_TINT_DIM, match->location);
    tc_buf_puts(out, "\n  ");
    tc_put_excerpt(out, style, tc_excerpt_of(match->text, match->start, match->end, SHOWN_CONTEXT));
    tc_buf_putc(out, '\n');
    if (item->snapshots > 1)
        put_sighting(out, style, "first", &item->first);
    put_sighting(out, style, item->snapshots > 1 ? "last" : "served", &item->last);
    if (item->gone_in) {
        put_moment(out, "gone", item->gone_in->taken_at, item->gone_in);
        tc_buf_putc(out, '\n');
    }
    tc_buf_putc(out, '\n');
}

static void add_searched(tc_table *table, const tc_searched *searched)
{
    const tc_snapshot *snapshot = searched->snapshot;
    tc_buf *cell = tc_table_cell(table, TC_TINT_NONE);

    tc_buf_printf(cell, "%" PRId64, snapshot->id);
    cell = tc_table_cell(table, snapshot->complete ? TC_TINT_NONE : TC_TINT_YELLOW);
    tc_buf_printf(cell, "%s%s", snapshot->source, snapshot->complete ? "" : " (incomplete)");
    cell = tc_table_cell(table, TC_TINT_NONE);
    tc_buf_printf(cell, "%.10s", searched->read ? searched->from : snapshot->taken_at);
    if (strncmp(searched->from, searched->to, strlen("2026-01-04")) != 0)
        tc_buf_printf(cell, " to %.10s", searched->to);
    tc_put_counted(tc_table_cell(table, TC_TINT_NONE), searched->read,
                   tc_unit_name(snapshot->unit));
    tc_table_count(table, searched->unread);
    tc_table_count(table, searched->definitions);
    tc_fields_put(tc_table_cell(table, TC_TINT_NONE), snapshot->supplied, " ");
}

void tc_put_searched(tc_buf *out, tc_style style, const tc_search *search)
{
    tc_table table = {.columns = ">id|source|dates|>read|>not read|>definitions|fields",
                      .indent = 2};

    if (search->count > 0) {
        tc_buf_puts(out, "Found in ");
        tc_put_counted(out, search->count, "place");
    } else {
        tc_buf_puts(out, "Not found");
    }
    tc_buf_puts(out, ". Searched every string of these fields, in ");
    tc_put_counted(out, search->searched_count, "snapshot");
    tc_buf_puts(out, ":\n\n");
    for (size_t i = 0; i < search->searched_count; i++)
        add_searched(&table, &search->searched[i]);
    tc_put_table(out, style, &table);
    tc_buf_putc(out, '\n');
    if (search->undecided > 0) {
        tc_buf_puts(out, "The pattern hit a limit on ");
        tc_put_counted(out, search->undecided, "text");
        tc_buf_puts(out, ", so the answer is incomplete.\n");
    }
    if (search->count == 0)
        tc_put_wrapped(out, style, 0,
                       TC_STR("This says nothing of other dates, of other fields, or of the "
                              "servers that were not read."));
}

json_t *tc_served_json(const tc_served *item)
{
    const tc_needle_match *match = item->match;
    json_t *row = json_object();

    row = tc_json_with(row, "source", tc_json_text(item->last.snapshot->source));
    row = tc_json_with(row, "server", tc_json_text(item->server));
    row = tc_json_with(row, "tool", tc_json_string_or_empty(match->tool));
    row = tc_json_with(row, "location", tc_json_string(match->location));
    row = tc_json_with(row, "evidence",
                       tc_json_string(tc_str_slice(match->text, match->start, match->end)));
    row = tc_json_with(row, "context", tc_json_string(match->text));
    row = tc_json_with(row, "first_seen", tc_json_text(item->first.fetched_at));
    row = tc_json_with(row, "first_snapshot", json_integer(item->first.snapshot->id));
    row = tc_json_with(row, "first_source", tc_json_text(item->first.snapshot->source));
    row = tc_json_with(row, "first_url", tc_json_text(item->first.url));
    row = tc_json_with(row, "last_seen", tc_json_text(item->last.fetched_at));
    row = tc_json_with(row, "last_snapshot", json_integer(item->last.snapshot->id));
    row = tc_json_with(row, "source_url", tc_json_text(item->last.url));
    row = tc_json_with(row, "snapshots", tc_json_count(item->snapshots));
    return tc_json_with(row, "gone_in",
                        item->gone_in ? json_integer(item->gone_in->id) : json_null());
}

json_t *tc_searched_json(const tc_search *search)
{
    json_t *list = json_array();

    for (size_t i = 0; i < search->searched_count; i++) {
        const tc_searched *searched = &search->searched[i];
        json_t *item = tc_snapshot_json(searched->snapshot);

        item = tc_json_with(item, "from", tc_json_text(searched->read ? searched->from : NULL));
        item = tc_json_with(item, "to", tc_json_text(searched->read ? searched->to : NULL));
        item = tc_json_with(item, "read", tc_json_count(searched->read));
        item = tc_json_with(item, "not_read", tc_json_count(searched->unread));
        item = tc_json_with(item, "definitions", tc_json_count(searched->definitions));
        item = tc_json_with(item, "fields", tc_fields_to_json(searched->snapshot->supplied));
        list = tc_json_push(list, item);
    }
    return json_pack("{s:o, s:o, s:o}", "found", tc_json_count(search->count), "undecided",
                     tc_json_count(search->undecided), "searched", list);
}
