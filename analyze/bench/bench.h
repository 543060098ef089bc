/*
 * Scanners side by side. The result is JSON, as `bench --format json` gives it, and its prose and
 * chart are made from that alone, so the report can show one that the store has kept.
 */
#ifndef TC_BENCH_H
#define TC_BENCH_H

#include "analyze/recall/attacks.h"
#include "output/document.h"

enum { TC_BENCH_MAX_SCANNERS = TC_MAX_TABLE_COLUMNS - 2 };

typedef struct {
    tc_scope scope; /* all but the snapshot */
    const tc_snapshots *snapshots;
    const tc_attacks *attacks; /* its store is NULL when there are none */
    tc_severity fail_on;
    tc_detector *detectors[TC_BENCH_MAX_SCANNERS];
    size_t count;
} tc_bench;

/* Runs each scanner alone, so that its time is its own. `out` has fail_on, scanners and agreement.
 */
tc_status tc_bench_run(json_t **out, const tc_bench *bench, tc_error *err);

/* Whether some scanner has a rate. */
bool tc_bench_has_figure(const json_t *result);

void tc_show_bench(tc_doc *doc, const json_t *result);

/* Appends an SVG image of recall against gate rate. False, with nothing, if the result lacks
 * either. */
bool tc_put_bench_chart(tc_buf *out, const json_t *result);

/* A scanner's own name for itself, else the one that it was given by. */
const char *tc_bench_title(const json_t *scanner);

#endif
