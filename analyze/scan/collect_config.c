#include "analyze/scan/collect.h"
#include "scanner/config/review.h"

static tc_status add_remark(tc_scan_result *result, const tc_remark *remark, tc_error *err)
{
    tc_scan_finding added = {
        .finding = {.code = remark->code,
                    .rule = remark->code,
                    .message = remark->message,
                    .severity = remark->severity,
                    .tool = TC_NO_TOOL,
                    .tool_name = remark->location, /* for the fingerprint alone */
                    .location = remark->location,
                    .text = remark->evidence,
                    .end = remark->evidence.len},
        .line = remark->line,
        .column = remark->column,
    };
    tc_status status = tc_finding_fingerprint(added.fingerprint, &added.finding, err);

    return status == TC_OK ? tc_scan_add_finding(result, &added, err) : status;
}

tc_status tc_scan_collect_config(tc_scan_result *result, const tc_origin *origin,
                                 const tc_config *config, tc_error *err)
{
    tc_review review = {0};
    tc_status status = tc_config_review(&review, config, err);
    tc_scan_subject subject = {
        .target = origin->target, .source = "config", .file = origin->path, .configured = true};

    if (status != TC_OK)
        tc_error_prefix(err, "%s", origin->target);
    for (size_t i = 0; i < review.count && status == TC_OK; i++) {
        if (i == 0 || !tc_str_equal(review.items[i].server, subject.name)) {
            subject.name = review.items[i].server;
            status = tc_scan_add_subject(result, &subject, err);
        }
        if (status == TC_OK)
            status = add_remark(result, &review.items[i], err);
    }
    tc_review_free(&review);
    if (status != TC_OK || config->count == 0)
        return status;
    return tc_scan_add_gap(result, TC_GAP_NOTE, origin->target,
                           TC_STR("the tools of its servers: nothing was started or contacted "
                                  "('toolcensus harvest config' lists them)"),
                           err);
}
