/* Showing published figures beside ours. */
#ifndef TC_RENDER_REPRODUCE_H
#define TC_RENDER_REPRODUCE_H

#include "analyze/detect/page.h"
#include "analyze/reproduce/reproduce.h"
#include "output/rows.h"

/* Raw text: "20 of 467 (4.3%)", "24.0%" or "590". */
void tc_put_stated(tc_buf *out, const tc_claim *claim, size_t edition);

/* Raw text: "differs (p = 0.0012)", "consistent", "no verdict" or "cannot be measured". */
void tc_put_claim_verdict(tc_buf *out, const tc_claim_verdict *verdict);

void tc_page_reproduction(const tc_page *page, const tc_reproduction *result);

/* Adds the result's members to an object, which it takes over and returns. */
json_t *tc_reproduction_json(json_t *object, const tc_reproduction *result);

/* One row for each claim, snapshot and edition. */
void tc_reproduction_rows(tc_rows *rows, const tc_reproduction *result);

#define TC_REPRODUCTION_COLUMNS                                                                 \
    "study,claim,source,snapshot,complete,against,stated_count,stated_of,stated_rate,count,of," \
    "unit,rate,low,high,bound,verdict,test,p,why,all_rules_count,all_rules_of,pack_digest"

#endif
