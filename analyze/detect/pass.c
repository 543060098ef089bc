#include "analyze/detect/pass.h"

#include <stdlib.h>

#include "base/array.h"

/* One detector's scan. It walks ahead of those who listen to it. */
typedef struct {
    tc_detector *detector;
    tc_fields supplied;
    const tc_findings *current; /* of the subject that is being consumed */
} lane;

typedef struct {
    void *state;
    tc_findings scratch;
} lane_worker;

typedef struct {
    tc_detection detection;
    const lane *lanes[TC_MAX_DETECTORS];
} listener;

struct tc_pass_part {
    tc_walker walker;
    lane *scan; /* or NULL */
    tc_pass_end *end;
    void *end_context;
};

static void lane_worker_free(void *worker, void *context)
{
    lane_worker *me = worker;

    if (me->state)
        ((const lane *)context)->detector->ops->worker_free(me->state);
    tc_findings_free(&me->scratch);
    free(me);
}

static tc_status lane_worker_new(void **out, void *context, tc_error *err)
{
    const tc_detector *detector = ((const lane *)context)->detector;
    lane_worker *me = *out = calloc(1, sizeof *me);

    if (!me)
        return tc_fail_memory(err);
    return detector->ops->worker_new ? detector->ops->worker_new(&me->state, detector, err) : TC_OK;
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
    out->foreign = list->foreign;
    for (; out->unscanned_count < list->unscanned_count; out->unscanned_count++) {
        tc_unscanned *kept = &out->unscanned[out->unscanned_count];

        *kept = list->unscanned[out->unscanned_count];
        kept->reason = tc_arena_text(arena, kept->reason);
        kept->location = tc_arena_str(arena, kept->location);
    }
}

static tc_status lane_work(void **result, void *worker, const tc_subject *subject, tc_arena *arena,
                           void *context, tc_error *err)
{
    const lane *scan = context;
    lane_worker *me = worker;
    tc_status status = scan->detector->ops->scan(&me->scratch, scan->detector, me->state, subject,
                                                 scan->supplied, err);

    if (status != TC_OK)
        return tc_fail_at(err, status, "scanning %s", subject->name);
    if (!(*result = tc_arena_alloc(arena, sizeof me->scratch)))
        return tc_fail_memory(err);
    keep_findings(*result, &me->scratch, arena);
    return TC_OK;
}

static tc_status lane_consume(const tc_subject *subject, void *result, void *context, tc_error *err)
{
    (void)subject;
    (void)err;
    ((lane *)context)->current = result;
    return TC_OK;
}

static void add_part(tc_pass *pass, tc_pass_part part)
{
    if (!pass->arena.failed && TC_RESERVE(pass->parts, pass->cap, pass->count + 1))
        pass->parts[pass->count++] = part;
    else
        pass->arena.failed = true;
}

/* A pack that was opened twice is one detector. */
static bool same_detector(const tc_detector *a, const tc_detector *b)
{
    return a == b || (!a->external && !b->external && strcmp(a->name, b->name) == 0 &&
                      strcmp(a->digest, b->digest) == 0);
}

static const lane *lane_of(tc_pass *pass, tc_detector *detector)
{
    lane *scan;

    for (size_t i = 0; i < pass->count; i++)
        if (pass->parts[i].scan && same_detector(pass->parts[i].scan->detector, detector))
            return pass->parts[i].scan;
    if (!(scan = tc_arena_alloc(&pass->arena, sizeof *scan)))
        return NULL;
    *scan = (lane){detector, pass->scope.snapshot->supplied};
    add_part(pass, (tc_pass_part){
                       {scan, lane_worker_new, lane_worker_free, lane_work, lane_consume}, scan});
    return scan;
}

static tc_status tell_listener(const tc_subject *subject, void *result, void *context,
                               tc_error *err)
{
    const listener *to = context;
    tc_findings lists[TC_MAX_DETECTORS];
    bool scanned = to->lanes[0] && to->lanes[0]->current;

    (void)result;
    for (size_t i = 0; scanned && i < TC_MAX_DETECTORS && to->lanes[i]; i++)
        lists[i] = *to->lanes[i]->current;
    return to->detection.visit(subject, scanned ? lists : NULL, to->detection.context, err);
}

