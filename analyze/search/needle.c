#include "analyze/search/needle.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"
#include "scanner/match/pattern.h"
#include "scanner/text/fold.h"

enum { AS_SERVED, FOLDED, FORMS };
enum { CONTEXT_BYTES = 64, LONGEST_MATCH = 256 };

struct tc_needle {
    tc_buf sources[FORMS];
    tc_pattern *patterns[FORMS];
    bool folds; /* its two forms differ */
    tc_context context;
    tc_matcher *matcher;
    tc_folder *folder;
    tc_buf folded, location;
};

static void put_literal(tc_buf *out, tc_str text)
{
    text = tc_str_trim(text);
    for (size_t i = 0; i < text.len; i++) {
        unsigned char c = (unsigned char)text.ptr[i];

        if (!isspace(c))
            tc_buf_printf(out, c < 0x80 && !isalnum(c) ? "\\%c" : "%c", c);
        else if (i == 0 || !isspace((unsigned char)text.ptr[i - 1]))
            tc_buf_puts(out, "\\s++");
    }
}

static tc_status compile(tc_needle *needle, tc_str text, bool is_regex, tc_error *err)
{
    tc_buf *sources = needle->sources;
    tc_status status = TC_OK;

    if (is_regex) {
        tc_buf_put(&sources[AS_SERVED], text);
    } else {
        put_literal(&sources[AS_SERVED], text);
        put_literal(&sources[FOLDED], tc_fold(&needle->folded, needle->folder, text));
    }
    /* A regular expression is not folded, and an invisible character folds to nothing. */
    if (sources[FOLDED].len == 0)
        tc_buf_put(&sources[FOLDED], tc_buf_str(&sources[AS_SERVED]));
    needle->folds = !tc_str_equal(tc_buf_str(&sources[AS_SERVED]), tc_buf_str(&sources[FOLDED]));
    for (int form = 0; status == TC_OK && form < FORMS; form++) {
        if (sources[form].failed ||
            !(needle->patterns[form] = tc_pattern_new(tc_buf_str(&sources[form]))))
            return tc_fail_memory(err);
        status = tc_pattern_check(needle->patterns[form], err);
    }
    return status;
}

tc_status tc_needle_new(tc_needle **out, tc_str text, bool is_regex, tc_error *err)
{
    if ((is_regex ? text : tc_str_trim(text)).len == 0)
        return tc_fail(err, TC_EINPUT, "the text to search for is empty");
    if (!tc_text_is_utf8(text))
        return tc_fail(err, TC_EINPUT, "the text to search for is not UTF-8");

    tc_needle *needle = calloc(1, sizeof *needle);
    if (!needle)
        return tc_fail_memory(err);
    needle->matcher = tc_matcher_new(&needle->context);
    needle->folder = tc_folder_new();
    tc_status status = needle->matcher && needle->folder ? compile(needle, text, is_regex, err)
                                                         : tc_fail_memory(err);
    if (status == TC_OK)
        *out = needle;
    else
        tc_needle_free(needle);
    return status;
}

void tc_needle_free(tc_needle *needle)
{
    if (!needle)
        return;
    for (int form = 0; form < FORMS; form++) {
        tc_pattern_free(needle->patterns[form]);
        tc_buf_free(&needle->sources[form]);
    }
    tc_matcher_free(needle->matcher);
    tc_context_free(&needle->context);
    tc_folder_free(needle->folder);
    tc_buf_free(&needle->folded);
    tc_buf_free(&needle->location);
    free(needle);
}

static tc_answer find(tc_span *span, tc_needle *needle, tc_str text)
{
    tc_answer answer = tc_pattern_find(span, needle->patterns[AS_SERVED], text, needle->matcher);

    if (answer != TC_NO)
        return answer;
    tc_str folded = tc_fold(&needle->folded, needle->folder, text);
    if (folded.ptr == text.ptr && !needle->folds)
        return TC_NO;
    answer = tc_pattern_find(span, needle->patterns[FOLDED], folded, needle->matcher);
    if (answer == TC_YES && folded.ptr != text.ptr)
        *span = tc_fold_origin(needle->folder, text, *span);
    return answer;
}

/* The state of searching one server. */
typedef struct {
    tc_needle *needle;
    tc_arena *arena;
    tc_needle_match **end; /* of the list */
    size_t undecided;
} server_search;

/* Adds a match to the list, for the caller to say where it is; NULL with none. */
static tc_needle_match *search_text(server_search *search, tc_str text)
{
    tc_span span = {0};
    tc_answer answer = find(&span, search->needle, text);
    tc_needle_match *match = answer == TC_YES ? tc_arena_alloc(search->arena, sizeof *match) : NULL;

    search->undecided += answer == TC_UNDECIDED;
    if (!match)
        return NULL;
    if (span.end - span.start > LONGEST_MATCH)
        span.end = tc_utf8_floor(text, span.start + LONGEST_MATCH);
    size_t from = tc_utf8_floor(text, span.start > CONTEXT_BYTES ? span.start - CONTEXT_BYTES : 0);
    size_t to = tc_utf8_floor(text, span.end + CONTEXT_BYTES);

    match->text = tc_arena_str(search->arena, tc_str_slice(text, from, to));
    match->start = span.start - from;
    match->end = span.end - from;
    *search->end = match;
    search->end = &match->next;
    return match;
}

static void search_tool(server_search *search, const tc_tool *tool)
{
    tc_buf *location = &search->needle->location;
    tc_segments segments = tc_tool_segments(tool);
    tc_needle_match *match = NULL;
    tc_segment segment;

    tc_context_enter_tool(&search->needle->context, tool->kind ? NULL : tool);
    while (!match && tc_segments_next(&segments, &segment))
        match = search_text(search, segment.text);
    if (!match)
        return;
    tc_buf_clear(location);
    tc_tool_location(location, tool, segment.index);
    match->tool = tool->kind ? (tc_str){0} : tc_arena_str(search->arena, tool->name);
    match->field = tool->kind ? tool->kind : segment.field;
    match->location = tc_arena_str(search->arena, tc_buf_str(location));
}

tc_status tc_needle_search(tc_needle_match **out, size_t *undecided, tc_needle *needle,
                           const tc_server *server, tc_arena *arena, tc_error *err)
{
    server_search search = {needle, arena, out, 0};

    *out = NULL;
    tc_context_enter_server(&needle->context, server);
    for (size_t i = 0; i < server->tool_count; i++)
        search_tool(&search, &server->tools[i]);
    for (size_t i = 0; i < server->other_count; i++)
        search_tool(&search, &server->others[i]);
    tc_context_enter_tool(&needle->context, NULL);

    tc_needle_match *match =
        server->instructions.len > 0 ? search_text(&search, server->instructions) : NULL;
    if (match) {
        match->field = TC_FIELD_INSTRUCTIONS;
        match->location = TC_STR("instructions");
    }
    *undecided += search.undecided;
    if (arena->failed || needle->folded.failed || needle->location.failed || needle->context.failed)
        return tc_fail_memory(err);
    return TC_OK;
}
