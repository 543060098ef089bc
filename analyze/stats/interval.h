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
 * A percentile bootstrap over the clusters, of which there must be one at least. It is seeded, and
 * sorts them first, so the same clusters always give the same interval.
 *
 * It is never narrower than Wilson's over the members. Where resampling cannot help (under ten
 * clusters, one member each, or no spread, as at 0 of n), it is Wilson's over the clusters.
 */
tc_interval tc_bootstrap(tc_clusters *list);

#endif
