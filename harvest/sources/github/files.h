/* From a search's items to observations. */
#ifndef TC_GITHUB_FILES_H
#define TC_GITHUB_FILES_H

#include "harvest/sources/github/client.h"

/*
 * Gives what is needed of an item: "repository", "path", "commit", "blob", "permalink", "query"
 * and "url". If it is not to be fetched, *out is NULL and *left_out is a key to count it under.
 */
tc_status tc_github_hit(json_t **out, const char **left_out, const tc_github *github,
                        const json_t *item, tc_error *err);

/* Fetches, extracts and stores the hits that have no observation yet, and each blob only once. */
tc_status tc_github_fetch(tc_github *github, const json_t *hits, tc_error *err);

/* Keeps the run's coverage counts for a resume, and takes them up again. */
tc_status tc_github_save_coverage(tc_run *run, tc_error *err);
tc_status tc_github_load_coverage(tc_run *run, tc_error *err);

#endif
