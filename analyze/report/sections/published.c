/* The section that sets published figures beside ours. */
#include <math.h>

#include "analyze/report/sections/chart.h"
#include "analyze/report/sections/sections.h"
#include "analyze/reproduce/show.h"

static size_t evidence_of(const tc_replica *replica)
{
    if (tc_rate_is_refused(&replica->measured))
        return 0;
    return 1 + (replica->measured.of ? replica->measured.of : replica->measured.count);
}

/* Chosen by size alone, never by how well it agrees. */
static const tc_replica *largest_for(const tc_reproduction *result, const tc_claim *claim)
{
    const tc_replica *best = NULL;

    for (size_t i = 0; i < result->count; i++) {
        const tc_replica *replica = &result->replicas[i];

        if (replica->claim == claim && (!best || evidence_of(replica) > evidence_of(best)))
            best = replica;
    }
    return best;
}

static bool is_drawn(const tc_replica *replica)
{
    return !tc_rate_is_refused(&replica->measured) && !tc_figure_is_count(replica->claim->figure);
}

static void flush_text(tc_buf *out, tc_buf *text)
{
    tc_put_html(out, tc_buf_str(text));
    out->failed |= text->failed;
    tc_buf_free(text);
}

static void put_measured(tc_buf *out, const tc_replica *replica)
{
    const tc_rate *measured = &replica->measured;
    tc_buf text = {0};

    if (!tc_rate_is_refused(measured) && !is_drawn(replica)) {
        tc_html(out, "<b>$c</b>", measured->count, measured->unit);
        return;
    }
    tc_html_rate(out, measured);
    if (is_drawn(replica) && replica->all_rules.of && replica->all_rules.count != measured->count)
        tc_html(out,
                "<small>$n with the rules and fields that the study lacked, as under "
                "<a href=#calibration>Calibration</a></small>",
                replica->all_rules.count);
    for (size_t i = 0; is_drawn(replica) && i < TC_EDITIONS && replica->claim->stated[i].given;
         i++) {
        const tc_claim_verdict *verdict = &replica->verdicts[i];

        tc_html(out, "<small>$s: <span class=agreement-$n>", tc_edition_name(i),
                (size_t)verdict->agreement);
        tc_put_claim_verdict(&text, verdict);
        flush_text(out, &text);
        tc_html(out, "</span>$s$t</small>", verdict->why ? "; " : "", verdict->why);
    }
}

static void put_claim(tc_buf *out, tc_axis axis, const tc_replica *replica)
{
    const tc_claim *claim = replica->claim;
    double marks[TC_EDITIONS];
    size_t editions = 0;
    tc_buf text = {0};

    tc_html(out, "<div class='row claim'><div class=name>$s", claim->title);
    for (; editions < TC_EDITIONS && claim->stated[editions].given; editions++) {
        marks[editions] = claim->stated[editions].share;
        tc_html(out, "<small class=second>$s ", tc_edition_name(editions));
        tc_put_stated(&text, claim, editions);
        flush_text(out, &text);
        tc_html(out, "</small>");
    }
    tc_html(out, "</div>");
    if (is_drawn(replica))
        tc_chart_strip_marked(out, axis, &replica->measured, marks, editions);
    tc_html(out, "<div class='tall $s'>", is_drawn(replica) ? "figure" : "wide");
    put_measured(out, replica);
    if (!tc_rate_is_refused(&replica->measured))
        tc_html(out, "<small>on <bdi>$s</bdi></small>", replica->snapshot->label);
    tc_html(out, "</div></div>\n");
}

static void put_every_snapshot(tc_buf *out, const tc_reproduction *result, const tc_study *study)
{
    tc_html(out, "<details><summary>Every snapshot, and notes on method</summary><p class=note>$t",
            study->note);
    for (size_t j = 0; j < study->count; j++) {
        const tc_claim *claim = &study->claims[j];

        tc_html(out, "<h3>$s</h3><p class=note>$t<table class=stack><tbody>", claim->title,
                claim->note);
        for (size_t i = 0; i < result->count; i++) {
            if (result->replicas[i].claim != claim)
                continue;
            tc_html(out, "<tr><th><bdi>$s</bdi><td class=lines>",
                    result->replicas[i].snapshot->label);
            put_measured(out, &result->replicas[i]);
        }
        tc_html(out, "</table>\n");
    }
    tc_html(out, "</details>");
}

static void put_study(tc_buf *out, const tc_reproduction *result, const tc_study *study)
{
    tc_axis axis = {0};
    size_t last_drawn = SIZE_MAX;

    for (size_t i = 0; i < study->count; i++) {
        const tc_replica *replica = largest_for(result, &study->claims[i]);

        if (!is_drawn(replica))
            continue;
        last_drawn = i;
        tc_axis_cover(&axis, &replica->measured);
        for (size_t edition = 0; edition < TC_EDITIONS; edition++)
            axis.top = fmax(axis.top, replica->claim->stated[edition].share);
    }
    tc_axis_round(&axis);
    tc_html(out, "<h3>$s</h3><p class='note credit'>$t</p>", study->title, study->credit);
    for (size_t i = 0; i < study->count; i++) {
        put_claim(out, axis, largest_for(result, &study->claims[i]));
        if (i == last_drawn)
            tc_chart_strip_axis(out, axis, "share");
    }
    put_every_snapshot(out, result, study);
}

void tc_section_published(tc_buf *out, const tc_overview *report)
{
    const tc_reproduction *result = &report->reproduction;

    tc_html(out, "<p class=lead>Each claim is measured like for like, on the fields that its study "
                 "could see, and "
                 "shown for the snapshot with the most data on it. A count grows with the corpus, "
                 "so it gets no verdict.</p><ul class=legend>"
                 "<li><i class=second></i>published<li><i class='second mark-1'></i>corrected by "
                 "its authors<li><i class=first></i>measured, with its 95% "
                 "interval</ul>\n");
    for (size_t i = 0; i < result->studies.count; i++)
        put_study(out, result, &result->studies.items[i]);
}
