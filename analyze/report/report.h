/* One page of everything. Every figure on it is another command's, gathered here and only drawn. */
#ifndef TC_REPORT_H
#define TC_REPORT_H

#include "analyze/detect/stamp.h"
#include "analyze/money/vocab.h"
#include "analyze/rates/rates.h"
#include "analyze/recall/recall.h"
#include "analyze/report/selection.h"
#include "analyze/reproduce/reproduce.h"

/* The page says when one of these made it leave something out. */
enum {
    TC_REPORT_MAX_SNAPSHOTS = 40,
    TC_REPORT_MAX_CODES = 300, /* to filter by */
    TC_REPORT_MAX_RULES = 40,  /* in one snapshot */
    TC_REPORT_MAX_VERIFIED = 20,
    TC_REPORT_MAX_SERIES = 12,
    TC_REPORT_MAX_POINTS = 60, /* in one series */
};

typedef struct {
    tc_scope scope; /* all but the snapshot */
    const tc_snapshots *snapshots;
    tc_detector *detector;
    tc_detector *before, *after; /* two calibrations of one scanner */
    const tc_attacks *attacks;   /* if its store is NULL, the sets among the snapshots are used */
    tc_stamp stamp;
} tc_overview_input;

typedef struct {
    tc_rates rates;
    tc_rate before, after;
    tc_vocab vocab;
} tc_overview_snapshot;

typedef struct {
    const tc_snapshot *snapshot;
    tc_rate gated;
} tc_overview_point;

typedef struct {
    tc_overview_point points[TC_REPORT_MAX_POINTS]; /* from oldest to newest */
    size_t count, left_out;
} tc_overview_series;

/* Start it as {0}. It borrows from its input. */
typedef struct {
    tc_overview_input input;
    tc_overview_snapshot *snapshots; /* the first TC_REPORT_MAX_SNAPSHOTS of the input's */
    size_t snapshot_count;
    tc_overview_series *series; /* of those snapshots, where the store has two or more */
    size_t series_count, series_left_out;
    tc_recall recall;
    json_t *bench;    /* or NULL */
    json_t *verified; /* the stored results of `verify` */
    tc_reproduction reproduction;
    tc_selection findings;
    tc_labels labels;
    tc_lexicon *lexicon;
    tc_snapshots stored;
    tc_snapshot sets[TC_REPORT_MAX_SNAPSHOTS]; /* those that hold nothing but attacks */
    size_t set_count;
} tc_overview;

/*
 * The first reads `stored` and `verified`, which is a page already if there is no corpus. The
 * second adds the rest. Free the report after a failure too.
 */
tc_status tc_overview_open(tc_overview *out, tc_store *store, tc_error *err);
tc_status tc_overview_gather(tc_overview *out, const tc_overview_input *input, tc_error *err);
void tc_overview_free(tc_overview *report);

/* The snapshot of the first screen. There must be one. */
const tc_overview_snapshot *tc_overview_main(const tc_overview *report);

/* Appends the whole page, which refers to nothing outside itself. */
void tc_put_overview_html(tc_buf *out, const tc_overview *report, const tc_secrets *secrets);

#endif
