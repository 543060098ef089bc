/* A rate or its refusal, in words and as data. The words are raw text, for a cell or a line. */
#ifndef TC_RENDER_RATE_H
#define TC_RENDER_RATE_H

#include "analyze/stats/rate.h"
#include "output/document.h"

/* "7 of 727 servers, 1.0% (95% interval 0.47% to 2.0%)", or "refused: why". */
void tc_put_rate(tc_buf *out, const tc_rate *rate);

/* The part after the counts, for a table: "1.0% (0.47% to 2.0%)", or "refused: why". */
void tc_put_share(tc_buf *out, const tc_rate *rate);

/* A new object: count, of, unit, rate, low, high, bound and any clusters; or `refused` alone. */
json_t *tc_rate_json(const tc_rate *rate);

/* Those keys, as CSV columns. */
#define TC_RATE_COLUMNS "count,of,unit,rate,low,high,bound,refused"

/* A share, rounded as rates are. */
json_t *tc_share_json(double share);

/* Two cells: "7 of 727" and the share with its interval; or an empty one and the refusal. */
void tc_show_rate_cells(tc_doc *doc, const tc_rate *rate);

/* "0.031", "1.2e-07" or "1", and the same as a new value. */
void tc_put_p_value(tc_buf *out, double p);
json_t *tc_p_value_json(double p);

#endif
