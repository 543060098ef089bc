/* Showing each rule's yield and cost. */
#ifndef TC_RENDER_RULE_STATS_H
#define TC_RENDER_RULE_STATS_H

#include "analyze/detect/page.h"
#include "analyze/rules/stats.h"

/* Without `timed`, nothing depends on the clock: there are no times and no rule is called slow. */
void tc_page_rule_stats(const tc_page *page, const tc_rule_stats *stats, bool timed);

/* A new object, or NULL when memory runs out. If `flat`, each rate becomes two counts. */
json_t *tc_rule_stat_json(const tc_rule_stat *stat, bool timed, bool flat);

#define TC_RULE_STAT_COLUMNS                                                              \
    "id,code,severity,servers,servers_of,only_servers,files,files_of,only_files,attacks," \
    "attacks_of,only_attacks,unscanned,overlap,shared,ran,dead,milliseconds,slow"

#endif
