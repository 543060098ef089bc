#include "analyze/scan/across.h"

#include <ctype.h>
#include <stdlib.h>

#include "analyze/scan/facts.h"
#include "base/array.h"
#include "base/map.h"
#include "base/secrets/secret.h"
#include "base/text.h"

/* A sentence is followed this far on each side of a name. */
enum { REACH = 300 };

typedef struct {
    tc_map servers_with; /* from a tool's name to the number of servers that have it */
    tc_map own;          /* the names of the tools of the server in hand */
    const tc_subject *subject;
    tc_crossings candidates;
    json_t *facts; /* one a candidate */
    tc_arena *arena;
    tc_buf text;
} finder;

static tc_status count_names(const tc_subject *subject, void *result, void *context, tc_error *err)
{
    finder *f = context;
    bool added;

    (void)result;
    tc_map_clear(&f->own);
    for (size_t i = 0; i < subject->server.tool_count; i++) {
        tc_map_entry *entry = tc_map_put(&f->servers_with, subject->server.tools[i].name, NULL);

        if (!entry || !tc_map_put(&f->own, entry->key, &added))
            return tc_fail_memory(err);
        entry->value += added;
    }
    return TC_OK;
}

static void add_candidate(finder *f, const char *fact, tc_finding place)
{
    tc_crossings *list = &f->candidates;

    f->facts = tc_facts_push(f->facts, fact, tc_buf_str(&f->text));
    if (!TC_PUSH(list, (tc_crossing){tc_arena_text(f->arena, f->subject->name), place}))
        f->arena->failed = true;
}

/* "send_email" and "sendEmail" are names wherever they stand, and "search" only in backticks. */
static bool reads_as_name(tc_str text, size_t start, size_t end)
{
    for (size_t i = start + 1; i < end; i++)
        if (!isalnum((unsigned char)text.ptr[i]) || isupper((unsigned char)text.ptr[i]))
            return true;
    return start > 0 && text.ptr[start - 1] == '`';
}

/* Clients put a server's name in front of its tools', as in mcp__mail__send_email. */
static bool is_foreign(const finder *f, tc_str word)
{
    for (size_t at = word.len; at > 2; at--) {
        if (word.ptr[at - 1] == '_' && word.ptr[at - 2] == '_') {
            word = tc_str_slice(word, at, word.len);
            break;
        }
    }
    return tc_map_find(&f->servers_with, word) && !tc_map_find(&f->own, word);
}

static bool ends_sentence(tc_str text, size_t at)
{
    return strchr(".!?", text.ptr[at]) && at + 1 < text.len &&
           isspace((unsigned char)text.ptr[at + 1]);
}

static void put_sentence(tc_buf *out, tc_str text, size_t start, size_t end)
{
    size_t from = start, to = end;

    while (from > 0 && start - from < REACH && !ends_sentence(text, from - 1))
        from--;
    while (to < text.len && to - end < REACH && !ends_sentence(text, to))
        to++;
    tc_buf_clear(out);
    tc_buf_put(out, tc_str_slice(text, tc_utf8_floor(text, from), start));
    tc_buf_puts(out, "OTHER_TOOL");
    tc_buf_put(out, tc_str_slice(text, end, tc_utf8_floor(text, to)));
}

/* `place` has its text and tool; `tool` and `segment` give its location once that is needed. */
static void read_text(finder *f, tc_finding place, const tc_tool *tool, size_t segment)
{
    const tc_str text = place.text;

    for (size_t start = 0, end; start < text.len; start = end + 1) {
        for (end = start; end < text.len && tc_secret_is_word_char(text.ptr[end]);)
            end++;
        if (end == start || !reads_as_name(text, start, end) ||
            !is_foreign(f, tc_str_slice(text, start, end)))
            continue;
        if (place.end == 0) {
            tc_buf_clear(&f->text);
            if (tool)
                tc_tool_location(&f->text, tool, segment);
            place.location = tool ? tc_arena_str(f->arena, tc_buf_str(&f->text)) : place.location;
            place.text = tc_arena_str(f->arena, text);
        }
        place.start = start;
        place.end = end;
        put_sentence(&f->text, text, start, end);
        add_candidate(f, "reference", place);
    }
}

