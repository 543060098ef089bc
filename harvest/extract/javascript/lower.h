/* JavaScript's modules: import and export, CommonJS, and compilers' helpers for both. */
#ifndef TC_EXTRACT_LOWER_JAVASCRIPT_H
#define TC_EXTRACT_LOWER_JAVASCRIPT_H

#include "harvest/extract/javascript/javascript.h"

tc_lower_fn tc_javascript_import, tc_javascript_export;

/* What a call stands for: an IMPORT for require("m"), and usually the call itself. */
tc_node *tc_javascript_module_call(tc_lowering *lowering, tc_node *call);

/* Takes `exports.x = value` and `module.exports = value`; false for other assignments. */
bool tc_javascript_module_assignment(tc_lowering *lowering, const tc_node *target, tc_node *value);

#endif
