/* Backslash escapes, which differ between the languages in small ways. */
#include "base/text.h"
#include "harvest/extract/core/syntax/lower.h"

enum { LAST_CHARACTER = 0x10FFFF };

static int digit_value(char c)
{
    if (c >= '0' && c <= '9')
        return c - '0';
    c = (char)(c | 0x20);
    return c >= 'a' && c <= 'f' ? c - 'a' + 10 : 16;
}

/* Reads from `least` to `most` digits at *at. */
static bool read_digits(uint32_t *out, tc_str body, size_t *at, int base, size_t least, size_t most)
{
    size_t count = 0;

    for (*out = 0; count < most && *at < body.len && digit_value(body.ptr[*at]) < base; count++)
        *out = *out * (uint32_t)base + (uint32_t)digit_value(body.ptr[(*at)++]);
    return count >= least && *out <= LAST_CHARACTER;
}

static bool is_surrogate(uint32_t c, uint32_t half)
{
    return c >= half && c < half + 0x400;
}

/* What follows \u: four digits, a surrogate pair, or digits in braces. */
static bool read_unicode(uint32_t *out, tc_str body, size_t *at)
{
    size_t after;
    uint32_t low;

    if (*at < body.len && body.ptr[*at] == '{') {
        ++*at;
        return read_digits(out, body, at, 16, 1, 8) && *at < body.len && body.ptr[(*at)++] == '}';
    }
    if (!read_digits(out, body, at, 16, 4, 4))
        return false;
    after = *at + 2;
    if (is_surrogate(*out, 0xD800) && tc_str_starts(tc_str_slice(body, *at, body.len), "\\u") &&
        read_digits(&low, body, &after, 16, 4, 4) && is_surrogate(low, 0xDC00)) {
        *out = 0x10000 + ((*out - 0xD800) << 10) + (low - 0xDC00);
        *at = after;
    }
    return true;
}

/* *at is just after the backslash. */
static bool put_escape(tc_buf *out, tc_str body, size_t *at, tc_language language)
{
    static const char letters[] = "ntrbfv\\'\"a", meanings[] = "\n\t\r\b\f\v\\'\"\a";
    bool script = language != TC_LANGUAGE_PYTHON && language != TC_LANGUAGE_GO;
    char letter = body.ptr[(*at)++];
    const char *simple = memchr(letters, letter, sizeof letters - (script ? 2 : 1));
    bool byte = false, read;
    uint32_t c;

    if (letter == '\n')
        return true;
    if (simple) {
        tc_buf_putc(out, meanings[simple - letters]);
        return true;
    }
    if (letter == 'u') {
        read = read_unicode(&c, body, at);
    } else if (letter == 'U' && !script) {
        read = read_digits(&c, body, at, 16, 8, 8);
    } else if (letter == 'x') {
        byte = read = read_digits(&c, body, at, 16, 2, 2);
    } else if (digit_value(letter) < 8) {
        --*at;
        byte = read = read_digits(&c, body, at, 8, 1, 3);
    } else {
        if (!script)
            tc_buf_putc(out, '\\');
        tc_buf_putc(out, letter);
        return script || letter != 'N'; /* \N{NAME} needs Python's table of names */
    }
    if (read && byte && language == TC_LANGUAGE_GO)
        tc_buf_putc(out, (char)c);
    else if (read)
        tc_utf8_put(out, c >= 0xD800 && c < 0xE000 ? TC_REPLACEMENT_CHAR : c);
    return read;
}

bool tc_lower_unescape(tc_lowering *lowering, tc_str body)
{
    for (size_t at = 0; at < body.len;) {
        const char *backslash = memchr(body.ptr + at, '\\', body.len - at - 1);
        size_t end = backslash ? (size_t)(backslash - body.ptr) : body.len;

        tc_buf_put(&lowering->text, tc_str_slice(body, at, end));
        at = end + 1;
        if (backslash && !put_escape(&lowering->text, body, &at, lowering->module->language)) {
            tc_buf_clear(&lowering->text);
            return false;
        }
    }
    return true;
}
