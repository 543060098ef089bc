#include "analyze/stats/interval.h"

#include <math.h>

#include "base/array.h"
#include "base/random.h"

static const double z_95 = 1.959963984540054;

enum { RESAMPLES = 2000, EACH_TAIL = RESAMPLES / 40, SEED = 1, FEWEST_TO_RESAMPLE = 10 };

static tc_interval wilson_around(double share, double n)
{
    double z2 = z_95 * z_95;
    double centre = (share + z2 / (2 * n)) / (1 + z2 / n);
    double half = z_95 * sqrt(share * (1 - share) / n + z2 / (4 * n * n)) / (1 + z2 / n);

    return (tc_interval){share <= 0 ? 0 : centre - half, share >= 1 ? 1 : centre + half};
}

tc_interval tc_wilson(size_t count, size_t of)
{
    return wilson_around((double)count / (double)of, (double)of);
}

tc_status tc_clusters_add(tc_clusters *list, size_t count, size_t of, tc_error *err)
{
    if (of == 0)
        return TC_OK;
    if (!TC_RESERVE(list->items, list->cap, list->count + 1))
        return tc_fail_memory(err);
    list->items[list->count++] = (tc_cluster){count, of};
    return TC_OK;
}

static int by_size(const void *left, const void *right)
{
    const tc_cluster *a = left, *b = right;

    return a->of != b->of ? TC_COMPARE(a->of, b->of) : TC_COMPARE(a->count, b->count);
}

static int by_value(const void *left, const void *right)
{
    return TC_COMPARE(*(const double *)left, *(const double *)right);
}

static double resample(const tc_clusters *list, tc_random *random)
{
    size_t count = 0, of = 0;

    for (size_t i = 0; i < list->count; i++) {
        const tc_cluster *drawn = &list->items[tc_random_below(random, list->count)];

        count += drawn->count;
        of += drawn->of;
    }
    return of ? (double)count / (double)of : 0;
}

tc_interval tc_bootstrap(tc_clusters *list)
{
    tc_random random = {SEED};
    double shares[RESAMPLES], low, high;
    size_t count = 0, of = 0;
    tc_interval by_member, by_cluster;

    for (size_t i = 0; i < list->count; i++) {
        count += list->items[i].count;
        of += list->items[i].of;
    }
    by_member = tc_wilson(count, of);
    by_cluster = wilson_around((double)count / (double)of, (double)list->count);
    if (list->count < FEWEST_TO_RESAMPLE || list->count == of)
        return by_cluster;
    tc_sort(list->items, list->count, sizeof *list->items, by_size);
    for (size_t i = 0; i < RESAMPLES; i++)
        shares[i] = resample(list, &random);
    tc_sort(shares, RESAMPLES, sizeof *shares, by_value);
    low = shares[EACH_TAIL];
    high = shares[RESAMPLES - 1 - EACH_TAIL];
    if (low == high)
        return by_cluster;
    return (tc_interval){fmin(low, by_member.low), fmax(high, by_member.high)};
}
