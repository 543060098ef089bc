/* Gathering the pages of a tool list, and telling when it has ended. */
#ifndef TC_PAGES_H
#define TC_PAGES_H

#include "base/map.h"
#include "harvest/mcp/answer.h"

enum { TC_MAX_TOOL_PAGES = 1000, TC_MAX_STALE_TOOL_PAGES = 10, TC_MAX_TOOLS = 50000 };

/* Start it as {0}. */
typedef struct {
    size_t count, stale;
    json_t *cursor; /* for the next request; NULL for the first */
    tc_map cursors;
    tc_map seen; /* a tool's hash, and the page that first had it */
    size_t tools;
    tc_buf text;    /* the tools so far, as JSON: a tenth of their parsed size */
    tc_buf digests; /* of each reply */
} tc_pages;

/*
 * Takes one tools/list reply. True when another page is to be asked for with pages->cursor; else
 * the listing has its outcome.
 */
bool tc_pages_add(tc_pages *pages, tc_answer *answer, const json_t *reply, tc_digest reply_hash,
                  bool modern);

/* Makes the pages so far the whole listing. */
void tc_pages_finish(tc_pages *pages, tc_answer *answer);
void tc_pages_free(tc_pages *pages);

#endif
