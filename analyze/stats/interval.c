#include "analyze/stats/interval.h"

#include <math.h>

#include "base/array.h"

static const double z_95 = 1.959963984540054;

enum { BISECTIONS = 36, MOST_NEWTON_STEPS = 100 };

tc_interval tc_wilson(size_t count, size_t of)
{
    double n = (double)of, share = (double)count / n, z2 = z_95 * z_95;
    double centre = (share + z2 / (2 * n)) / (1 + z2 / n);
    double half = z_95 * sqrt(share * (1 - share) / n + z2 / (4 * n * n)) / (1 + z2 / n);

    return (tc_interval){count == 0 ? 0 : centre - half, count == of ? 1 : centre + half};
}

tc_status tc_clusters_add(tc_clusters *list, size_t count, size_t of, tc_error *err)
{
    if (of == 0)
        return TC_OK;
    return TC_PUSH(list, (tc_cluster){count, of}) ? TC_OK : tc_fail_memory(err);
}

/*
 * The lower limit for clustered counts. Add one cluster of the mean size, which we might have
 * missed, in which nothing counts; give every cluster a random exponential weight; and take
 * the 2.5% point of the weighted share (Gaffke's bound). Where clusters are all or nothing, that is
 * Clopper and Pearson's limit over the clusters. As they grow alike, the effective sample grows
 * towards the number of members, as in Korn and Graubard's interval. Theirs estimates that size
 * from the spread, so at 500 of 500 on 25 servers it has none to go by and claims 99%, though one
 * server in twenty could miss all.
 *
 * The weighted share is below `share` when the weighted sum of the clusters' excesses is below 0.
 * A saddlepoint gives the chance of that in place of a simulation.
 */
typedef struct {
    const tc_clusters *list;
    bool of_the_rest; /* the members that do not count, whose lower limit gives the upper one */
    double unseen;    /* the size of the added cluster */
    double share;
} trial;

/* Cluster i's count, less what the share would give it. The last is the added one. */
static double excess(const trial *t, size_t i)
{
    const tc_cluster *cluster;

    if (i == t->list->count)
        return -t->share * t->unseen;
    cluster = &t->list->items[i];
    return (double)(t->of_the_rest ? cluster->of - cluster->count : cluster->count) -
           t->share * (double)cluster->of;
}

/* By how many standard deviations the weighted sum lies above 0. Its mean must. */
static double deviate(const trial *t)
{
    double least = 0, most = INFINITY, tilt = 0, curvature = 0, height = 0, root;

    for (size_t i = 0; i <= t->list->count; i++)
        if (excess(t, i) < 0 && -1 / excess(t, i) < most)
            most = -1 / excess(t, i);
    /* The saddlepoint is the tilt at which the sum of log(1 + tilt * excess) is greatest. */
    for (int step = 0; step < MOST_NEWTON_STEPS; step++) {
        double slope = curvature = 0;

        for (size_t i = 0; i <= t->list->count; i++) {
            double term = excess(t, i) / (1 + tilt * excess(t, i));

            slope += term;
            curvature += term * term;
        }
        if (slope * slope < 1e-20 * curvature)
            break;
        *(slope > 0 ? &least : &most) = tilt;
        tilt += slope / curvature;
        if (tilt <= least || tilt >= most)
            tilt = (least + most) / 2;
    }
    for (size_t i = 0; i <= t->list->count; i++)
        height += log1p(tilt * excess(t, i));
    root = sqrt(2 * height);
    return root + log(tilt * sqrt(curvature) / root) / root;
}

static double lower_limit(trial t, size_t count, size_t of)
{
    double low = 0, high = (double)count / ((double)of + t.unseen);

    for (int i = 0; count > 0 && i < BISECTIONS; i++) {
        t.share = (low + high) / 2;
        *(deviate(&t) > z_95 ? &low : &high) = t.share;
    }
    return low;
}

tc_interval tc_clustered(const tc_clusters *list)
{
    size_t count = 0, of = 0;
    double unseen;
    tc_interval by_member;

    for (size_t i = 0; i < list->count; i++) {
        count += list->items[i].count;
        of += list->items[i].of;
    }
    by_member = tc_wilson(count, of);
    if (list->count == of)
        return by_member;
    unseen = (double)of / (double)list->count;
    return (tc_interval){
        fmin(by_member.low, lower_limit((trial){list, false, unseen}, count, of)),
        fmax(by_member.high, 1 - lower_limit((trial){list, true, unseen}, of - count, of)),
    };
}

/* Each factor's distance to its own limit stands for its error, and the errors add in squares. */
tc_interval tc_interval_product(double a, tc_interval around_a, double b, tc_interval around_b)
{
    double a_up = around_a.high - a, b_up = around_b.high - b;
    double down = hypot(b * (a - around_a.low), a * (b - around_b.low));
    double up = hypot(hypot(b * a_up, a * b_up), a_up * b_up);

    return (tc_interval){fmax(a * b - down, around_a.low * around_b.low), fmin(a * b + up, 1)};
}