void tc_pass_walk(tc_pass *pass, tc_walker walker, tc_pass_end *end)
{
    add_part(pass, (tc_pass_part){walker, NULL, end, walker.context});
}

void tc_pass_detect(tc_pass *pass, tc_detection detection, tc_pass_end *end)
{
    listener *to = tc_arena_alloc(&pass->arena, sizeof *to);

    if (!to)
        return;
    to->detection = detection;
    for (size_t i = 0; i < TC_MAX_DETECTORS && detection.detectors[i]; i++)
        to->lanes[i] = lane_of(pass, detection.detectors[i]);
    add_part(pass, (tc_pass_part){{to, .consume = tell_listener}, NULL, end, detection.context});
}

/* From here on, the parts as one walker. Its workers and results are arrays, with one a part. */

static void worker_free(void *worker, void *context)
{
    const tc_pass *pass = context;
    void **workers = (void **)worker;

    for (size_t i = 0; i < pass->count; i++)
        if (workers[i] && pass->parts[i].walker.worker_free)
            pass->parts[i].walker.worker_free(workers[i], pass->parts[i].walker.context);
    free(worker);
}

static tc_status worker_new(void **out, void *context, tc_error *err)
{
    const tc_pass *pass = context;
    void **workers = (void **)calloc(pass->count + 1, sizeof *workers);
    tc_status status = TC_OK;

    if (!(*out = (void *)workers))
        return tc_fail_memory(err);
    for (size_t i = 0; status == TC_OK && i < pass->count; i++) {
        const tc_walker *part = &pass->parts[i].walker;

        if (part->worker_new)
            status = part->worker_new(&workers[i], part->context, err);
    }
    return status;
}

static tc_status work(void **result, void *worker, const tc_subject *subject, tc_arena *arena,
                      void *context, tc_error *err)
{
    const tc_pass *pass = context;
    void **results = (void **)tc_arena_alloc(arena, pass->count * sizeof *results);
    tc_status status = TC_OK;

    if (!(*result = (void *)results))
        return tc_fail_memory(err);
    for (size_t i = 0; status == TC_OK && i < pass->count; i++) {
        const tc_walker *part = &pass->parts[i].walker;

        if (part->work)
            status =
                part->work(&results[i], ((void **)worker)[i], subject, arena, part->context, err);
    }
    return status;
}

static tc_status consume(const tc_subject *subject, void *result, void *context, tc_error *err)
{
    const tc_pass *pass = context;
    tc_status status = TC_OK;

    for (size_t i = 0; status == TC_OK && i < pass->count; i++) {
        const tc_walker *part = &pass->parts[i].walker;

        if (part->consume)
            status =
                part->consume(subject, result ? ((void **)result)[i] : NULL, part->context, err);
    }
    return status;
}

tc_status tc_pass_run(tc_pass *pass, tc_error *err)
{
    const tc_walker walker = {pass, worker_new, worker_free, work, consume, &pass->set_aside};
    tc_status status = pass->arena.failed ? tc_fail_memory(err) : TC_OK;

    for (size_t i = 0; status == TC_OK && i < pass->count; i++) {
        const lane *scan = pass->parts[i].scan;

        if (scan)
            status = scan->detector->ops->prepare(scan->detector, &pass->scope, err);
    }
    if (status == TC_OK)
        status = tc_walk(&pass->scope, &walker, err);
    for (size_t i = 0; i < pass->count; i++)
        if (pass->parts[i].end)
            status = pass->parts[i].end(pass->parts[i].end_context, status, err);
    free(pass->parts);
    tc_arena_free(&pass->arena);
    return status;
}

tc_status tc_detect(const tc_scope *scope, const tc_detection *detection, tc_error *err)
{
    tc_pass pass = {*scope};
    tc_status status;

    tc_pass_detect(&pass, *detection, NULL);
    status = tc_pass_run(&pass, err);
    if (detection->set_aside)
        *detection->set_aside += pass.set_aside;
    return status;
}
