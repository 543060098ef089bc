#include <check.h>

#include "base/json/places.h"
#include "base/random.h"
#include "base/text.h"

#define FFFD "\xEF\xBF\xBD"

static void assert_rewritten(tc_str text, unsigned read_flags, unsigned write_flags,
                             const char *expected)
{
    tc_error err = {{0}};
    tc_buf out = {0};
    json_t *value = NULL;

    ck_assert_msg(tc_json_parse(&value, text, read_flags, NULL, &err) == TC_OK, "%s", err.text);
    tc_json_write(&out, value, write_flags);
    ck_assert_str_eq(tc_buf_text(&out), expected);
    json_decref(value);
    tc_buf_free(&out);
}

static const struct {
    const char *text, *written;
    unsigned read_flags, write_flags;
} rewrites[] = {
    {"[9223372036854775807,-9223372036854775808]", "[9223372036854775807,-9223372036854775808]"},
    {"[18446744073709551615,-9223372036854775809]", "[18446744073709551615,-9223372036854775809]"},
    {"[1e400,Infinity,-Infinity,NaN]", "[1e400,1e999,-1e999,null]"},
    {"[0.1,1.0,0.30000000000000004,1E+2]", "[0.1,1.0,0.30000000000000004,100.0]"},
    {"\"\\ud83d\\ude00\"", "\"\xF0\x9F\x98\x80\""},
    {"\"cut\\ud83d\"", "\"cut" FFFD "\""},
    {"\"\\ude00\\ud83d\\u0041\"", "\"" FFFD FFFD "A\""},
    {"\"\\ud83d\\ud83d\\ude00\"", "\"" FFFD "\xF0\x9F\x98\x80\""},
    {"{\"a\\u0000b\":\"c\\u0000d\",\"a\":1}", "{\"a\\u0000b\":\"c\\u0000d\",\"a\":1}"},
    {"\"caf\xE9\"", "\"caf\xC3\xA9\""},
    {"\"\xC3\xA9\xC3\"", "\"\u00E9\u00C3\""},
    {"\"\xFF"
     "12\"",
     "\"\u00FF12\""}, /* not to be taken for a marked number */
    {"{\"a\xFF\":1,\"a\":2}", "{\"a\u00FF\":1,\"a\":2}"},
    {"\"raw\ttab \\/\"", "\"raw\\ttab /\""},
    {"{\"k\\n\":{\"j\\t\":\"v\\r\"}}", "{\"k\\n\":{\"j\\t\":\"v\\r\"}}"},
    {"{\"a\":1,\"b\":2,\"a\":3,\"c\":4,\"a\":5}", "{\"a\":1,\"b\":2,\"a\":3,\"c\":4,\"a\":5}"},
    {"\xEF\xBB\xBF [\r\n\xC2\xA0 1\t]\n", "[1]"},
    {"/**/{\"a\":[1,], // c\r\"b\":\"//\",} //", "{\"a\":[1],\"b\":\"//\"}", TC_JSON_RELAXED},
    {"{} and more", "{}", TC_JSON_PREFIX},
    {"{\"b\":{\"y\":1.0,\"x\":-0.0},\"a\":[2,1e2,0.5]}",
     "{\"a\":[2,100,0.5],\"b\":{\"x\":0,\"y\":1}}", 0, TC_JSON_CANONICAL},
    {"{\"b\":2,\"a\":0,\"b\":1}", "{\"a\":0,\"b\":2,\"b\":1}", 0, TC_JSON_CANONICAL},
    {"\"\\u00e9\\u0041\"",
     "\"\xC3\xA9"
     "A\"",
     0, TC_JSON_CANONICAL},
    {"{\"a\":[1,{}],\"b\":[]}", "{\n  \"a\": [\n    1,\n    {}\n  ],\n  \"b\": []\n}", 0,
     TC_JSON_PRETTY},
    {"\"\\u007f\\u009b\\u202e\\udb40\\udc41\\u00e9\"",
     "\"\\u007f\\u009b\\u202e\\udb40\\udc41\xC3\xA9\"", 0, TC_JSON_INERT},
};

START_TEST(reads_and_writes)
{
    assert_rewritten(tc_str_of(rewrites[_i].text), rewrites[_i].read_flags,
                     rewrites[_i].write_flags, rewrites[_i].written);
}

