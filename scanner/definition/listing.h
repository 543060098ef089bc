/* From definitions as JSON to a server that can be scanned, for those who have no store. */
#ifndef TC_LISTING_H
#define TC_LISTING_H

#include "base/arena.h"
#include "scanner/definition/tool.h"

/* Packs an array of definitions into the arena. The server gets no instructions. */
tc_status tc_server_from_json(tc_server *out, const json_t *definitions, tc_arena *arena,
                              tc_error *err);

#endif
