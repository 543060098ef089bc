/* The tolerant JSON reader: it agrees with jansson, and what it reads survives every writer. */
#include "base/escape.h"
#include "base/json/places.h"
#include "base/text.h"
#include "tests/fuzz/fuzz.h"

static void require_inert(tc_str text)
{
    for (size_t at = 0; at < text.len;)
        REQUIRE(!tc_char_is_hidden(tc_utf8_next(text, &at)));
}

static void check_round_trip(const json_t *value, unsigned flags)
{
    unsigned compared_as = flags & TC_JSON_CANONICAL;
    tc_buf written = {0}, before = {0}, after = {0};
    json_t *again = NULL;

    tc_json_write(&written, value, flags);
    REQUIRE(tc_text_is_utf8(tc_buf_str(&written)));
    if (flags == TC_JSON_INERT)
        require_inert(tc_buf_str(&written));
    REQUIRE(tc_json_parse(&again, tc_buf_str(&written), 0, NULL, NULL) == TC_OK);
    tc_json_write(&before, value, compared_as);
    tc_json_write(&after, again, compared_as);
    fuzz_require_same(tc_buf_str(&before), tc_buf_str(&after));
    json_decref(again);
    tc_buf_free(&written);
    tc_buf_free(&before);
    tc_buf_free(&after);
}

static void check_against_jansson(tc_str input)
{
    /* jansson takes a NUL byte after a number for the end of the text. */
    bool has_nul = memchr(input.ptr, 0, input.len);
    json_t *theirs =
        has_nul ? NULL
                : json_loadb(input.ptr, input.len,
                             JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, NULL);
    json_t *ours = NULL;

    if (theirs && tc_json_parse(&ours, input, 0, NULL, NULL) != TC_ELIMIT)
        REQUIRE(json_equal(ours, theirs));
    json_decref(ours);
    json_decref(theirs);
}

void fuzz_one(tc_str input)
{
    static const unsigned forms[] = {TC_JSON_PRETTY, TC_JSON_INERT, TC_JSON_CANONICAL};
    tc_json_places places = {0};
    tc_error err = {{0}};

    check_against_jansson(input);
    if (fuzz_accepted(tc_json_places_parse(&places, input, TC_JSON_RELAXED | TC_JSON_PREFIX, &err),
                      &err)) {
        for (size_t i = 0; i < places.count; i++) {
            tc_json_place place = tc_json_places_find(&places, places.items[i].value);

            REQUIRE(place.line > 0 && place.offset < input.len);
            REQUIRE(json_is_object(places.items[i].value) == (input.ptr[place.offset] == '{'));
        }
        for (size_t i = 0; i < TC_COUNT(forms); i++)
            check_round_trip(places.root, forms[i]);
    }
    tc_json_places_free(&places);
}
