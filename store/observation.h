/* Adding observations to an unfinished snapshot. */
#ifndef TC_OBSERVATION_H
#define TC_OBSERVATION_H

#include "scanner/definition/listing.h"
#include "store/side.h"
#include "store/snapshot.h"

/*
 * All the work of storing an array of tools that needs no store, so that another thread can do it.
 * The array must outlive the result. NULL on any failure, which storing the tools will then report.
 */
typedef struct tc_tool_list tc_tool_list;
tc_tool_list *tc_tools_prepare(const json_t *tools);
void tc_prepared_free(tc_tool_list *list);

/* One subject as a source saw it. Everything is borrowed, and only `name` is required. */
typedef struct {
    const char *name;         /* its identity; for a file, "owner/repository/path" */
    const char *url;          /* where a reader can see the same */
    const char *fetched_at;   /* as base/clock.h formats it; NULL: now */
    const char *reply_sha256; /* hex */
    tc_outcome outcome;       /* `ok` with no tools is stored as `no_tools` */
    const char *reason;
    const json_t *tools;          /* an array, kept only when the outcome is ok */
    const tc_tool_list *prepared; /* NULL, or used if it is of these very tools */
    const tc_fields *unknown;     /* NULL, or for each tool the fields that could not be resolved */
    tc_str instructions;
    const json_t *others;          /* NULL, or as in a tc_listing */
    tc_str gaps;                   /* see scanner/definition/gap.h */
    const char *repository, *path; /* for a file */
    const char *set_aside;         /* "attack", "test", "fixture" or "vendored": out of rates */
    const json_t *provenance;      /* an object of whatever else the source tells */
    size_t repeats;                /* further entries of this identity that were already dropped */
    const tc_side *side;           /* NULL, or the side that another store gave a new name */
    bool loses_nothing; /* any text that a repeat would drop or replace makes it a conflict */
} tc_observation;

/* Lends the observation the listing's tools, others, instructions and gaps. */
void tc_observation_set_listing(tc_observation *observation, const tc_listing *listing);

typedef enum {
    TC_ADDED,
    TC_REPEATED,    /* the identity was there; counted, and an ok one replaced a failed one */
    TC_CONFLICTING, /* as TC_REPEATED, but both were ok and they differ; the first was kept */
} tc_added;

/* `added` may be NULL. */
tc_status tc_observation_add(tc_added *added, tc_store *store, int64_t snapshot,
                             const tc_observation *observation, tc_error *err);

tc_status tc_observation_exists(bool *out, tc_store *store, int64_t snapshot, const char *name,
                                tc_error *err);

/* Counts entries that a harvester dropped as repeats before they became observations. */
tc_status tc_snapshot_add_repeats(tc_store *store, int64_t snapshot, size_t count, tc_error *err);

#endif
