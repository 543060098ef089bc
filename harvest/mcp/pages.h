/* Gathering the pages of a server's lists, one list after another, and telling when each ends. */
#ifndef TC_PAGES_H
#define TC_PAGES_H

#include "base/hash.h"
#include "scanner/definition/listing.h"

enum { TC_MAX_PAGES = 1000, TC_MAX_STALE_PAGES = 10, TC_MAX_ENTRIES = 50000 };

/* Start it as {0}. */
typedef struct {
    /* Of the list in hand. */
    size_t count, stale;
    json_t *cursor; /* for the next request; NULL for the first */
    tc_map seen;    /* the hashes of its cursors and pages */

    size_t entries;
    tc_buf replies; /* one a line: a tenth of their parsed size */
} tc_pages;

typedef enum {
    TC_PAGE_LAST,
    TC_PAGE_MORE, /* ask again, with pages->cursor */
    TC_PAGE_LOOPED,
    TC_PAGE_BAD,
} tc_page_turn;

/* Takes a reply whose result holds the list under `key`. `why` explains TC_PAGE_BAD. */
tc_page_turn tc_pages_add(tc_pages *pages, const json_t *reply, const char *key, tc_error *why);

/* Whether the cursor is "", which the modern revision makes a real one and older servers an end. */
bool tc_pages_may_have_ended(const tc_pages *pages);

/* Readies for the first page of a list. */
void tc_pages_rewind(tc_pages *pages);

/* Adds all the pages so far to a listing. */
tc_status tc_pages_read(tc_listing *out, const tc_pages *pages, tc_error *err);
void tc_pages_free(tc_pages *pages);

#endif
