/* Tests of raw text that a regular expression cannot make. A rule names one with `check`. */
#ifndef TC_CHECKS_H
#define TC_CHECKS_H

#include "scanner/fold.h"

typedef bool tc_check(tc_span *found, tc_str text, tc_folder *folder);

/* In the same order; the names end with NULL. No check finds anything in plain ASCII. */
extern const char *const tc_check_names[];
extern tc_check *const tc_checks[];

#endif
