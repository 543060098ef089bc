/* The places at which two versions of a definition differ. Key order is no difference. */
#ifndef TC_DRIFT_EDITS_H
#define TC_DRIFT_EDITS_H

#include "analyze/drift/drift.h"

/* A string is given as its text, any other value as JSON; ptr is NULL where there is none. */
typedef struct {
    tc_str member;   /* of the definition: "inputSchema" */
    tc_str location; /* "inputSchema.properties.path.description" */
    tc_str before, after;
} tc_edit;

/* Start it as {0}. */
typedef struct {
    tc_edit *items; /* those of one member come together */
    size_t count, cap;
    tc_arena arena;
} tc_edits;

/*
 * Replaces the content of `out`. A change holds only the ids of its definitions, so that memory
 * does not follow the amount of changed text; this reads them from the store.
 */
tc_status tc_change_edits(tc_edits *out, tc_store *store, const tc_change *change, tc_error *err);
void tc_edits_free(tc_edits *edits);

/* Whether a change takes in a member of the definition, such as "title" or "execution". */
bool tc_change_compares(const tc_change *change, tc_str member);

#endif
