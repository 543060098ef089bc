/* Showing what a pattern would hit. `recall` is NULL when there were no attacks. */
#ifndef TC_RENDER_TRIAL_H
#define TC_RENDER_TRIAL_H

#include "analyze/recall/show.h"
#include "analyze/rules/trial.h"

void tc_show_trial(tc_doc *doc, const tc_trial *trial, const tc_recall *recall);

#endif
