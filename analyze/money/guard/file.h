/* Reading the entries of a guard's list, in any of the forms that docs/guard.md gives. */
#ifndef TC_MONEY_GUARD_FILE_H
#define TC_MONEY_GUARD_FILE_H

#include "base/buf.h"

typedef tc_status tc_guard_entry_visit(tc_str entry, void *context, tc_error *err);

/* The first line of the text that `vocab --names --union` writes. */
#define TC_GUARD_EXACT_LINE "# match: exact"

/* Appends a name as one entry of a list: as it is if that is safe, else as a JSON string. */
void tc_put_guard_entry(tc_buf *out, tc_str name);

/* Whether the text is output of `vocab --names`, whose entries are whole names. */
bool tc_guard_file_is_exact(tc_str text);

/*
 * With `patterns`, an entry may have any character, and a comma inside brackets parts nothing.
 * Errors, also visit's, get their place in the file called `name`.
 */
tc_status tc_guard_file_read(tc_str text, const char *name, bool patterns,
                             tc_guard_entry_visit *visit, void *context, tc_error *err);

#endif
