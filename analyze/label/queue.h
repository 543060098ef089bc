/* The findings that wait for a verdict: one for each fingerprint, however many servers have it. */
#ifndef TC_LABEL_QUEUE_H
#define TC_LABEL_QUEUE_H

#include "analyze/detect/codes.h"
#include "analyze/detect/hit.h"
#include "store/label.h"

typedef struct {
    tc_hit hit; /* where it was first seen */
    const char *fingerprint;
    size_t copies; /* findings with this fingerprint, among those that were gone through */

    /*
     * In a sample, the findings of one rule on one server share a number above 0. Once one of them
     * is true, the others can change no estimate.
     */
    size_t lot;
} tc_pending;

/* Set the members up to `limit`, and the rest to zero. */
typedef struct {
    tc_severity severity; /* the least */
    tc_code_choice codes;
    const char *prefix;      /* of the fingerprint; NULL: any */
    const tc_labels *labels; /* findings that have one of these are passed over; or NULL */
    size_t sample, seed;     /* only so many subjects of each snapshot (rates/sample.h); 0: all */
    size_t limit;            /* of `items` */

    tc_pending *items;
    size_t count, cap;
    tc_map fingerprints; /* all that were met, within the limit or not */
    tc_map lots;         /* whether each has a true finding */
    tc_arena arena;
} tc_label_queue;

tc_status tc_label_queue_add(tc_label_queue *queue, const tc_scope *scope, tc_detector *detector,
                             tc_error *err);
void tc_label_queue_free(tc_label_queue *queue);

#endif
