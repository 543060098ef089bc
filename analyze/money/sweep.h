/* Classifying every tool in a scope, on every core. */
#ifndef TC_MONEY_SWEEP_H
#define TC_MONEY_SWEEP_H

#include "analyze/detect/pass.h"
#include "scanner/money/verdict.h"

/*
 * Called for each subject, whatever its outcome, in order of name and on the calling thread. There
 * is one verdict a tool, and they last only for the call.
 */
typedef tc_status tc_money_visit(const tc_subject *subject, const tc_money_verdict *verdicts,
                                 void *context, tc_error *err);

tc_status tc_money_sweep(const tc_scope *scope, const tc_lexicon *lexicon, tc_money_visit *visit,
                         void *context, tc_error *err);

/* The same as a part of a pass. */
void tc_money_join(tc_pass *pass, const tc_lexicon *lexicon, tc_money_visit *visit,
                   tc_pass_end *end, void *context);

#endif
