/* Assigning the sides of store/side.h. For the files of store/ alone. */
#ifndef TC_ASSIGN_H
#define TC_ASSIGN_H

#include "store/observation.h"

/* The name that an observation's side belongs to. It is lent by the observation. */
tc_str tc_side_owner(const tc_observation *observation);

/*
 * A hash of the sorted tool names, less the poisoned ones; with no name left, of the owner. Its
 * lowest bit is the side when nothing else decides. `tools` may be NULL.
 */
tc_status tc_side_key(int64_t *out, const tc_observation *observation, const json_t *tools,
                      tc_error *err);

/* Fixes the side of every name whose tools the snapshot has read. */
tc_status tc_sides_assign(tc_store *store, int64_t snapshot, tc_error *err);

#endif
