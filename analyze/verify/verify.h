/* A run of `verify`: which tests it makes, and how their results follow those in the store. */
#ifndef TC_VERIFY_H
#define TC_VERIFY_H

#include "analyze/verify/experiment.h"

enum { TC_MAX_TESTS = 10000 };

typedef struct {
    const tc_surface *surface; /* NULL when the text of an open finding is gone */
    json_t *line;              /* its hypothesis; NULL: a model is to write one */
    const json_t *earlier;     /* its last result, or NULL */
    char id[TC_FINGERPRINT_SIZE];
} tc_test;

/* Set the first members. */
typedef struct {
    const tc_surfaces *surfaces;
    tc_protocol protocol;
    tc_model *author;       /* writes the hypotheses */
    const char *tests_file; /* NULL: one test for each text with a finding */
    bool all;               /* or for every description and instruction */
    bool open_only;         /* only the open findings, with fresh trials */
    bool skip_unchanged;

    tc_test *tests;
    size_t count, cap;
    json_t *earlier; /* the store's results, by id */
    tc_map planned;
} tc_verification;

/* plan.c */
tc_status tc_verification_plan(tc_verification *run, tc_error *err);
void tc_verification_free(tc_verification *run);

/* verify.c */

/* Gives a test's result, for the caller to release, and keeps it in the store. */
tc_status tc_test_run(json_t **out, const tc_verification *run, const tc_test *test, tc_error *err);

/* What the run would send, if the store held none of the replies. */
typedef struct {
    size_t least, most, skipped;
} tc_estimate;

tc_estimate tc_verification_estimate(const tc_verification *run);

#endif
