#include "base/text.h"

#include <unicode/utf8.h>

/* The place of the first byte from `at` on that is not ASCII, or the text's length. */
static size_t skip_ascii(tc_str text, size_t at)
{
    for (uint64_t word; at + sizeof word <= text.len; at += sizeof word) {
        memcpy(&word, text.ptr + at, sizeof word);
        if (word & 0x8080808080808080U)
            break;
    }
    while (at < text.len && U8_IS_SINGLE(text.ptr[at]))
        at++;
    return at;
}

/* The character at *at, or a negative number for a byte that begins none. */
static UChar32 next(tc_str text, size_t *at)
{
    const uint8_t *bytes = (const uint8_t *)text.ptr + *at;
    const int32_t len = (int32_t)tc_str_slice(text, *at, *at + U8_MAX_LENGTH).len;
    int32_t used = 0;
    UChar32 c;

    U8_NEXT(bytes, used, len, c);
    *at += c < 0 ? 1 : (size_t)used;
    return c;
}

bool tc_text_is_ascii(tc_str text)
{
    return skip_ascii(text, 0) == text.len;
}

size_t tc_utf8_valid_len(tc_str text)
{
    size_t at = 0, valid;

    while ((valid = at = skip_ascii(text, at)) < text.len && next(text, &at) >= 0)
        continue;
    return valid;
}

uint32_t tc_utf8_next(tc_str text, size_t *at)
{
    const UChar32 c = U8_IS_SINGLE(text.ptr[*at]) ? text.ptr[(*at)++] : next(text, at);

    return c < 0 ? TC_REPLACEMENT_CHAR : (uint32_t)c;
}

void tc_utf8_put(tc_buf *out, uint32_t c)
{
    uint8_t bytes[U8_MAX_LENGTH];
    size_t len = 0;

    U8_APPEND_UNSAFE(bytes, len, c > 0x10FFFF || U_IS_SURROGATE(c) ? TC_REPLACEMENT_CHAR : c);
    tc_buf_add(out, bytes, len);
}

size_t tc_utf8_floor(tc_str text, size_t at)
{
    if (at >= text.len)
        return text.len;
    for (int steps = 0; steps < 3 && at > 0 && U8_IS_TRAIL(text.ptr[at]); steps++)
        at--;
    return at;
}

bool tc_text_is_prose(tc_str text)
{
    size_t blanks = 0;

    for (size_t i = 0; i < text.len && blanks < 2; i++) {
        const unsigned char c = (unsigned char)text.ptr[i];

        blanks += c == ' ' ? 1 : c < ' ' || c > '~' ? 2 : 0;
    }
    return blanks >= 2;
}
