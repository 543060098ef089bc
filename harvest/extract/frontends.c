#include "harvest/extract/go/go.h"
#include "harvest/extract/javascript/javascript.h"
#include "harvest/extract/python/python.h"

const TSLanguage *tree_sitter_typescript(void), *tree_sitter_tsx(void), *tree_sitter_python(void),
    *tree_sitter_go(void);

const tc_frontend tc_frontends[] = {
    [TC_LANGUAGE_TYPESCRIPT] = {tree_sitter_typescript, tc_javascript_rules, tc_javascript_resolve,
                                tc_javascript_member, tc_javascript_function, tc_javascript_read,
                                tc_javascript_read_other, tc_javascript_schema},
    [TC_LANGUAGE_JAVASCRIPT] = {tree_sitter_tsx, tc_javascript_rules, tc_javascript_resolve,
                                tc_javascript_member, tc_javascript_function, tc_javascript_read,
                                tc_javascript_read_other, tc_javascript_schema},
    [TC_LANGUAGE_PYTHON] = {tree_sitter_python, tc_python_rules, tc_python_resolve,
                            tc_python_member, tc_python_function, tc_python_read,
                            tc_python_read_other, tc_python_schema},
    [TC_LANGUAGE_GO] = {tree_sitter_go, tc_go_rules, tc_go_resolve, tc_go_member, tc_go_function,
                        tc_go_read, tc_go_read_other, tc_go_schema},
};
