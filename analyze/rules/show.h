/* Packs and their rules: the results of their examples, what they hit, and what a pattern would. */
#ifndef TC_SHOW_RULES_H
#define TC_SHOW_RULES_H

#include "analyze/recall/show.h"
#include "analyze/rules/stats.h"
#include "analyze/rules/trial.h"
#include "output/document.h"
#include "scanner/pack/examples.h"

void tc_show_rule_list(tc_doc *doc, const tc_rules *rules);

/* Whether the name, in any case, is the rule's id or code. NULL names every rule. */
bool tc_rule_is_named(const tc_rule_info *rule, const char *name);
void tc_show_rules(tc_doc *doc, const tc_rules *rules, const char *name);

void tc_show_pack_test(tc_doc *doc, const tc_rules *rules, const tc_pack_test *test);

void tc_show_rule_stats(tc_doc *doc, const tc_rule_stats *stats);

/* `recall` is NULL when there were no attacks. */
void tc_show_trial(tc_doc *doc, const tc_trial *trial, const tc_recall *recall);

#endif
