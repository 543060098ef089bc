/* What the two files of Python's rules share. */
#ifndef TC_EXTRACT_LOWER_PYTHON_H
#define TC_EXTRACT_LOWER_PYTHON_H

#include "harvest/extract/python/python.h"

/* Python's variables belong to the whole function, class or file. */
tc_scope *tc_python_scope(const tc_lowering *lowering);

tc_lower_fn tc_python_import;

#endif
