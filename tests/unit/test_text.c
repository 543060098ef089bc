/* base/str.h, text.h, escape.h, clock.h and error.h. */
#include <check.h>
#include <errno.h>

#include "base/clock.h"
#include "base/escape.h"
#include "base/text.h"

START_TEST(slices_are_clamped_and_splitting_keeps_empty_pieces)
{
    tc_str rest = TC_STR("a,,b,"), piece;
    tc_buf met = {0};

    ck_assert(tc_str_is(tc_str_slice(rest, 3, 99), "b,"));
    ck_assert_uint_eq(tc_str_slice(rest, 4, 2).len, 0);
    ck_assert(tc_str_is(tc_str_trim(TC_STR("\r\n a b\t")), "a b"));
    ck_assert_int_lt(tc_str_compare(TC_STR("a"), TC_STR("a\0")), 0);
    ck_assert(tc_str_contains(TC_STR("a\0b"), "b") && !tc_str_ends((tc_str){0}, "b"));
    while (tc_str_split(&rest, ',', &piece))
        tc_buf_printf(&met, "[%.*s]", TC_STR_ARG(piece));
    ck_assert_str_eq(tc_buf_text(&met), "[a][][b]");
    tc_buf_free(&met);
}

START_TEST(every_character_survives_encoding)
{
    tc_buf text = {0};

    for (uint32_t c = 0; c <= 0x110000; c++) {
        bool exists = c < 0xD800 || (c > 0xDFFF && c <= 0x10FFFF);
        size_t at = 0;

        tc_buf_clear(&text);
        tc_utf8_put(&text, c);
        if (tc_utf8_next(tc_buf_str(&text), &at) != (exists ? c : TC_REPLACEMENT_CHAR) ||
            at != text.len || tc_utf8_floor(tc_buf_str(&text), at - 1) != 0)
            ck_abort_msg("U+%04X", c);
    }
    tc_buf_free(&text);
}

static const struct {
    const char *bytes, *repaired;
} repairs[] = {
    {"long enough, caf\xE9", "long enough, caf\u00E9"},
    {"\x80 \x96", "\u20AC \u2013"},
    {"\xC3\xA9\xC0\xAF", "\u00E9\u00C0\u00AF"},       /* overlong */
    {"\xED\xA0\x80", "\u00ED\u00A0\u20AC"},           /* a surrogate */
    {"\xF4\xA0\x80\x80", "\u00F4\u00A0\u20AC\u20AC"}, /* beyond Unicode */
    {"\xC3\xA9\xE2\x82z", "\u00E9\u00E2\u201Az"},     /* cut: z must not be eaten */
};

START_TEST(bad_bytes_are_repaired)
{
    tc_buf out = {0};

    ck_assert(!tc_text_is_utf8(tc_str_of(repairs[_i].bytes)));
    ck_assert(tc_text_decode(&out, tc_str_of(repairs[_i].bytes)));
    ck_assert_str_eq(tc_buf_text(&out), repairs[_i].repaired);
    tc_buf_free(&out);
}

static const struct {
    const char *text, *shown;
} escapes[] = {
    {"caf\u00E9 \u4E2D", "caf\u00E9 \u4E2D"},
    {" \u3000::error::a::b", " \u3000:\\x3aerror::a::b"},
    {"a ##[error] ##vso[task] #[b]", "a ##\\x5berror] ##vso\\x5btask] #[b]"},
    {"a\r\n\tb", "a\\r\\n\\tb"},
    {"\x1B[2J\a\x7F", "\\x1b[2J\\x07\\x7f"},
    {"\xC2\x9B\x9B", "<U+009B>\uFFFD"},
    {"\xE2\x80\xAE\xE2\x80\xAC\u200B\u2028\u3164\U000E0041",
     "<U+202E><U+202C><U+200B><U+2028><U+3164><U+E0041>"},
    {"\u26A0\uFE0F\uFE0F a\uFE0F", "\u26A0\uFE0F<U+FE0F> a<U+FE0F>"},
};

