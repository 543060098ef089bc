/* Scores a tools/list reply. Build: cc score.c $(pkg-config --cflags --libs toolcensus) */
#include <stdio.h>
#include <string.h>
#include <toolcensus.h>

int main(int argc, char **argv)
{
    const char *json = argc > 1 ? argv[1] : "";
    tc_rules *rules = NULL;
    tc_scanner *scanner = NULL;
    tc_report *report = NULL;
    tc_error err;
    int status = 1;

    if (tc_rules_load(&rules, "default", &err) != TC_OK ||
        tc_rules_build_prefilter(rules, &err) != TC_OK ||
        tc_scanner_new(&scanner, rules, &err) != TC_OK ||
        tc_scan_json(&report, scanner, json, strlen(json), &err) != TC_OK) {
        fprintf(stderr, "%s\n", err.text);
    } else {
        for (size_t i = 0; i < tc_report_tool_count(report); i++)
            printf("tool %zu scores %u\n", i, tc_report_tool_score(report, i));
        for (size_t i = 0; i < tc_report_finding_count(report); i++)
            printf("found %s\n", tc_report_finding_code(tc_report_finding_at(report, i)));
        for (size_t i = 0; i < tc_report_unscanned_count(report); i++)
            printf("not scanned: %s\n", tc_report_unscanned_reason(report, i));
        status = (int)tc_report_verdict(report, TC_HIGH); /* 0 passed, 1 incomplete, 2 gated */
    }
    tc_report_free(report);
    tc_scanner_free(scanner);
    tc_rules_free(rules);
    return status;
}
