/* The steps of a comparison, which drift.c and history.c put together. */
#ifndef TC_DRIFT_STEPS_H
#define TC_DRIFT_STEPS_H

#include "analyze/drift/drift.h"
#include "base/map.h"

/* Whether the subject shows anything: its tools, or at least text of its own. */
bool tc_subject_tells(const tc_subject *subject);

/* Whether an earlier reading, which tells something, can stand against a later one. */
static inline bool tc_outcomes_compare(tc_outcome before, tc_outcome after)
{
    return tc_outcome_is_read(before) || !tc_outcome_is_read(after);
}

/* Adds the changes between two readings of a server, in drift->before and drift->after. */
tc_status tc_drift_add_changes(tc_drift *drift, const tc_subject *before, const tc_subject *after,
                               tc_basis basis, const tc_drift_options *options, tc_error *err);

/*
 * Scans the changed servers, and gives each change from number `first` on its gains. Those that are
 * not against OLD stay only if they gate or could not be scanned.
 */
tc_status tc_drift_find_gains(tc_drift *drift, size_t first, const tc_drift_options *options,
                              tc_error *err);

/* Scans at least the servers that are the keys of the map. */
tc_status tc_drift_scan(tc_drift *drift, const tc_snapshot *snapshot, const tc_map *servers,
                        tc_detection detection, const tc_drift_options *options, tc_error *err);

#endif