static const struct {
    const char *text, *cause;
    size_t line, column;
} mistakes[] = {
    {"", "ends too early: expected a value", 1, 1},
    {"{\"a\":1", "ends too early: expected ',' or '}'", 1, 7},
    {"[\n\"\xC3\xA9\" 2]", "expected ',' or ']', found '2'", 2, 5},
    {"[1,]", "expected a value, found ']'", 1, 4},
    {"[1] // c", "expected nothing more", 1, 5},
    {"{'a':1}", "a key in double quotes", 1, 2},
    {"{\xE2\x80\x9C"
     "a\":1}",
     "found U+201C", 1, 2},
    {"\"one\ntwo\"", "closing quote, found the end of the line", 1, 5},
    {"\"C:\\Users\"", "an escape such as", 1, 5},
    {"\"\\u12g4\"", "four hex digits", 1, 6},
    {"01", "nothing more", 1, 2},
    {"1.e3", "a digit", 1, 3},
    {"\x1b[2J", "found U+001B", 1, 1},
};

START_TEST(a_mistake_gets_place_and_cause)
{
    json_t *value = NULL;
    tc_json_place place;
    tc_error err;

    ck_assert_int_eq(tc_json_parse(&value, tc_str_of(mistakes[_i].text), 0, &place, &err),
                     TC_EINPUT);
    ck_assert_ptr_null(value);
    ck_assert_msg(strstr(err.text, mistakes[_i].cause), "%s", err.text);
    ck_assert_uint_eq(place.line, mistakes[_i].line);
    ck_assert_uint_eq(place.column, mistakes[_i].column);
}

START_TEST(lookup_finds_the_last_of_a_repeated_key_and_iteration_all)
{
    json_t *object, *value;
    tc_buf met = {0};
    const char *key;
    size_t len;

    ck_assert_int_eq(
        tc_json_parse(&object, TC_STR("{\"a\":\"1\",\"a\":\"2\",\"o\":{},\"a\":\"3\",\"n\":1e999}"),
                      0, NULL, NULL),
        TC_OK);
    ck_assert_str_eq(tc_json_get_text(object, "a"), "3");
    ck_assert_ptr_null(tc_json_get_text(object, "n"));
    json_object_keylen_foreach(object, key, len, value) {
        if (tc_str_is(tc_json_key(key, len), "a"))
            tc_buf_put(&met, tc_json_str(value));
    }
    ck_assert_str_eq(tc_buf_text(&met), "123");
    tc_buf_free(&met);
    json_decref(object);
}

/* Parses and empties the buffer. */
static tc_status status_of(tc_buf *text)
{
    json_t *value = NULL;
    tc_status status = tc_json_parse(&value, tc_buf_str(text), 0, NULL, NULL);

    json_decref(value);
    tc_buf_free(text);
    return status;
}

/* _i is how far over the limit the document is. */
START_TEST(limits_are_exact)
{
    tc_buf text = {0};

    tc_buf_repeat(&text, '[', TC_JSON_MAX_DEPTH + _i);
    tc_buf_repeat(&text, ']', TC_JSON_MAX_DEPTH + _i);
    ck_assert_int_eq(status_of(&text), _i ? TC_ELIMIT : TC_OK);
    for (int i = 1; i < TC_JSON_MAX_VALUES + _i; i++)
        tc_buf_puts(&text, text.len ? ",null" : "[null");
    tc_buf_putc(&text, ']');
    ck_assert_int_eq(status_of(&text), _i ? TC_ELIMIT : TC_OK);
}

static const struct {
    const char *text;
    bool has_content;
} contents[] = {
    {"null", false}, {"\"\"", false}, {"{\"a\":null,\"b\":[{}]}", false},
    {"false", true}, {"[0]", true},   {"{\"a\":\"x\",\"a\":null}", true},
};

START_TEST(tells_content_from_emptiness)
{
    json_t *value;

    ck_assert_int_eq(tc_json_parse(&value, tc_str_of(contents[_i].text), 0, NULL, NULL), TC_OK);
    ck_assert(tc_json_has_content(value) == contents[_i].has_content);
    json_decref(value);
}

START_TEST(places_count_lines_and_characters)
{
    tc_json_places places = {0};
    tc_json_place place;
    const json_t *list;

    ck_assert_int_eq(
        tc_json_places_parse(&places, TC_STR("{\"a\":0,\n\"a\":[\"\xC3\xA9\",{\"b\":1,\"b\":2}]}"),
                             0, NULL),
        TC_OK);
    list = json_object_get(places.root, "a");
    place = tc_json_places_find(&places, json_array_get(list, 1));
    ck_assert_uint_eq(place.line, 2);
    ck_assert_uint_eq(place.column, 10);
    ck_assert_uint_eq(tc_json_places_find(&places, json_null()).line, 0);
    tc_json_places_free(&places);
}

START_TEST(a_builder_frees_everything_when_a_part_is_missing)
{
    json_t *part = json_object();

    ck_assert_ptr_null(tc_json_with(NULL, "a", json_incref(part)));
    ck_assert_ptr_null(tc_json_push(tc_json_push(json_array(), json_incref(part)), NULL));
    ck_assert_uint_eq(part->refcount, 1);
    json_decref(part);
}

