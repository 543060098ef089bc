/*
 * Charts as inline SVG. Horizontal positions are percentages, so a chart fits any width while its
 * text keeps its size. Nothing here works out a figure: it only places those that it is given.
 */
#ifndef TC_CHART_H
#define TC_CHART_H

#include "analyze/stats/rate.h"
#include "base/buf.h"

/* An axis from 0 to `top`. Start it as {0}, let it cover each value, then round it. */
typedef struct {
    double top;
    int steps;
} tc_axis;

void tc_axis_cover(tc_axis *axis, const tc_rate *rate);
void tc_axis_round(tc_axis *axis);

/* One row's rates on a shared axis, each a point in its interval. A refused one is not drawn. */
void tc_chart_strip(tc_buf *out, tc_axis axis, const tc_rate *first, const tc_rate *second);

/* One rate, under bare points that it is to be held against. */
void tc_chart_strip_marked(tc_buf *out, tc_axis axis, const tc_rate *rate, const double *marks,
                           size_t count);

/* The row under those, with the ticks and the axis's name. */
void tc_chart_strip_axis(tc_buf *out, tc_axis axis, const char *name);

typedef struct {
    int64_t time; /* seconds since 1970 */
    const tc_rate *rate;
} tc_dated_rate;

/* Rates from oldest to newest. A refused one is marked as such, and breaks the line. */
void tc_chart_time(tc_buf *out, const tc_dated_rate *points, size_t count, const char *name);

typedef struct {
    size_t x;
    double share;
} tc_curve_point;

/* A rising share over a count, with one point called out; `mark.x` may be 0. */
void tc_chart_curve(tc_buf *out, const tc_curve_point *points, size_t count, tc_curve_point mark,
                    const char *x_name, const char *y_name);

#endif
