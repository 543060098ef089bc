#include "analyze/stats/significance.h"

#include <math.h>

/* Tables whose likelihoods differ by less than this factor are ties that rounding has parted. */
static const double tie_margin = 1e-7;

static double log_factorial(size_t n)
{
    int sign;

    return lgamma_r((double)n + 1, &sign);
}

static double log_choose(size_t n, size_t k)
{
    return log_factorial(n) - log_factorial(k) - log_factorial(n - k);
}

double tc_mcnemar(size_t one_way, size_t other_way)
{
    size_t moved = one_way + other_way, fewer = one_way < other_way ? one_way : other_way;
    double tail = 0;

    if (moved - 2 * fewer <= 1)
        return 1;
    for (size_t k = 0; k <= fewer; k++)
        tail += exp(log_choose(moved, k) - (double)moved * M_LN2);
    return fmin(1, 2 * tail);
}

double tc_fisher(size_t count_a, size_t of_a, size_t count_b, size_t of_b)
{
    size_t total = count_a + count_b;
    size_t least = total > of_b ? total - of_b : 0, most = total < of_a ? total : of_a;
    double all_tables = log_choose(of_a + of_b, total);
    double observed = log_choose(of_a, count_a) + log_choose(of_b, count_b);
    double extreme = 0, likelier = 0;

    for (size_t k = least; k <= most; k++) {
        double tables = log_choose(of_a, k) + log_choose(of_b, total - k);

        if (tables <= observed + tie_margin)
            extreme += exp(tables - all_tables);
        else
            likelier += exp(tables - all_tables);
    }
    return extreme / (extreme + likelier);
}

double tc_fisher_greater(size_t count_a, size_t of_a, size_t count_b, size_t of_b)
{
    size_t total = count_a + count_b;
    size_t least = total > of_b ? total - of_b : 0, most = total < of_a ? total : of_a;
    double all_tables = log_choose(of_a + of_b, total);
    double at_least = 0, fewer = 0;

    for (size_t k = least; k <= most; k++) {
        double chance = exp(log_choose(of_a, k) + log_choose(of_b, total - k) - all_tables);

        if (k >= count_a)
            at_least += chance;
        else
            fewer += chance;
    }
    return at_least / (at_least + fewer);
}
