/* What every result names, so that it can be made again: the corpus, the pack and the version. */
#ifndef TC_STAMP_H
#define TC_STAMP_H

#include "analyze/detect/detector.h"
#include "output/document.h"

typedef struct {
    char corpus_digest[TC_SHA256_HEX_SIZE];
    const tc_detector *detector; /* NULL when no rules were used */
    tc_severity fail_on;
    tc_split split;
} tc_stamp;

/* A new object: version, corpus_digest, split and, with rules, pack, pack_digest and fail_on. */
json_t *tc_stamp_json(const tc_stamp *stamp);

/* The last lines of the prose. The other views begin with tc_doc_stamp(doc, tc_stamp_json(...)). */
void tc_show_stamp(tc_doc *doc, const tc_stamp *stamp);

/* The heading of a snapshot's part of the prose, which says if it is incomplete or invented. */
void tc_show_snapshot_heading(tc_doc *doc, const tc_snapshot *snapshot);

/* The same as one cell. */
void tc_show_snapshot_cell(tc_doc *doc, const tc_snapshot *snapshot);

/* A new object: id, source, series, unit, taken_at, complete, shortfall, invented and digest. */
json_t *tc_snapshot_json(const tc_snapshot *snapshot);

#endif
