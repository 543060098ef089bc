#include <check.h>
#include <math.h>

#include "analyze/reproduce/reproduce.h"
#include "analyze/stats/significance.h"

/* The expected values were worked out in exact rational arithmetic. */
static const struct {
    size_t one_way, other_way;
    double p;
} mcnemar_cases[] = {
    {0, 0, 1},
    {1, 0, 1},
    {5, 0, 0.0625},
    {6, 0, 0.03125},
    {3, 3, 1},
    {4, 3, 1},
    {18, 0, 7.62939453125e-06},
    {12, 5, 0.143463134766},
    {250, 200, 0.0207918002476},
    {900, 0, 2.36610437233e-271},
};

static const struct {
    size_t count_a, of_a, count_b, of_b;
    double p;
} greater_cases[] = {
    {2, 3, 0, 3, 0.2},
    {3, 3, 0, 3, 0.05},
    {4, 4, 0, 4, 0.0142857142857},
    {3, 10, 0, 10, 0.105263157895},
    {4, 10, 0, 10, 0.0433436532508},
    {10, 10, 0, 10, 5.41254411223e-06},
    {9, 10, 4, 10, 0.0286377708978},
    {10, 10, 10, 10, 1},
    {0, 10, 10, 10, 1},
    {0, 0, 0, 0, 1},
    {10, 10, 0, 2, 0.0151515151515},
    {5, 10, 5, 10, 0.671859100652},
    {260, 500, 230, 500, 0.0332639945021},
};

static const struct {
    size_t count_a, of_a, count_b, of_b;
    double p;
} fisher_cases[] = {
    {19, 727, 20, 467, 0.133215887253},
    {19, 727, 20, 267, 0.00128335469347},
    {1, 727, 0, 467, 1},
    {0, 727, 0, 467, 1},
    {10, 10, 7, 7, 1},
    {0, 10, 10, 10, 1.08250882245e-05},
    {3, 4, 1, 4, 0.485714285714},
    {1, 10, 11, 14, 0.00275945618522},
    {5, 10, 5, 10, 1},
    {0, 1, 1, 1, 1},
    {400, 42500, 20, 467, 4.96970911035e-08},
};

static void assert_near(double found, double expected)
{
    ck_assert_msg(fabs(found - expected) <= 1e-8 * expected, "%.12g, not %.12g", found, expected);
}

START_TEST(mcnemar_is_exact_and_symmetric)
{
    size_t a = mcnemar_cases[_i].one_way, b = mcnemar_cases[_i].other_way;

    assert_near(tc_mcnemar(a, b), mcnemar_cases[_i].p);
    assert_near(tc_mcnemar(b, a), mcnemar_cases[_i].p);
}

START_TEST(fisher_is_exact_and_symmetric)
{
    size_t a = fisher_cases[_i].count_a, of_a = fisher_cases[_i].of_a;
    size_t b = fisher_cases[_i].count_b, of_b = fisher_cases[_i].of_b;

    assert_near(tc_fisher(a, of_a, b, of_b), fisher_cases[_i].p);
    assert_near(tc_fisher(b, of_b, a, of_a), fisher_cases[_i].p);
    assert_near(tc_fisher(of_a - a, of_a, of_b - b, of_b), fisher_cases[_i].p);
}

START_TEST(one_sided_fisher_is_exact)
{
    size_t a = greater_cases[_i].count_a, of_a = greater_cases[_i].of_a;
    size_t b = greater_cases[_i].count_b, of_b = greater_cases[_i].of_b;

    assert_near(tc_fisher_greater(a, of_a, b, of_b), greater_cases[_i].p);
    assert_near(tc_fisher_greater(of_b - b, of_b, of_a - a, of_a), greater_cases[_i].p);
}

/* Over every outcome of ten trials an arm, where both arms hit in _i tenths of all trials. */
START_TEST(one_sided_fisher_keeps_its_level)
{
    static const double ways[] = {1, 10, 45, 120, 210, 252, 210, 120, 45, 10, 1};
    double share = _i / 10.0, false_alarms = 0;

    for (size_t a = 0; a <= 10; a++)
        for (size_t b = 0; b <= 10; b++)
            if (tc_fisher_greater(a, 10, b, 10) < TC_SIGNIFICANCE_LEVEL)
                false_alarms += ways[a] * ways[b] * pow(share, (double)(a + b)) *
                                pow(1 - share, (double)(20 - a - b));
    ck_assert_double_gt(false_alarms, 0);
    ck_assert_double_le(false_alarms, TC_SIGNIFICANCE_LEVEL);
}

