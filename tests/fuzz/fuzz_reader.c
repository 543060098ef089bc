/* The file reader: any bytes give clean UTF-8 lines, and gzip or UTF-16 around them change nothing.
 */
#include <zlib.h>

#include "base/clock.h"
#include "base/io/reader.h"
#include "base/text.h"
#include "tests/fuzz/fuzz.h"

static void put_gzip(tc_buf *out, tc_str bytes)
{
    z_stream zlib = {.next_in = (Bytef *)bytes.ptr, .avail_in = (uInt)bytes.len};

    REQUIRE(deflateInit2(&zlib, 1, Z_DEFLATED, 9 + 16, 1, Z_DEFAULT_STRATEGY) == Z_OK);
    zlib.avail_out = (uInt)deflateBound(&zlib, bytes.len);
    REQUIRE(tc_buf_reserve(out, zlib.avail_out));
    zlib.next_out = (Bytef *)out->data + out->len;
    REQUIRE(deflate(&zlib, Z_FINISH) == Z_STREAM_END);
    out->len += zlib.total_out;
    deflateEnd(&zlib);
}

static void put_utf16_unit(tc_buf *out, uint32_t unit)
{
    tc_buf_add(out, (unsigned char[]){unit >> 8, unit & 0xFF}, 2);
}

/* As Windows would save it. Each line gets a byte-order mark, since the reader drops one a line. */
static void put_utf16(tc_buf *out, tc_str text)
{
    put_utf16_unit(out, 0xFEFF);
    for (size_t at = 0; at < text.len;) {
        bool starts_line = at == 0 || text.ptr[at - 1] == '\n';
        uint32_t c = tc_utf8_next(text, &at);

        if (starts_line)
            put_utf16_unit(out, 0xFEFF);
        if (c == '\n')
            put_utf16_unit(out, '\r');
        if (c > 0xFFFF)
            put_utf16_unit(out, 0xD7C0 + (c >> 10));
        put_utf16_unit(out, c > 0xFFFF ? 0xDC00 + (c & 0x3FF) : c);
    }
}

static void check_saved_again(tc_str text)
{
    tc_buf wide = {0}, packed = {0}, again = {0};
    tc_error err;

    put_utf16(&wide, text);
    put_gzip(&packed, tc_str_slice(tc_buf_str(&wide), 0, wide.len / 3));
    put_gzip(&packed, tc_str_slice(tc_buf_str(&wide), wide.len / 3, wide.len));
    if (tc_read_text(&again, fuzz_file(tc_buf_str(&packed)), &err) == TC_OK)
        fuzz_require_same(text, tc_buf_str(&again));
    else /* shorter line ends can bring a zero into the part that is looked at */
        REQUIRE(strstr(err.text, "is not a text file"));
    tc_buf_free(&wide);
    tc_buf_free(&packed);
    tc_buf_free(&again);
}

static void check_time(tc_str line)
{
    char text[TC_TIME_SIZE];
    int64_t seconds, again;

    if (!tc_time_parse(&seconds, line))
        return;
    tc_time_format(text, seconds);
    REQUIRE(tc_time_parse(&again, tc_str_of(text)) && again == seconds);
}

void fuzz_one(tc_str input)
{
    tc_buf text = {0};
    tc_error err = {{0}};

    if (fuzz_accepted(tc_read_text(&text, fuzz_file(input), &err), &err)) {
        REQUIRE(tc_text_is_utf8(tc_buf_str(&text)));
        REQUIRE(!memchr(tc_buf_text(&text), '\r', text.len));
        check_saved_again(tc_buf_str(&text));
    }
    check_time(input);
    tc_buf_free(&text);
}
