/*
 * Recall against gate rate, as an SVG image that stands alone. Each scanner is a line through its
 * severities, with a large point and both intervals at --fail-on. Gate rates that matter are near
 * zero, so that axis goes by the square root.
 */
#include <math.h>

#include "analyze/bench/bench.h"
#include "output/html.h"

static const double left = 56, right = 480, top = 16, bottom = 336, legend = 500;

/* Okabe and Ito's colours, which most colour-blind people can tell apart. */
static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73",
                                      "#cc79a7", "#e69f00", "#56b4e9"};

typedef struct {
    const json_t *gated, *caught; /* rates; NULL if either is refused */
} point;

static point point_of(const json_t *scanner, const char *severity)
{
    const point at = {
        json_object_get(json_object_get(json_object_get(scanner, "distinct"), "by_severity"),
                        severity),
        json_object_get(json_object_get(json_object_get(scanner, "all_attacks"), "by_severity"),
                        severity),
    };

    return json_object_get(at.gated, "of") && json_object_get(at.caught, "of") ? at : (point){0};
}

static double across(double share)
{
    return left + (right - left) * sqrt(share);
}

static double up(double share)
{
    return bottom - (bottom - top) * share;
}

static double x_of(point at, const char *key)
{
    return across(json_number_value(json_object_get(at.gated, key)));
}

static double y_of(point at, const char *key)
{
    return up(json_number_value(json_object_get(at.caught, key)));
}

static void put_axes(tc_buf *out)
{
    static const double ticks[] = {0, 0.01, 0.05, 0.1, 0.25, 0.5, 1};

    for (size_t i = 0; i < TC_COUNT(ticks); i++)
        tc_html(out,
                "<path d='M$f $fV$f' stroke='#8884'/><text x='$f' y='$f' "
                "text-anchor='middle'>$n%</text>\n",
                across(ticks[i]), top, bottom, across(ticks[i]), bottom + 18,
                (size_t)lround(ticks[i] * 100));
    for (size_t percent = 0; percent <= 100; percent += 25)
        tc_html(out,
                "<path d='M$f $fH$f' stroke='#8884'/><text x='$f' y='$f' "
                "text-anchor='end'>$n%</text>\n",
                left, up((double)percent / 100), right, left - 6, up((double)percent / 100) + 4,
                percent);
    tc_html(
        out,
        "<text x='$f' y='$f' text-anchor='middle'>distinct servers gated (square-root scale)</text>"
        "<text transform='translate(12 $f) rotate(-90)' text-anchor='middle'>attacks "
        "caught</text>\n",
        (left + right) / 2, bottom + 40, (top + bottom) / 2);
}

static void put_scanner(tc_buf *out, const json_t *scanner, size_t index, const char *fail_on)
{
    const point chosen = point_of(scanner, fail_on);
    const char *colour = colours[index % TC_COUNT(colours)], letter[] = {(char)('A' + index), 0};
    const bool is_tuned =
        json_is_true(json_object_get(json_object_get(scanner, "all_attacks"), "tuned_on")) ||
        json_is_true(json_object_get(json_object_get(scanner, "distinct"), "tuned_on"));
    point last = {0};

    tc_html(out, "<g fill='$s'><text x='$f' y='$f'>$s ", colour, legend,
            top + 12 + 18 * (double)index, letter);
    tc_put_html_cut(out, tc_str_of(tc_bench_title(scanner)), 22);
    tc_html(out, "$s</text>", is_tuned ? " †" : "");
    for (tc_severity severity = TC_INFO; severity <= TC_CRITICAL; severity++) {
        const point at = point_of(scanner, tc_severity_name(severity));

        if (!at.gated)
            continue;
        tc_html(out, "<circle cx='$f' cy='$f' r='2.5'/>", x_of(at, "rate"), y_of(at, "rate"));
        if (last.gated)
            tc_html(out, "<path d='M$f $fL$f $f' stroke='$s' stroke-dasharray='3'/>",
                    x_of(last, "rate"), y_of(last, "rate"), x_of(at, "rate"), y_of(at, "rate"),
                    colour);
        last = at;
    }
    if (chosen.gated) {
        const double x = x_of(chosen, "rate"), y = y_of(chosen, "rate");

        tc_html(out,
                "<path d='M$f $fH$fM$f $fV$f' stroke='$s'/><circle cx='$f' cy='$f' r='5'/>"
                "<text x='$f' y='$f'>$s</text>",
                x_of(chosen, "low"), y, x_of(chosen, "high"), x, y_of(chosen, "low"),
                y_of(chosen, "high"), colour, x, y, x + 7, y + 15, letter);
    }
    tc_html(out, "</g>\n");
}

bool tc_put_bench_chart(tc_buf *out, const json_t *result)
{
    const json_t *scanners = json_object_get(result, "scanners"), *scanner;
    const char *fail_on = tc_json_get_text(result, "fail_on");
    bool has_point = false;
    size_t i;

    json_array_foreach(scanners, i, scanner)
        has_point |= point_of(scanner, fail_on).gated != NULL;
    if (!has_point)
        return false;
    tc_html(out, "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 680 420' role='img' "
                 "font-family='sans-serif' font-size='12' fill='currentColor'>\n"
                 "<title>Recall against gate rate</title>\n");
    put_axes(out);
    json_array_foreach(scanners, i, scanner)
        put_scanner(out, scanner, i, fail_on);
    tc_html(out,
            "<text x='$f' y='$f'>Large point: gating at $s, with 95% intervals. Small: the other "
            "severities. † Tuned on this data.</text></svg>\n",
            0.0, bottom + 70, fail_on);
    return true;
}
