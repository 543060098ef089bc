/* Telling which kind of detector a user has named. */
#include "analyze/detector.h"

tc_status tc_detector_open(tc_detector **out, const char *spec, tc_error *err)
{
    tc_rules *rules = NULL;
    tc_status status = tc_rules_load(&rules, spec, err);

    return status == TC_OK ? tc_detector_of_pack(out, rules, err) : status;
}
