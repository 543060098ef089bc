#include "base/identifier.h"

#include <unicode/uchar.h>

#include "base/text.h"

/* Reads on, and gives a blank at the end. */
static UChar32 next_character(tc_str name, size_t *at)
{
    return *at < name.len ? (UChar32)tc_utf8_next(name, at) : ' ';
}

bool tc_identifier_starts_word(tc_str name, size_t at)
{
    if (at == 0)
        return false;

    size_t before = tc_utf8_floor(name, at - 1);

    if (!u_isupper(next_character(name, &at)))
        return false;
    if (!u_isupper(next_character(name, &before)))
        return true;

    UChar32 next = next_character(name, &at);

    return u_islower(next) && (next != 's' || u_islower(next_character(name, &at)));
}

static bool is_separator(unsigned char c)
{
    return c < 0x80 && !(c >= '0' && c <= '9') && !((c | ' ') >= 'a' && (c | ' ') <= 'z');
}

void tc_identifier_words(tc_buf *out, tc_str name)
{
    size_t start = out->len;
    bool apart = false;

    for (size_t at = 0; at < name.len; at++) {
        unsigned char c = (unsigned char)name.ptr[at];
        bool may_be_capital = (c >= 'A' && c <= 'Z') || c >= 0xC0;

        if (is_separator(c)) {
            apart = true;
            continue;
        }
        if (out->len > start && (apart || (may_be_capital && tc_identifier_starts_word(name, at))))
            tc_buf_putc(out, ' ');
        tc_buf_putc(out, (char)c);
        apart = false;
    }
}
