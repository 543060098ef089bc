/* A rate or its refusal. Every figure that the program reports is one of these. */
#ifndef TC_RATE_H
#define TC_RATE_H

#include "analyze/stats/interval.h"
#include "store/snapshot.h"

/* Whether the true figure can only be higher than ours (a floor), or only lower. */
typedef enum { TC_BOUND_EXACT, TC_BOUND_FLOOR, TC_BOUND_CEILING } tc_bound;

typedef struct {
    size_t count, of;
    const char *unit; /* what the denominator counts, in the singular; a static string */
    tc_interval interval;
    tc_bound bound;
    size_t clusters;   /* the independent groups that the units come in; 0: each stands alone */
    char refused[200]; /* why there is no figure; empty when there is one */
} tc_rate;

const char *tc_bound_name(tc_bound bound);

static inline bool tc_rate_is_refused(const tc_rate *rate)
{
    return rate->refused[0] != '\0';
}

/* The point estimate of a rate that is not refused. */
static inline double tc_rate_value(const tc_rate *rate)
{
    return (double)rate->count / (double)rate->of;
}

/* A rate over independent subjects. One over nothing is refused. */
tc_rate tc_rate_of(size_t count, size_t of, const char *unit);

/* A rate over tools or attacks, given one cluster a server. */
tc_rate tc_rate_clustered(const tc_clusters *clusters, const char *unit);

tc_rate tc_rate_refusal(const char *format, ...) TC_PRINTF(1, 2);

/* The fields among `needs` that a snapshot's source did not supply. */
static inline tc_fields tc_fields_lacking(const tc_snapshot *snapshot, tc_fields needs)
{
    return needs & ~snapshot->supplied;
}

/* The rate as it is if the source supplied every field that it needs, else its refusal. */
tc_rate tc_rate_needing(tc_rate rate, const tc_snapshot *snapshot, tc_fields needs);

/*
 * The same for the share that uses a field. It is also refused if the snapshot was selected on the
 * field, and is a floor if the source is second-hand.
 */
tc_rate tc_rate_of_adoption(tc_rate rate, const tc_snapshot *snapshot, tc_fields field);

/*
 * The same for a share of findings, which come from prose. Without descriptions it is a floor, and
 * with no schemas either, finding nothing shows nothing and is refused.
 */
tc_rate tc_rate_of_findings(tc_rate rate, const tc_snapshot *snapshot);

#endif
