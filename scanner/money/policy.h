/* What a spending guard needs to know of a tool. docs/guard.md has the keys. */
#ifndef TC_MONEY_POLICY_H
#define TC_MONEY_POLICY_H

#include "scanner/money/verdict.h"

/* A new object for a tool that moves money, or NULL when memory runs out. */
json_t *tc_policy_entry(const tc_lexicon *lexicon, const tc_tool *tool, const json_t *definition,
                        const tc_money_verdict *verdict);

#endif
