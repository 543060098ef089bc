/* A rule reports only its first match in a text. This finds the others. */
#ifndef TC_DRIFT_MATCHES_H
#define TC_DRIFT_MATCHES_H

#include "analyze/drift/drift.h"

enum { TC_MAX_MATCHES = 16 };

typedef struct tc_matches {
    struct {
        size_t start, end;
    } items[TC_MAX_MATCHES];
    size_t count;
} tc_matches;

/* The gating matches of a finding's code in its text, its own first. */
tc_status tc_matches_find(tc_matches *out, const tc_finding *finding, const tc_subject *subject,
                          tc_fields supplied, const tc_drift_options *options, tc_error *err);

#endif
