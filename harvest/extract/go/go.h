/* The frontend for Go. */
#ifndef TC_EXTRACT_GO_H
#define TC_EXTRACT_GO_H

#include "harvest/extract/core/frontend.h"

extern const tc_lower_rule tc_go_rules[];
tc_resolve_fn tc_go_resolve;
tc_member_fn tc_go_member;
tc_function_fn tc_go_function;
tc_read_fn tc_go_read, tc_go_read_other;
tc_schema_fn tc_go_schema;

/* These give NULL when there is no such name. */
const tc_value *tc_go_package_member(tc_eval *eval, const tc_module *from, tc_str name);
const tc_value *tc_go_struct_member(tc_eval *eval, const tc_value *object, tc_str key);

#endif