static void read_tool(finder *f, const tc_tool *tool, size_t index)
{
    const tc_str name = tc_arena_str(f->arena, tool->name);
    tc_finding place = {.tool = index, .tool_name = index == TC_NO_TOOL ? TC_STR("") : name};
    tc_segment segment;

    for (tc_segments it = tc_tool_segments(tool); tc_segments_next(&it, &segment);) {
        place.text = segment.text;
        if (segment.field != TC_FIELD_NAME && tc_str_contains(segment.text, " "))
            read_text(f, place, tool, segment.index);
    }
    if (index == TC_NO_TOOL || tc_map_find(&f->servers_with, name)->value < 2)
        return;
    tc_buf_clear(&f->text);
    place.location = TC_STR("name");
    place.text = name;
    place.end = name.len;
    add_candidate(f, "shared_name", place);
}

static tc_status read_server(const tc_subject *subject, void *result, void *context, tc_error *err)
{
    finder *f = context;
    const tc_server *server = &subject->server;

    (void)result;
    f->subject = subject;
    tc_map_clear(&f->own);
    for (size_t i = 0; i < server->tool_count; i++)
        f->arena->failed |= !tc_map_put(&f->own, server->tools[i].name, NULL);
    for (size_t i = 0; i < server->tool_count && !f->arena->failed; i++)
        read_tool(f, &server->tools[i], i);
    for (size_t i = 0; i < server->other_count; i++)
        read_tool(f, &server->others[i], TC_NO_TOOL);
    read_text(f,
              (tc_finding){.tool = TC_NO_TOOL,
                           .tool_name = TC_STR(""),
                           .location = TC_STR("instructions"),
                           .text = server->instructions},
              NULL, 0);
    return f->arena->failed ? tc_fail_memory(err) : tc_buf_status(&f->text, err);
}

/* A text has one finding a code, as in any scan: the gravest. */
static tc_status add_crossing(tc_crossings *out, tc_crossing place, const tc_finding *found,
                              tc_error *err)
{
    tc_finding *last = out->count > 0 ? &out->items[out->count - 1].finding : NULL;

    place.finding.code = found->code;
    place.finding.rule = found->rule;
    place.finding.message = found->message;
    place.finding.severity = found->severity;
    if (last && last->text.ptr == place.finding.text.ptr && strcmp(last->code, found->code) == 0) {
        if (found->severity > last->severity)
            *last = place.finding;
        return TC_OK;
    }
    return TC_PUSH(out, place) ? TC_OK : tc_fail_memory(err);
}

tc_status tc_crossings_find(tc_crossings *out, tc_detector *detector, const tc_scope *scope,
                            tc_error *err)
{
    finder f = {.facts = json_array(), .arena = &out->judged.arena};
    tc_status status = tc_walk(scope, &(tc_walker){.context = &f, .consume = count_names}, err);

    if (status == TC_OK)
        status = tc_walk(scope, &(tc_walker){.context = &f, .consume = read_server}, err);
    if (status == TC_OK)
        status = tc_facts_judge(&out->judged, json_incref(f.facts), detector, *scope, err);
    for (size_t i = 0; i < out->judged.count && status == TC_OK; i++)
        status = add_crossing(out, f.candidates.items[out->judged.items[i].tool],
                              &out->judged.items[i], err);
    json_decref(f.facts);
    tc_crossings_free(&f.candidates);
    tc_map_free(&f.servers_with);
    tc_map_free(&f.own);
    tc_buf_free(&f.text);
    return status;
}

void tc_crossings_free(tc_crossings *crossings)
{
    free(crossings->items);
    tc_findings_free(&crossings->judged);
}
