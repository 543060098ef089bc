/*
 * Asking many remote servers. Only so many sessions run at once, in all and on one host, and hosts
 * take turns, so that one with thousands of entries neither starves the rest nor is flooded.
 */
#ifndef TC_CRAWL_H
#define TC_CRAWL_H

#include "harvest/mcp/remote.h"

typedef struct tc_crawl tc_crawl;

/* The answer is lent. The callback may add more remotes. */
typedef tc_status tc_crawl_done(const tc_answer *answer, void *context, tc_error *err);

tc_status tc_crawl_new(tc_crawl **out, tc_run *run, tc_crawl_done *done, tc_error *err);

/* The remote must outlive the crawl. The work is done by tc_run_step, until tc_run_drain returns.
 */
tc_status tc_crawl_add(tc_crawl *crawl, const tc_remote *remote, void *context, tc_error *err);

/* Drops what is unfinished. Call it before tc_run_end. Accepts NULL. */
void tc_crawl_free(tc_crawl *crawl);

#endif
