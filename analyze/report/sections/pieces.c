#include "analyze/report/sections/sections.h"

void tc_html_figure(tc_buf *out, const tc_rate *rate)
{
    static const char *const signs[] = {"", "≥ ", "≤ "};

    /* None found under a floor sets no upper limit on the true figure, so no limit is given. */
    if (rate->count == 0 && rate->bound == TC_BOUND_FLOOR)
        tc_html(out, "none found");
    else if (rate->count == 0)
        tc_html(out, "under $p", rate->interval.high);
    else
        tc_html(out, "$s$p", signs[rate->bound], tc_rate_value(rate));
}

void tc_html_estimate(tc_buf *out, const tc_rate *rate)
{
    tc_html(out, rate->bound == TC_BOUND_EXACT ? "<b>" : "<b title='a $s'>",
            tc_bound_name(rate->bound));
    tc_html_figure(out, rate);
    tc_html(out, "</b>");
}

void tc_html_refusal(tc_buf *out, const char *reason)
{
    tc_html(out, "<span class=refused><b>refused</b> $t</span>", reason);
}

void tc_html_rate(tc_buf *out, const tc_rate *rate)
{
    if (tc_rate_is_refused(rate)) {
        tc_html_refusal(out, rate->refused);
        return;
    }
    tc_html_estimate(out, rate);
    tc_html(out, " <small>$n of $c, $p to $p", rate->count, rate->of, rate->unit,
            rate->interval.low, rate->interval.high);

    tc_html(out, "</small>");
}

void tc_html_snapshot(tc_buf *out, const tc_snapshot *snapshot)
{
    tc_html(out, "<bdi>$s</bdi> <small>", snapshot->source);
    tc_put_html(out, tc_str_slice(tc_str_of(snapshot->taken_at), 0, strlen("2026-01-04")));
    tc_html(out, "$s$s</small>", snapshot->invented ? " · invented" : "",
            snapshot->complete ? "" : " · incomplete");
}

void tc_html_severity(tc_buf *out, tc_severity severity)
{
    tc_html(out, "<span class='severity $s'>$s</span>", tc_severity_name(severity),
            tc_severity_name(severity));
}
