#include "analyze/report/sections/chart.h"

#include <math.h>

#include "analyze/report/sections/sections.h"
#include "base/clock.h"

/* Pixels from the top of a chart with two axes. */
static const double plot_top = 14, plot_bottom = 194, tick_line = 212, name_line = 232;

/* The least share of the width between two dates, in a narrow chart and in a wide one. */
static const double narrow_gap = 34, wide_gap = 12;

/* None found under a floor sets no upper limit, so no interval is drawn. */
static double high_of(const tc_rate *rate)
{
    return rate->count == 0 && rate->bound == TC_BOUND_FLOOR ? 0 : rate->interval.high;
}

void tc_axis_cover(tc_axis *axis, const tc_rate *rate)
{
    if (!tc_rate_is_refused(rate))
        axis->top = fmax(axis->top, high_of(rate));
}

void tc_axis_round(tc_axis *axis)
{
    static const double steps[] = {1, 2, 5, 10};
    double wanted = axis->top > 0 ? axis->top / 5 : 0.01;
    double power = pow(10, floor(log10(wanted))), step = power;

    for (size_t i = 0; i < TC_COUNT(steps) && step < wanted * 0.9999; i++)
        step = power * steps[i];
    axis->steps = (int)fmax(1, ceil(axis->top / step - 1e-6));
    axis->top = step * axis->steps;
}

static double across(tc_axis axis, double value)
{
    return 100 * value / axis.top;
}

static double down(tc_axis axis, double value)
{
    return plot_bottom - (plot_bottom - plot_top) * value / axis.top;
}

static double tick(tc_axis axis, int index)
{
    return axis.top * index / axis.steps;
}

static void put_interval(tc_buf *out, tc_axis axis, const tc_rate *rate, const char *kind, double y)
{
    if (tc_rate_is_refused(rate))
        return;
    tc_html(out,
            "<g class=$s><line class=interval x1=$f% x2=$f% y1=$f% y2=$f% />"
            "<circle class=point cx=$f% cy=$f% r=5 /></g>",
            kind, across(axis, rate->interval.low), across(axis, high_of(rate)), y, y,
            across(axis, tc_rate_value(rate)), y);
}

/* The figures stand beside the strip as text, so a screen reader can pass over it. */
static void begin_strip(tc_buf *out, tc_axis axis)
{
    tc_html(out, "<div class=strip><svg aria-hidden=true>");
    for (int i = 0; i <= axis.steps; i++) {
        double x = across(axis, tick(axis, i));

        tc_html(out, "<line class=grid x1=$f% x2=$f% y2=100% />", x, x);
    }
}

void tc_chart_strip(tc_buf *out, tc_axis axis, const tc_rate *first, const tc_rate *second)
{
    begin_strip(out, axis);
    put_interval(out, axis, first, "first", second ? 70 : 50);
    if (second)
        put_interval(out, axis, second, "second", 30);
    tc_html(out, "</svg></div>");
}

void tc_chart_strip_marked(tc_buf *out, tc_axis axis, const tc_rate *rate, const double *marks,
                           size_t count)
{
    begin_strip(out, axis);
    for (size_t i = 0; i < count; i++)
        tc_html(out, "<g class='second mark-$n'><circle class=point cx=$f% cy=35% r=5 /></g>", i,
                across(axis, marks[i]));
    put_interval(out, axis, rate, "first", 65);
    tc_html(out, "</svg></div>");
}

void tc_chart_strip_axis(tc_buf *out, tc_axis axis, const char *name)
{
    tc_html(out, "<div class='row axis'><div></div><div class=strip>"
                 "<svg aria-hidden=true text-anchor=middle>");
    for (int i = 0; i <= axis.steps; i++) {
        tc_html(out, "<text x=$f% y=15>", across(axis, tick(axis, i)));
        tc_buf_printf(out, "%g%%</text>", 100 * tick(axis, i));
    }
    tc_html(out, "<text x=50% y=35>$s</text></svg></div></div>\n", name);
}

static void begin_plot(tc_buf *out, tc_axis axis, const char *x_name, const char *y_name)
{
    tc_html(out,
            "<div class=plot><svg class=first height=240 text-anchor=middle role=img "
            "aria-label='$s by $s'>",
            y_name, x_name);
    for (int i = 0; i <= axis.steps; i++) {
        double y = down(axis, tick(axis, i));

        tc_html(out, "<line class=grid x2=100% y1=$f y2=$f /><text x=-6 y=$f text-anchor=end>", y,
                y, y + 4);
        tc_buf_printf(out, "%g%%</text>", 100 * tick(axis, i));
    }
    tc_html(out, "<text transform='rotate(-90)' x=$f y=-46>$s</text><text x=50% y=$f>$s</text>",
            -(plot_top + plot_bottom) / 2, y_name, name_line, x_name);
}

static double place_in_time(const tc_dated_rate *points, size_t count, size_t index)
{
    double span = (double)(points[count - 1].time - points[0].time);
    double share = span > 0 ? (double)(points[index].time - points[0].time) / span
                            : (double)index / fmax(1, (double)count - 1);

    return 10 + 80 * share;
}

