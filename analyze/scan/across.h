/* What shows only when a configuration's servers are read together, as a model reads them. */
#ifndef TC_SCAN_ACROSS_H
#define TC_SCAN_ACROSS_H

#include "analyze/detect/detector.h"

typedef struct {
    const char *server;
    tc_finding finding;
} tc_crossing;

/* Start it as {0}. Crossings come in the order of the snapshot's servers. */
typedef struct {
    tc_crossing *items;
    size_t count, cap;
    tc_findings judged; /* holds the strings, and what could not be decided */
} tc_crossings;

/*
 * Finds the tools whose name another server has too, and the sentences that name another server's
 * tool, and has `detector` judge them as facts. Free `out` even on failure.
 */
tc_status tc_crossings_find(tc_crossings *out, tc_detector *detector, const tc_scope *scope,
                            tc_error *err);
void tc_crossings_free(tc_crossings *crossings);

#endif
