/* The findings on texts that are in no definition. Each is judged as a description would be. */
#include "analyze/scan/collect.h"
#include "analyze/scan/facts.h"
#include "scanner/config/review.h"

static const char *text_or_file(const json_t *stray, const char *key)
{
    return tc_json_get_text(stray, json_object_get(stray, key) ? key : "file");
}

static bool is_taken(tc_scan_result *result, const json_t *stray)
{
    const tc_str server = tc_json_get_str(stray, "server");

    return tc_scan_takes(result, server.ptr ? server : TC_STR(TC_OTHER_TEXT));
}

static tc_status add_finding(tc_scan_result *result, const json_t *stray, const tc_finding *found,
                             const tc_secrets *secrets, tc_error *err)
{
    tc_scan_finding item = {.finding = *found, .line = tc_json_get_count(stray, "line")};
    tc_buf masked = {0};
    tc_status status;

    item.finding.tool = TC_NO_TOOL;
    item.finding.location = tc_json_get_str(stray, "location");
    item.finding.text = tc_json_get_str(stray, "text");
    item.is_new = tc_lock_lacks(result->diff, item.finding.text);
    tc_buf_put(&masked, item.finding.text);
    if ((status = tc_buf_status(&masked, err)) == TC_OK &&
        (status = tc_finding_fingerprint(item.fingerprint, &item.finding, err)) == TC_OK) {
        tc_redact_prose(masked.data, masked.len, secrets);
        item.finding.text = tc_buf_str(&masked);
        status = tc_scan_add_finding(result, &item, err);
    }
    tc_buf_free(&masked);
    return status;
}

static tc_status add_findings(tc_scan_result *result, const json_t *strays,
                              const tc_findings *found, const tc_secrets *secrets, tc_error *err)
{
    tc_scan_subject subject = {.source = "text", .outcome = TC_OUTCOME_NO_TOOLS};
    tc_status status = TC_OK;

    for (size_t i = 0; i < found->count && status == TC_OK; i++) {
        const json_t *stray = json_array_get(strays, found->items[i].tool);
        const tc_str name = tc_str_of(text_or_file(stray, "server"));

        if (found->items[i].severity == TC_INFO || !is_taken(result, stray))
            continue;
        if (!subject.target || !tc_str_equal(subject.name, name)) {
            subject.target = text_or_file(stray, "target");
            subject.file = tc_json_get_text(stray, "file");
            subject.name = name;
            subject.of_source = !json_object_get(stray, "server");
            status = tc_scan_add_subject(result, &subject, err);
        }
        if (status == TC_OK)
            status = add_finding(result, stray, &found->items[i], secrets, err);
    }
    return status;
}

tc_status tc_scan_collect_strays(tc_scan_result *result, const json_t *strays,
                                 const tc_secrets *secrets, tc_scope scope, tc_error *err)
{
    tc_findings found = {0};
    json_t *facts;
    tc_status status;

    if (json_array_size(strays) == 0)
        return TC_OK;
    tc_scan_takes(result, TC_STR(TC_OTHER_TEXT)); /* it is there, also with no finding */
    facts = json_array();
    tc_json_each(stray, strays)
        facts = tc_facts_push(facts, TC_FACT_TEXT, tc_json_get_str(stray, "text"));
    if ((status = tc_facts_judge(&found, facts, result->detector, scope, err)) == TC_OK)
        status = add_findings(result, strays, &found, secrets, err);
    for (size_t i = 0; i < found.unscanned_count && status == TC_OK; i++) {
        const tc_unscanned *miss = &found.unscanned[i];
        const json_t *stray = json_array_get(strays, miss->tool == TC_NO_TOOL ? 0 : miss->tool);

        status = tc_scan_add_gap(result, TC_GAP_UNSCANNED, text_or_file(stray, "target"), err,
                                 "%s could not be decided on its other text (%s)", miss->code,
                                 miss->reason);
    }
    tc_findings_free(&found);
    return status;
}
