/* Smithery, a directory that keeps its own copy of each server's tools. */
#ifndef TC_SMITHERY_H
#define TC_SMITHERY_H

#include "harvest/sources/run.h"

/* Lists every server and fetches each one's detail. Sends SMITHERY_API_KEY if that is set. */
tc_status tc_harvest_smithery(tc_harvest_result *result, tc_store *store,
                              const tc_harvest_options *options, tc_error *err);

#endif
