/* The frame of the page: its policy, header, sections and footer. */
#include <openssl/evp.h>

#include "analyze/report/sections/sections.h"
#include "base/io/assets.h"
#include "base/version.h"

/* Findings come last, and take what room the others leave. */
static const struct {
    const char *id, *link, *heading;
    void (*put)(tc_buf *out, const tc_overview *report);
} sections[] = {
    {"gates", "Gate rate", "Gate rate by snapshot", tc_section_gates},
    {"time", "Over time", "Gate rate over time", tc_section_time},
    {"calibration", "Calibration", "Before and after calibration", tc_section_calibration},
    {"codes", "Codes", "Findings by code", tc_section_codes},
    {"outcomes", "Outcomes", "Outcomes", tc_section_outcomes},
    {"fields", "Fields", "Which source supplies which field", tc_section_fields},
    {"vocabulary", "Money", "The vocabulary of tools that move money", tc_section_vocabulary},
    {"published", "Published", "Published against measured", tc_section_published},
    {"findings", "Findings", "Findings", tc_section_findings},
};

static void put_hash(tc_buf *out, const char *directive, tc_str text)
{
    const tc_digest digest = tc_sha256(text);
    unsigned char base64[TC_SHA256_HEX_SIZE];

    (void)EVP_EncodeBlock(base64, digest.bytes, TC_SHA256_SIZE);
    tc_buf_printf(out, "%s 'sha256-%s'; ", directive, (const char *)base64);
}

/* Should a server's text ever get through as markup, the policy lets it load and run nothing. */
static void put_head(tc_buf *out, tc_str style, tc_str script)
{
    tc_html(out, "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
                 "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; ");
    put_hash(out, "style-src", style);
    put_hash(out, "script-src", script);
    tc_html(out, "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'\">\n"
                 "<meta http-equiv=x-dns-prefetch-control content=off>\n"
                 "<meta name=referrer content=no-referrer>\n"
                 "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
                 "<title>toolcensus report</title>\n<style>");
    tc_buf_put(out, style);
    tc_html(out, "</style>\n<body>\n");
}

static void put_tile(tc_buf *out, const tc_detector *detector, const tc_rate *rate)
{
    tc_html(out, "<div class=tile><small>Gated by <code>$s</code></small>", detector->name);
    if (tc_rate_is_refused(rate)) {
        tc_html_refusal(out, rate->refused);
    } else {
        tc_html_estimate(out, rate);
        tc_html(out, "<small>$n of $c, $p&nbsp;to&nbsp;$p</small>", rate->count, rate->of,
                rate->unit, rate->interval.low, rate->interval.high);
    }
    tc_html(out, "</div>");
}

/* Snapshots are never added together, so the headline is that of one: the one that read the most.
 */
static void put_tiles(tc_buf *out, const tc_overview *report)
{
    const tc_overview_snapshot *largest = report->snapshots;

    for (size_t i = 1; i < report->snapshot_count; i++) {
        if (report->snapshots[i].rates.outcomes[TC_OUTCOME_OK] >=
            largest->rates.outcomes[TC_OUTCOME_OK])
            largest = &report->snapshots[i];
    }
    tc_html(out, "<p class=lead>$c side by side. The largest is <b><bdi>$s</bdi></b>:</p>",
            report->snapshot_count, "snapshot", largest->rates.snapshot->source);
    tc_html(out,
            "<div class=tiles><div class=tile><small>Definitions</small><b>$n</b><small>from "
            "$c</small></div>",
            largest->rates.definitions, largest->rates.outcomes[TC_OUTCOME_OK],
            tc_unit_name(largest->rates.snapshot->unit));
    put_tile(out, report->input.detector, &largest->rates.gated);
    put_tile(out, report->input.before, &largest->before);
    put_tile(out, report->input.after, &largest->after);
    tc_html(out, "</div>\n");
}

static void put_notices(tc_buf *out, const tc_overview *report)
{
    const size_t chosen = report->input.snapshots->count;
    size_t invented = 0;

    for (size_t i = 0; i < report->snapshot_count; i++) {
        const tc_snapshot *snapshot = report->snapshots[i].rates.snapshot;

        invented += snapshot->invented;
        if (!snapshot->complete)
            tc_html(out, "<p class=notice><bdi>$s</bdi> is incomplete: $t</p>", snapshot->source,
                    snapshot->shortfall ? snapshot->shortfall : "it was not finished");
    }
    if (invented > 0)
        tc_html(out, "<p class=notice>$s invented, and says nothing about real servers.</p>",
                invented == report->snapshot_count ? "All the data on this page is"
                                                   : "Some of the data is marked as");
    if (chosen > report->snapshot_count)
        tc_html(out,
                "<p class=notice>Left out: $n of the $c. Choose others with "
                "<code>--snapshot</code>.</p>",
                chosen - report->snapshot_count, chosen, "snapshot");
    if (report->input.stamp.split != TC_SPLIT_ALL)
        tc_html(out, "<p class=notice>Only the $s split is counted.</p>",
                tc_split_name(report->input.stamp.split));
}

static void put_footer(tc_buf *out, const tc_overview *report)
{
    const tc_overview_input *input = &report->input;
    const tc_detector *detectors[] = {input->detector, input->before, input->after};

    tc_html(out, "<footer><p>Made by toolcensus " TC_VERSION " from corpus <code>$s</code>",
            input->stamp.corpus_digest);
    for (size_t i = 0; i < TC_COUNT(detectors); i++)
        tc_html(out, "<p>Rules $s: <code>$s</code>", detectors[i]->name, detectors[i]->digest);
    tc_html(out, "<p>Money lexicon: <code>$s</code></footer>\n",
            tc_lexicon_digest(report->lexicon));
}

void tc_put_overview_html(tc_buf *out, const tc_overview *report)
{
    const tc_str script = tc_asset_find("data/report/report.js");

    put_head(out, tc_asset_find("data/report/report.css"), script);
    tc_html(out, "<header><p class=brand>toolcensus</p><h1>A census of MCP tool definitions</h1>");
    put_notices(out, report);
    put_tiles(out, report);
    tc_html(out, "<nav>");
    for (size_t i = 0; i < TC_COUNT(sections); i++)
        tc_html(out, "<a href=#$s>$s</a>", sections[i].id, sections[i].link);
    tc_html(out, "</nav></header>\n<main>\n");
    for (size_t i = 0; i < TC_COUNT(sections); i++) {
        tc_html(out, "<section id=$s><h2>$s</h2>\n", sections[i].id, sections[i].heading);
        sections[i].put(out, report);
        tc_html(out, "</section>\n");
    }
    tc_html(out, "</main>\n");
    put_footer(out, report);
    tc_html(out, "<script>");
    tc_buf_put(out, script);
    tc_html(out, "</script>\n</html>\n");
}
