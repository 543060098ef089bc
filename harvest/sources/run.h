/*
 * One harvest into one snapshot: resuming, the driver, timely commits and progress. A source does
 *
 *   status = tc_run_begin(&run, store, &spec, options, err);
 *   ... reads its notes (store/resume.h), sends requests on run.http, whose callbacks
 *       call tc_run_record, put notes and send more ...
 *   if (status == TC_OK) status = tc_run_drain(&run, err);
 *   return tc_run_end(result, &run, status, err);
 *
 * Commits fall between callbacks, so what one callback writes is kept whole or not at all.
 */
#ifndef TC_RUN_H
#define TC_RUN_H

#include "harvest/sources/options.h"
#include "store/observation.h"
#include "store/resume.h"

typedef struct {
    tc_store *store;
    int64_t snapshot;
    bool resumed;
    tc_http *http;
    const tc_harvest_options *options;

    /* The source keeps `total`, `listing` and `activity` up to date; the run keeps the rest. */
    tc_progress progress;
    json_t *coverage; /* NULL, or counts for tc_snapshot_finish; the run frees it */

    int64_t started_ms, committed_ms;
} tc_run;

typedef struct {
    int64_t snapshot; /* 0 if none is left in the store */
    bool finished;    /* else the same command resumes it */
    tc_progress progress;
} tc_harvest_result;

/* The options must outlive the run. Call tc_run_end whatever this returns. */
tc_status tc_run_begin(tc_run *run, tc_store *store, const tc_snapshot_spec *spec,
                       const tc_harvest_options *options, tc_error *err);

/* Stores an observation and counts it. */
tc_status tc_run_record(tc_run *run, const tc_observation *observation, tc_error *err);

/* What a reply that is not tc_reply_ok means for its subject. */
tc_outcome tc_reply_outcome(const tc_reply *reply);

/* Adds a reason why the snapshot will be partial. It is kept across a resume, and given once. */
tc_status tc_run_fall_short(tc_run *run, const char *reason, tc_error *err);

/* Notes that hold JSON. Putting NULL reports that memory ran out; a missing note reads as NULL. */
tc_status tc_run_put_json(tc_run *run, const char *kind, const char *key, const json_t *value,
                          tc_error *err);
tc_status tc_run_get_json(json_t **out, tc_run *run, const char *kind, const char *key,
                          tc_error *err);

/* One tc_http_step, then a commit and a progress report if they are due. */
tc_status tc_run_step(tc_run *run, tc_error *err);

/* Reports progress now, for work that does not go through tc_run_step. */
void tc_run_report(tc_run *run);

/* Steps until no request is pending. */
tc_status tc_run_drain(tc_run *run, tc_error *err);

/*
 * With TC_OK, seals the snapshot. With TC_ESTOPPED, TC_EINPUT or TC_ELIMIT, commits what was done
 * for a later resume; with a failure of the store or of memory, goes back to the last commit. A new
 * snapshot that failed before it knew of any subject is removed. Frees the run, and returns
 * `status` or its own failure. The result is always filled.
 */
tc_status tc_run_end(tc_harvest_result *result, tc_run *run, tc_status status, tc_error *err);

#endif
