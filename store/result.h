/* The last result of a command that takes long, kept for the report. */
#ifndef TC_STORE_RESULT_H
#define TC_STORE_RESULT_H

#include "base/json/json.h"
#include "store/store.h"

/* Replaces the command's result, and commits. */
tc_status tc_result_keep(tc_store *store, const char *command, const json_t *result, tc_error *err);

/* A new object with `made_at` added, or NULL when there is none. */
tc_status tc_result_read(json_t **out, tc_store *store, const char *command, tc_error *err);

#endif
