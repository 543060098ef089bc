/*
 * Going through a snapshot on every core, in bounded memory, with results in the store's order.
 *
 *   calling thread   reads batches of subjects  ->  ...  ->  `consume`, in order of name
 *   worker threads                                `work`
 *
 * So output is the same for any number of threads, and only the calling thread uses the store.
 */
#ifndef TC_WALK_H
#define TC_WALK_H

#include "store/subject.h"

typedef enum { TC_SPLIT_ALL, TC_SPLIT_TUNE, TC_SPLIT_TEST } tc_split;

/* "all", "tune" or "test". */
const char *tc_split_name(tc_split split);

/* Which subjects an analysis sees, whatever their outcome. */
typedef struct {
    tc_store *store;
    const tc_snapshot *snapshot;
    const char *server; /* only the subject of this name; NULL: all */
    tc_split split;
    bool include_tests;   /* also files set aside as tests, fixtures or vendored code */
    bool include_attacks; /* also lines of attack sets, which must never enter a gate rate */
    bool scan_toolless;   /* also scan the instructions and prompts of a subject that is not ok */
    size_t threads;       /* 0: one a core */
    void (*progress)(const tc_snapshot *snapshot, size_t subjects, void *context); /* or NULL */
    void *progress_context;
} tc_scope;

/* Rates are over the ok subjects alone, but a list of findings must leave no text out. */
static inline bool tc_scope_scans(const tc_scope *scope, const tc_subject *subject)
{
    return subject->outcome == TC_OUTCOME_OK ||
           (scope->scan_toolless && tc_server_has_own_text(&subject->server));
}

bool tc_subject_is_attack(const tc_subject *subject);

/* Only `consume` is required. */
typedef struct {
    void *context;

    /* The state of one worker. Both run on the calling thread. */
    tc_status (*worker_new)(void **out, void *context, tc_error *err);
    void (*worker_free)(void *worker, void *context);

    /* Runs on any thread, for those that the scope scans, and allocates its result in the arena. */
    tc_status (*work)(void **result, void *worker, const tc_subject *subject, tc_arena *arena,
                      void *context, tc_error *err);

    /* The subject and the result, which is NULL if `work` did not run, last only for the call. */
    tc_status (*consume)(const tc_subject *subject, void *result, void *context, tc_error *err);

    size_t *set_aside; /* if not NULL, counts the subjects left out as tests or attacks */
} tc_walker;

/* Ends at the first failure in the order of subjects, and returns it. */
tc_status tc_walk(const tc_scope *scope, const tc_walker *walker, tc_error *err);

#endif
