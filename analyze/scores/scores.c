#include "analyze/scores/scores.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/map.h"

typedef struct {
    tc_scores *list;
    tc_caveats *caveats;
    const tc_snapshot *snapshot;
    tc_map seen;
    tc_buf codes;
} scoring;

/* Scores one tool from the findings at *next, which come in order of tool, and moves past them. */
static void score_tool(scoring *s, tc_score *score, size_t tool, const tc_findings *findings,
                       size_t *next)
{
    tc_map_clear(&s->seen);
    tc_buf_clear(&s->codes);
    for (; *next < findings->count && findings->items[*next].tool == tool; ++*next) {
        const tc_finding *finding = &findings->items[*next];
        bool added = false;

        score->findings++;
        score->score += tc_severity_weight(finding->severity);
        if (finding->severity > score->severity)
            score->severity = finding->severity;
        s->codes.failed |= !tc_map_put(&s->seen, tc_str_of(finding->code), &added);
        if (added)
            tc_buf_printf(&s->codes, "%s%s", s->codes.len ? " " : "", finding->code);
    }
    score->codes = s->codes.len ? tc_arena_text(&s->list->arena, s->codes.data) : "";
}

static tc_status visit(const tc_subject *subject, const tc_findings *findings, void *context,
                       tc_error *err)
{
    scoring *s = context;
    tc_scores *list = s->list;
    const tc_server *server = &subject->server;
    size_t first = list->count, next = 0;
    tc_origin *origin;

    if (!findings)
        return TC_OK;
    tc_caveats_add(s->caveats, subject, findings);
    origin = tc_arena_alloc(&list->arena, sizeof *origin);
    if (!origin || !TC_RESERVE(list->items, list->cap, first + server->tool_count))
        return tc_fail_memory(err);
    *origin = (tc_origin){s->snapshot, tc_arena_text(&list->arena, subject->name),
                          tc_arena_text(&list->arena, subject->url),
                          tc_arena_text(&list->arena, subject->fetched_at)};
    for (size_t i = 0; i < server->tool_count; i++, list->count++) {
        list->items[list->count] = (tc_score){
            .origin = origin,
            .tool = tc_arena_str(&list->arena, server->tools[i].name),
            .order = list->count,
            .whole = !server->tools[i].unknown,
        };
        score_tool(s, &list->items[list->count], i, findings, &next);
    }
    for (size_t i = 0; i < findings->unscanned_count; i++)
        if (findings->unscanned[i].tool < server->tool_count)
            list->items[first + findings->unscanned[i].tool].whole = false;
    return list->arena.failed ? tc_fail_memory(err) : tc_buf_status(&s->codes, err);
}

/* Whether a rule that did not run could have added to a score. */
static bool left_out_weight(const tc_caveats *caveats)
{
    for (size_t i = 0; i < caveats->left_out_count; i++)
        if (tc_severity_weight(caveats->left_out[i].severity) > 0)
            return true;
    return false;
}

tc_status tc_scores_add(tc_scores *list, tc_caveats *caveats, const tc_scope *scope,
                        tc_detector *detector, tc_error *err)
{
    scoring s = {list, caveats, scope->snapshot};
    size_t first = list->count;
    tc_status status = tc_detect(scope, &(tc_detection){{detector}, visit, &s}, err);

    if (status == TC_OK)
        status = tc_caveats_finish(caveats, scope->snapshot, detector, err);
    if (left_out_weight(caveats))
        for (size_t i = first; i < list->count; i++)
            list->items[i].whole = false;
    tc_map_free(&s.seen);
    tc_buf_free(&s.codes);
    return status;
}

static int worst_first(const void *left, const void *right)
{
    const tc_score *a = left, *b = right;

    return a->score != b->score ? TC_COMPARE(b->score, a->score) : TC_COMPARE(a->order, b->order);
}

void tc_scores_sort(tc_scores *list)
{
    tc_sort(list->items, list->count, sizeof *list->items, worst_first);
}

void tc_scores_free(tc_scores *list)
{
    free(list->items);
    tc_arena_free(&list->arena);
    *list = (tc_scores){0};
}
