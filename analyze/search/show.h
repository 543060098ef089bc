/* Showing where a text was served, and what was searched. */
#ifndef TC_RENDER_SEARCH_H
#define TC_RENDER_SEARCH_H

#include "analyze/search/search.h"
#include "output/style.h"

void tc_put_served(tc_buf *out, tc_style style, const tc_served *item);

/* The verdict, and under it every snapshot with its dates and fields. */
void tc_put_searched(tc_buf *out, tc_style style, const tc_search *search);

/* A new object with the keys below. */
json_t *tc_served_json(const tc_served *item);

#define TC_SERVED_COLUMNS                                                                  \
    "source,server,tool,location,evidence,context,first_seen,first_snapshot,first_source," \
    "first_url,last_seen,last_snapshot,source_url,snapshots,gone_in"

/* A new object: found, undecided and searched. */
json_t *tc_searched_json(const tc_search *search);

#endif