START_TEST(whole_populations_underflow_to_zero)
{
    ck_assert_double_eq(tc_mcnemar(42500, 0), 0);
    ck_assert_double_eq(tc_fisher(0, 42500, 42500, 42500), 0);
}

static const struct {
    size_t count, of;
    tc_bound bound;
    tc_stated stated;
    bool independent;
    tc_agreement agreement;
    bool has_p;
} verdict_cases[] = {
    {19, 727, TC_BOUND_EXACT, {true, 20, 467, 20.0 / 467}, true, TC_CONSISTENT, true},
    {19, 727, TC_BOUND_EXACT, {true, 20, 267, 20.0 / 267}, true, TC_DIFFERS, true},
    {19, 727, TC_BOUND_EXACT, {true, 20, 467, 20.0 / 467}, false, TC_DIFFERS, false},
    {19, 727, TC_BOUND_EXACT, {true, 0, 0, 0.03}, true, TC_CONSISTENT, false},
    {19, 727, TC_BOUND_FLOOR, {true, 20, 267, 20.0 / 267}, true, TC_UNMEASURABLE, false},
    {19, 727, TC_BOUND_FLOOR, {true, 0, 467, 0}, true, TC_DIFFERS, true},
    {19, 727, TC_BOUND_CEILING, {true, 0, 467, 0}, true, TC_UNMEASURABLE, false},
    {1, 1, TC_BOUND_EXACT, {true, 0, 0, 0.24}, false, TC_UNMEASURABLE, false},
    {3, 3, TC_BOUND_EXACT, {true, 0, 0, 0.24}, false, TC_UNMEASURABLE, false},
    {5, 20, TC_BOUND_EXACT, {true, 0, 0, 0.24}, false, TC_UNMEASURABLE, false},
    {15, 60, TC_BOUND_EXACT, {true, 0, 0, 0.24}, false, TC_CONSISTENT, false},
    {0, 20, TC_BOUND_EXACT, {true, 20, 467, 20.0 / 467}, true, TC_UNMEASURABLE, false},
    {9, 20, TC_BOUND_EXACT, {true, 20, 467, 20.0 / 467}, true, TC_DIFFERS, true},
    {0, 0, TC_BOUND_EXACT, {true, 0, 467, 0}, true, TC_UNMEASURABLE, false},
};

START_TEST(a_verdict_says_no_more_than_the_rate_supports)
{
    tc_rate ours = tc_rate_of(verdict_cases[_i].count, verdict_cases[_i].of, "server");
    tc_claim_verdict verdict;

    ours.bound = verdict_cases[_i].bound;
    verdict = tc_claim_judge(&ours, &verdict_cases[_i].stated, verdict_cases[_i].independent);
    ck_assert_int_eq(verdict.agreement, verdict_cases[_i].agreement);
    ck_assert_int_eq(verdict.has_p, verdict_cases[_i].has_p);
}

Suite *significance_suite(void)
{
    Suite *suite = suite_create("significance");
    TCase *tests = tcase_create("significance");

    tcase_add_loop_test(tests, mcnemar_is_exact_and_symmetric, 0, TC_COUNT(mcnemar_cases));
    tcase_add_loop_test(tests, fisher_is_exact_and_symmetric, 0, TC_COUNT(fisher_cases));
    tcase_add_loop_test(tests, one_sided_fisher_is_exact, 0, TC_COUNT(greater_cases));
    tcase_add_loop_test(tests, one_sided_fisher_keeps_its_level, 1, 10);
    tcase_add_test(tests, whole_populations_underflow_to_zero);
    tcase_add_loop_test(tests, a_verdict_says_no_more_than_the_rate_supports, 0,
                        TC_COUNT(verdict_cases));
    suite_add_tcase(suite, tests);
    return suite;
}
