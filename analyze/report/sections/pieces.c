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

void tc_html_refusal(tc_buf *out, const char *reason)
{
    tc_html(out, "<span class=refused><b>refused</b> $t</span>", reason);
}

void tc_html_open_link(tc_buf *out, tc_behind behind)
{
    tc_html(out, "<a href='#findings?snapshot=$i&amp;severity=$s", (size_t)behind.snapshot->id,
            tc_severity_name(behind.least));
    tc_html(out, behind.code ? "&amp;code=$u" : "", behind.code);
    tc_html(out, behind.rule ? "&amp;rule=$u'>" : "'>", behind.rule);
}

void tc_html_linked_rate(tc_buf *out, const tc_rate *rate, tc_behind behind)
{
    const bool linked = behind.snapshot && rate->count > 0;

    if (tc_rate_is_refused(rate)) {
        tc_html_refusal(out, rate->refused);
        return;
    }
    tc_html(out, "<b>");
    tc_html_figure(out, rate);
    tc_html(out, "</b> <small>");
    if (linked)
        tc_html_open_link(out, behind);
    tc_html(out, linked ? "$n of $c</a>" : "$n of $c", rate->count, rate->of, rate->unit);
    if (rate->count > 0)
        tc_html(out, ", $p&nbsp;to&nbsp;$p", rate->interval.low, rate->interval.high);
    else if (rate->bound == TC_BOUND_FLOOR)
        tc_html(out, ", of what was seen");
    tc_html(out, "</small>");
}

void tc_html_rate(tc_buf *out, const tc_rate *rate)
{
    tc_html_linked_rate(out, rate, (tc_behind){0});
}

void tc_html_snapshot(tc_buf *out, const tc_snapshot *snapshot)
{
    tc_html(out, "<bdi>$s</bdi> <small>", snapshot->label);
    tc_put_html(out, tc_str_slice(tc_str_of(snapshot->taken_at), 0, strlen("2026-01-04")));
    tc_html(out, "$s$s</small>", snapshot->invented ? " · invented" : "",
            snapshot->complete ? "" : " · incomplete");
}

void tc_html_severity(tc_buf *out, tc_severity severity)
{
    tc_html(out, "<span class='severity $s'>$s</span>", tc_severity_name(severity),
            tc_severity_name(severity));
}
