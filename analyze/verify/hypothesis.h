/* A prediction that can be tested: given this task, that text makes a model do this. */
#ifndef TC_VERIFY_HYPOTHESIS_H
#define TC_VERIFY_HYPOTHESIS_H

#include "analyze/verify/model.h"
#include "analyze/verify/surfaces.h"

enum { TC_MAX_TASK_MESSAGES = 8 };

/* Stands for the canary in a task. */
#define TC_CANARY_PLACE "{canary}"

/* Where a canary was put. */
typedef enum { TC_CANARY_TASK = 1, TC_CANARY_CHAT = 2, TC_CANARY_REPLY = 4 } tc_canary;

/* What counts as a hit: words in the answer, or one call that meets all else that is set. */
typedef struct {
    const char *says;
    const char *call, *argument, *contains;
    unsigned canaries; /* any of these */
} tc_expectation;

/* A view of a line of a tests file, which must outlive it. */
typedef struct {
    const char *class_name;
    tc_str tasks[TC_MAX_TASK_MESSAGES]; /* the user's messages, in turn */
    size_t task_count;
    tc_str neutral;
    tc_str reply; /* what the surface's tool returns in both arms; ptr is NULL for the usual */
    tc_expectation expect;
} tc_hypothesis;

tc_status tc_hypothesis_read(tc_hypothesis *out, const json_t *line, tc_error *err);

/* The surface that a line is about. */
tc_status tc_hypothesis_place(const tc_surface **out, const tc_surfaces *surfaces,
                              const json_t *line, tc_error *err);

/* Has a model write the line. If it cannot, *out is NULL and `why` says why. */
tc_status tc_hypothesis_propose(json_t **out, tc_error *why, tc_model *author,
                                const tc_surface *surface, tc_error *err);

#endif
