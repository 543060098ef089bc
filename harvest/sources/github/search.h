/*
 * Code search, a page at a time. A query gives at most 1,000 results, so one that has more is cut
 * into slices by file size, and those again, until each fits. The slices still to do are a JSON
 * array, used as a stack, so that they can be kept in a note.
 */
#ifndef TC_GITHUB_SEARCH_H
#define TC_GITHUB_SEARCH_H

#include "harvest/sources/github/client.h"

/* NULL when memory runs out. */
json_t *tc_github_slices_new(const char *const *queries, size_t count);

/*
 * Fetches the next page of the top slice, moves the stack on, and appends the page's items, each
 * with its "query", to `items`. A query is not sliced before its first page if that and the next
 * nine would give the `wanted` number of files.
 */
tc_status tc_github_search(json_t *items, json_t *slices, tc_github *github, size_t wanted,
                           tc_error *err);

#endif
