#include "analyze/stats/show.h"

#include <math.h>

#include "base/json/json.h"

static void put_estimate(tc_buf *out, const tc_rate *rate, bool in_full)
{
    if (rate->count == 0) {
        tc_buf_puts(out, in_full ? "which means under " : "under ");
        tc_put_percent(out, rate->interval.high);
        tc_buf_puts(out, in_full ? " (95% interval)" : "");
    } else {
        tc_put_percent(out, tc_rate_value(rate));
        tc_buf_puts(out, in_full ? " (95% interval " : " (");
        tc_put_percent(out, rate->interval.low);
        tc_buf_puts(out, " to ");
        tc_put_percent(out, rate->interval.high);
        tc_buf_putc(out, ')');
    }
    if (rate->count == 0 && rate->bound == TC_BOUND_FLOOR)
        tc_buf_puts(out, " in what could be seen");
    else if (rate->bound != TC_BOUND_EXACT)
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
    tc_put_count(out, rate->count);
    tc_buf_puts(out, " of ");
    tc_put_counted(out, rate->of, rate->unit);
    tc_buf_puts(out, ", ");
    put_estimate(out, rate, true);
}

json_t *tc_share_json(double share)
{
    return json_real(round(share * 1e7) / 1e7);
}

json_t *tc_rate_json(const tc_rate *rate)
{
    if (tc_rate_is_refused(rate))
        return json_pack("{s:o}", "refused", tc_json_text(rate->refused));
    return json_pack("{s:o, s:o, s:s, s:o, s:o, s:o, s:s}", "count", tc_json_count(rate->count),
                     "of", tc_json_count(rate->of), "unit", rate->unit, "rate",
                     tc_share_json(tc_rate_value(rate)), "low", tc_share_json(rate->interval.low),
                     "high", tc_share_json(rate->interval.high), "bound",
                     tc_bound_name(rate->bound));
}
