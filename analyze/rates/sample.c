#include "analyze/rates/sample.h"

#include <math.h>

#include "base/hash.h"
#include "base/random.h"

uint64_t tc_sample_rank(tc_str name, size_t seed)
{
    tc_digest digest = tc_sha256(name);
    tc_random random = {seed};
    uint64_t key = 0;

    for (size_t i = 0; i < sizeof key; i++)
        key = key << 8 | digest.bytes[i];
    random.state = tc_random_next(&random) ^ key;
    return tc_random_next(&random);
}

/* For the share of all subjects that are false alarms, if `wrong` of the sample are. */
static tc_interval false_alarm_interval(size_t wrong, size_t sample, const tc_rate *gated)
{
    if (sample == gated->count)
        return tc_wilson(wrong, gated->of);
    return tc_interval_product(tc_rate_value(gated), gated->interval,
                               (double)wrong / (double)sample, tc_wilson(wrong, sample));
}

tc_estimate tc_estimate_of(tc_verdicts sample, const tc_rate *gated, size_t fewest)
{
    tc_estimate estimate = {*gated, *gated};
    size_t size = sample.gated;

    if (tc_rate_is_refused(gated))
        return estimate;
    if (size == 0 || (size < fewest && size < gated->count)) {
        estimate.precision = estimate.false_alarms =
            tc_rate_refusal(gated->count ? "no random sample is labelled" : "nothing is gated");
        return estimate;
    }
    estimate.precision = tc_rate_of(sample.right, size, gated->unit);
    estimate.precision.interval.high = tc_wilson(size - sample.wrong, size).high;
    estimate.false_alarms.count =
        (size_t)lround((double)gated->count * (double)sample.wrong / (double)size);
    estimate.false_alarms.interval = (tc_interval){
        false_alarm_interval(sample.wrong, size, gated).low,
        false_alarm_interval(size - sample.right, size, gated).high,
    };
    return estimate;
}
