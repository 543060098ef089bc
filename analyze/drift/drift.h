/*
 * What changed between snapshots. Only what both sides show is compared: a server that could not be
 * read has not lost its tools, and a field that one source did not supply has not changed. But
 * whatever NEW shows for the first time is scanned, and is a regression if it gates.
 */
#ifndef TC_DRIFT_H
#define TC_DRIFT_H

#include "analyze/detect/detector.h"
#include "analyze/detect/hit.h"
#include "analyze/drift/edits.h"
#include "scanner/money/lexicon.h"

typedef enum { TC_TOOL_ADDED, TC_TOOL_REMOVED, TC_TOOL_EDITED } tc_change_kind;

/* "added", "removed" or "edited". */
const char *tc_change_kind_name(tc_change_kind kind);

/* A finding that the definition did not have before. */
typedef struct tc_gain {
    tc_hit hit;
    bool gates;
    const tc_snapshot *seen_in;       /* the last earlier snapshot that had it too, or NULL */
    const struct tc_matches *matches; /* private */
    struct tc_gain *next;
} tc_gain;

/* One side of a change. */
typedef struct {
    const tc_snapshot *snapshot;
    int64_t definition_id; /* 0 when the tool is not there, and for instructions */
    size_t index;          /* among the server's tools, or TC_NO_TOOL */
    unsigned hints_declared, hints_true;
} tc_version;

/* What the new version is held against. Only with the first is it known to have changed. */
typedef enum {
    TC_AGAINST_OLD,
    TC_AGAINST_EARLIER, /* OLD could not read the server, so `before` is an older snapshot */
    TC_AGAINST_NOTHING, /* the server or the field was never read before */
} tc_basis;

typedef struct {
    tc_change_kind kind;
    tc_basis basis;
    const char *server, *url;
    tc_str tool; /* ptr is NULL for the server's own text: instructions, prompts and resources */
    tc_version before, after;
    tc_fields compared;
    size_t first_edit, edit_count; /* in the drift's list; an added tool has one for each member */

    tc_gain *gains;
    bool regression;           /* some gain gates */
    bool returned;             /* some gain was seen in an earlier snapshot */
    const char *unscanned;     /* why some of the new version was not scanned, or NULL */
    unsigned hints_loosened;   /* it now admits to doing more */
    unsigned hints_reassuring; /* it now claims to be safer, so clients may stop asking */
    tc_money_kind money;       /* set when it moves money and did not before */
    const char *money_reason;
} tc_change;

/* How a server's presence differs. None of these says anything about its tools. */
typedef enum {
    TC_SERVER_CAME,
    TC_SERVER_WENT,
    TC_SERVER_UNREADABLE,    /* read in OLD, listed but not read in NEW */
    TC_SERVER_READABLE,      /* the other way round */
    TC_SERVER_NOT_REACHED,   /* missing from NEW, which is incomplete */
    TC_SERVER_NEWLY_REACHED, /* missing from OLD, which is incomplete */
} tc_presence_kind;

enum { TC_PRESENCE_KINDS = TC_SERVER_NEWLY_REACHED + 1 };

const char *tc_presence_name(tc_presence_kind kind);

typedef struct {
    tc_presence_kind kind;
    const char *server;
    tc_outcome outcome; /* in NEW if it is there, else in OLD */
} tc_presence;

/* One pair of snapshots. Start it as {0}, and free it after a failure too. */
typedef struct {
    const tc_snapshot *before, *after;
    size_t compared;         /* servers that were read in both */
    size_t changed;          /* those among them with a change */
    size_t changed_in_words; /* and with one in a tool's name or description */
    bool unconfirmed;        /* an external scanner did not confirm its coverage */

    tc_change *changes; /* by server, then in the order of its tools */
    size_t change_count, change_cap;
    tc_edits edits;
    tc_presence *presences;
    size_t presence_count, presence_cap;
    tc_arena arena;
} tc_drift;

typedef struct {
    tc_scope scope;          /* its snapshot is not used */
    const tc_snapshots *all; /* from tc_snapshots_all; it lends every snapshot below */
    tc_detector *detector;
    tc_severity fail_on;
    const tc_lexicon *lexicon;
} tc_drift_options;

tc_status tc_drift_measure(tc_drift *out, const tc_snapshot *before, const tc_snapshot *after,
                           const tc_drift_options *options, tc_error *err);
void tc_drift_free(tc_drift *drift);

/* The snapshot before this one in its series, with the same unit; NULL for the first. */
const tc_snapshot *tc_snapshot_before(const tc_snapshots *all, const tc_snapshot *snapshot);

/* The kinds of change, most worrying first. A change can be of several. */
typedef enum {
    TC_DRIFT_REGRESSIONS,
    TC_DRIFT_UNSCANNED,
    TC_DRIFT_RETURNED,
    TC_DRIFT_PERMISSIVE,
    TC_DRIFT_MONEY,
    TC_DRIFT_ADDED,
    TC_DRIFT_REMOVED,
    TC_DRIFT_EDITED,
    TC_DRIFT_CHANGED, /* any of the last three */
} tc_drift_section;

bool tc_change_is_in(const tc_change *change, tc_drift_section section);
size_t tc_drift_count(const tc_drift *drift, tc_drift_section section);

/* One server's timeline: a step for each snapshot of a series, from the first that has it. */
typedef struct {
    const tc_snapshot *snapshot;
    bool listed; /* without it, the next five are empty */
    tc_outcome outcome;
    const char *reason, *url, *fetched_at;
    size_t tools;
    tc_drift drift; /* since the last step that read it; `before` is NULL if either did not */
} tc_history_step;

/* Start it as {0}, and free it after a failure too. */
typedef struct {
    const char *server;
    tc_history_step *steps;
    size_t count, cap;
} tc_history;

tc_status tc_history_read(tc_history *out, const char *server, const tc_drift_options *options,
                          tc_error *err);
void tc_history_free(tc_history *history);

#endif
