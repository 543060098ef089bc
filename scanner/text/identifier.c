#include "scanner/text/identifier.h"

#include "scanner/text/ascii.h"

static bool starts_word(tc_str name, size_t at)
{
    if (at == 0 || !tc_is_upper(name.ptr[at]))
        return false;
    if (tc_is_upper(name.ptr[at - 1]))
        return at + 2 < name.len && tc_is_lower(name.ptr[at + 1]) && tc_is_lower(name.ptr[at + 2]);
    return true;
}

void tc_identifier_words(tc_buf *out, tc_str name)
{
    size_t start = out->len;
    bool apart = false;

    for (size_t at = 0; at < name.len; at++) {
        char c = name.ptr[at];

        if (tc_is_ascii(c) && !tc_is_alnum(c)) {
            apart = true;
            continue;
        }
        if (out->len > start && (apart || starts_word(name, at)))
            tc_buf_putc(out, ' ');
        tc_buf_putc(out, c);
        apart = false;
    }
}
