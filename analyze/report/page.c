/* The frame of the page: its policy, header, sections and footer. */
#include <openssl/evp.h>

#include "analyze/report/sections/sections.h"
#include "base/io/assets.h"
#include "base/version.h"
#include "output/mask.h"

static const struct {
    const char *id, *link, *heading;
    void (*put)(tc_buf *out, const tc_overview *report);
} sections[] = {
    {"gates", "Gate rate", "Gate rate by snapshot", tc_section_gates},
    {"codes", "Codes", "What each code and rule gates", tc_section_codes},
    {"attacks", "Attacks", "Attacks caught", tc_section_attacks},
    {"bench", "Bench", "Scanners side by side", tc_section_bench},
    {"verified", "Verified", "Verified by experiment", tc_section_verified},
    {"publishers", "Publishers", "Publishers", tc_section_publishers},
    {"time", "Over time", "Gate rate over time", tc_section_time},
    {"calibration", "Calibration", "Before and after calibration", tc_section_calibration},
    {"published", "Published", "Published against measured", tc_section_published},
    {"vocabulary", "Money", "Tools that move money", tc_section_vocabulary},
    {"sources", "Sources", "What was read", tc_section_sources},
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

static void put_notices(tc_buf *out, const tc_overview *report)
{
    const size_t chosen = report->input.snapshots->count;
    size_t invented = 0;

    for (size_t i = 0; i < report->snapshot_count; i++) {
        const tc_snapshot *snapshot = report->snapshots[i].rates.snapshot;

        invented += snapshot->invented;
        if (!snapshot->complete)
            tc_html(out, "<p class=notice><bdi>$s</bdi> is incomplete: $t</p>", snapshot->label,
                    snapshot->shortfall ? snapshot->shortfall : "it was not finished");
    }
    if (invented > 0)
        tc_html(out, "<p class=notice>$s invented, and says nothing about real servers.</p>",
                invented == report->snapshot_count ? "All the data on this page is"
                                                   : "Some of the data is marked as");
    if (chosen > TC_REPORT_MAX_SNAPSHOTS)
        tc_html(out,
                "<p class=notice>Left out: $n of the $c. Choose others with "
                "<code>--snapshot</code>.</p>",
                chosen - TC_REPORT_MAX_SNAPSHOTS, chosen, "snapshot");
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

/* The links come first, but only the sections that have something to say get one. */
static void put_sections(tc_buf *out, const tc_overview *report)
{
    tc_buf body = {0};

    tc_html(out, "<nav>");
    for (size_t i = 0; i < TC_COUNT(sections); i++) {
        const size_t before = body.len;
        size_t opened;

        tc_html(&body, "<section id=$s><h2>$s</h2>\n", sections[i].id, sections[i].heading);
        opened = body.len;
        sections[i].put(&body, report);
        if (body.len == opened) {
            tc_buf_truncate(&body, before);
            continue;
        }
        tc_html(&body, "</section>\n");
        tc_html(out, "<a href=#$s>$s</a>", sections[i].id, sections[i].link);
    }
    tc_html(out, "</nav></header>\n<main>\n");
    tc_buf_put(out, tc_buf_str(&body));
    tc_html(out, "</main>\n");
    tc_buf_free_into(&body, out);
}

/* Whoever verifies a server of their own has no corpus. */
static void put_verified_alone(tc_buf *out, const tc_overview *report)
{
    tc_html(out, "<h1>Verified by experiment</h1></header>\n<main><section id=verified>");
    tc_section_verified(out, report);
    tc_html(out, "</section></main>\n<footer><p>Made by toolcensus " TC_VERSION "</footer>\n");
}

void tc_put_overview_html(tc_buf *out, const tc_overview *report, const tc_secrets *secrets)
{
    const tc_str script = tc_asset_find("data/report/report.js");
    size_t start;

    put_head(out, tc_asset_find("data/report/report.css"), script);
    start = out->len;
    tc_html(out, "<header><p class=brand>toolcensus</p>");
    if (report->snapshot_count == 0) {
        put_verified_alone(out, report);
    } else {
        put_notices(out, report);
        tc_section_headline(out, report);
        put_sections(out, report);
        put_footer(out, report);
    }
    if (!out->failed)
        tc_mask(out->data + start, out->len - start, secrets);
    tc_html(out, "<script>");
    tc_buf_put(out, script);
    tc_html(out, "</script>\n</html>\n");
}
