/* 95% intervals for a share. */
#ifndef TC_STATS_H
#define TC_STATS_H

#include <stddef.h>

#include "base/error.h"

typedef struct {
    double low, high;
} tc_interval;

/* Wilson's score interval, for independent subjects. `of` must not be 0. */
tc_interval tc_wilson(size_t count, size_t of);

/* Things that are not independent of each other, such as the tools of one server. */
typedef struct {
    size_t count, of;
} tc_cluster;

/* Start it as {0}, and free `items`. */
typedef struct {
    tc_cluster *items;
    size_t count, cap;
} tc_clusters;

/* An empty cluster is not kept. */
tc_status tc_clusters_add(tc_clusters *list, size_t count, size_t of, tc_error *err);

/*
 * The interval for a share of members, over one cluster at least. One more member that counts never
 * lowers either limit. It is never narrower than Wilson's over the members, and is Wilson's where
 * each cluster has one.
 */
tc_interval tc_clustered(const tc_clusters *list);

/* For the product of two shares that were estimated apart. */
tc_interval tc_interval_product(double a, tc_interval around_a, double b, tc_interval around_b);

#endif
