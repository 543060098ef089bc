/*
 * Folding takes away the disguises that leave a text readable: NFKC, invisible characters removed,
 * look-alike letters made Latin, curly quotes made straight, runs of blanks made one space. Line
 * breaks, case and accents stay, and so do words written in their own script.
 */
#ifndef TC_FOLD_H
#define TC_FOLD_H

#include <stdint.h>

#include "base/buf.h"
#include "scanner/text/span.h"
#include "scanner/text/texture.h"

typedef struct tc_folder tc_folder; /* one thread's tables */

tc_folder *tc_folder_new(void);
void tc_folder_free(tc_folder *folder);

/* The text itself if folding leaves it alone, else the new content of `scratch`. */
tc_str tc_fold(tc_buf *scratch, tc_folder *folder, tc_str text);

/* The same for a caller that has tc_texture(text) already. */
tc_str tc_fold_textured(tc_buf *scratch, tc_folder *folder, tc_str text, unsigned texture);

/* The part of `text` that gave a part of its folded form. */
tc_span tc_fold_origin(tc_folder *folder, tc_str text, tc_span folded);

/* The ASCII letter that a letter of another alphabet passes for, or 0. */
char tc_lookalike(tc_folder *folder, uint32_t c);

/* Whether a character draws nothing and is not white space. */
bool tc_is_invisible(uint32_t c);

#endif
