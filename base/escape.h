/* Keeping hostile text inert in a terminal. */
#ifndef TC_ESCAPE_H
#define TC_ESCAPE_H

#include <stdint.h>

#include "base/buf.h"

/* Controls, direction marks, tag characters and whatever else draws nothing. */
bool tc_char_is_hidden(uint32_t c);

/* Appends text on one line, with \n, \t, \x1b and <U+202E> in place of hidden characters. */
void tc_put_visible(tc_buf *out, tc_str text);

#endif
