/* Whatever finds things in definitions: one of our rule packs, or somebody else's scanner. */
#ifndef TC_DETECTOR_H
#define TC_DETECTOR_H

#include "analyze/detect/walk.h"
#include "scanner/match/scan.h"

typedef struct tc_detector tc_detector;

typedef struct {
    /* Runs before each walk, on the calling thread. It may change the detector's `rules`. */
    tc_status (*prepare)(tc_detector *detector, const tc_scope *scope, tc_error *err);

    /* The state of one thread. Both may be NULL. */
    tc_status (*worker_new)(void **out, const tc_detector *detector, tc_error *err);
    void (*worker_free)(void *worker);

    /* Replaces the content of `out`, on any thread. A finding's code lives as long as the detector.
     */
    tc_status (*scan)(tc_findings *out, const tc_detector *detector, void *worker,
                      const tc_subject *subject, tc_fields supplied, tc_error *err);

    void (*free)(tc_detector *detector);
} tc_detector_ops;

/* The first member of each kind's own struct. */
struct tc_detector {
    const tc_detector_ops *ops;
    const char *name, *digest;
    const char *warnings; /* from opening it, one a line; may be NULL */

    /* Another program: each walk starts it, and `rules` are those that it has named so far. */
    bool external;
    const tc_rule_info *rules;
    size_t rule_count;

    /* What it says of itself. */
    const json_t *about; /* NULL, or any of name, version, settings and tuned_on[] (sources) */
    tc_fields reads;     /* beyond its rules' needs: where a source lacks one, rates are floors */
    double startup;      /* the seconds that it takes to start */
    bool restarts;       /* each walk pays that again */

    bool unconfirmed; /* in the last walk it did not say how many subjects it had scanned */

    /* For the caller to set. */
    bool no_prefilter;
    tc_cache *cache;     /* for the learned model's scores; may be NULL */
    tc_stopwatch *times; /* if not NULL, one for each rule of a pack */
};

/*
 * Opens a built-in pack by name, a file, "git:REV:PATH" or "exec:COMMAND". `timeout` is the seconds
 * that such a command may be silent; 0: the default.
 */
tc_status tc_detector_open(tc_detector **out, const char *spec, double timeout, tc_error *err);

/* Loads a pack by any name that tc_detector_open takes for one. */
tc_status tc_pack_load(tc_rules **out, const char *spec, tc_error *err);

/* Takes over the rules, also on failure. */
tc_status tc_detector_of_pack(tc_detector **out, tc_rules *rules, tc_error *err);

void tc_detector_free(tc_detector *detector);

/* By its own account, in which "smithery" stands for "smithery-2026-01" too. */
bool tc_detector_was_tuned_on(const tc_detector *detector, const char *source);

enum { TC_MAX_DETECTORS = 4 };

/*
 * Sees each subject in order, on the calling thread. findings[i] are those of detector i; the
 * pointer is NULL unless the outcome is ok. All of it lasts only for the call.
 */
typedef tc_status tc_findings_visit(const tc_subject *subject, const tc_findings *findings,
                                    void *context, tc_error *err);

typedef struct {
    tc_detector *detectors[TC_MAX_DETECTORS]; /* up to the first NULL */
    tc_findings_visit *visit;
    void *context;
    size_t *set_aside; /* as in tc_walker */
} tc_detection;

/* Scans a scope in one pass, with the rules whose needs its snapshot supplies. */
tc_status tc_detect(const tc_scope *scope, const tc_detection *detection, tc_error *err);

#endif
