/* What a gate makes of a snapshot's subjects, at every severity at once. */
#ifndef TC_GATES_H
#define TC_GATES_H

#include "analyze/detect/caveats.h"
#include "analyze/detect/pass.h"
#include "analyze/stats/rate.h"
#include "base/map.h"

/* One subject's verdict at each severity. That of several, such as a publisher's, is their `|`. */
typedef size_t tc_standing;

tc_standing tc_standing_of(const tc_findings *findings);
tc_gate tc_standing_at(tc_standing standing, tc_severity fail_on);

/* Merges a standing into a map of them. */
tc_status tc_standings_add(tc_map *standings, tc_str key, tc_standing standing, tc_error *err);

/* The gated, of all but the incomplete. */
tc_cluster tc_standings_count(const tc_map *standings, tc_severity fail_on);

/* It borrows the snapshot and the detector. */
typedef struct {
    const tc_snapshot *snapshot;
    const tc_detector *detector;
    tc_map subjects;  /* the standing of each ok one, in order of name */
    size_t set_aside; /* tests and attacks, which are in no figure */
    tc_caveats caveats;
} tc_gates;

/* `out` is ready when the pass has run. Free it after a failure too. */
void tc_gates_join(tc_gates *out, tc_pass *pass, tc_detector *detector);
void tc_gates_free(tc_gates *gates);

/* The gate rate over the subjects. */
tc_rate tc_gates_rate(const tc_gates *gates, tc_severity fail_on);

/* The same over groups of them, such as repositories, which `unit` names. */
tc_rate tc_gates_rate_over(const tc_gates *gates, const tc_map *standings, const char *unit,
                           tc_severity fail_on);

/*
 * Makes a gate rate from its counts. It is a floor if a gating rule lacked a field, and refused if
 * every one did. Call it after the walk, when an external scanner has declared its needs.
 */
tc_rate tc_gate_rate(size_t gated, size_t decided, const char *unit, const tc_snapshot *snapshot,
                     const tc_detector *detector, tc_severity fail_on);

#endif
