/* For the reader and the writer of JSON, which spend most of their time inside plain strings. */
#ifndef TC_JSON_PLAIN_H
#define TC_JSON_PLAIN_H

#include <stdint.h>

#include "base/str.h"

/* Moves on, eight bytes at a time, while all are printable ASCII other than '"' and '\\'. */
static inline size_t tc_json_skip_plain(tc_str text, size_t at)
{
    const uint64_t ones = UINT64_MAX / 0xFF;
    uint64_t word;

    for (; at + sizeof word <= text.len; at += sizeof word) {
        memcpy(&word, text.ptr + at, sizeof word);

        /* In ASCII, each term sets a top bit only if some byte is of its kind. */
        const uint64_t control = word - ones * ' ', rubout = word + ones;
        const uint64_t quote = (word ^ ones * '"') - ones, backslash = (word ^ ones * '\\') - ones;

        if ((word | control | rubout | quote | backslash) & ones * 0x80)
            break;
    }
    return at;
}

#endif
