/* Finding a module's tools, and settling which of several findings of one tool to keep. */
#ifndef TC_EXTRACT_SITES_H
#define TC_EXTRACT_SITES_H

#include "harvest/extract/core/evaluate/contexts.h"
#include "harvest/extract/core/sites/reading.h"

enum { TC_FOUND_TRAIL = 12 };

typedef struct {
    json_t *definition;
    tc_fields kind, unknown, suspected; /* as in a tc_reading */
    tc_rank rank;
    const tc_node *site;
    const tc_node *place; /* what it is reported at: the site, a call or an element */
    const tc_node *trail[TC_FOUND_TRAIL]; /* what its name came through, ended by NULL if short */
    const tc_node *moves_to;              /* the place of a finding that it replaces */
    size_t order;
    bool dropped;
} tc_found;

/* Start it as {0}. It points into the modules, so hand it over before they are unloaded. */
typedef struct {
    tc_found *items;
    size_t count, cap;
} tc_founds;

/* sites.c. Counts unresolved sites and notes limits in the module's tc_source_file. */
void tc_find_tools(tc_founds *founds, tc_eval *eval, const tc_module *module);

/* merge.c. Moves the tools to the files that they belong to, and empties the list. */
void tc_hand_over(tc_founds *founds, tc_project *project);

#endif
