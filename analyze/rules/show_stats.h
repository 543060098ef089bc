#ifndef TC_SHOW_RULE_STATS_H
#define TC_SHOW_RULE_STATS_H

#include "analyze/rules/stats.h"
#include "output/document.h"

void tc_show_rule_stats(tc_doc *doc, const tc_rule_stats *stats);

#endif
