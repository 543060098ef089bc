#include "analyze/label/queue.h"

#include <inttypes.h>
#include <stdlib.h>

#include "analyze/rates/sample.h"
#include "base/array.h"

typedef struct {
    tc_hit hit;
    const tc_label *label;
    bool merged; /* into another finding, which is counted in its place */
    uint64_t rank;
    size_t arrival, lot;
} candidate;

typedef struct {
    tc_label_queue *queue;
    const tc_snapshot *snapshot;

    /* A sample is known only when the walk has ended. */
    candidate *held;
    size_t count, cap;
    tc_arena arena;
} pass;

static tc_status offer(tc_label_queue *queue, const candidate *next, tc_error *err)
{
    char fingerprint[TC_FINGERPRINT_SIZE];
    tc_status status = tc_finding_fingerprint(fingerprint, &next->hit.finding, err);
    tc_map_entry *entry;
    tc_pending *pending;
    bool is_new = false;

    if (status != TC_OK || next->label ||
        (queue->prefix && !tc_str_starts(tc_str_of(fingerprint), queue->prefix)))
        return status;
    if (!(entry = tc_map_put(&queue->fingerprints, tc_str_of(fingerprint), &is_new)))
        return tc_fail_memory(err);
    if (is_new)
        entry->value = queue->fingerprints.count - 1;
    if (entry->value >= queue->limit)
        return TC_OK;
    if (is_new) {
        if (!TC_RESERVE(queue->items, queue->cap, queue->count + 1))
            return tc_fail_memory(err);
        queue->items[queue->count++] =
            (tc_pending){tc_hit_keep(next->hit, &queue->arena), entry->key.ptr, 0, next->lot};
    }
    pending = &queue->items[entry->value];
    pending->copies += !next->merged;
    if (pending->lot != next->lot)
        pending->lot = 0;
    return queue->arena.failed ? tc_fail_memory(err) : TC_OK;
}

static tc_status hold(pass *p, candidate next, tc_error *err)
{
    tc_label_queue *queue = p->queue;
    tc_map_entry *lot = NULL;
    tc_buf key = {0};

    tc_buf_printf(&key, "%" PRId64 " %s\n%s", p->snapshot->id, next.hit.finding.rule,
                  next.hit.server);
    if (!key.failed)
        lot = tc_map_put(&queue->lots, tc_buf_str(&key), NULL);
    tc_buf_free(&key);
    if (!lot || !TC_RESERVE(p->held, p->cap, p->count + 1))
        return tc_fail_memory(err);
    lot->value |= next.label && next.label->verdict == TC_VERDICT_TRUE;
    next.lot = (size_t)(lot - queue->lots.entries) + 1;
    next.rank = tc_sample_rank(tc_str_of(next.hit.server), queue->seed);
    next.arrival = p->count;
    next.hit = tc_hit_keep(next.hit, &p->arena);
    p->held[p->count++] = next;
    return p->arena.failed ? tc_fail_memory(err) : TC_OK;
}

static tc_status visit(const tc_subject *subject, const tc_findings *findings, void *context,
                       tc_error *err)
{
    pass *p = context;
    tc_label_queue *queue = p->queue;
    const tc_finding *finding;
    tc_status status = TC_OK;

    for (size_t i = 0; findings && status == TC_OK && (finding = tc_findings_unmerged(findings, i));
         i++) {
        candidate next = {tc_hit_of(p->snapshot, subject, finding), .merged = i >= findings->count};

        if (finding->severity >= queue->severity &&
            tc_code_is_chosen(queue->codes, finding->code) &&
            (status = tc_label_of(&next.label, queue->labels, &next.hit, err)) == TC_OK)
            status = queue->sample ? hold(p, next, err) : offer(queue, &next, err);
    }
    return status;
}

static int by_rank(const void *left, const void *right)
{
    const candidate *a = left, *b = right;

    return a->rank != b->rank ? TC_COMPARE(a->rank, b->rank) : TC_COMPARE(a->arrival, b->arrival);
}

tc_status tc_label_queue_add(tc_label_queue *queue, const tc_scope *scope, tc_detector *detector,
                             tc_error *err)
{
    pass p = {queue, scope->snapshot};
    tc_status status = tc_detect(scope, &(tc_detection){{detector}, visit, &p}, err);

    tc_sort(p.held, p.count, sizeof *p.held, by_rank);
    for (size_t i = 0, subjects = 0; status == TC_OK && i < p.count; i++) {
        subjects += i == 0 || p.held[i].rank != p.held[i - 1].rank;
        if (subjects <= queue->sample && !queue->lots.entries[p.held[i].lot - 1].value)
            status = offer(queue, &p.held[i], err);
    }
    free(p.held);
    tc_arena_free(&p.arena);
    return status;
}

void tc_label_queue_free(tc_label_queue *queue)
{
    free(queue->items);
    tc_map_free(&queue->fingerprints);
    tc_map_free(&queue->lots);
    tc_arena_free(&queue->arena);
}
