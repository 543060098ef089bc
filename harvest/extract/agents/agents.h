/*
 * The agents of Google's Agent Development Kit that a project defines. Each is a JSON object:
 *
 *   id                  the same for the agents that one call makes under one name
 *   name, class, file, line, set_aside
 *   instruction, global_instruction, static_instruction, description     texts, if there are such
 *   fallbacks           texts that take an instruction's place after an error or before a change
 *   outputSchema; runs_code, if it has a code executor
 *   resolved            its name and texts are known in full
 *   gaps[]              what its model would see that was not read
 *   sub_agents[]        name, agent (an id)
 *   tools[]             name; kind: function, agent, builtin, toolset or unknown; agent (an id);
 *                       definition, unknown (tc_fields), file, line; calls[], such as requests.post
 *   variant             from 2 on, where a file has several agents of one name
 */
#ifndef TC_EXTRACT_AGENTS_H
#define TC_EXTRACT_AGENTS_H

#include <jansson.h>

#include "store/store.h"

/* Adds an agent as the subject REPOSITORY/FILE#NAME: all that its model sees at once. */
tc_status tc_agent_store(tc_store *store, int64_t snapshot, const json_t *agent,
                         const char *repository, tc_error *err);

#endif
