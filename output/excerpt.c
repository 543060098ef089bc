#include "output/excerpt.h"

#include "base/text.h"

enum { LONGEST_MATCH = 240 };

tc_excerpt tc_excerpt_of(tc_str text, size_t start, size_t end, size_t context)
{
    size_t from = tc_utf8_floor(text, start > context ? start - context : 0);
    size_t to = tc_utf8_floor(text, end + context);
    bool cut = end > start && end - start > LONGEST_MATCH;

    return (tc_excerpt){
        .before = tc_str_slice(text, from, start),
        .match = tc_str_slice(text, start, cut ? tc_utf8_floor(text, start + LONGEST_MATCH) : end),
        .after = tc_str_slice(text, end, to),
        .cut_before = from > 0,
        .cut_match = cut,
        .cut_after = to < text.len,
    };
}
