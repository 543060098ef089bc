/* What every result names, so that it can be made again: the corpus, the pack and the version. */
#ifndef TC_STAMP_H
#define TC_STAMP_H

#include "analyze/detect/detector.h"
#include "output/style.h"

typedef struct {
    char corpus_digest[TC_SHA256_HEX_SIZE];
    const tc_detector *detector; /* NULL when no rules were used */
    tc_severity fail_on;
    tc_split split;
} tc_stamp;

/* A new object: version, corpus_digest, split and, with rules, pack, pack_digest and fail_on. */
json_t *tc_stamp_json(const tc_stamp *stamp);

/* The last lines of a report. */
void tc_put_stamp(tc_buf *out, tc_style style, const tc_stamp *stamp);
void tc_put_stamp_markdown(tc_buf *out, const tc_stamp *stamp);

/* A new object: id, source, series, unit, taken_at, complete, shortfall, invented and digest. */
json_t *tc_snapshot_json(const tc_snapshot *snapshot);

/* The line that heads a snapshot's part of a report, and says if it is incomplete or invented. */
void tc_put_snapshot_heading(tc_buf *out, tc_style style, const tc_snapshot *snapshot);

#endif
