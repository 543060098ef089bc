/* The store's format and its upgrades. For the files of store/ alone. */
#ifndef TC_SCHEMA_H
#define TC_SCHEMA_H

#include <stdbool.h>

#include "store/store.h"

/*
 * Refuses a file that is not our store or is from a newer version. It reads the file's header
 * alone, so call it before any SQL, which could roll back or checkpoint another program's file.
 */
tc_status tc_schema_check_header(tc_store *store, tc_error *err);

/* Whether the schema is this version's. An empty file is merely out of date. */
tc_status tc_schema_is_current(bool *out, tc_store *store, tc_error *err);

/* Runs the steps that the store lacks, in one transaction, and commits. */
tc_status tc_schema_upgrade(tc_store *store, tc_error *err);

#endif
