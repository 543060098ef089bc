#include <check.h>

#include "net/sse.h"

Suite *sse_suite(void);

static const struct {
    const char *stream, *events, *last_id;
    unsigned retry_ms;
} cases[] = {
    {"data: a\n\n", "message=a;", "", 0},
    {"data:a\r\ndata:  b\r\n\r\nevent: x\rdata: c\r\r", "message=a\n b;x=c;", "", 0},
    {"\xef\xbb\xbf"
     "data: a\n\n\xef\xbb\xbf"
     "data: b\n\n",
     "message=a;", "", 0},
    {": note\nodd: 1\ndata\ndata: a:b\n\n", "message=\na:b;", "", 0},
    {"id: 7\nretry: 30\ndata:\n\n", "", "7", 30},
    {"event: x\n\ndata: a\nretry: 3s\n\n", "message=a;", "", 0},
    {"id: 1\ndata: a\n\nid: 2\ndata: cut\n", "message=a;", "1", 0},
    {"id: 1\n\nid\n\n", "", "", 0},
};

static void feed(tc_buf *out, tc_sse *sse, tc_str bytes)
{
    tc_sse_event event;
    tc_status status;

    while ((status = tc_sse_next(&event, sse, &bytes, NULL)) == TC_OK && event.data.ptr)
        tc_buf_printf(out, "%s=%s;", event.type.ptr, event.data.ptr);
    ck_assert_int_eq(status, TC_OK);
}

START_TEST(gives_the_same_events_for_any_chunk_size)
{
    tc_str stream = tc_str_of(cases[_i].stream);

    for (size_t size = 1; size <= stream.len; size++) {
        tc_sse sse = {.limit = 100};
        tc_buf out = {0};

        for (size_t at = 0; at < stream.len; at += size)
            feed(&out, &sse, tc_str_slice(stream, at, at + size));
        ck_assert_str_eq(tc_buf_text(&out), cases[_i].events);
        ck_assert_str_eq(tc_buf_text(&sse.last_id), cases[_i].last_id);
        ck_assert_uint_eq(sse.retry_ms, cases[_i].retry_ms);
        tc_buf_free(&out);
        tc_sse_free(&sse);
    }
}
END_TEST

START_TEST(the_limit_is_on_each_event)
{
    tc_sse sse = {.limit = 12};
    tc_str large = TC_STR("data: 1234\ndata: 1234\n");
    tc_buf out = {0};
    tc_sse_event event;

    feed(&out, &sse, TC_STR("data: 123456\n\ndata: 123456\n\n"));
    ck_assert_str_eq(out.data, "message=123456;message=123456;");
    ck_assert_int_eq(tc_sse_next(&event, &sse, &large, NULL), TC_ELIMIT);
    tc_buf_free(&out);
    tc_sse_free(&sse);
}
END_TEST

Suite *sse_suite(void)
{
    Suite *suite = suite_create("sse");
    TCase *tests = tcase_create("sse");

    tcase_add_loop_test(tests, gives_the_same_events_for_any_chunk_size, 0, TC_COUNT(cases));
    tcase_add_test(tests, the_limit_is_on_each_event);
    suite_add_tcase(suite, tests);
    return suite;
}
