/* Showing a finding. */
#ifndef TC_RENDER_HIT_H
#define TC_RENDER_HIT_H

#include "analyze/detect/hit.h"
#include "analyze/detect/phrases.h"
#include "output/document.h"
#include "output/excerpt.h"

tc_tint tc_severity_tint(tc_severity severity);

/* The server, tool and location, and under them the match in its surroundings and the address. */
void tc_show_hit(tc_doc *doc, size_t depth, const tc_hit *hit);

/* Each phrase with its examples, at most `limit` in all, and then the number left out. */
void tc_show_phrases(tc_doc *doc, size_t depth, const tc_phrases *phrases, size_t limit);

/* A new array, or NULL when memory runs out. */
json_t *tc_phrases_json(const tc_phrases *phrases);

/* A new object with the keys below, or NULL when memory runs out. */
json_t *tc_hit_json(const tc_hit *hit);

#define TC_HIT_COLUMNS                                                                         \
    "source,server,tool,code,severity,location,evidence,fingerprint,message,context,snapshot," \
    "source_url,fetched_at"

#endif
