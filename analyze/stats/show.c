#include "analyze/stats/show.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/json/json.h"

/* A p-value that is smaller has underflowed, or nearly. */
static const double least_p = 1e-300;

static void put_estimate(tc_buf *out, const tc_rate *rate, bool in_full)
{
    /* What could not be read may hold any number, so there is no upper limit to give. */
    if (rate->count == 0 && rate->bound == TC_BOUND_FLOOR) {
        tc_buf_puts(out, "a floor, with no upper limit");
        return;
    }
    if (rate->count == 0)
        tc_put_words(out, in_full ? "which means under $p (95% interval)" : "under $p",
                     rate->interval.high);
    else
        tc_put_words(out, in_full ? "$p (95% interval $p to $p)" : "$p ($p to $p)",
                     tc_rate_value(rate), rate->interval.low, rate->interval.high);
    if (rate->bound != TC_BOUND_EXACT)
        tc_buf_printf(out, ", a %s", tc_bound_name(rate->bound));
}

void tc_put_share(tc_buf *out, const tc_rate *rate)
{
    if (tc_rate_is_refused(rate))
        tc_buf_printf(out, "refused: %s", rate->refused);
    else
        put_estimate(out, rate, false);
}

void tc_put_rate(tc_buf *out, const tc_rate *rate)
{
    if (tc_rate_is_refused(rate)) {
        tc_put_share(out, rate);
        return;
    }
    tc_put_words(out, "$n of $c, ", rate->count, rate->of, rate->unit);
    put_estimate(out, rate, true);
}

json_t *tc_share_json(double share)
{
    return json_real(round(share * 1e7) / 1e7);
}

json_t *tc_rate_json(const tc_rate *rate)
{
    json_t *object;

    if (tc_rate_is_refused(rate))
        return json_pack("{s:o}", "refused", tc_json_text(rate->refused));
    object =
        json_pack("{s:o, s:o, s:s, s:o, s:o, s:o, s:s}", "count", tc_json_count(rate->count), "of",
                  tc_json_count(rate->of), "unit", rate->unit, "rate",
                  tc_share_json(tc_rate_value(rate)), "low", tc_share_json(rate->interval.low),
                  "high", tc_share_json(rate->interval.high), "bound", tc_bound_name(rate->bound));
    return rate->clusters ? tc_json_with(object, "clusters", tc_json_count(rate->clusters))
                          : object;
}

void tc_show_rate_cells(tc_doc *doc, const tc_rate *rate)
{
    tc_buf *counts = tc_doc_cell(doc, TC_TINT_NONE);

    if (!tc_rate_is_refused(rate))
        tc_put_words(counts, "$n of $n", rate->count, rate->of);
    tc_put_share(tc_doc_cell(doc, TC_TINT_NONE), rate);
}

void tc_put_p_value(tc_buf *out, double p)
{
    tc_buf_printf(out, p < least_p ? "under %.2g" : "%.2g", p < least_p ? least_p : p);
}

/* Rounded, so that the last digits of a machine's logarithms do not show. */
json_t *tc_p_value_json(double p)
{
    char digits[sizeof "1.23456789e-308"];

    (void)snprintf(digits, sizeof digits, "%.9g", p < least_p ? 0 : p);
    return json_real(strtod(digits, NULL));
}
