/* A snapshot of the source files that GitHub's code search finds. */
#ifndef TC_GITHUB_H
#define TC_GITHUB_H

#include "harvest/sources/run.h"

typedef enum { TC_GITHUB_DEFAULT, TC_GITHUB_PUBLISHED } tc_github_preset;

typedef struct {
    const char *const *queries; /* in place of the preset's */
    size_t query_count;
    tc_github_preset preset;
    tc_fields selected_on; /* besides what the queries' words show */
} tc_github_options;

/* The token comes from GITHUB_TOKEN, GH_TOKEN or `gh auth token`. */
tc_status tc_harvest_github(tc_harvest_result *result, tc_store *store,
                            const tc_github_options *github, const tc_harvest_options *options,
                            tc_error *err);

#endif
