#include "analyze/stats/rate.h"

#include <stdio.h>

#include "scanner/definition/fields.h"

const char *tc_bound_name(tc_bound bound)
{
    static const char *const names[] = {"exact", "floor", "ceiling"};

    return names[bound];
}

tc_rate tc_rate_refusal(const char *format, ...)
{
    tc_rate rate = {0};
    va_list args;

    va_start(args, format);
    if (vsnprintf(rate.refused, sizeof rate.refused, format, args) <= 0)
        rate.refused[0] = '?';
    va_end(args);
    return rate;
}

tc_rate tc_rate_of(size_t count, size_t of, const char *unit)
{
    if (of == 0)
        return tc_rate_refusal("there is no %s to count", unit);
    return (tc_rate){.count = count, .of = of, .unit = unit, .interval = tc_wilson(count, of)};
}

tc_rate tc_rate_clustered(const tc_clusters *clusters, const char *unit)
{
    size_t count = 0, of = 0;
    tc_rate rate;

    for (size_t i = 0; i < clusters->count; i++) {
        count += clusters->items[i].count;
        of += clusters->items[i].of;
    }
    rate = tc_rate_of(count, of, unit);
    if (of > 0)
        rate.interval = tc_clustered(clusters);
    rate.clusters = clusters->count;
    return rate;
}

tc_rate tc_rate_needing(tc_rate rate, const tc_snapshot *snapshot, tc_fields needs)
{
    tc_fields lacking = tc_fields_lacking(snapshot, needs);
    tc_buf names = {0};

    if (!lacking)
        return rate;
    tc_fields_put(&names, lacking, " or ");
    rate = tc_rate_refusal("the source did not supply %s",
                           names.failed ? "a field that it needs" : tc_buf_text(&names));
    tc_buf_free(&names);
    return rate;
}

tc_rate tc_rate_of_adoption(tc_rate rate, const tc_snapshot *snapshot, tc_fields field)
{
    if (snapshot->selected_on & field)
        return tc_rate_refusal("the snapshot was selected on %s, so it cannot show how common "
                               "that field is",
                               tc_field_name(field));
    if (!snapshot->live)
        rate.bound = TC_BOUND_FLOOR;
    return tc_rate_needing(rate, snapshot, field);
}

tc_rate tc_rate_of_findings(tc_rate rate, const tc_snapshot *snapshot)
{
    if (tc_rate_is_refused(&rate) || !tc_fields_lacking(snapshot, TC_FIELD_DESCRIPTION))
        return rate;
    if (rate.count == 0 && tc_fields_lacking(snapshot, TC_FIELD_INPUT_SCHEMA))
        return tc_rate_needing(rate, snapshot, TC_FIELD_DESCRIPTION);
    rate.bound = TC_BOUND_FLOOR;
    return rate;
}
