#include <check.h>
#include <math.h>
#include <stdlib.h>

#include "analyze/stats/rate.h"
#include "base/random.h"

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

/* Clopper and Pearson's limits for 50 of 100, 25 of 25 and 1 of 3, from the binomial's tails. */
static const struct {
    size_t hit, missed, times;
    double low, high, within;
} all_or_nothing[] = {
    {1, 1, 50, 0.39832, 0.60168, 1e-4},
    {1, 0, 25, 0.86281, 1, 2e-3},
    {1, 2, 1, 0.00840, 0.90570, 2e-3},
};

START_TEST(servers_that_are_all_or_nothing_count_as_one_each)
{
    const tc_cluster pattern[] = {{20, 20}, {0, 20}, {0, 20}};
    size_t servers = all_or_nothing[_i].hit + all_or_nothing[_i].missed;
    tc_rate rate = clustered(pattern, servers, all_or_nothing[_i].times);

    ck_assert_uint_eq(rate.clusters, servers * all_or_nothing[_i].times);
    ck_assert_uint_eq(rate.of, 20 * rate.clusters);
    ck_assert_double_eq_tol(rate.interval.low, all_or_nothing[_i].low, all_or_nothing[_i].within);
    ck_assert_double_eq_tol(rate.interval.high, all_or_nothing[_i].high, all_or_nothing[_i].within);
}
END_TEST

START_TEST(the_order_of_servers_changes_nothing)
{
    tc_rate a = clustered((tc_cluster[]){{9, 9}, {0, 4}, {1, 30}}, 3, 7);
    tc_rate b = clustered((tc_cluster[]){{1, 30}, {9, 9}, {0, 4}}, 3, 7);

    ck_assert_double_eq_tol(a.interval.low, b.interval.low, 1e-9);
    ck_assert_double_eq_tol(a.interval.high, b.interval.high, 1e-9);
}
END_TEST

START_TEST(like_servers_come_near_their_tools_interval_and_no_nearer)
{
    tc_rate rate = clustered((tc_cluster[]){{1, 10}, {2, 10}}, 2, 10);
    tc_rate single = clustered((tc_cluster[]){{1, 1}, {0, 1}, {0, 1}}, 3, 4);

    ck_assert_double_eq(rate.interval.low, tc_wilson(30, 200).low);
    ck_assert_double_lt(rate.interval.high, tc_wilson(3, 20).high);
    ck_assert_double_eq(single.interval.low, tc_wilson(4, 12).low);
}
END_TEST

/* From none to all, one member at a time: at random, or a whole cluster after another. */
START_TEST(one_more_hit_never_lowers_a_limit)
{
    tc_random random = {(uint64_t)_i};
    tc_cluster items[25];
    tc_clusters list = {items, 1 + tc_random_below(&random, TC_COUNT(items))};
    tc_interval before = {0, 0};
    size_t left = 0;

    for (size_t i = 0; i < list.count; i++) {
        items[i] = (tc_cluster){0, 1 + tc_random_below(&random, i % 8 ? 12 : 150)};
        left += items[i].of;
    }
    for (size_t at = 0; left > 0; left--) {
        tc_interval after;

        for (at = _i % 2 ? at : tc_random_below(&random, list.count);
             items[at].count == items[at].of;)
            at = (at + 1) % list.count;
        items[at].count++;
        after = tc_clustered(&list);
        ck_assert(after.low >= before.low && after.high >= before.high && after.low < after.high);
        before = after;
    }
    ck_assert_double_eq(before.high, 1);
}
END_TEST

static bool chance(tc_random *random, double share)
{
    return ldexp((double)tc_random_next(random), -64) < share;
}

enum { DRAWS = 600, FEWEST_COVERED = DRAWS * 93 / 100 }; /* 95%, less two standard errors */

/* Each member copies its cluster's outcome with the chance `alike`, and else draws its own. */
static const struct {
    size_t clusters, largest;
    double share, alike, widest;
} populations[] = {
    {25, 40, 0.95, 1, 0.27}, {25, 40, 0.99, 0.7, 0.21},  {22, 25, 0.7, 0.3, 0.28},
    {5, 40, 0.5, 0.5, 0.80}, {100, 30, 0.02, 0.9, 0.09}, {100, 30, 0.5, 0, 0.09},
    {60, 3, 0.3, 0.7, 0.26}, {22, 80, 0.86, 1, 0.4},
};

START_TEST(the_interval_covers_the_true_share_and_is_no_wider_than_it_must_be)
{
    tc_random random = {(uint64_t)_i};
    tc_cluster items[100];
    tc_clusters list = {items, populations[_i].clusters};
    double share = populations[_i].share, width = 0;
    size_t covered = 0;

    for (size_t draw = 0; draw < DRAWS; draw++) {
        tc_interval interval;

        for (size_t i = 0; i < list.count; i++) {
            bool shared = chance(&random, share);
            /* Most are small, as servers are. */
            size_t most = 1 + tc_random_below(&random, populations[_i].largest);

            items[i] = (tc_cluster){0, 1 + tc_random_below(&random, most)};
            for (size_t j = 0; j < items[i].of; j++)
                items[i].count +=
                    chance(&random, populations[_i].alike) ? shared : chance(&random, share);
        }
        interval = tc_clustered(&list);
        covered += interval.low <= share && share <= interval.high;
        width += (interval.high - interval.low) / DRAWS;
    }
    ck_assert_uint_ge(covered, FEWEST_COVERED);
    ck_assert_double_lt(width, populations[_i].widest);
}
END_TEST

/* A gate rate over 700 servers, times the share of false alarms among 20 of the gated. */
START_TEST(a_products_interval_covers_it)
{
    const double gate = 0.1, wrong = (const double[]){0.02, 0.3, 0.8, 0.99}[_i];
    tc_random random = {(uint64_t)_i};
    size_t covered = 0;

    for (size_t draw = 0; draw < DRAWS; draw++) {
        size_t gated = 0, false_alarms = 0;
        tc_interval interval;

        for (size_t i = 0; i < 700; i++)
            gated += chance(&random, gate);
        for (size_t i = 0; i < 20; i++)
            false_alarms += chance(&random, wrong);
        interval = tc_interval_product((double)gated / 700, tc_wilson(gated, 700),
                                       (double)false_alarms / 20, tc_wilson(false_alarms, 20));
        covered += interval.low <= gate * wrong && gate * wrong <= interval.high;
    }
    ck_assert_uint_ge(covered, FEWEST_COVERED);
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
    tcase_add_loop_test(tests, servers_that_are_all_or_nothing_count_as_one_each, 0,
                        TC_COUNT(all_or_nothing));
    tcase_add_test(tests, the_order_of_servers_changes_nothing);
    tcase_add_test(tests, like_servers_come_near_their_tools_interval_and_no_nearer);
    tcase_add_loop_test(tests, one_more_hit_never_lowers_a_limit, 0, 20);
    tcase_add_loop_test(tests, the_interval_covers_the_true_share_and_is_no_wider_than_it_must_be,
                        0, TC_COUNT(populations));
    tcase_add_loop_test(tests, a_products_interval_covers_it, 0, 4);
    tcase_add_test(tests, a_rate_over_nothing_is_refused);
    tcase_add_loop_test(tests, adoption_follows_the_source, 0, TC_COUNT(adoption_cases));
    suite_add_tcase(suite, tests);
    return suite;
}
