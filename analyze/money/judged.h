/* A tool with its verdict in words, kept after the sweep that found it. */
#ifndef TC_MONEY_JUDGED_H
#define TC_MONEY_JUDGED_H

#include "scanner/money/verdict.h"
#include "store/subject.h"

typedef struct {
    const char *source, *server;
    tc_str tool, reason;
    tc_money_kind kind; /* TC_MONEY_NO_KIND: it was judged not to move money */
} tc_judged_tool;

/* Start it as {0}. */
typedef struct {
    tc_judged_tool *items;
    size_t count, cap;
    tc_arena arena;
} tc_judged_tools;

/* Copies all but `source`, which is borrowed. */
tc_status tc_judged_add(tc_judged_tools *list, const char *source, const tc_subject *subject,
                        size_t tool, const tc_money_verdict *verdict, tc_error *err);
void tc_judged_free(tc_judged_tools *list);

#endif
