/* UTF-8: stepping through it, and getting to it from the encodings that real files have. */
#ifndef TC_TEXT_H
#define TC_TEXT_H

#include <stdint.h>

#include "base/buf.h"

enum { TC_REPLACEMENT_CHAR = 0xFFFD };

typedef enum { TC_UTF8, TC_UTF16LE, TC_UTF16BE, TC_UTF32LE, TC_UTF32BE } tc_encoding;

bool tc_text_is_ascii(tc_str text);
bool tc_text_is_utf8(tc_str text);

/* Reads the character at *at (which must be inside the text) and moves on. Bad bytes give U+FFFD.
 */
uint32_t tc_utf8_next(tc_str text, size_t *at);
void tc_utf8_put(tc_buf *out, uint32_t c);

/* The start of the character that holds byte `at`, for cutting text without splitting one. */
size_t tc_utf8_floor(tc_str text, size_t at);

/* Tells the encoding from a byte-order mark, else from the zeros around the first characters. */
tc_encoding tc_encoding_detect(tc_str start, size_t *mark_len);

/*
 * Appends whole UTF-16 or UTF-32 characters as UTF-8 and returns the bytes used. With `last`,
 * a cut character at the end becomes U+FFFD instead of being left for the next call.
 */
size_t tc_text_from_wide(tc_buf *out, tc_str bytes, tc_encoding encoding, bool last);

/*
 * Appends 8-bit text as valid UTF-8. Text with no UTF-8 sequence at all that makes sense as
 * Windows-1252 is read as that; otherwise each bad byte becomes U+FFFD.
 */
void tc_text_repair(tc_buf *out, tc_str bytes);

/* Appends a whole document in any of those encodings as valid UTF-8, less its byte-order mark. */
void tc_text_decode(tc_buf *out, tc_str bytes);

#endif
