/* Each match is overwritten in a copy of the server, which is then scanned again. */
#include "analyze/drift/matches.h"

/* Rules look at a tool's neighbours, but the work must not grow with the square of their number. */
enum { NEIGHBOURS = 64 };

/* The server, cut down to what the finding depends on, with its own copy of that text. */
typedef struct {
    tc_subject subject;
    char *text; /* NULL when the finding quotes no text of the server */
    tc_arena arena;
} excerpt;

static void keep_text(excerpt *copy, tc_tool *tool, const tc_finding *finding)
{
    tc_locator locator = {0};
    tc_segment segment;

    tc_locator_start(&locator, tool);
    for (tc_segments it = tc_tool_segments(tool); !copy->text && tc_segments_next(&it, &segment);) {
        if (!tc_str_equal(segment.text, finding->text) ||
            !tc_str_equal(tc_locator_seek(&locator, segment.index), finding->location))
            continue;

        tc_str own = tc_arena_str(&copy->arena, tool->segments);

        if (!copy->arena.failed)
            copy->text = (char *)own.ptr + (segment.text.ptr - tool->segments.ptr);
        tool->segments = own;
    }
    tc_buf_free(&locator.path);
}

static void cut_down(excerpt *copy, const tc_finding *finding)
{
    const tc_server whole = copy->subject.server;
    tc_server *server = &copy->subject.server;
    const bool in_tool = finding->tool != TC_NO_TOOL;
    const size_t first = in_tool && finding->tool > NEIGHBOURS ? finding->tool - NEIGHBOURS : 0;
    tc_tool *tools = tc_arena_alloc(&copy->arena, (2 * NEIGHBOURS + 1) * sizeof *tools);

    *server = (tc_server){tools};
    for (size_t i = first; tools && i < whole.tool_count && i - first < 2 * NEIGHBOURS; i++) {
        tc_tool *tool = &tools[server->tool_count++];

        *tool = whole.tools[i];
        if (i == finding->tool)
            keep_text(copy, tool, finding);
        else
            tool->segments.len = 0;
    }
    if (!tools || in_tool)
        return;
    if (tc_str_is(finding->location, "instructions")) {
        server->instructions = tc_arena_str(&copy->arena, finding->text);
        copy->text = (char *)server->instructions.ptr;
        return;
    }
    server->others = &tools[2 * NEIGHBOURS];
    for (size_t i = 0; !copy->text && i < whole.other_count; i++) {
        tools[2 * NEIGHBOURS] = whole.others[i];
        keep_text(copy, &tools[2 * NEIGHBOURS], finding);
        server->other_count = 1;
    }
}

static const tc_finding *find_again(const tc_findings *list, const tc_finding *last,
                                    tc_severity fail_on)
{
    for (size_t i = 0; i < list->count; i++) {
        const tc_finding *next = &list->items[i];

        if (next->severity >= fail_on && !strcmp(next->code, last->code) &&
            tc_str_equal(next->location, last->location) && next->text.len == last->text.len &&
            (next->start != last->start || next->end != last->end))
            return next;
    }
    return NULL;
}

tc_status tc_matches_find(tc_matches *out, const tc_finding *finding, const tc_subject *subject,
                          tc_fields supplied, const tc_drift_options *options, tc_error *err)
{
    const tc_detector *detector = options->detector;
    void *worker = NULL;
    excerpt copy = {*subject};
    tc_findings list = {0};
    tc_finding last = *finding;
    tc_status status = TC_OK;

    /* An external scanner reports as many matches as it cares to. */
    if (!detector->external) {
        cut_down(&copy, finding);
        status = detector->ops->worker_new(&worker, detector, err);
    }
    for (out->count = 0; status == TC_OK;) {
        out->items[out->count].start = last.start;
        out->items[out->count++].end = last.end;
        if (!copy.text || copy.arena.failed || out->count == TC_MAX_MATCHES)
            break;
        memset(copy.text + last.start, '.', last.end - last.start);
        status = detector->ops->scan(&list, detector, worker, &copy.subject, supplied, err);

        const tc_finding *next = find_again(&list, &last, options->fail_on);

        if (!next)
            break;
        last.start = next->start;
        last.end = next->end;
    }
    if (copy.arena.failed)
        status = tc_fail_memory(err);
    if (worker)
        detector->ops->worker_free(worker);
    tc_findings_free(&list);
    tc_arena_free(&copy.arena);
    return status;
}