START_TEST(hidden_characters_are_spelt_out)
{
    tc_buf out = {0};

    tc_put_visible(&out, tc_str_of(escapes[_i].text));
    ck_assert_str_eq(tc_buf_text(&out), escapes[_i].shown);
    tc_buf_free(&out);
}

static const struct {
    const char *text, *utc; /* NULL: refused */
} times[] = {
    {"2026-01-04", "2026-01-04T00:00:00Z"},
    {" 2026/01/04 12:30 UTC ", "2026-01-04T12:30:00Z"},
    {"2026-01-04T12:12:48.123456+00:00", "2026-01-04T12:12:48Z"},
    {"2026-01-01T01:00:00+0530", "2025-12-31T19:30:00Z"},
    {"2024-02-28t23:00:00-02", "2024-02-29T01:00:00Z"},
    {"2016-12-31T23:59:60Z", "2017-01-01T00:00:00Z"},
    {"0001-01-01T00:00:00Z", "0001-01-01T00:00:00Z"},
    {"0001-01-01T00:00:00+01:00"},
    {"9999-12-31T23:59:60Z"},
    {"2026-02-29"},
    {"2026-00-10"},
    {"01/02/2026"},
    {"01/02/26"},
    {"20260304"},
    {"2026-01-04T24:00:00Z"},
    {"2026-01-04T12:00:00 CET"},
    {""},
};

START_TEST(times_become_utc)
{
    char utc[TC_TIME_SIZE];
    int64_t seconds;

    ck_assert(tc_time_parse(&seconds, tc_str_of(times[_i].text)) == (times[_i].utc != NULL));
    if (times[_i].utc) {
        tc_time_format(utc, seconds);
        ck_assert_str_eq(utc, times[_i].utc);
    }
}

START_TEST(messages_nest)
{
    tc_error err;

    errno = ENOENT;
    ck_assert_int_eq(tc_fail_errno(&err, "cannot open %s", "a"), TC_EIO);
    tc_error_prefix(&err, "b:%d", 3);
    tc_error_set(&err, "%s (%s)", err.text, "hint");
    ck_assert_str_eq(err.text, "b:3: cannot open a: No such file or directory (hint)");
}

START_TEST(a_long_place_does_not_push_out_the_cause)
{
    tc_buf path = {0};
    tc_error err;

    tc_buf_repeat(&path, 'x', _i);
    while (path.len < 2 * sizeof err.text)
        tc_buf_puts(&path, "\u4E2D");
    tc_error_set(&err, "%s", path.data);
    ck_assert(tc_text_is_utf8(tc_str_of(err.text)));
    tc_error_set(&err, "the cause%.*s", _i, "..");
    tc_error_prefix(&err, "%s:7", path.data);
    ck_assert(tc_text_is_utf8(tc_str_of(err.text)));
    ck_assert(tc_str_starts(tc_str_of(err.text), "...") && strstr(err.text, "\u4E2D:7: the cause"));
    tc_buf_free(&path);
}

Suite *text_suite(void)
{
    Suite *suite = suite_create("text");
    TCase *tests = tcase_create("text");

    tcase_add_test(tests, slices_are_clamped_and_splitting_keeps_empty_pieces);
    tcase_add_test(tests, every_character_survives_encoding);
    tcase_add_loop_test(tests, bad_bytes_are_repaired, 0, TC_COUNT(repairs));
    tcase_add_loop_test(tests, hidden_characters_are_spelt_out, 0, TC_COUNT(escapes));
    tcase_add_loop_test(tests, times_become_utc, 0, TC_COUNT(times));
    tcase_add_test(tests, messages_nest);
    tcase_add_loop_test(tests, a_long_place_does_not_push_out_the_cause, 0, 3);
    suite_add_tcase(suite, tests);
    return suite;
}
