#include "cli/shared/judge.h"

#include "base/json/json.h"

static const char *const pack_names[CLI_JUDGE_PACKS] = {"default", "published-before",
                                                        "published-after"};

static tc_status put_findings(tc_buf *out, cli_judge *packs, size_t pack, tc_str listing,
                              tc_error *err)
{
    tc_report *report = NULL;
    const tc_report_finding *finding;
    tc_status status = TC_OK;

    if (!packs->rules[pack] &&
        (status = tc_rules_load(&packs->rules[pack], pack_names[pack], err)) == TC_OK)
        status = tc_scanner_new(&packs->scanners[pack], packs->rules[pack], err);
    if (status == TC_OK)
        status = tc_scan_json(&report, packs->scanners[pack], listing.ptr, listing.len, err);
    if (status != TC_OK)
        return status;
    for (size_t i = 0; (finding = tc_report_finding_at(report, i)); i++)
        tc_buf_printf(out, "%s %d %zu\n", tc_report_finding_code(finding),
                      (int)tc_report_finding_severity(finding), tc_report_finding_tool(finding));
    tc_buf_printf(out, "%zu unscanned\n", tc_report_unscanned_count(report));
    tc_report_free(report);
    return tc_buf_status(out, err);
}

static tc_status findings(tc_digest *out, const json_t *listing, void *packs, tc_error *err)
{
    tc_buf text = {0}, found = {0};
    tc_status status;

    tc_json_write(&text, listing, 0);
    status = tc_buf_status(&text, err);
    for (size_t pack = 0; status == TC_OK && pack < CLI_JUDGE_PACKS; pack++)
        status = put_findings(&found, packs, pack, tc_buf_str(&text), err);
    *out = tc_sha256(tc_buf_str(&found));
    tc_buf_free(&text);
    tc_buf_free(&found);
    return status;
}

tc_judge cli_judge_of(cli_judge *packs)
{
    return (tc_judge){findings, packs};
}

void cli_judge_free(cli_judge *packs)
{
    for (size_t pack = 0; pack < CLI_JUDGE_PACKS; pack++) {
        tc_scanner_free(packs->scanners[pack]);
        tc_rules_free(packs->rules[pack]);
    }
}
