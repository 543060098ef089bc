#include "analyze/detect/caveats.h"

#include <stdlib.h>

#include "analyze/stats/rate.h"

void tc_caveats_add(tc_caveats *caveats, const tc_subject *subject, const tc_findings *findings)
{
    bool has_gap = false;

    for (size_t i = 0; i < findings->unscanned_count; i++) {
        const tc_unscanned *miss = &findings->unscanned[i];
        bool is_gap = tc_unscanned_is_gap(miss);
        tc_buf *first = is_gap ? &caveats->first_unread : &caveats->first_unscanned;

        if (first->len == 0)
            tc_buf_printf(first, "%s%s%s%s%.*s: %s", is_gap ? "" : miss->code, is_gap ? "" : " on ",
                          subject->name, miss->tool_name.len ? " " : "",
                          TC_STR_ARG(miss->tool_name), miss->reason);
        caveats->unscanned += !is_gap;
        has_gap |= is_gap;
    }
    caveats->unread += has_gap;
    caveats->foreign += findings->foreign;
    for (size_t i = 0; i < subject->server.tool_count; i++)
        caveats->partly_unknown += subject->server.tools[i].unknown != 0;
}

tc_status tc_caveats_finish(tc_caveats *caveats, const tc_snapshot *snapshot,
                            const tc_detector *detector, tc_error *err)
{
    caveats->unconfirmed = detector->unconfirmed;
    if (!(caveats->left_out = calloc(detector->rule_count + 1, sizeof *caveats->left_out)))
        return tc_fail_memory(err);
    for (size_t i = 0; i < detector->rule_count; i++) {
        tc_rule_info rule = detector->rules[i];

        if ((rule.needs = tc_fields_lacking(snapshot, rule.needs)))
            caveats->left_out[caveats->left_out_count++] = rule;
    }
    return caveats->first_unread.failed ? tc_fail_memory(err)
                                        : tc_buf_status(&caveats->first_unscanned, err);
}

void tc_caveats_free(tc_caveats *caveats)
{
    tc_buf_free(&caveats->first_unscanned);
    tc_buf_free(&caveats->first_unread);
    free(caveats->left_out);
    *caveats = (tc_caveats){0};
}
