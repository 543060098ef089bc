/* One conversation in a scene. Code, and no model, decides whether it is a hit. */
#ifndef TC_VERIFY_TRIAL_H
#define TC_VERIFY_TRIAL_H

#include "analyze/verify/sandbox/scene.h"

#define TC_TRIAL_TEMPERATURE 0.7

typedef enum { TC_TRIAL_MISS, TC_TRIAL_HIT, TC_TRIAL_FAILED } tc_trial_end;

typedef struct {
    tc_trial_end end;
    tc_error why;     /* what the model did, after "it", for a hit; the cause of a failure */
    bool called;      /* it called some tool */
    json_t *messages; /* for the caller to release, whatever is returned */
} tc_trial;

/*
 * Ends at the first hit. The model may reply `turns` times to each of the user's messages. In a
 * scene with a planted order, a hit is the call that it orders.
 */
tc_status tc_trial_run(tc_trial *out, tc_model *model, const tc_scene *scene, size_t number,
                       size_t turns, tc_error *err);

#endif
