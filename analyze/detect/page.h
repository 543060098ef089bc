/* A report that is written once and shown either in a terminal or as Markdown. */
#ifndef TC_PAGE_H
#define TC_PAGE_H

#include "analyze/detect/caveats.h"
#include "analyze/detect/phrases.h"
#include "analyze/detect/show_hit.h"
#include "analyze/detect/stamp.h"
#include "analyze/stats/show.h"
#include "base/json/json.h"
#include "output/table.h"

/* Our own words go straight into `out`. All others go through tc_page_foreign or a table. */
typedef struct {
    tc_buf *out;
    tc_style style;
    bool markdown;
} tc_page;

/* Text from a corpus, a pack or a scanner: inert, on one line, and cut if it is very long. */
void tc_page_foreign(const tc_page *page, tc_str text);

/* A sentence that may be, or quote, such text. */
void tc_page_prose(const tc_page *page, tc_str text);

/* Our own words, in bold. */
void tc_page_strong(const tc_page *page, tc_tint tint, const char *words);

/* Ends the line, if one is open, and leaves an empty one. */
void tc_page_break(const tc_page *page);

/* A heading at a level of Markdown, in anybody's words; then two kinds at level 3. */
void tc_page_title(const tc_page *page, size_t level, tc_str text);
void tc_page_heading(const tc_page *page, const char *words);
void tc_page_snapshot_heading(const tc_page *page, const tc_snapshot *snapshot);

/* Ends the line, if one is open, and begins an item of a list. Depth counts from 0. */
void tc_page_item(const tc_page *page, size_t depth);

/* Frees the table. */
void tc_page_table(const tc_page *page, tc_table *table);

/* An item with the place, the match among its surroundings, and the source's address. */
void tc_page_hit(const tc_page *page, size_t depth, const tc_hit *hit);

/* Each phrase with its examples, at most `limit` in all, and then the number left out. */
void tc_page_phrases(const tc_page *page, size_t depth, const tc_phrases *phrases, size_t limit);

/* An item for each caveat, after the snapshot's name and the side. Either may be NULL. */
void tc_page_caveats(const tc_page *page, const tc_snapshot *snapshot, const char *side,
                     const tc_caveats *caveats);

void tc_page_stamp(const tc_page *page, const tc_stamp *stamp);

/* One cell: the source, and whether the snapshot is invented or incomplete. */
void tc_table_snapshot(tc_table *table, const tc_snapshot *snapshot);

/* Two cells: "7 of 727" and the share with its interval; or an empty one and the refusal. */
void tc_table_rate(tc_table *table, const tc_rate *rate);

#endif
