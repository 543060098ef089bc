#include "scanner/text/decode.h"

#include <stdint.h>

#include "scanner/text/ascii.h"

static int base64_value(char c)
{
    if (tc_is_upper(c))
        return c - 'A';
    if (tc_is_lower(c))
        return c - 'a' + 26;
    if (tc_is_digit(c))
        return c - '0' + 52;
    if (c == '+' || c == '-')
        return 62;
    return c == '/' || c == '_' ? 63 : -1;
}

/* Letters, digits and % + - / \ _, as bits: this is asked about every few bytes of all text. */
static bool is_payload_char(char c)
{
    static const uint64_t members[4] = {0x03FFA82000000000U, 0x07FFFFFE97FFFFFEU};

    return members[(unsigned char)c >> 6] >> ((unsigned char)c & 63) & 1;
}

static bool put_printable(tc_buf *out, unsigned byte)
{
    if ((byte < ' ' || byte > '~') && !tc_is_space((char)byte))
        return false;
    tc_buf_putc(out, (char)byte);
    return true;
}

static bool decode_base64(tc_buf *out, tc_str run)
{
    unsigned bits = 0, count = 0;

    for (size_t at = 0; at < run.len; at++) {
        int value = base64_value(run.ptr[at]);

        if (value < 0)
            return false;
        bits = (bits << 6 | (unsigned)value) & 0xFFFFU;
        count += 6;
        if (count >= 8) {
            count -= 8;
            if (!put_printable(out, (bits >> count) & 0xFFU))
                return false;
        }
    }
    return true;
}

static bool decode_hex(tc_buf *out, tc_str run)
{
    static const char *const prefixes[] = {"%", "\\x", "\\u00", "0x"};

    while (run.len > 0) {
        for (size_t i = 0; i < TC_COUNT(prefixes); i++)
            if (tc_str_starts(run, prefixes[i]))
                run = tc_str_slice(run, strlen(prefixes[i]), run.len);
        if (run.len < 2 || tc_hex_value(run.ptr[0]) < 0 || tc_hex_value(run.ptr[1]) < 0 ||
            !put_printable(out,
                           (unsigned)(tc_hex_value(run.ptr[0]) * 16 + tc_hex_value(run.ptr[1]))))
            return false;
        run = tc_str_slice(run, 2, run.len);
    }
    return true;
}

static bool decode_run(tc_buf *out, tc_str run)
{
    size_t start = out->len;

    if (decode_hex(out, run))
        return true;
    tc_buf_truncate(out, start);
    if (decode_base64(out, run))
        return true;
    tc_buf_truncate(out, start);
    return false;
}

tc_span tc_decode_payloads(tc_buf *out, tc_str text)
{
    tc_span all = {0};

    /* Looks back from where the shortest run would end, so most bytes are never read. */
    for (size_t start = 0; start + TC_SHORTEST_PAYLOAD <= text.len;) {
        size_t end = start + TC_SHORTEST_PAYLOAD, back = end;

        while (back > start && is_payload_char(text.ptr[back - 1]))
            back--;
        if (back > start) {
            start = back;
            continue;
        }
        while (end < text.len && is_payload_char(text.ptr[end]))
            end++;
        if (decode_run(out, tc_str_slice(text, start, end))) {
            tc_buf_puts(out, "\n\n");
            all = (tc_span){all.end ? all.start : start, end};
        }
        start = end;
    }
    return all;
}
