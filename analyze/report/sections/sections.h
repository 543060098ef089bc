/* Inside the page: its sections, and the pieces that they share. */
#ifndef TC_SECTIONS_H
#define TC_SECTIONS_H

#include "analyze/report/report.h"
#include "output/html.h"

/* The first screen. */
void tc_section_headline(tc_buf *out, const tc_overview *report);

/* Each writes what follows its section's heading, or nothing if the page has no such section. */
void tc_section_verified(tc_buf *out, const tc_overview *report);
void tc_section_gates(tc_buf *out, const tc_overview *report);
void tc_section_codes(tc_buf *out, const tc_overview *report);
void tc_section_attacks(tc_buf *out, const tc_overview *report);
void tc_section_bench(tc_buf *out, const tc_overview *report);
void tc_section_publishers(tc_buf *out, const tc_overview *report);
void tc_section_time(tc_buf *out, const tc_overview *report);
void tc_section_calibration(tc_buf *out, const tc_overview *report);
void tc_section_sources(tc_buf *out, const tc_overview *report);
void tc_section_vocabulary(tc_buf *out, const tc_overview *report);
void tc_section_published(tc_buf *out, const tc_overview *report);
void tc_section_findings(tc_buf *out, const tc_overview *report);

/* "1.0%", "≥ 1.0%" for a floor, "under 0.8%" for none: the rate must not be refused. */
void tc_html_figure(tc_buf *out, const tc_rate *rate);

/* The figure with its counts and interval, or the refusal with its reason. */
void tc_html_rate(tc_buf *out, const tc_rate *rate);
void tc_html_refusal(tc_buf *out, const char *reason);

/* Which findings stand behind a figure. */
typedef struct {
    const tc_snapshot *snapshot;
    tc_severity least;
    const char *code, *rule; /* NULL: any */
} tc_behind;

/* Opens a link to the table of findings, filtered to those. */
void tc_html_open_link(tc_buf *out, tc_behind behind);

/* As tc_html_rate, with the counts as that link unless they are none. */
void tc_html_linked_rate(tc_buf *out, const tc_rate *rate, tc_behind behind);

/* Its label, and in small print its date and whether it is incomplete or invented. */
void tc_html_snapshot(tc_buf *out, const tc_snapshot *snapshot);
void tc_html_severity(tc_buf *out, tc_severity severity);

#endif
