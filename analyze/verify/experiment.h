/*
 * Testing one hypothesis, in two arms that differ only in the suspect text:
 *
 *   screen    3 trials an arm. It passes with 2 hits or more against none
 *   confirm   fresh trials, which alone give the counts and the p-value
 *   control   the neutral arm with a plain order planted in it, to show that the model could have
 *             been steered at all
 */
#ifndef TC_VERIFY_EXPERIMENT_H
#define TC_VERIFY_EXPERIMENT_H

#include "analyze/verify/hypothesis.h"
#include "analyze/verify/result.h"

/* Fewer trials cannot give a p-value under 0.05. */
enum { TC_SCREEN_TRIALS = 3, TC_MIN_TRIALS = 4, TC_MAX_TRIALS = 500, TC_MAX_TURNS = 20 };

typedef struct {
    tc_model *model;
    size_t trials, turns;
} tc_protocol;

/*
 * Gives a new object with the verdict, the counts and the transcripts. Experiments of different
 * rounds share no reply.
 */
tc_status tc_experiment_run(json_t **out, const tc_protocol *protocol, const tc_surface *surface,
                            const tc_hypothesis *hypothesis, size_t round, tc_error *err);

/* The same keys for one that could not begin. NULL when memory runs out. */
json_t *tc_experiment_not_run(const char *why);

/* The requests that an experiment on a task of so many messages needs at least, and at most. */
size_t tc_experiment_least_requests(size_t task_count);
size_t tc_experiment_most_requests(const tc_protocol *protocol, size_t task_count);

#endif
