/* Inside the page: its sections, and the pieces that they share. */
#ifndef TC_SECTIONS_H
#define TC_SECTIONS_H

#include "analyze/report/report.h"
#include "output/html.h"

/* Each writes what follows its section's heading. */
void tc_section_gates(tc_buf *out, const tc_overview *report);
void tc_section_time(tc_buf *out, const tc_overview *report);
void tc_section_calibration(tc_buf *out, const tc_overview *report);
void tc_section_codes(tc_buf *out, const tc_overview *report);
void tc_section_outcomes(tc_buf *out, const tc_overview *report);
void tc_section_fields(tc_buf *out, const tc_overview *report);
void tc_section_vocabulary(tc_buf *out, const tc_overview *report);
void tc_section_published(tc_buf *out, const tc_overview *report);
void tc_section_findings(tc_buf *out, const tc_overview *report);

/* "1.0%", "≥ 1.0%" for a floor, "under 0.8%" for none: the rate must not be refused. */
void tc_html_figure(tc_buf *out, const tc_rate *rate);
void tc_html_estimate(tc_buf *out, const tc_rate *rate); /* the same, in bold */

/* The estimate with its counts and interval, or the refusal with its reason. */
void tc_html_rate(tc_buf *out, const tc_rate *rate);
void tc_html_refusal(tc_buf *out, const char *reason);

/* The source, and in small print its date and whether it is incomplete or invented. */
void tc_html_snapshot(tc_buf *out, const tc_snapshot *snapshot);
void tc_html_severity(tc_buf *out, tc_severity severity);

#endif
