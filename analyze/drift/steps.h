/* The steps of a comparison, which drift.c and history.c put together. */
#ifndef TC_DRIFT_STEPS_H
#define TC_DRIFT_STEPS_H

#include "analyze/drift/drift.h"

/* Adds the changes between two readings of a server, in drift->before and drift->after. */
tc_status tc_drift_add_changes(tc_drift *drift, const tc_subject *before, const tc_subject *after,
                               const tc_drift_options *options, tc_error *err);

/* Scans the changed servers, and gives each change from number `first` on its gains. */
tc_status tc_drift_find_gains(tc_drift *drift, size_t first, const tc_drift_options *options,
                              tc_error *err);

#endif
