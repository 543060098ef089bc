#ifndef TC_SPAN_H
#define TC_SPAN_H

#include "base/str.h"

/* The bytes of some text from `start` up to `end`. */
typedef struct {
    size_t start, end;
} tc_span;

static inline tc_str tc_span_text(tc_str text, tc_span span)
{
    return tc_str_slice(text, span.start, span.end);
}

#endif
