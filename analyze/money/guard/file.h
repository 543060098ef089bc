/* Reading the entries of a guard's list, in any of the forms that docs/vocab.md gives. */
#ifndef TC_MONEY_GUARD_FILE_H
#define TC_MONEY_GUARD_FILE_H

#include "base/buf.h"

typedef tc_status tc_guard_entry_visit(tc_str entry, void *context, tc_error *err);

/* With `patterns`, a comma inside brackets parts nothing. Errors, also visit's, get their place. */
tc_status tc_guard_file_read(const char *path, bool patterns, tc_guard_entry_visit *visit,
                             void *context, tc_error *err);

#endif
