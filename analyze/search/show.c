#include "analyze/search/show.h"

#include <inttypes.h>

#include "analyze/detect/stamp.h"

enum { SHOWN_CONTEXT = 40 };

static void tell_sighting(tc_doc *doc, const char *what, tc_sighting sighting)
{
    tc_buf_printf(tc_doc_line(doc, 1), "%-6s %s  ", what, sighting.fetched_at);
    tc_buf_printf(tc_doc_mark(doc, TC_TINT_FOREIGN, tc_str_of(sighting.snapshot->source)),
                  " (snapshot %" PRId64 ")%s", sighting.snapshot->id, sighting.url ? "  " : "");
    tc_doc_mark(doc, TC_TINT_PLACE, tc_str_of(sighting.url));
}

static void tell_served(tc_doc *doc, const tc_served *item)
{
    const tc_needle_match *match = item->match;

    tc_doc_line(doc, 0);
    tc_buf_puts(tc_doc_mark(doc, TC_TINT_FOREIGN, tc_str_of(item->server)), "  ");
    tc_buf_puts(tc_doc_mark(doc, TC_TINT_NAME, match->tool), match->tool.len > 0 ? "  " : "");
    tc_doc_mark(doc, TC_TINT_PLACE, match->location);
    tc_doc_quote(doc, 1, match->text, match->start, match->end, SHOWN_CONTEXT);
    if (item->snapshots > 1)
        tell_sighting(doc, "first", item->first);
    tell_sighting(doc, item->snapshots > 1 ? "last" : "served", item->last);
    if (item->gone_in)
        tell_sighting(
            doc, "gone",
            (tc_sighting){.snapshot = item->gone_in, .fetched_at = item->gone_in->taken_at});
    tc_doc_gap(doc);
}

static json_t *served_json(const tc_served *item)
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

void tc_show_served(tc_doc *doc, const tc_served *item, bool in_prose)
{
    if (in_prose)
        tell_served(doc, item);
    if (!tc_doc_wants(doc, TC_VIEW_PROSE))
        tc_doc_row(doc, served_json(item));
}

static json_t *show_snapshot(tc_doc *doc, const tc_searched *searched)
{
    const tc_snapshot *snapshot = searched->snapshot;
    json_t *item = tc_snapshot_json(snapshot);

    tc_buf_printf(tc_doc_cell(doc, TC_TINT_NONE), "%" PRId64, snapshot->id);
    tc_show_snapshot_cell(doc, snapshot);
    tc_buf *dates = tc_doc_cell(doc, TC_TINT_NONE);
    tc_buf_printf(dates, "%.10s", searched->read ? searched->from : snapshot->taken_at);
    if (strncmp(searched->from, searched->to, strlen("2026-01-04")) != 0)
        tc_buf_printf(dates, " to %.10s", searched->to);
    tc_put_counted(tc_doc_cell(doc, TC_TINT_NONE), searched->read, tc_unit_name(snapshot->unit));
    tc_put_count(tc_doc_cell(doc, TC_TINT_NONE), searched->unread);
    tc_put_count(tc_doc_cell(doc, TC_TINT_NONE), searched->definitions);
    tc_fields_put(tc_doc_cell(doc, TC_TINT_NONE), snapshot->supplied, " ");

    item = tc_json_with(item, "from", tc_json_text(searched->read ? searched->from : NULL));
    item = tc_json_with(item, "to", tc_json_text(searched->read ? searched->to : NULL));
    item = tc_json_with(item, "read", tc_json_count(searched->read));
    item = tc_json_with(item, "not_read", tc_json_count(searched->unread));
    item = tc_json_with(item, "definitions", tc_json_count(searched->definitions));
    return tc_json_with(item, "fields", tc_fields_to_json(snapshot->supplied));
}

void tc_show_searched(tc_doc *doc, const tc_search *search)
{
    tc_buf *words = tc_doc_say(doc, TC_TINT_NONE);
    json_t *list = json_array();

    tc_buf_puts(words, search->count > 0 ? "Found in " : "Not found");
    if (search->count > 0)
        tc_put_counted(words, search->count, "place");
    tc_put_words(words, ". Searched every string of these fields, in $c:", search->searched_count,
                 "snapshot");
    tc_doc_table(doc, ">id|`source|dates|>read|>not read|>definitions|fields");
    for (size_t i = 0; i < search->searched_count; i++)
        list = tc_json_push(list, show_snapshot(doc, &search->searched[i]));
    tc_doc_merge(doc, json_pack("{s:o, s:o, s:o}", "found", tc_json_count(search->count),
                                "undecided", tc_json_count(search->undecided), "searched", list));

    /* Rows have no place for these, so they go beside them. */
    bool aside = tc_doc_wants(doc, TC_VIEW_ROWS);
    if (search->undecided > 0) {
        words = aside ? tc_doc_aside(doc) : tc_doc_say(doc, TC_TINT_YELLOW);
        tc_put_words(words, "The pattern hit a limit on $c, so the answer is incomplete.",
                     search->undecided, "text");
    }
    if (search->count > 0)
        return;
    for (size_t i = 0; aside && i < search->searched_count; i++) {
        const tc_snapshot *snapshot = search->searched[i].snapshot;

        words = tc_doc_aside(doc);
        tc_buf_printf(words, "Not found in %s (%.10s): ", snapshot->source, snapshot->taken_at);
        tc_fields_put(words, snapshot->supplied, " ");
    }
    tc_buf_puts(
        aside ? tc_doc_aside(doc) : tc_doc_say(doc, TC_TINT_NONE),
        "This says nothing of other dates, of other fields, or of the servers that were not read.");
}
