/* Saying what a scan did not cover. */
#ifndef TC_RENDER_CAVEATS_H
#define TC_RENDER_CAVEATS_H

#include "analyze/detect/caveats.h"
#include "output/document.h"

/* Appends raw text, one caveat a line, and nothing when the scan was whole. */
void tc_put_caveats(tc_buf *out, const tc_caveats *caveats);

/* An item for each, after the snapshot's name and `whose`. Either may be NULL. */
void tc_show_caveats(tc_doc *doc, const tc_snapshot *snapshot, const char *whose,
                     const tc_caveats *caveats);

/* For a result that is a list: each as an aside, and that the snapshot is incomplete. */
void tc_show_caveats_aside(tc_doc *doc, const tc_snapshot *snapshot, const tc_caveats *caveats);

/* As tc_json_with: adds left_out[], unscanned, unread, partly_unknown and coverage_confirmed. */
json_t *tc_json_with_caveats(json_t *object, const tc_caveats *caveats);

#endif
