/* Showing what a pattern would hit. `recall` is NULL when there were no attacks. */
#ifndef TC_RENDER_TRIAL_H
#define TC_RENDER_TRIAL_H

#include "analyze/recall/show.h"
#include "analyze/rules/trial.h"

void tc_page_trial(const tc_page *page, const tc_trial *trial, const tc_recall *recall);

/* Adds the result's members to an object, which it takes over and returns. */
json_t *tc_trial_json(json_t *object, const tc_trial *trial, const tc_recall *recall);

#endif
