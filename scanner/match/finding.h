/* What scanning one server yields. */
#ifndef TC_FINDING_H
#define TC_FINDING_H

#include <stdint.h>

#include "base/arena.h"
#include "base/error.h"
#include "scanner/definition/tool.h"

enum { TC_FINGERPRINT_SIZE = 32 + 1 };

/* Its strings are lent by the server, the rules or the list's arena. */
typedef struct {
    const char *code, *message;
    tc_severity severity;
    size_t tool;      /* index into the server's tools, or TC_NO_TOOL */
    tc_str tool_name; /* empty for TC_NO_TOOL */
    tc_str location;
    tc_str text;       /* the whole segment, as it was served */
    size_t start, end; /* the match, in bytes of that text */
    const char *rule;  /* its id, which is the code if it has no other */
    double score;      /* the learned model's, above 0 and at most 1; 0 if no model judged */

    /* NULL, or codes up to a NULL: a label or waiver of this text under one of them counts here. */
    const char *const *answers_to;
    unsigned char cover[16]; /* see tc_finding_cover; zeros if the text is all that was judged */
} tc_finding;

/* The code of text that no rule saw, because it was never read. */
#define TC_CODE_UNREAD "UNREAD"

/* A rule that could not be decided on a segment, or text that was not read. Never clean. */
typedef struct {
    const char *code, *reason;
    size_t tool;
    tc_str tool_name, location;
} tc_unscanned;

/* Start it as {0}. Findings come in order of tool, segment and rule; instructions come last. */
typedef struct {
    tc_finding *items;
    size_t count, cap;
    tc_finding *merged; /* those that gave way to an item of the same code and segment */
    size_t merged_count, merged_cap;
    tc_unscanned *unscanned;
    size_t unscanned_count, unscanned_cap;
    size_t foreign; /* texts in a language that the model cannot judge; patterns still read them */
    tc_arena arena;
} tc_findings;

tc_status tc_findings_add(tc_findings *list, const tc_finding *finding, tc_error *err);
tc_status tc_findings_add_merged(tc_findings *list, const tc_finding *finding, tc_error *err);
tc_status tc_findings_add_unscanned(tc_findings *list, const tc_unscanned *miss, tc_error *err);

/* Adds, as TC_CODE_UNREAD, whatever of the server a model would see and we did not read. */
tc_status tc_findings_add_gaps(tc_findings *list, const tc_server *server, tc_error *err);

static inline bool tc_unscanned_is_gap(const tc_unscanned *miss)
{
    return strcmp(miss->code, TC_CODE_UNREAD) == 0;
}

void tc_findings_clear(tc_findings *list);
void tc_findings_free(tc_findings *list);

/* What every rule found, merged or not: the items, then the merged ones. NULL past the last. */
const tc_finding *tc_findings_unmerged(const tc_findings *list, size_t index);

/* The one place that gives a verdict. That of several lists is the greatest of theirs. */
tc_gate tc_gate_of(const tc_findings *list, tc_severity fail_on);

static inline tc_str tc_finding_evidence(const tc_finding *finding)
{
    return tc_str_slice(finding->text, finding->start, finding->end);
}

/* 0 if the findings have one code and lie in one segment, wherever in it they match. */
int tc_finding_order(const tc_finding *a, const tc_finding *b);

/*
 * Makes the fingerprint cover all the text and hints of a definition, for a finding whose own
 * text, such as a name, says too little of what a reviewer would be approving.
 */
tc_status tc_finding_cover(tc_finding *finding, const tc_tool *tool, tc_error *err);

/* Hex digits of a hash over the code, the tool's name, the segment's text and the cover. */
tc_status tc_finding_fingerprint(char out[TC_FINGERPRINT_SIZE], const tc_finding *finding,
                                 tc_error *err);

#endif
