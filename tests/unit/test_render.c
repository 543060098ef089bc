#include <check.h>

#include "analyze/detect/show_hit.h"
#include "analyze/stats/show.h"
#include "output/markdown.h"
#include "output/rows.h"
#include "output/table.h"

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

static const struct {
    void (*put)(tc_buf *out, tc_str text);
    const char *text, *inert;
} inert_cases[] = {
    {tc_put_csv_cell, "plain", "plain"},
    {tc_put_csv_cell, "=1+1", "'=1+1"},
    {tc_put_csv_cell, "  @SUM(A1)", "'  @SUM(A1)"},
    {tc_put_csv_cell, "\t-2", "'\\t-2"},
    {tc_put_csv_cell, "a,\"b\"\nc", "\"a,\"\"b\"\"\\nc\""},
    {tc_put_csv_cell, "a;=1", "\"a;=1\""},
    {tc_put_markdown_code, "@someone [x](y)", "`@someone [x](y)`"},
    {tc_put_markdown_code, "a`b|c\n# d", "`aˋb¦c\\n# d`"},
    {tc_put_markdown_text, "7 of 9, 1.5% (ok)", "7 of 9, 1.5% (ok)"},
    {tc_put_markdown_text, "ask @me, or www.example.test: #1",
     "ask `@me`, or `www.example.test`: `#1`"},
};

START_TEST(foreign_text_stays_text)
{
    tc_buf out = {0};

    inert_cases[_i].put(&out, tc_str_of(inert_cases[_i].text));
    assert_text(&out, inert_cases[_i].inert);
}
END_TEST

START_TEST(columns_align_by_what_a_terminal_draws)
{
    tc_table table = {.columns = "name|>n|note"};
    tc_buf out = {0};

    tc_table_text(&table, "支付");
    tc_table_count(&table, 1200);
    tc_table_text(&table, "");
    tc_table_text(&table, "a\033b");
    tc_table_count(&table, 3);
    tc_table_text(&table, "x");
    tc_put_table(&out, (tc_style){0}, &table);
    assert_text(&out, "name        n  note\n"
                      "支付    1,200\n"
                      "a\\x1bb      3  x\n");
}
END_TEST

START_TEST(an_excerpt_never_cuts_a_character)
{
    tc_buf out = {0};

    tc_put_excerpt(&out, (tc_style){0}, tc_excerpt_of(TC_STR("ééé hit ééé"), 7, 10, 4));
    assert_text(&out, "…éé »hit« é…");
}
END_TEST

Suite *render_suite(void)
{
    Suite *suite = suite_create("render");
    TCase *tests = tcase_create("render");

    tcase_add_loop_test(tests, a_rate_reads_as_what_it_supports, 0, TC_COUNT(rate_cases));
    tcase_add_loop_test(tests, foreign_text_stays_text, 0, TC_COUNT(inert_cases));
    tcase_add_test(tests, columns_align_by_what_a_terminal_draws);
    tcase_add_test(tests, an_excerpt_never_cuts_a_character);
    suite_add_tcase(suite, tests);
    return suite;
}
