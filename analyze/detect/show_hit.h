/* Showing a finding. */
#ifndef TC_RENDER_HIT_H
#define TC_RENDER_HIT_H

#include "analyze/detect/hit.h"
#include "output/style.h"

/* A match among its surroundings. All three parts are raw text. */
typedef struct {
    tc_str before, match, after;
    bool cut_before, cut_match, cut_after; /* text was left out: at the start, or the part's end */
} tc_excerpt;

/* Takes about `context` bytes on each side, and of a long match its beginning. */
tc_excerpt tc_excerpt_of(tc_str text, size_t start, size_t end, size_t context);

/* On one line, with the match in colour, or between » and « where there is none. */
void tc_put_excerpt(tc_buf *out, tc_style style, tc_excerpt excerpt);

/* Two lines: the server, tool and location, then the excerpt. A third has the source's address. */
void tc_put_hit(tc_buf *out, tc_style style, size_t indent, const tc_hit *hit);

/* A new object with the keys below, or NULL when memory runs out. */
json_t *tc_hit_json(const tc_hit *hit);

#define TC_HIT_COLUMNS                                                                         \
    "source,server,tool,code,severity,location,evidence,fingerprint,message,context,snapshot," \
    "source_url,fetched_at"

#endif
