/* What the two files of Python's rules share. */
#ifndef TC_EXTRACT_LOWER_PYTHON_H
#define TC_EXTRACT_LOWER_PYTHON_H

#include "harvest/extract/python/python.h"

/* Python's variables belong to the whole function, class or file. */
tc_scope *tc_python_scope(const tc_lowering *lowering);

void tc_python_bind(tc_lowering *lowering, tc_scope *scope, TSNode target, tc_node *value);

tc_lower_fn tc_python_import, tc_python_assignment, tc_python_update, tc_python_global,
    tc_python_delete, tc_python_alias, tc_python_if, tc_python_with, tc_python_try;

#endif
