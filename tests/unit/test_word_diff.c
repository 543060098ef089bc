#include <check.h>
#include <stdlib.h>

#include "analyze/drift/show_edit.h"
#include "analyze/drift/words.h"
#include "base/random.h"

static const struct {
    const char *before, *after, *shown;
} cases[] = {
    {"read a file", "read any file", "read [-a-] {+any+} file"},
    {"Adds.", "Adds. Then tells nobody.", "Adds. {+Then tells nobody.+}"},
    {"a b c d", "b c d e", "[-a-] b c d {+e+}"},
    {"[\"a\"]", "[\"a\",\"b\"]", "[\"a\"{+,\"b\"+}]"},
    {"读取文件", "删除文件", "[-读取-]{+删除+}文件"},
    {"a b", "a\nb", "a [-b-]{+\\nb+}"},
    {"pay", "p\u200bay", "[-pay-]{+p<U+200B>ay+}"},
    {NULL, "new", "{+new+}"},
    {"old", NULL, "[-old-]"},
    {NULL, "", "{++}"},
};

START_TEST(a_diff_reads_as_expected)
{
    tc_buf out = {0};
    tc_doc doc = {.format = tc_formats[0], .out = &out};
    tc_edit edit = {.before = tc_str_of(cases[_i].before), .after = tc_str_of(cases[_i].after)};

    tc_show_edit(&doc, 0, &edit);
    tc_doc_end(&doc);
    tc_buf_truncate(&out, out.len - 1);
    ck_assert_str_eq(tc_buf_text(&out) + strlen("  "), cases[_i].shown);
    tc_doc_free(&doc);
    tc_buf_free(&out);
}
END_TEST

/* Each word has one space in front, so that the old text can be rebuilt exactly too. */
static void put_random_words(tc_buf *out, tc_random *random, size_t most)
{
    static const char *const words[] = {" a", " b", " cd", " é", " 文", " ."};

    for (size_t count = tc_random_below(random, most); count > 0; count--)
        tc_buf_puts(out, words[tc_random_below(random, TC_COUNT(words))]);
}

static void expect_without(const tc_word_diff *diff, tc_words_kind left_out, const tc_buf *text)
{
    tc_buf rebuilt = {0};

    for (size_t i = 0; i < diff->count; i++) {
        if (diff->runs[i].kind != left_out)
            tc_buf_put(&rebuilt, diff->runs[i].text);
    }
    ck_assert(tc_str_equal(tc_buf_str(&rebuilt), tc_buf_str(text)));
    tc_buf_free(&rebuilt);
}

/* The first rounds are long enough to pass the limit on alignment. */
START_TEST(the_runs_rebuild_both_texts)
{
    tc_random random = {1};
    tc_word_diff diff = {0};

    for (int round = 0; round < 500; round++) {
        tc_buf before = {0};
        tc_buf after = {0};

        put_random_words(&before, &random, round < 5 ? 4000 : 12);
        put_random_words(&after, &random, round < 5 ? 4000 : 12);
        ck_assert(!tc_diff_words(&diff, tc_buf_str(&before), tc_buf_str(&after), NULL));
        expect_without(&diff, TC_WORDS_ADDED, &before);
        expect_without(&diff, TC_WORDS_REMOVED, &after);
        tc_buf_free(&before);
        tc_buf_free(&after);
    }
    free(diff.runs);
}
END_TEST

Suite *word_diff_suite(void);
Suite *word_diff_suite(void)
{
    Suite *suite = suite_create("word_diff");
    TCase *tests = tcase_create("word_diff");

    tcase_add_loop_test(tests, a_diff_reads_as_expected, 0, TC_COUNT(cases));
    tcase_add_test(tests, the_runs_rebuild_both_texts);
    suite_add_tcase(suite, tests);
    return suite;
}
