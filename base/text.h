/* UTF-8: stepping through it, and getting to it from bytes. */
#ifndef TC_TEXT_H
#define TC_TEXT_H

#include <stdint.h>

#include "base/buf.h"

enum { TC_REPLACEMENT_CHAR = 0xFFFD };

bool tc_text_is_ascii(tc_str text);

/* The length of the longest beginning that is valid UTF-8. */
size_t tc_utf8_valid_len(tc_str text);

static inline bool tc_text_is_utf8(tc_str text)
{
    return tc_utf8_valid_len(text) == text.len;
}

/* Reads the character at *at (which must be inside the text) and moves on. Bad bytes give U+FFFD.
 */
uint32_t tc_utf8_next(tc_str text, size_t *at);
void tc_utf8_put(tc_buf *out, uint32_t c);

/* The start of the character that holds byte `at`, for cutting text without splitting one. */
size_t tc_utf8_floor(tc_str text, size_t at);

/* What to tell a user whose bytes were guessed at. A model may be shown other text than we read. */
#define TC_GUESSED_TEXT \
    "it is not valid UTF-8, so some bytes were guessed at as Windows-1252; save it as UTF-8"

/* Appends UTF-8, in which a byte that is not valid is read as Windows-1252. True if there was one.
 */
bool tc_text_repair(tc_buf *out, tc_str bytes);

/* The same for a whole document, which may also be UTF-16 or UTF-32. Its byte-order mark is
 * dropped. */
bool tc_text_decode(tc_buf *out, tc_str bytes);

/* The same a piece at a time: the converter of a document that begins so, or NULL for UTF-8. */
typedef struct UConverter tc_converter;
tc_status tc_converter_open(tc_converter **out, tc_str start, tc_error *err);
void tc_converter_close(tc_converter *converter);

/* What is not a character, such as one that the `last` piece cuts, becomes U+FFFD. */
void tc_convert(tc_buf *out, tc_converter *converter, tc_str bytes, bool last);

/* Whether a text is more than a plain word or two, which can tell a model nothing. */
bool tc_text_is_prose(tc_str text);

#endif
