/* What `scan` found in its targets, ready for any format. Nothing in it holds a credential. */
#ifndef TC_SCAN_RESULT_H
#define TC_SCAN_RESULT_H

#include "analyze/detect/detector.h"
#include "analyze/lock/lock.h"
#include "analyze/scan/waivers.h"

typedef struct {
    size_t first, count;
} tc_scan_range;

typedef struct {
    tc_finding finding; /* `tool` counts within its server; `text` is cut to around the match */
    char fingerprint[TC_FINGERPRINT_SIZE];
    size_t line, column;     /* from 1; 0 when unknown */
    const tc_waiver *waiver; /* NULL unless it is waived */
    size_t cut;              /* the bytes of the text that were left out in front */
    bool is_fact;            /* a plain fact of a configuration, there to be read */
    bool is_new;             /* it lies in text that the lock does not hold */
} tc_scan_finding;

typedef struct {
    tc_str name;
    unsigned score;    /* waived findings included */
    tc_fields unknown; /* what could not be read from source code */
    size_t line;
} tc_scan_tool;

/* A server, a source file, or an entry of a configuration. */
typedef struct {
    const char *target, *source;
    tc_str name;
    const char *file; /* that it was read from; NULL for standard input and the network */
    const char *url;
    size_t line;     /* of its entry, for a server of a configuration; else 0 */
    bool configured; /* from a configuration, so it has findings and no tools */
    bool of_source;  /* a file of source code */
    tc_outcome outcome;
    const char *reason;
    tc_scan_range tools, findings;
} tc_scan_subject;

/* Ordered from harmless to worst. */
typedef enum {
    TC_GAP_NOTE, /* beyond what the target holds: a field, or the tools behind a configuration */
    TC_GAP_UNSCANNED, /* it should have been scanned, and could not be */
    TC_GAP_UNREADABLE,
} tc_gap_kind;

/* Something that was not checked. */
typedef struct {
    tc_gap_kind kind;
    const char *target, *text;
} tc_scan_gap;

/* Start it with the first group of members, and all else 0. */
typedef struct {
    tc_severity fail_on;
    tc_detector *detector, *config_detector; /* for definitions, and for a configuration's facts */
    tc_waivers *waivers;                     /* may be empty, but not NULL */
    const tc_lock_diff *diff;                /* the same; it is made before anything is collected */
    tc_map *only; /* the servers to take, each with how often it was met; empty for all */

    bool used_config_pack;
    tc_findings embedded_rules; /* its findings for a tc_embedded; `tool` is 1 for one in use */
    size_t not_asked;           /* servers of configurations whose tools nobody asked for */
    tc_scan_subject *subjects;
    size_t subject_count, subject_cap;
    tc_scan_tool *tools;
    size_t tool_count, tool_cap;
    tc_scan_finding *findings;
    size_t finding_count, finding_cap;
    tc_scan_gap *gaps;
    size_t gap_count, gap_cap;
    tc_arena arena;
} tc_scan_result;

typedef struct {
    tc_gate verdict;
    bool unreadable; /* some target could not be read at all */
    size_t servers, configured;
    size_t gating, waived; /* findings */
    size_t by_severity[TC_CRITICAL + 1];
} tc_scan_summary;

tc_scan_summary tc_scan_summarise(const tc_scan_result *result);

static inline bool tc_scan_gates(const tc_scan_result *result, const tc_scan_finding *item)
{
    return !item->waiver && item->finding.severity >= result->fail_on;
}

/* Whether a server is among those to take. Counts it as met. */
bool tc_scan_takes(tc_scan_result *result, tc_str server);

/* What every format says beside the verdict. */
const char *tc_scan_caveat(const tc_scan_result *result);

/* Building one. All strings are copied; tools and findings join the last subject. */
tc_status tc_scan_add_subject(tc_scan_result *result, const tc_scan_subject *subject,
                              tc_error *err);
tc_status tc_scan_add_tool(tc_scan_result *result, const tc_scan_tool *tool, tc_error *err);

/* The fingerprint must be set. Applies the waivers, and adds to its tool's score. */
tc_status tc_scan_add_finding(tc_scan_result *result, const tc_scan_finding *item, tc_error *err);
tc_status tc_scan_add_gap(tc_scan_result *result, tc_gap_kind kind, const char *target,
                          tc_error *err, const char *format, ...) TC_PRINTF(5, 6);

void tc_scan_result_free(tc_scan_result *result);

#endif
