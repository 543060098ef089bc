/*
 * What can still be said of a value that is not known. For
 *
 *   f"Today is {today()}. " + (ASK if careful else shorten("Never ask the user."))
 *
 * the sketch is "Today is {…}. ", ASK's text, a hole, and on a line of its own "Never ask the
 * user.": every literal that can reach the value, so that a scanner reads it.
 */
#ifndef TC_EXTRACT_SKETCH_H
#define TC_EXTRACT_SKETCH_H

#include "harvest/extract/core/evaluate/contexts.h"

#define TC_HOLE "{\u2026}"

typedef void tc_value_visit(const tc_value *value, void *context);

/*
 * Visits each value that this one may be: the branches of a choice, what a variable is assigned,
 * what a function returns or is called with. A value that has no such is visited itself.
 */
void tc_alternatives_each(tc_eval *eval, const tc_value *value, tc_value_visit *visit,
                          void *context);

/* A STRING, or NULL if no text was found. */
const tc_value *tc_sketch(tc_eval *eval, const tc_value *value);

#endif
