/* Exact tests. They hold at any count, which matters where gate rates are near zero. */
#ifndef TC_SIGNIFICANCE_H
#define TC_SIGNIFICANCE_H

#include <stddef.h>

/* Below this, a p-value is reported as a difference. */
#define TC_SIGNIFICANCE_LEVEL 0.05

/* McNemar's two-sided test on the same subjects judged twice, given those that moved each way. */
double tc_mcnemar(size_t one_way, size_t other_way);

/*
 * Fisher's test of two independent shares: the chance of a table that is no likelier than this one.
 * Each count must be at most its `of`.
 */
double tc_fisher(size_t count_a, size_t of_a, size_t count_b, size_t of_b);

/* The same, one-sided: the chance of at least `count_a` on that side, if the shares were equal. */
double tc_fisher_greater(size_t count_a, size_t of_a, size_t count_b, size_t of_b);

#endif
