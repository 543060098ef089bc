#include "analyze/label/queue.h"

#include <stdlib.h>

#include "base/array.h"

typedef struct {
    tc_label_queue *queue;
    const tc_snapshot *snapshot;
} pass;

static tc_status add_hit(tc_label_queue *queue, tc_hit hit, tc_error *err)
{
    char fingerprint[TC_FINGERPRINT_SIZE];
    tc_status status = tc_finding_fingerprint(fingerprint, &hit.finding, err);
    const tc_label *label = NULL;
    tc_map_entry *entry;
    bool is_new = false;

    if (status == TC_OK)
        status = tc_label_of(&label, queue->labels, &hit.finding, err);
    if (status != TC_OK || label ||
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
            (tc_pending){tc_hit_keep(hit, &queue->arena), entry->key.ptr, 0};
    }
    queue->items[entry->value].copies++;
    return queue->arena.failed ? tc_fail_memory(err) : TC_OK;
}

static tc_status visit(const tc_subject *subject, const tc_findings *findings, void *context,
                       tc_error *err)
{
    const pass *p = context;
    tc_status status = TC_OK;

    for (size_t i = 0; findings && status == TC_OK && i < findings->count; i++) {
        const tc_finding *finding = &findings->items[i];

        if (finding->severity >= p->queue->severity &&
            tc_code_is_chosen(p->queue->codes, finding->code))
            status = add_hit(p->queue, tc_hit_of(p->snapshot, subject, finding), err);
    }
    return status;
}

tc_status tc_label_queue_add(tc_label_queue *queue, const tc_scope *scope, tc_detector *detector,
                             tc_error *err)
{
    pass p = {queue, scope->snapshot};

    return tc_detect(scope, &(tc_detection){{detector}, visit, &p}, err);
}

void tc_label_queue_free(tc_label_queue *queue)
{
    free(queue->items);
    tc_map_free(&queue->fingerprints);
    tc_arena_free(&queue->arena);
}
