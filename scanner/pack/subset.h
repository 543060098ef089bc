/* Running only some of a pack's rules. */
#ifndef TC_SUBSET_H
#define TC_SUBSET_H

#include "scanner/match/scan.h"

/*
 * A pack of the rules for which keep[index] holds, of which there must be one at least. It borrows
 * their text and compiled patterns, so `from` must outlive it.
 */
tc_status tc_rules_subset(tc_rules **out, const tc_rules *from, const bool *keep, tc_error *err);

#endif
