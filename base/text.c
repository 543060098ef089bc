#include "base/text.h"

#include <unicode/utf16.h>

/* Windows-1252 from 0x80 to 0x9F, with 0 where it has no character. The rest is Latin-1. */
static const uint16_t windows_1252[32] = {
    0x20AC, 0,      0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
    0x2039, 0x0152, 0,      0x017D, 0,      0,      0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0,      0x017E, 0x0178,
};

static uint32_t byte_at(tc_str text, size_t at)
{
    return (unsigned char)text.ptr[at];
}

/* The place of the first byte from `at` on that is not ASCII, or the text's length. */
static size_t skip_ascii(tc_str text, size_t at)
{
    for (uint64_t word; at + sizeof word <= text.len; at += sizeof word) {
        memcpy(&word, text.ptr + at, sizeof word);
        if (word & 0x8080808080808080U)
            break;
    }
    while (at < text.len && byte_at(text, at) < 0x80)
        at++;
    return at;
}

/* Reads the sequence of several bytes at `at` and returns its length, or 0 if it is not valid. */
static size_t decode_sequence(tc_str text, size_t at, uint32_t *out)
{
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    uint32_t lead = byte_at(text, at);
    size_t len = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    uint32_t c = lead & (0x7FU >> len);

    if (lead < 0xC2 || lead > 0xF4 || len > text.len - at)
        return 0;
    for (size_t i = 1; i < len; i++) {
        if ((byte_at(text, at + i) & 0xC0) != 0x80)
            return 0;
        c = c << 6 | (byte_at(text, at + i) & 0x3F);
    }
    *out = c;
    return c >= least[len] && c <= 0x10FFFF && !U_IS_SURROGATE(c) ? len : 0;
}

bool tc_text_is_ascii(tc_str text)
{
    return skip_ascii(text, 0) == text.len;
}

bool tc_text_is_utf8(tc_str text)
{
    uint32_t c;

    for (size_t at = 0, len; (at = skip_ascii(text, at)) < text.len; at += len)
        if (!(len = decode_sequence(text, at, &c)))
            return false;
    return true;
}

uint32_t tc_utf8_next(tc_str text, size_t *at)
{
    uint32_t c = byte_at(text, *at);
    size_t len = c < 0x80 ? 1 : decode_sequence(text, *at, &c);

    *at += len ? len : 1;
    return len ? c : TC_REPLACEMENT_CHAR;
}

void tc_utf8_put(tc_buf *out, uint32_t c)
{
    unsigned char bytes[4];
    size_t len;

    if (c < 0x80) {
        tc_buf_putc(out, (char)c);
        return;
    }
    if (c > 0x10FFFF || U_IS_SURROGATE(c))
        c = TC_REPLACEMENT_CHAR;
    len = c < 0x800 ? 2 : c < 0x10000 ? 3 : 4;
    for (size_t i = len - 1; i > 0; i--, c >>= 6)
        bytes[i] = (unsigned char)(0x80 | (c & 0x3F));
    bytes[0] = (unsigned char)(0xFF00U >> len | c);
    tc_buf_add(out, bytes, len);
}

size_t tc_utf8_floor(tc_str text, size_t at)
{
    if (at >= text.len)
        return text.len;
    for (int steps = 0; steps < 3 && at > 0 && (byte_at(text, at) & 0xC0) == 0x80; steps++)
        at--;
    return at;
}

tc_encoding tc_encoding_detect(tc_str start, size_t *mark_len)
{
    /* In a shape, '?' is any byte but zero. Longer shapes come before their prefixes. */
    static const struct {
        char shape[5];
        unsigned char len, is_mark;
        tc_encoding encoding;
    } signs[] = {
        {"\xEF\xBB\xBF", 3, true, TC_UTF8},    {"\xFF\xFE\0\0", 4, true, TC_UTF32LE},
        {"\0\0\xFE\xFF", 4, true, TC_UTF32BE}, {"\xFF\xFE", 2, true, TC_UTF16LE},
        {"\xFE\xFF", 2, true, TC_UTF16BE},     {"?\0\0\0", 4, false, TC_UTF32LE},
        {"\0\0\0?", 4, false, TC_UTF32BE},     {"?\0", 2, false, TC_UTF16LE},
        {"\0?", 2, false, TC_UTF16BE},
    };

    for (size_t i = 0; i < TC_COUNT(signs); i++) {
        size_t at = 0;

        while (
            at < signs[i].len && at < start.len &&
            (signs[i].shape[at] == '?' ? start.ptr[at] != 0 : start.ptr[at] == signs[i].shape[at]))
            at++;
        if (at == signs[i].len) {
            *mark_len = signs[i].is_mark ? at : 0;
            return signs[i].encoding;
        }
    }
    *mark_len = 0;
    return TC_UTF8;
}

static uint32_t wide_unit(tc_str bytes, size_t at, size_t width, bool big_endian)
{
    uint32_t unit = 0;

    for (size_t i = 0; i < width; i++)
        unit = unit << 8 | byte_at(bytes, at + (big_endian ? i : width - 1 - i));
    return unit;
}

size_t tc_text_from_wide(tc_buf *out, tc_str bytes, tc_encoding encoding, bool last)
{
    size_t width = encoding == TC_UTF16LE || encoding == TC_UTF16BE ? 2 : 4, at = 0;
    bool big_endian = encoding == TC_UTF16BE || encoding == TC_UTF32BE;

    for (; at + width <= bytes.len; at += width) {
        uint32_t c = wide_unit(bytes, at, width, big_endian);

        if (width == 2 && U16_IS_LEAD(c)) {
            uint32_t next;

            if (at + 4 > bytes.len)
                break;
            next = wide_unit(bytes, at + 2, width, big_endian);
            if (U16_IS_TRAIL(next)) {
                c = (uint32_t)U16_GET_SUPPLEMENTARY(c, next);
                at += 2;
            }
        }
        tc_utf8_put(out, c);
    }
    if (last && at < bytes.len)
        tc_utf8_put(out, TC_REPLACEMENT_CHAR);
    return last ? bytes.len : at;
}

static uint32_t from_windows_1252(uint32_t byte)
{
    return byte >= 0x80 && byte < 0xA0 ? windows_1252[byte - 0x80] : byte;
}

/* 0xFE and 0xFF are letters there, but far more often a stray mark or plain damage. */
static bool reads_as_windows_1252(tc_str bytes)
{
    uint32_t c;

    for (size_t at = 0; (at = skip_ascii(bytes, at)) < bytes.len; at++)
        if (byte_at(bytes, at) >= 0xFE || !from_windows_1252(byte_at(bytes, at)) ||
            decode_sequence(bytes, at, &c))
            return false;
    return true;
}

void tc_text_repair(tc_buf *out, tc_str bytes)
{
    if (tc_text_is_utf8(bytes)) {
        tc_buf_put(out, bytes);
    } else if (reads_as_windows_1252(bytes)) {
        for (size_t at = 0; at < bytes.len; at++)
            tc_utf8_put(out, from_windows_1252(byte_at(bytes, at)));
    } else {
        for (size_t at = 0; at < bytes.len;)
            tc_utf8_put(out, tc_utf8_next(bytes, &at));
    }
}

void tc_text_decode(tc_buf *out, tc_str bytes)
{
    size_t mark_len;
    tc_encoding encoding = tc_encoding_detect(bytes, &mark_len);

    bytes = tc_str_slice(bytes, mark_len, bytes.len);
    if (encoding == TC_UTF8)
        tc_text_repair(out, bytes);
    else
        tc_text_from_wide(out, bytes, encoding, true);
}
