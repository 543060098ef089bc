#include "analyze/detect/detector.h"

#include <stdlib.h>

typedef struct {
    const tc_detection *detection;
    size_t count;
    tc_fields supplied;
} pass;

typedef struct {
    void *states[TC_MAX_DETECTORS];
    tc_findings scratch;
} pass_worker;

void tc_detector_free(tc_detector *detector)
{
    if (detector)
        detector->ops->free(detector);
}

static void worker_free(void *worker, void *context)
{
    const pass *p = context;
    pass_worker *me = worker;

    for (size_t i = 0; i < p->count; i++)
        if (me->states[i])
            p->detection->detectors[i]->ops->worker_free(me->states[i]);
    tc_findings_free(&me->scratch);
    free(me);
}

static tc_status worker_new(void **out, void *context, tc_error *err)
{
    const pass *p = context;
    pass_worker *me = calloc(1, sizeof *me);
    tc_status status = TC_OK;

    if (!me)
        return tc_fail_memory(err);
    for (size_t i = 0; status == TC_OK && i < p->count; i++) {
        const tc_detector *detector = p->detection->detectors[i];

        if (detector->ops->worker_new)
            status = detector->ops->worker_new(&me->states[i], detector, err);
    }
    if (status == TC_OK)
        *out = me;
    else
        worker_free(me, context);
    return status;
}

static tc_finding *keep_items(const tc_finding *items, size_t count, tc_arena *arena)
{
    tc_finding *kept = tc_arena_alloc(arena, count * sizeof *kept);

    for (size_t i = 0; kept && i < count; i++) {
        bool same_text = i > 0 && items[i - 1].text.ptr == items[i].text.ptr &&
                         items[i - 1].text.len == items[i].text.len;

        kept[i] = items[i];
        kept[i].message = tc_arena_text(arena, items[i].message);
        kept[i].location = tc_arena_str(arena, items[i].location);
        kept[i].text = same_text ? kept[i - 1].text : tc_arena_str(arena, items[i].text);
    }
    return kept;
}

/* Copies a list into the arena, so that the worker can use its own again. */
static void keep_findings(tc_findings *out, const tc_findings *list, tc_arena *arena)
{
    out->items = keep_items(list->items, list->count, arena);
    out->merged = keep_items(list->merged, list->merged_count, arena);
    out->unscanned = tc_arena_alloc(arena, list->unscanned_count * sizeof *out->unscanned);
    if (arena->failed)
        return;
    out->count = list->count;
    out->merged_count = list->merged_count;
    for (; out->unscanned_count < list->unscanned_count; out->unscanned_count++) {
        tc_unscanned *kept = &out->unscanned[out->unscanned_count];

        *kept = list->unscanned[out->unscanned_count];
        kept->reason = tc_arena_text(arena, kept->reason);
        kept->location = tc_arena_str(arena, kept->location);
    }
}

static tc_status work(void **result, void *worker, const tc_subject *subject, tc_arena *arena,
                      void *context, tc_error *err)
{
    const pass *p = context;
    pass_worker *me = worker;
    tc_findings *lists = tc_arena_alloc(arena, p->count * sizeof *lists);

    if (!lists)
        return tc_fail_memory(err);
    for (size_t i = 0; i < p->count; i++) {
        const tc_detector *detector = p->detection->detectors[i];
        tc_status status =
            detector->ops->scan(&me->scratch, detector, me->states[i], subject, p->supplied, err);

        if (status != TC_OK)
            return tc_fail_at(err, status, "scanning %s", subject->name);
        keep_findings(&lists[i], &me->scratch, arena);
    }
    *result = lists;
    return TC_OK;
}

static tc_status consume(const tc_subject *subject, void *result, void *context, tc_error *err)
{
    const tc_detection *detection = ((const pass *)context)->detection;

    return detection->visit(subject, result, detection->context, err);
}

tc_status tc_detect(const tc_scope *scope, const tc_detection *detection, tc_error *err)
{
    pass p = {.detection = detection, .supplied = scope->snapshot->supplied};
    tc_walker walker = {&p, worker_new, worker_free, work, consume, detection->set_aside};

    for (; p.count < TC_MAX_DETECTORS && detection->detectors[p.count]; p.count++) {
        tc_detector *detector = detection->detectors[p.count];
        tc_status status = detector->ops->prepare(detector, scope, err);

        if (status != TC_OK)
            return status;
    }
    return tc_walk(scope, &walker, err);
}
