/*
 * Takes out of a sentence what says nothing of its meaning, so that the model cannot learn it:
 *
 *   Mail 25 files to bo@example.com or https://example.com/in
 *   Mail 0 files to  @ mail  or  http /in
 *
 * An address keeps its path, where words could hide. A lone identifier becomes its words.
 */
#ifndef TC_MASK_H
#define TC_MASK_H

#include "base/buf.h"

/* Replaces the content of `out`. */
void tc_mask_sentence(tc_buf *out, tc_str sentence);

#endif
