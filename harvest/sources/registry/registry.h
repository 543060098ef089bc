/* The official MCP registry, which says where servers are; their tools are asked of them. */
#ifndef TC_REGISTRY_H
#define TC_REGISTRY_H

#include "harvest/sources/run.h"

/* With `list_only` no server is asked, and the snapshot's source is "registry-list". */
tc_status tc_harvest_registry(tc_harvest_result *result, tc_store *store, bool list_only,
                              const tc_harvest_options *options, tc_error *err);

#endif
