/* Comparing paths as text, for any system: the file system is never asked, so links are not seen.
 */
#ifndef TC_PATH_H
#define TC_PATH_H

#include "base/buf.h"

/* Whether a text is written as a path: absolute, from home or a folder variable, or with dots. */
bool tc_path_like(tc_str text);

/*
 * Replaces `out` with the path in one spelling: an anchor ("" for the top, "c:", "~", "." or a
 * variable), then "/name" for each step that is left once "." and ".." are worked out. A relative
 * path starts from `base`, which is in that spelling too; its ptr is NULL if unknown.
 */
void tc_path_normalise(tc_buf *out, tc_str path, tc_str base);

/* Ordered, so that the greatest over several roots is the answer for them all. */
typedef enum { TC_PATH_OUTSIDE, TC_PATH_UNKNOWN, TC_PATH_INSIDE } tc_containment;

/* Both must be normalised. */
tc_containment tc_path_within(tc_str path, tc_str root);

#endif
