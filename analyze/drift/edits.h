/* The places at which two versions of a definition differ. Key order is no difference. */
#ifndef TC_DRIFT_EDITS_H
#define TC_DRIFT_EDITS_H

#include "base/arena.h"
#include "scanner/definition/fields.h"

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

/* What to overlook in second-hand definitions, besides members that say nothing (null, "", {}). */
typedef struct {
    tc_fields compared;
    bool old_is_stripped, new_is_stripped; /* it may lack members such as "execution" */
} tc_leniency;

/* Appends the edits. Either value may be NULL; with no `leniency`, every difference counts. */
tc_status tc_edits_add(tc_edits *edits, const json_t *before, const json_t *after,
                       const tc_leniency *leniency, tc_error *err);
void tc_edits_free(tc_edits *edits);

#endif
