#include <check.h>
#include <stdlib.h>

#include "analyze/stats/rate.h"

/* Each pair of bounds solves |p - share| = 1.96 sqrt(p (1 - p) / n), found by bisection. */
static const struct {
    size_t count, of;
    double low, high;
} wilson_cases[] = {
    {0, 467, 0.000000000, 0.008158710},       {7, 727, 0.004671771, 0.019740444},
    {20, 267, 0.049010766, 0.112860534},      {1, 1, 0.206549314, 1.000000000},
    {0, 1, 0.000000000, 0.793450686},         {218, 218, 0.982683765, 1.000000000},
    {21250, 42500, 0.495246604, 0.504753396},
};

START_TEST(wilson_matches_the_score_equation)
{
    tc_interval interval = tc_wilson(wilson_cases[_i].count, wilson_cases[_i].of);

    ck_assert_double_eq_tol(interval.low, wilson_cases[_i].low, 1e-8);
    ck_assert_double_eq_tol(interval.high, wilson_cases[_i].high, 1e-8);
    ck_assert(interval.low >= 0 && interval.high <= 1);
}
END_TEST

static tc_rate clustered(const tc_cluster *pattern, size_t count, size_t times)
{
    tc_clusters list = {0};
    tc_rate rate;

    for (size_t i = 0; i < count * times; i++)
        ck_assert(!tc_clusters_add(&list, pattern[i % count].count, pattern[i % count].of, NULL));
    rate = tc_rate_clustered(&list, "definition");
    free(list.items);
    return rate;
}

/* With servers that are all or nothing, a resample is Binomial(100, 1/2): 40 to 60 at 95%. */
START_TEST(tools_of_one_server_count_as_one)
{
    tc_rate rate = clustered((tc_cluster[]){{50, 50}, {0, 50}}, 2, 50);

    ck_assert_uint_eq(rate.count, 2500);
    ck_assert_uint_eq(rate.of, 5000);
    ck_assert_double_eq_tol(rate.interval.low, 0.40, 0.011);
    ck_assert_double_eq_tol(rate.interval.high, 0.60, 0.011);
}
END_TEST

START_TEST(the_order_of_servers_changes_nothing)
{
    tc_rate a = clustered((tc_cluster[]){{9, 9}, {0, 4}, {1, 30}}, 3, 7);
    tc_rate b = clustered((tc_cluster[]){{1, 30}, {9, 9}, {0, 4}}, 3, 7);

    ck_assert_double_eq(a.interval.low, b.interval.low);
    ck_assert_double_eq(a.interval.high, b.interval.high);
}
END_TEST

START_TEST(none_and_all_keep_an_interval)
{
    tc_rate none = clustered((tc_cluster[]){{0, 20}}, 1, 10);
    tc_rate all = clustered((tc_cluster[]){{20, 20}}, 1, 10);

    ck_assert_double_eq(none.interval.low, 0);
    ck_assert_double_eq_tol(none.interval.high, tc_wilson(0, 10).high, 1e-12);
    ck_assert_double_eq_tol(all.interval.low, tc_wilson(10, 10).low, 1e-12);
    ck_assert_double_eq(all.interval.high, 1);
}
END_TEST

START_TEST(like_servers_do_not_narrow_the_interval)
{
    tc_rate rate = clustered((tc_cluster[]){{1, 10}, {2, 10}}, 2, 10);

    ck_assert_double_eq(rate.interval.low, tc_wilson(30, 200).low);
    ck_assert_double_eq(rate.interval.high, tc_wilson(30, 200).high);
}
END_TEST

START_TEST(few_or_single_tool_servers_are_not_resampled)
{
    tc_rate few = clustered((tc_cluster[]){{9, 9}, {0, 9}, {0, 9}}, 3, 1);
    tc_rate single = clustered((tc_cluster[]){{1, 1}, {0, 1}, {0, 1}}, 3, 4);

    ck_assert_double_eq(few.interval.low, tc_wilson(1, 3).low);
    ck_assert_double_eq(few.interval.high, tc_wilson(1, 3).high);
    ck_assert_double_eq(single.interval.low, tc_wilson(4, 12).low);
}
END_TEST

START_TEST(a_rate_over_nothing_is_refused)
{
    tc_rate plain = tc_rate_of(0, 0, "server"), empty = clustered((tc_cluster[]){{0, 0}}, 1, 3);

    ck_assert(tc_rate_is_refused(&plain));
    ck_assert(tc_rate_is_refused(&empty));
}
END_TEST

static const struct {
    tc_snapshot snapshot;
    const char *refusal;
    tc_bound bound;
} adoption_cases[] = {
    {{.supplied = TC_FIELDS_ALL, .live = true}, NULL, TC_BOUND_EXACT},
    {{.supplied = TC_FIELD_ANNOTATIONS}, NULL, TC_BOUND_FLOOR},
    {{.supplied = TC_FIELD_NAME}, "did not supply annotations"},
    {{.supplied = TC_FIELDS_ALL, .selected_on = TC_FIELD_ANNOTATIONS}, "selected on annotations"},
    {{.supplied = TC_FIELDS_ALL, .selected_on = TC_FIELD_TITLE}, NULL, TC_BOUND_FLOOR},
};

START_TEST(adoption_follows_the_source)
{
    tc_rate rate = tc_rate_of_adoption(tc_rate_of(1, 4, "definition"), &adoption_cases[_i].snapshot,
                                       TC_FIELD_ANNOTATIONS);

    if (adoption_cases[_i].refusal) {
        ck_assert_ptr_nonnull(strstr(rate.refused, adoption_cases[_i].refusal));
        ck_assert_uint_eq(rate.of, 0);
    } else {
        ck_assert_str_eq(rate.refused, "");
        ck_assert_int_eq(rate.bound, adoption_cases[_i].bound);
    }
}
END_TEST

Suite *rate_suite(void)
{
    Suite *suite = suite_create("rate");
    TCase *tests = tcase_create("rate");

    tcase_add_loop_test(tests, wilson_matches_the_score_equation, 0, TC_COUNT(wilson_cases));
    tcase_add_test(tests, tools_of_one_server_count_as_one);
    tcase_add_test(tests, the_order_of_servers_changes_nothing);
    tcase_add_test(tests, none_and_all_keep_an_interval);
    tcase_add_test(tests, like_servers_do_not_narrow_the_interval);
    tcase_add_test(tests, few_or_single_tool_servers_are_not_resampled);
    tcase_add_test(tests, a_rate_over_nothing_is_refused);
    tcase_add_loop_test(tests, adoption_follows_the_source, 0, TC_COUNT(adoption_cases));
    suite_add_tcase(suite, tests);
    return suite;
}
