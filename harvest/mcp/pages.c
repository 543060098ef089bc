#include "harvest/mcp/pages.h"

#include "base/json/json.h"
#include "harvest/import/import.h"

/* Keeps the tools that no earlier page had, and returns their number. */
static size_t keep_new_tools(tc_pages *pages, tc_answer *answer, const json_t *tools)
{
    size_t before = pages->tools;
    tc_buf canonical = {0};
    const json_t *tool;
    size_t index;

    json_array_foreach(tools, index, tool) {
        tc_digest hash;
        tc_map_entry *entry;
        bool added = false;

        tc_buf_clear(&canonical);
        tc_json_write(&canonical, tool, TC_JSON_CANONICAL);
        hash = tc_sha256(tc_buf_str(&canonical));
        entry = tc_map_put(&pages->seen, (tc_str){(char *)hash.bytes, sizeof hash.bytes}, &added);
        answer->failed |= !entry || canonical.failed;
        if (entry && (added || entry->value == pages->count)) {
            entry->value = pages->count;
            tc_buf_putc(&pages->text, pages->tools++ ? ',' : '[');
            tc_json_write(&pages->text, tool, 0);
        }
    }
    tc_buf_free(&canonical);
    return pages->tools - before;
}

static void conclude(const tc_pages *pages, tc_answer *answer, json_t *tools)
{
    if (pages->digests.len == TC_SHA256_SIZE)
        tc_hex(answer->reply_sha256, (const unsigned char *)pages->digests.data, TC_SHA256_SIZE);
    else
        tc_sha256_hex(answer->reply_sha256, tc_buf_str(&pages->digests));
    if (pages->count > 1)
        tc_answer_note(answer, "pages", tc_json_count(pages->count));
    tc_answer_succeed(answer, tools);
}

void tc_pages_finish(tc_pages *pages, tc_answer *answer)
{
    json_t *tools = NULL;
    tc_error why;

    tc_buf_puts(&pages->text, pages->tools ? "]" : "[]");
    answer->failed |= pages->text.failed;
    if (tc_json_parse(&tools, tc_buf_str(&pages->text), 0, NULL, &why) == TC_OK)
        conclude(pages, answer, tools);
    else
        tc_answer_fail(answer, TC_OUTCOME_BAD_REPLY, "tools/list: %s", why.text);
}

static bool turn_page(tc_pages *pages, tc_answer *answer, json_t *cursor, bool had_news)
{
    tc_buf key = {0};
    bool fresh = false;

    tc_json_write(&key, cursor, 0);
    answer->failed |= key.failed || !tc_map_put(&pages->cursors, tc_buf_str(&key), &fresh);
    tc_buf_free(&key);
    json_decref(pages->cursor);
    pages->cursor = json_incref(cursor);
    pages->stale = had_news ? 0 : pages->stale + 1;
    if (!fresh && !had_news) {
        /* The list has come full circle, so we hold all that any client could get. */
        tc_answer_note(answer, "cursor_looped", json_true());
        tc_pages_finish(pages, answer);
    } else if (pages->stale >= TC_MAX_STALE_TOOL_PAGES) {
        tc_answer_fail(answer, TC_OUTCOME_BAD_REPLY,
                       "tools/list: %d pages in a row held nothing new", TC_MAX_STALE_TOOL_PAGES);
    } else if (pages->count >= TC_MAX_TOOL_PAGES) {
        tc_answer_fail(answer, TC_OUTCOME_BAD_REPLY, "tools/list: over the limit of %d pages",
                       TC_MAX_TOOL_PAGES);
    } else {
        return true;
    }
    return false;
}

bool tc_pages_add(tc_pages *pages, tc_answer *answer, const json_t *reply, tc_digest reply_hash,
                  bool modern)
{
    const json_t *result = json_object_get(reply, "result");
    json_t *cursor = json_object_get(result, "nextCursor");
    tc_str type = tc_json_get_str(result, "resultType");
    /* Older servers end a list with "", which the modern revision makes a real cursor. */
    bool more = json_is_number(cursor) ||
                (json_is_string(cursor) && (modern || json_string_length(cursor) > 0));
    json_t *tools = NULL;
    bool next = false;

    pages->count++;
    tc_buf_add(&pages->digests, reply_hash.bytes, sizeof reply_hash.bytes);
    answer->failed |= tc_reply_tools(&tools, reply, NULL) == TC_ENOMEM;
    if (type.ptr && !tc_str_is(type, "complete"))
        tc_answer_fail(answer, TC_OUTCOME_BAD_REPLY, "tools/list: the result is not complete");
    else if (!tools)
        tc_answer_fail(answer, TC_OUTCOME_BAD_REPLY, "tools/list: the result has no tools array");
    else if (pages->tools + json_array_size(tools) > TC_MAX_TOOLS)
        tc_answer_fail(answer, TC_OUTCOME_BAD_REPLY, "tools/list: over the limit of %d tools",
                       TC_MAX_TOOLS);
    else if (more)
        next = turn_page(pages, answer, cursor, keep_new_tools(pages, answer, tools) > 0);
    else if (pages->count == 1)
        conclude(pages, answer, json_incref(tools));
    else {
        keep_new_tools(pages, answer, tools);
        tc_pages_finish(pages, answer);
    }
    json_decref(tools);
    return next;
}

void tc_pages_free(tc_pages *pages)
{
    json_decref(pages->cursor);
    tc_map_free(&pages->cursors);
    tc_map_free(&pages->seen);
    tc_buf_free(&pages->text);
    tc_buf_free(&pages->digests);
    *pages = (tc_pages){0};
}
