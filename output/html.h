/* Keeping hostile text inert, and visible, in a page. */
#ifndef TC_HTML_H
#define TC_HTML_H

#include "base/buf.h"

/* For content or a quoted attribute. Hidden characters come out as <U+202E> and the like. */
void tc_put_html(tc_buf *out, tc_str text);

/* The same, cut with an ellipsis beyond `limit` bytes. */
void tc_put_html_cut(tc_buf *out, tc_str text, size_t limit);

/* The same at TC_HTML_NAME_BYTES, for a name that may break after each dot or underscore. */
void tc_put_html_name(tc_buf *out, tc_str name);

/* Whether an address may become a link: plain http or https, with nothing hidden in it. */
bool tc_html_can_link(tc_str url);

/*
 * Appends markup of ours, in which these stand for the arguments that follow:
 *
 *   $s  a const char *, escaped and cut at TC_HTML_NAME_BYTES; NULL is empty
 *   $t  the same, cut at TC_HTML_PROSE_BYTES
 *   $w  the same as $s, and a line may break after each dot or underscore
 *   $u  the same as $s, encoded for a part of an address
 *   $i  a size_t, in bare digits
 *   $n  a size_t, as "21,453"
 *   $c  a size_t and a noun in the singular, as "3 servers"
 *   $p  a double, as "3.4%"
 *   $f  a double, as a coordinate
 *
 * There is no way to pass an argument as markup.
 */
void tc_html(tc_buf *out, const char *markup, ...);

enum { TC_HTML_NAME_BYTES = 160, TC_HTML_PROSE_BYTES = 1000 };

#endif
