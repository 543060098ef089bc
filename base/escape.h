/* Keeping hostile text inert in a terminal and in a CI log. */
#ifndef TC_ESCAPE_H
#define TC_ESCAPE_H

#include <stdint.h>

#include "base/buf.h"

/* Controls, direction marks, tag characters and whatever else draws nothing. */
bool tc_char_is_hidden(uint32_t c);

/* Whether a '[' after this text would make a command to a CI service, wherever in a line. */
bool tc_ends_log_marker(tc_str text);

/*
 * Appends text on one line, with \n, \t, \x1b and <U+202E> in place of hidden characters, and of
 * the one that would make the line in `out` a command to a CI service, as "::error::" is.
 */
void tc_put_visible(tc_buf *out, tc_str text);

#endif
