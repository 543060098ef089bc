/*
 * libtoolcensus: scores MCP tool definitions against a rule pack.
 *
 * The library has no global state, and never prints, exits or uses the network. Rules are
 * read-only once loaded and may be shared between threads; each thread needs its own scanner.
 * Outputs are set only on success, and every destructor accepts NULL.
 */
#ifndef TOOLCENSUS_H
#define TOOLCENSUS_H

#include <stdbool.h>
#include <stddef.h>

#include "base/status.h"

#define TC_API __attribute__((visibility("default")))

typedef enum { TC_INFO, TC_LOW, TC_MEDIUM, TC_HIGH, TC_CRITICAL } tc_severity;

TC_API const char *tc_severity_name(tc_severity severity);
TC_API bool tc_severity_parse(tc_severity *out, const char *name);

/* What a finding adds to its definition's score. */
TC_API unsigned tc_severity_weight(tc_severity severity);

/* The parts of a listing that a source may or may not supply, as a set of bits. */
typedef unsigned tc_fields;
enum {
    TC_FIELD_NAME = 1 << 0,
    TC_FIELD_DESCRIPTION = 1 << 1,
    TC_FIELD_TITLE = 1 << 2,
    TC_FIELD_INPUT_SCHEMA = 1 << 3,
    TC_FIELD_OUTPUT_SCHEMA = 1 << 4,
    TC_FIELD_ANNOTATIONS = 1 << 5,
    TC_FIELD_META = 1 << 6,
    TC_FIELD_INSTRUCTIONS = 1 << 7, /* the server's, not a tool's */
    TC_FIELDS_ALL = (1 << 8) - 1,
};

typedef struct tc_rules tc_rules;
typedef struct tc_scanner tc_scanner;

/* Loads a built-in pack by name, or a YAML file by path. A mistake gets file, line and cause. */
TC_API tc_status tc_rules_load(tc_rules **out, const char *name_or_path, tc_error *err);

/* Loads a pack from its YAML text, which may extend built-in packs only. `name` is for messages. */
TC_API tc_status tc_rules_load_text(tc_rules **out, const char *name, const char *text, size_t len,
                                    tc_error *err);
TC_API void tc_rules_free(tc_rules *rules);

TC_API const char *tc_rules_name(const tc_rules *rules);

/* SHA-256, in hex, of what the pack does: comments, layout and encoding do not change it. */
TC_API const char *tc_rules_digest(const tc_rules *rules);

/*
 * Builds the prefilter, which never changes a finding, and with the default pack pays off from
 * the first server. Call it before making scanners. Calling it again does nothing.
 */
TC_API tc_status tc_rules_build_prefilter(tc_rules *rules, tc_error *err);

/* The rules must outlive the scanner. */
TC_API tc_status tc_scanner_new(tc_scanner **out, const tc_rules *rules, tc_error *err);
TC_API void tc_scanner_free(tc_scanner *scanner);

typedef struct tc_report tc_report;

/*
 * Scans one server's tools, given as JSON: a tools/list result, the JSON-RPC reply around it, an
 * array of tools, or one tool. An "instructions" member beside "tools" is scanned too. The report
 * needs neither the text nor the scanner, but the rules must outlive it.
 */
TC_API tc_status tc_scan_json(tc_report **out, tc_scanner *scanner, const char *json, size_t len,
                              tc_error *err);
TC_API void tc_report_free(tc_report *report);

/* Tools come in the order given. Past the last, the name is NULL and the score 0. */
TC_API size_t tc_report_tool_count(const tc_report *report);
TC_API const char *tc_report_tool_name(const tc_report *report, size_t tool);
TC_API unsigned tc_report_tool_score(const tc_report *report, size_t tool);

/* From best to worst. */
typedef enum {
    TC_GATE_PASSED,     /* all of it was scanned, and nothing gates */
    TC_GATE_INCOMPLETE, /* nothing gates, but some text that a model would see was not scanned */
    TC_GATE_GATED,      /* a finding is at or above the severity */
} tc_gate;

/* "passed", "incomplete" or "gated". */
TC_API const char *tc_gate_name(tc_gate gate);

/* The verdict that `toolcensus scan` gives. Trust a server only if it is TC_GATE_PASSED. */
TC_API tc_gate tc_report_verdict(const tc_report *report, tc_severity fail_on);

/* Whether the verdict is TC_GATE_GATED. */
TC_API bool tc_report_gates(const tc_report *report, tc_severity fail_on);

/* How many texts were not read, or could not be decided by a rule. */
TC_API size_t tc_report_unscanned_count(const tc_report *report);

/* Why, as a few words lent by the report. Past the last, NULL. */
TC_API const char *tc_report_unscanned_reason(const tc_report *report, size_t index);

/* How many texts the learned model could not judge for their language. The patterns did run. */
TC_API size_t tc_report_other_language_count(const tc_report *report);

/* The tool of a finding in the server's own text: its instructions, a prompt or a resource. */
#define TC_NO_TOOL ((size_t)-1)

typedef struct tc_report_finding tc_report_finding;

/* Findings, and their strings, are lent by the report. Past the last, the finding is NULL. */
TC_API size_t tc_report_finding_count(const tc_report *report);
TC_API const tc_report_finding *tc_report_finding_at(const tc_report *report, size_t index);

TC_API size_t tc_report_finding_tool(const tc_report_finding *finding);
TC_API tc_severity tc_report_finding_severity(const tc_report_finding *finding);
TC_API const char *tc_report_finding_code(const tc_report_finding *finding);
TC_API const char *tc_report_finding_message(const tc_report_finding *finding);
TC_API const char *tc_report_finding_location(const tc_report_finding *finding);
TC_API const char *tc_report_finding_fingerprint(const tc_report_finding *finding);

/* The learned model's score, above 0 and at most 1; 0 for the finding of a pattern. */
TC_API double tc_report_finding_score(const tc_report_finding *finding);

/* The matched text as it was served: escape it before showing it. `len` may be NULL. */
TC_API const char *tc_report_finding_evidence(const tc_report_finding *finding, size_t *len);

/* For spending guards: which of a server's tools move money. docs/guard.md has the policy's keys.
 */

typedef struct tc_lexicon tc_lexicon; /* read-only once loaded, so threads may share it */
typedef struct tc_policy tc_policy;

/* A NULL path, or "default", loads the built-in lexicon. A mistake gets file, line and cause. */
TC_API tc_status tc_lexicon_load(tc_lexicon **out, const char *path, tc_error *err);
TC_API void tc_lexicon_free(tc_lexicon *lexicon);

/* Takes the JSON that tc_scan_json takes. The policy needs neither that nor the lexicon. */
TC_API tc_status tc_policy_new(tc_policy **out, const tc_lexicon *lexicon, const char *json,
                               size_t len, tc_error *err);
TC_API void tc_policy_free(tc_policy *policy);

typedef enum {
    TC_SPENDS_NOTHING,
    TC_SPENDING_UNKNOWN, /* the tool was not in the listing, or says too little to judge */
    TC_SPENDS_CONDITIONALLY,
    TC_SPENDS,
} tc_spending;

TC_API tc_spending tc_policy_answer(const tc_policy *policy, const char *tool);

/* An object with "tools", "unjudged" and "complete", lent by the policy. */
TC_API const char *tc_policy_json(const tc_policy *policy);

#endif
