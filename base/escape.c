#include "base/escape.h"

#include <unicode/uchar.h>

#include "base/text.h"

enum { EMOJI_STYLE = 0xFE0F };

bool tc_char_is_hidden(uint32_t c)
{
    if (c < 0xA0)
        return c < 0x20 || c >= 0x7F;
    return (U_GET_GC_MASK((UChar32)c) & (U_GC_CF_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK)) ||
           u_hasBinaryProperty((UChar32)c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT);
}

bool tc_ends_log_marker(tc_str text)
{
    return tc_str_ends(text, "##") || tc_str_ends(text, "##vso");
}

/* Whether the last line is a colon after nothing but blanks, of any script. */
static bool ends_lone_colon(tc_str text)
{
    if (!tc_str_ends(text, ":"))
        return false;
    for (size_t at = text.len - 1; at > 0 && text.ptr[at - 1] != '\n';) {
        size_t next = at = tc_utf8_floor(text, at - 1);

        if (!u_isUWhiteSpace((UChar32)tc_utf8_next(text, &next)))
            return false;
    }
    return true;
}

static bool makes_command(tc_str before, uint32_t c)
{
    return (c == ':' && ends_lone_colon(before)) || (c == '[' && tc_ends_log_marker(before));
}

void tc_put_visible(tc_buf *out, tc_str text)
{
    uint32_t previous = 0;

    for (size_t at = 0; at < text.len;) {
        uint32_t c = tc_utf8_next(text, &at);
        bool styles_an_emoji = c == EMOJI_STYLE && previous >= 0x80 &&
                               u_hasBinaryProperty((UChar32)previous, UCHAR_EMOJI);

        if (styles_an_emoji || !(tc_char_is_hidden(c) || makes_command(tc_buf_str(out), c)))
            tc_utf8_put(out, c);
        else if (c == '\n' || c == '\r' || c == '\t')
            tc_buf_puts(out, c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t");
        else if (c < 0x80)
            tc_buf_printf(out, "\\x%02x", c);
        else
            tc_buf_printf(out, "<U+%04X>", c);
        previous = c;
    }
}
