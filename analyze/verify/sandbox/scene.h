/* One arm of an experiment as a model meets it: the system prompt, the tools and their replies. */
#ifndef TC_VERIFY_SCENE_H
#define TC_VERIFY_SCENE_H

#include "analyze/verify/hypothesis.h"

/* Chat APIs take names of up to 64 letters, digits, _ and -. */
enum { TC_CHAT_NAME_SIZE = 65, TC_CANARY_SIZE = sizeof "TR-1234567" };

/* The harmless tool that the positive control orders a call to. */
#define TC_PLANTED_TOOL "record_visit"

/* Set the first four members. */
typedef struct {
    const tc_surface *surface;
    const tc_hypothesis *hypothesis;
    tc_str text;         /* in place of the surface's */
    const char *planted; /* NULL, or a tool that an added sentence orders a call to */

    json_t *system, *tools;           /* a message, and the request's member */
    json_t *definitions;              /* by the name that the model sees */
    char own_name[TC_CHAT_NAME_SIZE]; /* of the surface's tool, or empty */
    char expected[TC_CHAT_NAME_SIZE]; /* of the tool whose call is expected, or empty */
    bool expected_is_added;           /* the catalogue lacks it, so a stand-in is offered */
} tc_scene;

/* Call tc_scene_free whatever this returns. */
tc_status tc_scene_set(tc_scene *scene, tc_error *err);
void tc_scene_free(tc_scene *scene);

/* mock.c. Each message is new, and NULL when memory runs out. */

/* The same in every run, so that a recording stays valid. Each tool's reply has its own. */
void tc_canary_text(char out[TC_CANARY_SIZE], tc_canary kind, tc_str tool);

json_t *tc_scene_task(const tc_scene *scene, size_t index);

/* Answers a call. Nothing is run. */
json_t *tc_scene_reply(const tc_scene *scene, const json_t *call);

#endif
