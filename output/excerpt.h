/* A match among its surroundings. */
#ifndef TC_EXCERPT_H
#define TC_EXCERPT_H

#include "base/str.h"

/* All three parts are raw text. */
typedef struct {
    tc_str before, match, after;
    bool cut_before, cut_match, cut_after; /* text was left out: at the start, or the part's end */
} tc_excerpt;

/* Takes about `context` bytes on each side, and of a long match its beginning. */
tc_excerpt tc_excerpt_of(tc_str text, size_t start, size_t end, size_t context);

#endif
