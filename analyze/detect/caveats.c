#include "analyze/detect/caveats.h"

#include <stdlib.h>

#include "analyze/stats/rate.h"

void tc_caveats_add(tc_caveats *caveats, const tc_subject *subject, const tc_findings *findings)
{
    if (findings->unscanned_count && !caveats->unscanned) {
        const tc_unscanned *first = &findings->unscanned[0];

        tc_buf_printf(&caveats->first_unscanned, "%s on %s %.*s: %s", first->code, subject->name,
                      TC_STR_ARG(first->tool_name), first->reason);
    }
    caveats->unscanned += findings->unscanned_count;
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
    return tc_buf_status(&caveats->first_unscanned, err);
}

void tc_caveats_free(tc_caveats *caveats)
{
    tc_buf_free(&caveats->first_unscanned);
    free(caveats->left_out);
    *caveats = (tc_caveats){0};
}
