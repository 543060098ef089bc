/* A rule pack as a detector. */
#include <stdlib.h>

#include "analyze/detect/detector.h"

typedef struct {
    tc_detector detector;
    tc_rules *rules;
    json_t *about;
    tc_rule_info infos[];
} pack_detector;

static tc_status prepare(tc_detector *detector, const tc_scope *scope, tc_error *err)
{
    (void)scope;
    if (detector->no_prefilter)
        return TC_OK;
    return tc_rules_build_prefilter(((pack_detector *)detector)->rules, err);
}

static tc_status worker_new(void **out, const tc_detector *detector, tc_error *err)
{
    tc_scanner *scanner = NULL;
    tc_status status = tc_scanner_new(&scanner, ((const pack_detector *)detector)->rules, err);

    if (status == TC_OK) {
        tc_scanner_use_cache(scanner, detector->cache);
        tc_scanner_profile(scanner, detector->times);
    }
    *out = scanner;
    return status;
}

static void worker_free(void *worker)
{
    tc_scanner_free(worker);
}

static tc_status scan(tc_findings *out, const tc_detector *detector, void *worker,
                      const tc_subject *subject, tc_fields supplied, tc_error *err)
{
    (void)detector;
    return tc_scan_server(worker, &subject->server, supplied, out, err);
}

static void free_detector(tc_detector *detector)
{
    tc_rules_free(((pack_detector *)detector)->rules);
    json_decref(((pack_detector *)detector)->about);
    free(detector);
}

tc_status tc_detector_of_pack(tc_detector **out, tc_rules *rules, tc_error *err)
{
    static const tc_detector_ops ops = {prepare, worker_new, worker_free, scan, free_detector};
    size_t count = tc_rules_count(rules);
    pack_detector *made = malloc(sizeof *made + count * sizeof made->infos[0]);

    if (!made || !(made->about = json_pack("{s:O*}", "tuned_on", tc_rules_tuned_on(rules)))) {
        free(made);
        tc_rules_free(rules);
        return tc_fail_memory(err);
    }
    made->rules = rules;
    for (size_t i = 0; i < count; i++)
        made->infos[i] = *tc_rules_at(rules, i);
    made->detector = (tc_detector){
        .ops = &ops,
        .name = tc_rules_name(rules),
        .digest = tc_rules_digest(rules),
        .about = made->about,
        .warnings = tc_rules_warnings(rules),
        .rules = made->infos,
        .rule_count = count,
    };
    *out = &made->detector;
    return TC_OK;
}
