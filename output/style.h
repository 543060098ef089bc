/* Text for a terminal. Every function here makes hidden characters visible. */
#ifndef TC_STYLE_H
#define TC_STYLE_H

#include "base/buf.h"

typedef struct {
    bool color;
    size_t width; /* where prose wraps */
} tc_style;

typedef enum {
    TC_TINT_NONE,
    TC_TINT_BOLD,
    TC_TINT_DIM,
    TC_TINT_RED,
    TC_TINT_GREEN,
    TC_TINT_YELLOW,

    /* Somebody else's text, which a format may set apart from our own words. */
    TC_TINT_FOREIGN,
    TC_TINT_NAME,  /* stands out: a tool or a code */
    TC_TINT_PLACE, /* stands back: a location, an address or a digest */
    TC_TINT_MATCH, /* what a finding is about */
} tc_tint;

void tc_put_tinted(tc_buf *out, tc_style style, tc_tint tint, tc_str text);

/* Wraps text that starts at column `indent`, keeps later lines there, and ends the last line. */
void tc_put_wrapped(tc_buf *out, tc_style style, size_t indent, tc_str text);

/* The columns that text takes up in a terminal. */
size_t tc_text_width(tc_str text);

/* "21,453". */
void tc_put_count(tc_buf *out, size_t count);

/* "1 server", "21,453 repositories": the noun is given in the singular. */
void tc_put_counted(tc_buf *out, size_t count, const char *noun);

/* "3.4%", "0.14%": never 0% or 100% for a share that is neither. */
void tc_put_percent(tc_buf *out, double share);
/*
 * Appends raw words, in which these stand for the arguments that follow: $n a size_t, $c a size_t
 * and a noun, and $p a double, each as above; $i a size_t in bare digits; $s a string or NULL.
 */
void tc_put_words(tc_buf *out, const char *words, ...);
/* One of those, by its letter. */
void tc_put_argument(tc_buf *out, char letter, va_list *args);

#endif
