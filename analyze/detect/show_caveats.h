/* Saying what a scan did not cover. */
#ifndef TC_RENDER_CAVEATS_H
#define TC_RENDER_CAVEATS_H

#include "analyze/detect/caveats.h"
#include "base/json/json.h"

/* Appends raw text, one caveat a line, and nothing when the scan was whole. */
void tc_put_caveats(tc_buf *out, const tc_caveats *caveats);

/* As tc_json_with: adds left_out[], unscanned, partly_unknown and coverage_confirmed. */
json_t *tc_json_with_caveats(json_t *object, const tc_caveats *caveats);

#endif
