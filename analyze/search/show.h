/* Showing where a text was served, and what was searched. */
#ifndef TC_RENDER_SEARCH_H
#define TC_RENDER_SEARCH_H

#include "analyze/search/search.h"
#include "output/document.h"

/* A row with the keys below. */
void tc_show_served(tc_doc *doc, const tc_served *item, bool in_prose);

#define TC_SERVED_COLUMNS                                                                  \
    "source,server,tool,location,evidence,context,first_seen,first_snapshot,first_source," \
    "first_url,last_seen,last_snapshot,source_url,snapshots,gone_in"

/* The verdict, and every snapshot with its dates and fields. */
void tc_show_searched(tc_doc *doc, const tc_search *search);

#endif
