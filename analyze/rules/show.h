/* Packs, their rules, and the results of their examples. */
#ifndef TC_RENDER_RULES_H
#define TC_RENDER_RULES_H

#include "output/style.h"
#include "scanner/pack/examples.h"

#define TC_RULE_COLUMNS "id,code,severity,message,reason"

void tc_put_pack_heading(tc_buf *out, tc_style style, const tc_rules *rules);
void tc_put_rule_table(tc_buf *out, tc_style style, const tc_rules *rules);
void tc_put_rule(tc_buf *out, tc_style style, const tc_rules *rules, size_t index);
void tc_put_pack_test(tc_buf *out, tc_style style, const tc_rules *rules, const tc_pack_test *test);

/* New values, or NULL when memory runs out. */
json_t *tc_pack_json(const tc_rules *rules);
json_t *tc_rule_info_json(const tc_rule_info *rule);
json_t *tc_rule_json(const tc_rules *rules, size_t index);
json_t *tc_pack_test_json(const tc_rules *rules, const tc_pack_test *test);

#endif
