/* Keeping hostile text inert in Markdown. */
#ifndef TC_MARKDOWN_H
#define TC_MARKDOWN_H

#include "base/buf.h"

/*
 * Appends text as a code span on one line, where it cannot mention a person, link or break out.
 * Use it for everything that comes from a corpus, a pack or an external scanner.
 */
void tc_put_markdown_code(tc_buf *out, tc_str text);

/* Appends a sentence that may quote such text: each word that could act becomes a code span. */
void tc_put_markdown_text(tc_buf *out, tc_str text);

#endif
