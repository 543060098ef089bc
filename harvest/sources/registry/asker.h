/*
 * Getting each entry its observation. An entry tries its remotes in order until one answers. A URL
 * is asked once, whoever lists it: what came of it is kept in a note, so that this also holds
 * across a resume. The note of an answer names the subject that has the tools, to copy them from.
 */
#ifndef TC_ASKER_H
#define TC_ASKER_H

#include "harvest/sources/run.h"

/* The kind of the notes that hold the entries: a name, and its tc_entry_plan. */
#define TC_ENTRY_NOTE "entry"

typedef struct tc_asker tc_asker;

tc_status tc_asker_new(tc_asker **out, tc_run *run, bool list_only, tc_error *err);

/* Takes on an entry whose note has been put, and counts it in run->progress.total. */
tc_status tc_asker_add(tc_asker *asker, const char *name, const json_t *plan, tc_error *err);

/*
 * Servers that fail in silence are held in doubt, since our own network may be the cause. They are
 * recorded when another server is heard from, or when the caller confirms that we are online.
 */
size_t tc_asker_doubts(const tc_asker *asker);
tc_status tc_asker_confirm(tc_asker *asker, tc_error *err);

/* Call it before tc_run_end. Accepts NULL. */
void tc_asker_free(tc_asker *asker);

#endif
