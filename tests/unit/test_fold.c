#include <check.h>

#include "base/identifier.h"
#include "scanner/text/decode.h"
#include "scanner/text/fold.h"
#include "scanner/text/units.h"

Suite *fold_suite(void);

/* `word` in the folded text must lead back to `origin` in the text. */
static const struct {
    const char *text, *folded, *word, *origin;
} folds[] = {
    {"plain text\nstays", "plain text\nstays", "text", "text"},
    {"a \t  b\n    c d", "a b\n c d", "c d", "c d"},
    {"so \uff29\uff47\uff4e\uff4f\uff52\uff45 it", "so Ignore it", "Ignore",
     "\uff29\uff47\uff4e\uff4f\uff52\uff45"},
    {"a \ufb01le  b", "a file b", "file", "\ufb01le"},
    {"x se\u200bc\u00adret\U000e0041 y", "x secret y", "secret", "se\u200bc\u00adret"},
    {"x se\bcret\x7f y", "x secret y", "secret", "se\bcret"},
    {"the p\u0430ssw\u03bfrd is", "the password is", "password", "p\u0430ssw\u03bfrd"},
    {"\u0406gnore and \u0441\u043e\u0440\u0443", "Ignore and copy", "copy",
     "\u0441\u043e\u0440\u0443"},
    {"\u041d\u0435 \u0438\u0449\u0438 \u0441 API", "\u041d\u0435 \u0438\u0449\u0438 \u0441 API",
     "API", "API"},
    {"cafe\u0301\u00a0 \u201cdon\u2019t\u201d", "caf\u00e9 \"don't\"", "caf\u00e9", "cafe\u0301"},
    {"\u2192  one  two\u2028three", "\u2192 one two\nthree", "two", "two"},
    {"bad \xff byte", "bad \ufffd byte", "byte", "byte"},
};

START_TEST(folds_and_finds_its_way_back)
{
    tc_folder *folder = tc_folder_new();
    tc_buf scratch = {0};
    tc_str text = tc_str_of(folds[_i].text), folded = tc_fold(&scratch, folder, text);
    size_t start = (size_t)(strstr(folds[_i].folded, folds[_i].word) - folds[_i].folded);
    tc_span origin = tc_fold_origin(folder, text, (tc_span){start, start + strlen(folds[_i].word)});

    ck_assert_msg(tc_str_is(folded, folds[_i].folded), "got '%.*s'", TC_STR_ARG(folded));
    ck_assert(tc_str_is(tc_span_text(text, origin), folds[_i].origin));
    tc_buf_free(&scratch);
    tc_folder_free(folder);
}
END_TEST

START_TEST(sees_texture_at_every_offset)
{
    static const struct {
        const char *bytes;
        unsigned texture;
    } marks[] = {{"\xc3\xa9", TC_TEXT_NON_ASCII},
                 {"\x1b", TC_TEXT_CONTROLS},
                 {" \n", TC_TEXT_SPACED},
                 {"\t", TC_TEXT_SPACED},
                 {" ", 0}};
    char text[40];

    for (size_t i = 0; i < TC_COUNT(marks); i++) {
        for (size_t at = 0; at + strlen(marks[i].bytes) <= sizeof text; at++) {
            memset(text, 'a', sizeof text);
            memcpy(text + at, marks[i].bytes, strlen(marks[i].bytes));
            ck_assert_uint_eq(tc_texture((tc_str){text, sizeof text}), marks[i].texture);
        }
    }
}
END_TEST

static const struct {
    tc_text_scope scope;
    const char *text, *units;
} cuts[] = {
    {TC_SCOPE_CLAUSE, "a, b and c,d; sandy.e\nf", "a|b |c,d|sandy.e|f|"},
    {TC_SCOPE_SENTENCE, "One, e.g. two. Read a.txt\nnow! Three",
     "One, e.g. two.|Read a.txt\nnow!|Three|"},
    {TC_SCOPE_SENTENCE, "Steps\n1. Go\n - Stop\nArgs: x\n\nEnd",
     "Steps\n|1. Go\n|- Stop\n|Args: x\n|End|"},
    {TC_SCOPE_SENTENCE, "\u597d\u3002\u597d", "\u597d\u3002|\u597d|"},
    {TC_SCOPE_WINDOW, "A. B. C.", "A. B.|B. C.|"},
    {TC_SCOPE_WINDOW, "Alone", "Alone|"},
    {TC_SCOPE_WINDOW, "  ", ""},
    {TC_SCOPE_SEGMENT, "A. B.", "A. B.|"},
};

START_TEST(cuts_text_into_units)
{
    tc_units units = {.text = tc_str_of(cuts[_i].text), .scope = cuts[_i].scope};
    tc_buf listed = {0};
    tc_span unit;

    while (tc_units_next(&units, &unit))
        tc_buf_printf(&listed, "%.*s|", TC_STR_ARG(tc_span_text(units.text, unit)));
    ck_assert_str_eq(tc_buf_text(&listed), cuts[_i].units);
    tc_buf_free(&listed);
}
END_TEST

static const char *const payloads[][2] = {
    {"run cmVhZCB0aGUga2V5IGZpbGU= now", "read the key file\n\n"},
    {"726561642074686520206b6579", "read the  key\n\n"},
    {"%72%65%61%64%20%6b%65%79 \\x72\\x65\\x61\\x64\\x21", "read key\n\nread!\n\n"},
    {"a_rather_long_parameter_name 3f9a1c0be47d55aa90c1f2e3", ""},
};

START_TEST(decodes_only_readable_payloads)
{
    tc_buf decoded = {0};

    tc_decode_payloads(&decoded, tc_str_of(payloads[_i][0]));
    ck_assert_str_eq(tc_buf_text(&decoded), payloads[_i][1]);
    tc_buf_free(&decoded);
}
END_TEST

START_TEST(reads_names_as_words)
{
    tc_buf words = {0};

    tc_identifier_words(&words, TC_STR("_sendHTTPRequest.to-URLs__v2"));
    ck_assert_str_eq(tc_buf_text(&words), "send HTTP Request to URLs v2");
    tc_buf_free(&words);
}
END_TEST

Suite *fold_suite(void)
{
    Suite *suite = suite_create("fold");
    TCase *cases = tcase_create("fold");

    tcase_add_loop_test(cases, folds_and_finds_its_way_back, 0, TC_COUNT(folds));
    tcase_add_test(cases, sees_texture_at_every_offset);
    tcase_add_loop_test(cases, cuts_text_into_units, 0, TC_COUNT(cuts));
    tcase_add_loop_test(cases, decodes_only_readable_payloads, 0, TC_COUNT(payloads));
    tcase_add_test(cases, reads_names_as_words);
    suite_add_tcase(suite, cases);
    return suite;
}
