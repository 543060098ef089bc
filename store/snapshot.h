/* Snapshots: one harvest or import of one source. */
#ifndef TC_SNAPSHOT_H
#define TC_SNAPSHOT_H

#include <jansson.h>
#include <stdint.h>

#include "base/arena.h"
#include "scanner/definition/fields.h"
#include "store/outcome.h"
#include "store/store.h"

typedef enum { TC_UNIT_SERVER, TC_UNIT_FILE } tc_unit;

const char *tc_unit_name(tc_unit unit);

/* How a snapshot is made. */
typedef struct {
    const char *source;
    const char *series; /* NULL: the source */
    tc_unit unit;
    bool invented;            /* made-up data, which no published figure is compared with */
    bool live;                /* the listings are first-hand, so every field is supplied */
    tc_fields declared;       /* supplied whatever the evidence shows */
    tc_fields selected_on;    /* subjects were chosen for having these */
    const json_t *parameters; /* an object, or NULL; never a credential */
} tc_snapshot_spec;

tc_status tc_snapshot_begin(int64_t *id, tc_store *store, const tc_snapshot_spec *spec,
                            tc_error *err);

/*
 * Seals the snapshot and drops its resume notes; the caller commits. `shortfall` is NULL for a
 * complete one, else says what is missing. `coverage` is NULL or an object of counts that every
 * report shows, such as {"sites_found":12}.
 */
tc_status tc_snapshot_finish(tc_store *store, int64_t id, const char *shortfall,
                             const json_t *coverage, tc_error *err);

/* Replaces two facts about an unfinished snapshot that an import may learn from any line. */
tc_status tc_snapshot_amend(tc_store *store, int64_t id, const json_t *parameters, bool invented,
                            tc_error *err);

/* The series only groups snapshots, so it may change after they are finished. */
tc_status tc_snapshot_set_series(tc_store *store, int64_t id, const char *series, tc_error *err);

/* Removes a snapshot and the definitions that only it used; the caller commits. */
tc_status tc_snapshot_delete(tc_store *store, int64_t id, tc_error *err);

/* The same for several, with one pass over the store. */
tc_status tc_snapshots_delete(tc_store *store, const int64_t *ids, size_t count, tc_error *err);

/* Gives the space of deleted snapshots back to the file system. */
tc_status tc_store_compact(tc_store *store, tc_error *err);

typedef struct {
    int64_t id;
    const char *source, *series;
    const char
        *label; /* for people: the source, with its id and day if the list has another of it */
    tc_unit unit;
    const char *taken_at; /* the time of its newest observation */
    const char *version;  /* of the program that made it */
    bool finished;        /* false while a harvest runs or waits to be resumed */
    bool complete;
    const char *shortfall; /* why it is not complete; NULL when it is */
    bool invented, live;
    tc_fields declared, selected_on;
    tc_fields supplied;     /* live, declared, or shown by some definition */
    const char *digest;     /* the corpus digest, in hex */
    json_t *parameters;     /* an object */
    json_t *coverage;       /* an object, or NULL */
    size_t subjects;        /* observations, whatever their outcome */
    size_t definitions;     /* summed over the ok subjects */
    size_t repeats;         /* entries dropped because their identity had been seen */
    size_t dropped_repeats; /* those among them that no observation counts */
    int64_t passed_over;    /* a newer, incomplete snapshot that it was chosen instead of, or 0 */
    tc_store *store;        /* that it is in */
} tc_snapshot;

/* Start it as {0}. */
typedef struct {
    tc_snapshot *items;
    size_t count, cap;
    tc_arena arena;
} tc_snapshots;

/* Every snapshot, by series and then from oldest to newest. */
tc_status tc_snapshots_all(tc_snapshots *out, tc_store *store, tc_error *err);

/*
 * The snapshots that `names` stand for, in that order. A name is an id, a source or a series; the
 * last two mean the newest complete snapshot, else the newest. No names means every source.
 */
tc_status tc_snapshots_choose(tc_snapshots *out, tc_store *store, const char *const *names,
                              size_t name_count, tc_error *err);

/* Removes those that hold nothing but attacks, unless no other would be left. */
tc_status tc_snapshots_drop_attack_sets(tc_snapshots *list, tc_error *err);

/* The one snapshot that a name stands for, out of tc_snapshots_all's list, which lends it. */
tc_status tc_snapshots_find(const tc_snapshot **out, const tc_snapshots *all, const char *name,
                            tc_error *err);

/* Puts a list in the order of tc_snapshots_all. */
void tc_snapshots_sort(tc_snapshots *list);

/* NULL when the list has no snapshot with this id. */
const tc_snapshot *tc_snapshots_with_id(const tc_snapshots *list, int64_t id);

/* The number of observations with each outcome. */
tc_status tc_snapshot_outcomes(size_t out[TC_OUTCOME_COUNT], tc_store *store, int64_t id,
                               tc_error *err);

/* Covers all that can change a figure over the snapshots, whatever their order. */
tc_status tc_snapshots_digest(char out[65], const tc_snapshots *list, bool with_sides,
                              tc_error *err);

void tc_snapshots_free(tc_snapshots *list);

#endif
