/* The section on the names of tools that move money. */
#include <stdlib.h>

#include "analyze/report/sections/chart.h"
#include "analyze/report/sections/sections.h"

enum { COMMONEST_NAMES = 8, MOST_NAME_BYTES = 150000 };

static void put_curve(tc_buf *out, const tc_spread *spread)
{
    tc_curve_point *points = calloc(spread->name_count, sizeof *points);

    if (!points) {
        out->failed = true;
        return;
    }
    for (size_t i = 0; i < spread->name_count; i++)
        points[i] =
            (tc_curve_point){i + 1, (double)spread->names[i].covered / (double)spread->pair_count};
    tc_chart_curve(out, points, spread->name_count, points[spread->needed[TC_COVER_80] - 1],
                   "names listed, commonest first", "server-tool pairs covered");
    free(points);
}

static void put_commonest(tc_buf *out, const tc_spread *spread)
{
    tc_html(out, "<table><thead><tr><th>The commonest names<th>Kind<th>Servers<tbody>");
    for (size_t i = 0; i < spread->name_count && i < COMMONEST_NAMES; i++) {
        const tc_vocab_name *name = &spread->names[i];

        tc_html(out, "<tr><td><code>");
        tc_put_html_name(out, name->name);
        tc_html(out, "</code><td>$s<td>$n", tc_money_kind_name(name->kind), name->servers);
    }
    tc_html(out, "</table>");
}

/* The script gives it buttons to copy and to save. */
static void put_names(tc_buf *out, const tc_spread *spread)
{
    tc_buf names = {0};
    size_t count = 0;

    for (; count < spread->name_count && names.len < MOST_NAME_BYTES; count++) {
        tc_put_html(&names, spread->names[count].name);
        tc_buf_putc(&names, '\n');
    }
    if (count == spread->name_count)
        tc_html(out, "<h3>All $c</h3>", count, "name");
    else
        tc_html(out,
                "<h3>The first $n of $c; <code>toolcensus vocab --names</code> has the rest</h3>",
                count, spread->name_count, "name");
    tc_html(
        out,
        "<p id=name-actions hidden><button>Copy</button> <a download=money-tools.txt>Save</a></p>"
        "<pre id=names tabindex=0>");
    tc_buf_put(out, tc_buf_str(&names));
    tc_html(out, "</pre>");
    tc_buf_free_into(&names, out);
}

static void put_snapshots(tc_buf *out, const tc_overview *report)
{
    tc_html(out,
            "<details><summary>Every snapshot</summary><table class=stack><thead><tr><th>Snapshot"
            "<th>Names<th>With a money tool<th>Names on one server only<tbody>");
    for (size_t i = 0; i < report->snapshot_count; i++) {
        const tc_vocab *vocab = &report->snapshots[i].vocab;

        tc_html(out, "<tr><th><bdi>$s</bdi><td data-label=Names>", vocab->snapshot->label);
        if (tc_rate_is_refused(&vocab->with_money))
            tc_html_rate(out, &vocab->with_money);
        else
            tc_html(out, "$s$n", tc_vocab_is_floor(vocab) ? "≥ " : "", vocab->spread.name_count);
        tc_html(out, "<td data-label='With a money tool'>");
        tc_html_rate(out, &vocab->with_money);
        tc_html(out, "<td data-label='On one server only'>");
        tc_html_rate(out, &vocab->spread.on_one_server);
    }
    tc_html(out, "</table></details>");
}

void tc_section_vocabulary(tc_buf *out, const tc_overview *report)
{
    const tc_vocab *richest = &report->snapshots[0].vocab;

    for (size_t i = 1; i < report->snapshot_count; i++) {
        if (report->snapshots[i].vocab.spread.name_count >= richest->spread.name_count)
            richest = &report->snapshots[i].vocab;
    }
    if (richest->spread.name_count == 0) {
        tc_html(out, "<p>");
        tc_html_refusal(out, "no tool that moves money was found, so there is no curve to draw");
    } else {
        tc_html(out,
                "<p class=lead>How far a spending guard gets by listing names. The snapshot with "
                "the most, "
                "<bdi>$s</bdi>, has $s$c on $c.</p><div class=panels><div>",
                richest->snapshot->label, tc_vocab_is_floor(richest) ? "at least " : "",
                richest->spread.name_count, "name", richest->spread.server_count,
                tc_unit_name(richest->snapshot->unit));
        put_curve(out, &richest->spread);
        tc_html(out, "</div><div>");
        put_commonest(out, &richest->spread);
        tc_html(out, "</div></div>");
        put_names(out, &richest->spread);
    }
    put_snapshots(out, report);
}
