/* What scanning a snapshot did not cover. Every result that rests on a scan shows these. */
#ifndef TC_CAVEATS_H
#define TC_CAVEATS_H

#include "analyze/detect/detector.h"

/* Start it as {0}. */
typedef struct {
    size_t unscanned;       /* times that a rule could not be decided on a text */
    tc_buf first_unscanned; /* which rule, where and why */
    size_t unread;          /* subjects with a gap: text that a model would see and we did not */
    tc_buf first_unread;
    size_t partly_unknown;  /* definitions with a field that extraction could not resolve */
    size_t foreign;         /* texts in a language that the learned model cannot judge */
    bool unconfirmed;       /* an external scanner did not confirm its coverage */
    tc_rule_info *left_out; /* rules that did not run, with the fields they lacked in `needs` */
    size_t left_out_count;
} tc_caveats;

/* Call it for each subject that was scanned. */
void tc_caveats_add(tc_caveats *caveats, const tc_subject *subject, const tc_findings *findings);

/* Call it after the walk, when an external scanner has declared its needs. */
tc_status tc_caveats_finish(tc_caveats *caveats, const tc_snapshot *snapshot,
                            const tc_detector *detector, tc_error *err);

void tc_caveats_free(tc_caveats *caveats);

#endif
