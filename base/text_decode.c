/* From bytes to UTF-8, for base/text.h. ICU does the work. */
#include <unicode/ucnv.h>
#include <unicode/ustring.h>

#include "base/text.h"

enum { PIECE_BYTES = 1024 };

/* With no mark, the zeros around the first character, which is ASCII in every format we read. */
static const char *encoding_of(tc_str start)
{
    static const char *const by_zeros[16] = {
        [0x2] = "UTF-16LE", [0xA] = "UTF-16LE", [0xE] = "UTF-32LE",
        [0x1] = "UTF-16BE", [0x5] = "UTF-16BE", [0x7] = "UTF-32BE",
    };
    const tc_str head = tc_str_slice(start, 0, 4);
    const char *marked =
        ucnv_detectUnicodeSignature(head.ptr, (int32_t)head.len, NULL, &(UErrorCode){U_ZERO_ERROR});
    unsigned zeros = 0;

    for (size_t i = 0; i < head.len; i++)
        zeros |= (unsigned)(head.ptr[i] == '\0') << i;
    return marked ? marked : by_zeros[zeros];
}

static tc_converter *open_converter(const char *encoding)
{
    return ucnv_open(encoding, &(UErrorCode){U_ZERO_ERROR});
}

tc_status tc_converter_open(tc_converter **out, tc_str start, tc_error *err)
{
    const char *encoding = encoding_of(start);

    *out = NULL;
    if (encoding && strcmp(encoding, "UTF-8") != 0 && !(*out = open_converter(encoding)))
        return tc_fail_memory(err);
    return TC_OK;
}

void tc_converter_close(tc_converter *converter)
{
    ucnv_close(converter);
}

void tc_convert(tc_buf *out, tc_converter *converter, tc_str bytes, bool last)
{
    do {
        const tc_str piece = tc_str_slice(bytes, 0, PIECE_BYTES);
        const char *from = piece.ptr;
        UChar units[2 * PIECE_BYTES], *end = units;
        char utf8[3 * TC_COUNT(units)];
        UErrorCode code = U_ZERO_ERROR;
        int32_t len = 0;

        bytes = tc_str_slice(bytes, piece.len, bytes.len);
        ucnv_toUnicode(converter, &end, units + TC_COUNT(units), &from, piece.ptr + piece.len, NULL,
                       (UBool)(last && bytes.len == 0), &code);
        u_strToUTF8WithSub(utf8, sizeof utf8, &len, units, (int32_t)(end - units),
                           TC_REPLACEMENT_CHAR, NULL, &code);
        tc_buf_add(out, utf8, (size_t)len);
        out->failed |= U_FAILURE(code);
    } while (bytes.len);
}

bool tc_text_repair(tc_buf *out, tc_str bytes)
{
    tc_converter *windows = NULL;
    size_t valid;

    while ((valid = tc_utf8_valid_len(bytes)) < bytes.len &&
           (windows || (windows = open_converter("windows-1252")))) {
        tc_buf_add(out, bytes.ptr, valid);
        tc_convert(out, windows, tc_str_slice(bytes, valid, valid + 1), true);
        bytes = tc_str_slice(bytes, valid + 1, bytes.len);
    }
    tc_buf_put(out, bytes);
    out->failed |= valid < bytes.len;
    tc_converter_close(windows);
    return windows != NULL;
}

bool tc_text_decode(tc_buf *out, tc_str bytes)
{
    tc_converter *converter = NULL;
    tc_buf converted = {0};
    bool guessed = false;

    out->failed |= tc_converter_open(&converter, bytes, NULL) != TC_OK;
    if (converter) {
        tc_convert(&converted, converter, bytes, true);
        bytes = tc_buf_str(&converted);
        guessed = tc_str_contains(bytes, "\uFFFD");
    }
    guessed |=
        tc_text_repair(out, tc_str_slice(bytes, tc_str_starts(bytes, "\uFEFF") ? 3 : 0, bytes.len));
    tc_buf_free_into(&converted, out);
    tc_converter_close(converter);
    return guessed;
}
