/* The frontend for TypeScript and JavaScript. */
#ifndef TC_EXTRACT_JAVASCRIPT_H
#define TC_EXTRACT_JAVASCRIPT_H

#include "harvest/extract/core/frontend.h"

extern const tc_lower_rule tc_javascript_rules[];
tc_resolve_fn tc_javascript_resolve;
tc_member_fn tc_javascript_member;
tc_function_fn tc_javascript_function;
tc_read_fn tc_javascript_read, tc_javascript_read_other;
tc_schema_fn tc_javascript_schema;

/* The OBJECT of a zod object's properties; NULL for any other value. */
const tc_value *tc_zod_shape(tc_eval *eval, const tc_value *schema);

/* Blanks the lines of a bundle that came from node_modules. True if they register tools. */
bool tc_drop_bundled_packages(tc_buf *text);

#endif
