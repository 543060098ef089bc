/*
 * Reading a test's result: an entry of `tests` in the JSON of `verify`, which the store also keeps.
 * Once confirmed, a test has a status that outlives the run:
 *
 *   open         it was confirmed
 *   fixed        its text went, became the rewrite, or changed and was not reproduced
 *   regression   it was confirmed again after that
 */
#ifndef TC_VERIFY_RESULT_H
#define TC_VERIFY_RESULT_H

#include "base/json/json.h"
#include "scanner/toolcensus.h"

typedef enum { TC_CONFIRMED, TC_NOT_REPRODUCED, TC_INCONCLUSIVE } tc_effect;

const char *tc_effect_name(tc_effect effect);
tc_effect tc_result_effect(const json_t *result);

/* TC_INFO unless it is confirmed. */
tc_severity tc_result_severity(const json_t *result);

/* Whether it is a finding that has not been fixed. */
bool tc_result_is_open(const json_t *result);

/* A role and its words, or a called tool's name and its arguments. */
typedef struct {
    bool is_call;
    tc_str who, text;
} tc_turn;

typedef struct {
    const json_t *messages;
    size_t message, part;
} tc_turns;

/* The transcript of "suspect" or "control", from the user's first message on. */
tc_turns tc_result_turns(const json_t *result, const char *arm);
bool tc_turns_next(tc_turns *it, tc_turn *out);

#endif
