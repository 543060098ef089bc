#include <check.h>

#include "analyze/stats/show.h"
#include "output/document.h"

static void assert_text(tc_buf *out, const char *expected)
{
    ck_assert_str_eq(tc_buf_text(out), expected);
    tc_buf_free(out);
}

static const struct {
    size_t count, of;
    const char *unit, *words;
} rate_cases[] = {
    {7, 727, "server", "7 of 727 servers, 1.0% (95% interval 0.47% to 2.0%)"},
    {0, 467, "server", "0 of 467 servers, which means under 0.8% (95% interval)"},
    {1, 1, "repository", "1 of 1 repository, 100% (95% interval 20.7% to 100%)"},
    {1, 42500, "repository", "1 of 42,500 repositories, 0.0024% (95% interval 0.00042% to 0.013%)"},
    {42499, 42500, "file", "42,499 of 42,500 files, 99.998% (95% interval 99.99% to 99.9996%)"},
    {0, 0, "file", "refused: there is no file to count"},
};

START_TEST(a_rate_reads_as_what_it_supports)
{
    tc_rate rate = tc_rate_of(rate_cases[_i].count, rate_cases[_i].of, rate_cases[_i].unit);
    tc_buf out = {0};

    tc_put_rate(&out, &rate);
    assert_text(&out, rate_cases[_i].words);
}
END_TEST

static tc_doc document(tc_buf *out, const char *format)
{
    const tc_format *const *it = tc_formats;

    while (!tc_str_is(tc_str_of((*it)->name), format))
        it++;
    return (tc_doc){.format = *it, .out = out, .style = {.width = 100}};
}

static void assert_document(tc_doc *doc, const char *expected)
{
    tc_doc_end(doc);
    assert_text(doc->out, expected);
    tc_doc_free(doc);
}

static const struct {
    const char *text, *rows;
} cell_cases[] = {
    {"plain", "cell\nplain\n"},
    {"=1+1", "cell\n'=1+1\n"},
    {"  @SUM(A1)", "cell\n'  @SUM(A1)\n"},
    {"\t-2", "cell\n'\\t-2\n"},
    {"a,\"b\"\nc", "cell\n\"a,\"\"b\"\"\\nc\"\n"},
    {"a;=1", "cell\n\"a;=1\"\n"},
};

START_TEST(a_cell_stays_text_in_a_spreadsheet)
{
    tc_buf out = {0};
    tc_doc doc = document(&out, "csv");

    tc_doc_list(&doc, NULL, "cell");
    tc_doc_row(&doc, json_pack("{s:s}", "cell", cell_cases[_i].text));
    assert_document(&doc, cell_cases[_i].rows);
}
END_TEST

static const struct {
    tc_tint tint;
    const char *text, *markdown;
} markdown_cases[] = {
    {TC_TINT_FOREIGN, "@someone [x](y)", "`@someone [x](y)`\n"},
    {TC_TINT_FOREIGN, "a`b|c\n# d", "`aˋb¦c\\n# d`\n"},
    {TC_TINT_NONE, "7 of 9, 1.5% (ok)", "7 of 9, 1.5% (ok)\n"},
    {TC_TINT_NONE, "ask @me, or www.example.test: #1", "ask `@me`, or `www.example.test`: `#1`\n"},
};

START_TEST(a_text_stays_text_in_markdown)
{
    tc_buf out = {0};
    tc_doc doc = document(&out, "markdown");

    tc_buf_puts(tc_doc_say(&doc, markdown_cases[_i].tint), markdown_cases[_i].text);
    assert_document(&doc, markdown_cases[_i].markdown);
}
END_TEST

START_TEST(columns_align_by_what_a_terminal_draws)
{
    static const char *const cells[] = {"支付", "1,200", "", "a\033b", "3", "x"};
    tc_buf out = {0};
    tc_doc doc = document(&out, "text");

    tc_doc_table(&doc, "name|>n|note");
    for (size_t i = 0; i < TC_COUNT(cells); i++)
        tc_buf_puts(tc_doc_cell(&doc, TC_TINT_NONE), cells[i]);
    assert_document(&doc, "  name        n  note\n"
                          "  支付    1,200\n"
                          "  a\\x1bb      3  x\n");
}
END_TEST

START_TEST(an_excerpt_never_cuts_a_character)
{
    tc_buf out = {0};
    tc_doc doc = document(&out, "text");

    tc_doc_quote(&doc, 0, TC_STR("ééé hit ééé"), 7, 10, 4);
    assert_document(&doc, "…éé »hit« é…\n");
}
END_TEST

Suite *render_suite(void)
{
    Suite *suite = suite_create("render");
    TCase *tests = tcase_create("render");

    tcase_add_loop_test(tests, a_rate_reads_as_what_it_supports, 0, TC_COUNT(rate_cases));
    tcase_add_loop_test(tests, a_cell_stays_text_in_a_spreadsheet, 0, TC_COUNT(cell_cases));
    tcase_add_loop_test(tests, a_text_stays_text_in_markdown, 0, TC_COUNT(markdown_cases));
    tcase_add_test(tests, columns_align_by_what_a_terminal_draws);
    tcase_add_test(tests, an_excerpt_never_cuts_a_character);
    suite_add_tcase(suite, tests);
    return suite;
}
