/* Showing published figures beside ours. */
#ifndef TC_RENDER_REPRODUCE_H
#define TC_RENDER_REPRODUCE_H

#include "analyze/reproduce/reproduce.h"
#include "output/document.h"

/* Raw text: "20 of 467 (4.3%)", "24.0%" or "590". */
void tc_put_stated(tc_buf *out, const tc_claim *claim, size_t edition);

/* Raw text: "differs (p = 0.0012)", "consistent", "no verdict" or "cannot be measured". */
void tc_put_claim_verdict(tc_buf *out, const tc_claim_verdict *verdict);

/* The prose, the data, and a row for each claim, snapshot and edition. */
void tc_show_reproduction(tc_doc *doc, const tc_reproduction *result);

#endif
