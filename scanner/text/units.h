/* Cutting a text into the pieces within which a rule's patterns must meet. */
#ifndef TC_UNITS_H
#define TC_UNITS_H

#include "scanner/text/span.h"

typedef enum {
    TC_SCOPE_SEGMENT,
    TC_SCOPE_WINDOW, /* a sentence and the next */
    TC_SCOPE_SENTENCE,
    TC_SCOPE_CLAUSE,
    TC_SCOPE_COUNT,
} tc_text_scope;

/*   for (tc_units it = {text, scope}; tc_units_next(&it, &unit);) ... */
typedef struct {
    tc_str text;
    tc_text_scope scope;
    size_t at;
    tc_span previous; /* the last sentence, for windows */
} tc_units;

/* A unit never begins or ends between two ASCII letters or digits: the prefilter relies on it. */
bool tc_units_next(tc_units *it, tc_span *out);

#endif
