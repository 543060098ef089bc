/* One snapshot's part of the output of `rates`. Only the chosen codes are shown. */
#ifndef TC_RENDER_RATES_H
#define TC_RENDER_RATES_H

#include "analyze/detect/codes.h"
#include "analyze/rates/rates.h"
#include "analyze/stats/show.h"

void tc_show_rates(tc_doc *doc, const tc_rates *rates, tc_code_choice codes);

/* A new object, or NULL when memory runs out. */
json_t *tc_rates_json(const tc_rates *rates, tc_code_choice codes);

/* Adds a row for each figure. */
void tc_rates_rows(tc_doc *doc, const tc_rates *rates, tc_code_choice codes);

#define TC_RATES_COLUMNS \
    "snapshot,source,complete,figure," TC_RATE_COLUMNS ",findings,tools,note,gates"

#endif