static json_t *random_string(tc_random *random)
{
    static const size_t ranges[] = {0x80, 0x800, 0x110000};
    tc_buf text = {0};
    json_t *value;

    for (size_t left = tc_random_below(random, 6); left > 0; left--)
        tc_utf8_put(&text, (uint32_t)tc_random_below(random, ranges[left % 3]));
    value = tc_json_string(tc_buf_str(&text));
    tc_buf_free(&text);
    return value;
}

static json_t *random_value(tc_random *random, size_t depth)
{
    size_t kind = tc_random_below(random, depth ? 6 : 4), count = tc_random_below(random, 20);
    uint64_t bits = tc_random_next(random) & ~((uint64_t)1 << 52); /* so that a real is finite */
    json_t *value;
    double real;

    memcpy(&real, &bits, sizeof real);
    if (kind < 2)
        return kind ? json_integer((json_int_t)bits) : json_real(real);
    if (kind < 4)
        return count ? random_string(random) : json_true();
    for (value = kind == 4 ? json_array() : json_object(); count > 0; count--) {
        json_t *key = random_string(random), *item = random_value(random, depth - 1);

        if (kind == 4)
            json_array_append_new(value, item);
        else
            json_object_set_new(value, json_string_value(key), item);
        json_decref(key);
    }
    return value;
}

START_TEST(any_value_survives_writing_and_reading)
{
    tc_random random = {1};

    for (int round = 0; round < 500; round++) {
        json_t *value = random_value(&random, 3), *again = NULL;
        tc_buf text = {0};

        tc_json_write(&text, value,
                      (round & 1 ? TC_JSON_PRETTY : 0) | (round & 2 ? TC_JSON_INERT : 0));
        tc_json_parse(&again, tc_buf_str(&text), 0, NULL, NULL);
        ck_assert_msg(json_equal(value, again), "round %d", round);
        json_decref(value);
        json_decref(again);
        tc_buf_free(&text);
    }
}

START_TEST(an_odd_character_is_met_at_every_offset)
{
    static const char *const spellings[] = {"\\\"", "\\\\", "\\n", "\\u001f", "\x7F", "\u00E9"};

    for (size_t i = 0; i < TC_COUNT(spellings); i++) {
        tc_buf text = {0};

        tc_buf_printf(&text, "[\"%*s%s%*s\",\"and plain text\"]", _i, "", spellings[i], 17 - _i,
                      "");
        assert_rewritten(tc_buf_str(&text), 0, 0, text.data);
        tc_buf_free(&text);
    }
}
END_TEST

START_TEST(loops_nest_and_break_and_pass_over_other_types)
{
    json_t *list = NULL;
    tc_buf seen = {0};

    ck_assert_int_eq(tc_json_parse(&list,
                                   TC_STR("[{\"a\":1,\"a\":2,\"b\":0,\"c\":3},[4],null,{\"d\":5}]"),
                                   0, NULL, NULL),
                     TC_OK);
    tc_json_each(item, list) {
        tc_json_each_member(key, value, item) {
            if (json_integer_value(value) == 0)
                break;
            tc_buf_put(&seen, key);
        }
        tc_json_each(inner, item)
            tc_json_write(&seen, inner, 0);
        tc_json_each(none, json_object_get(item, "missing"))
            ck_abort();
    }
    ck_assert_str_eq(tc_buf_text(&seen), "aa4d");
    json_decref(list);
    tc_buf_free(&seen);
}
END_TEST

Suite *json_suite(void)
{
    Suite *suite = suite_create("json");
    TCase *tests = tcase_create("json");

    tcase_add_loop_test(tests, reads_and_writes, 0, TC_COUNT(rewrites));
    tcase_add_loop_test(tests, a_mistake_gets_place_and_cause, 0, TC_COUNT(mistakes));
    tcase_add_test(tests, lookup_finds_the_last_of_a_repeated_key_and_iteration_all);
    tcase_add_loop_test(tests, limits_are_exact, 0, 2);
    tcase_add_loop_test(tests, tells_content_from_emptiness, 0, TC_COUNT(contents));
    tcase_add_test(tests, places_count_lines_and_characters);
    tcase_add_test(tests, a_builder_frees_everything_when_a_part_is_missing);
    tcase_add_test(tests, any_value_survives_writing_and_reading);
    tcase_add_loop_test(tests, an_odd_character_is_met_at_every_offset, 0, 18);
    tcase_add_test(tests, loops_nest_and_break_and_pass_over_other_types);
    suite_add_tcase(suite, tests);
    return suite;
}
