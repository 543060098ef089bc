/* One vocabulary over several snapshots. A server that is in more than one counts once. */
#ifndef TC_MONEY_NAME_UNION_H
#define TC_MONEY_NAME_UNION_H

#include "analyze/money/spread.h"

typedef struct {
    tc_str name;
    tc_money_kind kind;
    size_t servers, files; /* never added together */
} tc_union_name;

/* Start it as {0}. */
typedef struct {
    tc_union_name *names;
    size_t count, cap;
    tc_map index, pairs;
} tc_name_union;

tc_status tc_name_union_add(tc_name_union *all, const tc_spread *spread, tc_unit unit,
                            tc_error *err);

/* Puts the commonest first. Nothing may be added afterwards. */
void tc_name_union_rank(tc_name_union *all);
void tc_name_union_free(tc_name_union *all);

#endif