static void put_dated_label(tc_buf *out, tc_axis axis, const tc_dated_rate *point, double x,
                            bool always)
{
    char date[TC_TIME_SIZE];

    tc_time_format(date, point->time);
    date[strlen("2026-01-04")] = '\0';
    tc_html(out, "<g$s><text x=$f% y=$f>$s</text>", always ? "" : " class=roomy", x, tick_line,
            date);
    if (tc_rate_is_refused(point->rate)) {
        tc_html(out, "<text class=refusal x=$f% y=$f>refused", x, plot_bottom - 24);
    } else {
        tc_html(out, "<text class=value x=$f% y=$f dx=$f text-anchor=$s>", x,
                down(axis, tc_rate_value(point->rate)) - 10, x < 50 ? 9.0 : -9.0,
                x < 50 ? "start" : "end");
        tc_html_figure(out, point->rate);
    }
    tc_html(out, "</text></g>");
}

void tc_chart_time(tc_buf *out, const tc_dated_rate *points, size_t count, const char *name)
{
    const double last = place_in_time(points, count, count - 1);
    double labelled = -narrow_gap, always_labelled = -narrow_gap;
    tc_axis axis = {0};

    for (size_t i = 0; i < count; i++)
        tc_axis_cover(&axis, points[i].rate);
    tc_axis_round(&axis);
    begin_plot(out, axis, "date of the snapshot", name);
    for (size_t i = 0; i < count; i++) {
        const tc_rate *rate = points[i].rate, *next = i + 1 < count ? points[i + 1].rate : NULL;
        double x = place_in_time(points, count, i);

        if (tc_rate_is_refused(rate)) {
            tc_html(out, "<text class=refusal x=$f% y=$f>×</text>", x, plot_bottom - 8);
        } else {
            double y = down(axis, tc_rate_value(rate));

            if (next && !tc_rate_is_refused(next))
                tc_html(out, "<line class=trend x1=$f% y1=$f x2=$f% y2=$f />", x, y,
                        place_in_time(points, count, i + 1), down(axis, tc_rate_value(next)));
            tc_html(out,
                    "<line class=interval x1=$f% x2=$f% y1=$f y2=$f /><circle class=point cx=$f% "
                    "cy=$f r=5 />",
                    x, x, down(axis, rate->interval.low), down(axis, high_of(rate)), x, y);
        }
        if (!next || fmin(x - labelled, last - x) >= wide_gap) {
            bool always = !next || fmin(x - always_labelled, last - x) >= narrow_gap;

            put_dated_label(out, axis, &points[i], x, always);
            labelled = x;
            always_labelled = always ? x : always_labelled;
        }
    }
    tc_html(out, "</svg></div>\n");
}

static void put_curve_points(tc_buf *out, const tc_curve_point *points, size_t count, tc_axis x,
                             tc_axis y)
{
    double drawn = 0;

    tc_html(out, "0,$f", plot_bottom);
    for (size_t i = 0; i < count; i++) {
        double at = across(x, (double)points[i].x);

        if (at - drawn < 0.2 && i + 1 < count)
            continue; /* finer than any screen shows */
        tc_html(out, " $f,$f", at, down(y, points[i].share));
        drawn = at;
    }
}

void tc_chart_curve(tc_buf *out, const tc_curve_point *points, size_t count, tc_curve_point mark,
                    const char *x_name, const char *y_name)
{
    const double end = (double)points[count - 1].x;
    tc_axis x = {fmax(end, 5), 0}, y = {1, 5};

    tc_axis_round(&x);
    begin_plot(out, y, x_name, y_name);
    for (int i = 0; i <= x.steps; i++)
        tc_html(out, "<text x=$f% y=$f>$n</text>", across(x, tick(x, i)), tick_line,
                (size_t)lround(tick(x, i)));
    /* A line's points cannot be percentages, so they go in a box that is stretched to fit. */
    tc_html(out,
            "<svg viewBox='0 0 100 240' preserveAspectRatio=none><polygon class=area points='");
    put_curve_points(out, points, count, x, y);
    tc_html(out, " $f,$f' /><polyline class=trend points='", across(x, end), plot_bottom);
    put_curve_points(out, points, count, x, y);
    tc_html(out, "' /></svg>");
    if (mark.x > 0) {
        double at = across(x, (double)mark.x), height = down(y, mark.share);

        tc_html(
            out,
            "<line class=guide x2=$f% y1=$f y2=$f /><line class=guide x1=$f% x2=$f% y1=$f y2=$f />"
            "<circle class=point cx=$f% cy=$f r=5 />"
            "<text class=value x=$f% y=$f dx=$f text-anchor=$s>$n cover $p</text>",
            at, height, height, at, at, height, plot_bottom, at, height, at,
            height + (at > 50 ? -9 : 18), at > 50 ? -6.0 : 8.0, at > 50 ? "end" : "start", mark.x,
            mark.share);
    }
    tc_html(out, "</svg></div>\n");
}
