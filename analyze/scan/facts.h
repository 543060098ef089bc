/* Having a pack, or any detector, judge facts that are not definitions. */
#ifndef TC_SCAN_FACTS_H
#define TC_SCAN_FACTS_H

#include "analyze/detect/detector.h"

/* Adds a fact to an array, as tc_json_push does. data/rules/config.yaml shows how rules see one. */
json_t *tc_facts_push(json_t *facts, const char *kind, tc_str text);

/*
 * Takes over `facts`. The `tool` of each finding is the index of its fact, and its match lies in
 * the fact's text, which it does not keep. The scope must be of a scratch store.
 */
tc_status tc_facts_judge(tc_findings *out, json_t *facts, tc_detector *detector, tc_scope scope,
                         tc_error *err);

#endif
