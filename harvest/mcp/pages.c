#include "harvest/mcp/pages.h"

#include "base/json/json.h"

static bool is_new(tc_pages *pages, const json_t *value)
{
    tc_buf canonical = {0};
    tc_digest hash;
    bool added = false;

    tc_json_write(&canonical, value, TC_JSON_CANONICAL);
    hash = tc_sha256(tc_buf_str(&canonical));
    pages->replies.failed |=
        canonical.failed ||
        !tc_map_put(&pages->seen, (tc_str){(char *)hash.bytes, sizeof hash.bytes}, &added);
    tc_buf_free(&canonical);
    return added;
}

static tc_page_turn turn(tc_pages *pages, const json_t *entries, json_t *cursor, tc_error *why)
{
    bool had_news = json_array_size(entries) > 0 && is_new(pages, entries);

    if (!is_new(pages, cursor) && !had_news)
        return tc_pages_may_have_ended(pages) ? TC_PAGE_LAST : TC_PAGE_LOOPED;
    json_decref(pages->cursor);
    pages->cursor = json_incref(cursor);
    pages->stale = had_news ? 0 : pages->stale + 1;
    if (pages->stale >= TC_MAX_STALE_PAGES)
        tc_error_set(why, "%d pages in a row held nothing new", TC_MAX_STALE_PAGES);
    else if (pages->count >= TC_MAX_PAGES)
        tc_error_set(why, "over the limit of %d pages", TC_MAX_PAGES);
    else if (!json_is_string(cursor) && !json_is_number(cursor))
        tc_error_set(why, "the cursor is not a string");
    else
        return TC_PAGE_MORE;
    return TC_PAGE_BAD;
}

tc_page_turn tc_pages_add(tc_pages *pages, const json_t *reply, const char *key, tc_error *why)
{
    const json_t *result = json_object_get(reply, "result");
    const json_t *entries = json_object_get(result, key);
    json_t *cursor = json_object_get(result, "nextCursor");
    tc_str type = tc_json_get_str(result, "resultType");

    if (type.ptr && !tc_str_is(type, "complete")) {
        tc_error_set(why, "the result is not complete");
    } else if (!json_is_array(entries) && !json_is_null(entries)) { /* Go's empty list is null */
        tc_error_set(why, "the result has no %s array", key);
    } else if (pages->entries + json_array_size(entries) > TC_MAX_ENTRIES) {
        tc_error_set(why, "over the limit of %d entries", TC_MAX_ENTRIES);
    } else {
        pages->count++;
        pages->entries += json_array_size(entries);
        tc_json_write(&pages->replies, reply, 0);
        tc_buf_putc(&pages->replies, '\n');
        if (!cursor || json_is_null(cursor) || json_is_false(cursor))
            return TC_PAGE_LAST;
        return turn(pages, entries, cursor, why);
    }
    return TC_PAGE_BAD;
}

bool tc_pages_may_have_ended(const tc_pages *pages)
{
    return json_is_string(pages->cursor) && json_string_length(pages->cursor) == 0;
}

void tc_pages_rewind(tc_pages *pages)
{
    json_decref(pages->cursor);
    pages->cursor = NULL;
    pages->count = pages->stale = 0;
    tc_map_clear(&pages->seen);
}

tc_status tc_pages_read(tc_listing *out, const tc_pages *pages, tc_error *err)
{
    tc_status status = tc_buf_status(&pages->replies, err);

    for (tc_str rest = tc_buf_str(&pages->replies), line;
         status == TC_OK && tc_str_split(&rest, '\n', &line);) {
        json_t *reply = NULL;

        if ((status = tc_json_parse(&reply, line, 0, NULL, err)) == TC_OK)
            status = tc_listing_add(out, reply, err);
        json_decref(reply);
    }
    return status;
}

void tc_pages_free(tc_pages *pages)
{
    json_decref(pages->cursor);
    tc_map_free(&pages->seen);
    tc_buf_free(&pages->replies);
    *pages = (tc_pages){0};
}
