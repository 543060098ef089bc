/* Server-sent events: where the network cuts the stream makes no difference. */
#include "net/sse.h"
#include "tests/fuzz/fuzz.h"

enum { LIMIT = 256 };

static void transcribe(tc_buf *out, tc_str input, size_t step)
{
    tc_sse sse = {.limit = LIMIT};
    tc_error err = {{0}};
    bool accepted = true;

    for (size_t at = 0; accepted && at < input.len; at += step) {
        tc_str piece = tc_str_slice(input, at, at + step);
        tc_sse_event event;

        while ((accepted = fuzz_accepted(tc_sse_next(&event, &sse, &piece, &err), &err)) &&
               event.data.ptr) {
            REQUIRE(event.type.len > 0 && event.data.len <= LIMIT);
            REQUIRE(event.data.ptr[event.data.len] == '\0');
            REQUIRE(!memchr(event.data.ptr, '\r', event.data.len));
            tc_json_write_str(out, event.type, 0);
            tc_json_write_str(out, event.data, 0);
        }
        REQUIRE(!accepted || piece.len == 0);
    }
    /* The id goes back to the server in a header. */
    REQUIRE(strcspn(tc_buf_text(&sse.last_id), "\r\n") == sse.last_id.len);
    tc_buf_printf(out, "%s %u %s", tc_buf_text(&sse.last_id), sse.retry_ms, err.text);
    tc_sse_free(&sse);
}

void fuzz_one(tc_str input)
{
    tc_buf whole = {0}, cut = {0};

    transcribe(&whole, input, input.len);
    for (size_t step = 1; step < 10; step *= 3) {
        tc_buf_clear(&cut);
        transcribe(&cut, input, step);
        fuzz_require_same(tc_buf_str(&whole), tc_buf_str(&cut));
    }
    tc_buf_free(&whole);
    tc_buf_free(&cut);
}
