/* A finding with its provenance. */
#ifndef TC_HIT_H
#define TC_HIT_H

#include "scanner/match/finding.h"
#include "store/label.h"
#include "store/subject.h"

typedef struct {
    const tc_snapshot *snapshot;
    const char *server, *url, *fetched_at; /* `url` may be NULL */
    tc_finding finding;
    int64_t definition; /* the tool's id in the store; 0 for a finding on no tool */
} tc_hit;

/* Borrows from all three. */
static inline tc_hit tc_hit_of(const tc_snapshot *snapshot, const tc_subject *subject,
                               const tc_finding *finding)
{
    return (tc_hit){
        snapshot,     subject->name,
        subject->url, subject->fetched_at,
        *finding,     finding->tool == TC_NO_TOOL ? 0 : subject->definition_ids[finding->tool]};
}

/* A copy that outlives the walk, though not the snapshot. Check the arena's `failed`. */
tc_hit tc_hit_keep(tc_hit hit, tc_arena *arena);

/* The verdict that stands for a finding, or NULL. `labels` may be NULL too. */
tc_status tc_label_of(const tc_label **out, const tc_labels *labels, const tc_hit *hit,
                      tc_error *err);

#endif
