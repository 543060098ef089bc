/* Walking Smithery's list of servers. */
#ifndef TC_SMITHERY_DIRECTORY_H
#define TC_SMITHERY_DIRECTORY_H

#include "harvest/sources/smithery/detail.h"

/* The kind of the notes that hold the servers found: a name, and its provenance as JSON. */
#define TC_SMITHERY_SERVER_NOTE "server"

/* Carries the walk on to its end, and counts the servers in run->progress.total. */
tc_status tc_smithery_walk(tc_run *run, const tc_smithery *smithery, tc_error *err);

#endif
