/*
 * A net under the readers of sites. Code can hand a description to an SDK in more ways than can be
 * followed, so a literal that is written like one and ends up in no definition is kept as a stray.
 */
#ifndef TC_EXTRACT_STRAYS_H
#define TC_EXTRACT_STRAYS_H

#include "harvest/extract/core/project/project.h"

/* Gives the module's file every such literal, whether or not a definition holds it. */
void tc_strays_gather(tc_project *project, const tc_module *module);

/* Once all files are read, drops those that a definition or an agent does hold. */
void tc_strays_sift(tc_project *project, const json_t *agents);

#endif
