/* Filling a scan's result, target by target. */
#ifndef TC_COLLECT_H
#define TC_COLLECT_H

#include "analyze/scan/result.h"
#include "scanner/config/config.h"

typedef enum {
    TC_ORIGIN_FILE,    /* the path is the file; NULL for standard input */
    TC_ORIGIN_SOURCE,  /* the path is what goes in front of each subject's own */
    TC_ORIGIN_NETWORK, /* it was asked just now, so a failure is this scan's own */
} tc_origin_kind;

typedef struct {
    const char *target; /* as it is shown */
    tc_origin_kind kind;
    const char *path;
    const tc_json_places *document; /* for line numbers; its root may be NULL */
    const tc_secrets *secrets;      /* to keep out of the evidence */
    const tc_snapshot *snapshots;
    size_t snapshot_count;
    const tc_config *config; /* NULL, or the configuration that it is or whose servers it is */
    bool may_be_empty;       /* it is one part of a folder, and another has definitions */
} tc_origin;

/* A source file's or agent's name without that of its folder, which differs between checkouts. */
const char *tc_source_name(const tc_subject *subject);

/* Scans the snapshots of one target. `scope` gives all but the snapshot. */
tc_status tc_scan_collect(tc_scan_result *result, const tc_origin *origin, tc_scope scope,
                          tc_error *err);

/* Reviews a client configuration, and scans whatever in it a model may be shown. */
tc_status tc_scan_collect_config(tc_scan_result *result, const tc_origin *origin, tc_scope scope,
                                 tc_error *err);

/* Scans texts that are in no definition, as harvest/target/target.h gives them. */
tc_status tc_scan_collect_strays(tc_scan_result *result, const json_t *strays,
                                 const tc_secrets *secrets, tc_scope scope, tc_error *err);

#endif
