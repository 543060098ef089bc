/* Telling which kind of detector a user has named. */
#include "analyze/detect/detector.h"
#include "analyze/detect/external/external.h"
#include "analyze/detect/git_pack.h"
#include "base/json/json.h"

tc_status tc_pack_load(tc_rules **out, const char *spec, tc_error *err)
{
    return tc_str_starts(tc_str_of(spec), TC_GIT_PREFIX) ? tc_git_pack_load(out, spec, err)
                                                         : tc_rules_load(out, spec, err);
}

tc_status tc_detector_open(tc_detector **out, const char *spec, double timeout, tc_error *err)
{
    tc_rules *rules = NULL;

    if (tc_str_starts(tc_str_of(spec), TC_EXEC_PREFIX))
        return tc_external_open(out, spec, timeout, err);

    tc_status status = tc_pack_load(&rules, spec, err);

    return status == TC_OK ? tc_detector_of_pack(out, rules, err) : status;
}

void tc_detector_free(tc_detector *detector)
{
    if (detector)
        detector->ops->free(detector);
}

bool tc_detector_was_tuned_on(const tc_detector *detector, const char *source)
{
    tc_json_each(item, json_object_get(detector->about, "tuned_on")) {
        const tc_str name = tc_json_str(item);

        if (name.len && strncmp(source, name.ptr, name.len) == 0 && strchr("-", source[name.len]))
            return true;
    }
    return false;
}
