/* Tests of raw text that a regular expression cannot make. A rule names one with `check`. */
#ifndef TC_CHECKS_H
#define TC_CHECKS_H

#include "scanner/text/fold.h"

typedef struct {
    bool (*finds)(tc_span *found, tc_str text, tc_folder *folder);
    unsigned texture; /* it finds nothing in a text that has none of these */
} tc_check;

/* In the same order; the names end with NULL. */
extern const char *const tc_check_names[];
extern const tc_check tc_checks[];

#endif
