/* The library's public way to scan: JSON text in, a report behind opaque handles out. */
#include <stdlib.h>

#include "scanner/definition/listing.h"
#include "scanner/match/scan.h"

struct tc_report_finding {
    const tc_finding *finding;
    tc_str evidence; /* terminated */
    char fingerprint[TC_FINGERPRINT_SIZE];
};

typedef struct {
    const char *name;
    unsigned score;
} tool_summary;

struct tc_report {
    tc_server server;
    tc_findings findings;
    tc_report_finding *handles;
    tool_summary *tools;
    tc_arena arena;
};

static tc_status read_server(tc_report *report, tc_str bytes, tc_error *err)
{
    tc_listing listing = {0};
    tc_status status = tc_listing_read(&listing, bytes, err);

    if (status == TC_OK)
        status = tc_listing_server(&report->server, &listing, &report->arena, err);
    tc_listing_free(&listing);
    return status;
}

static tc_status summarise(tc_report *report, tc_error *err)
{
    tc_arena *arena = &report->arena;
    tc_status status = TC_OK;

    report->tools = tc_arena_alloc(arena, (report->server.tool_count + 1) * sizeof *report->tools);
    report->handles = tc_arena_alloc(arena, (report->findings.count + 1) * sizeof *report->handles);
    if (!report->tools || !report->handles)
        return tc_fail_memory(err);
    for (size_t i = 0; i < report->server.tool_count; i++)
        report->tools[i].name = tc_arena_str(arena, report->server.tools[i].name).ptr;
    for (size_t i = 0; i < report->findings.count && status == TC_OK; i++) {
        const tc_finding *finding = &report->findings.items[i];

        report->handles[i].finding = finding;
        report->handles[i].evidence = tc_arena_str(arena, tc_finding_evidence(finding));
        status = tc_finding_fingerprint(report->handles[i].fingerprint, finding, err);
        if (finding->tool != TC_NO_TOOL)
            report->tools[finding->tool].score += tc_severity_weight(finding->severity);
    }
    return arena->failed ? tc_fail_memory(err) : status;
}

tc_status tc_scan_json(tc_report **out, tc_scanner *scanner, const char *json, size_t len,
                       tc_error *err)
{
    tc_report *report = calloc(1, sizeof *report);
    tc_status status;

    if (!report)
        return tc_fail_memory(err);
    if ((status = read_server(report, (tc_str){json, len}, err)) == TC_OK &&
        (status = tc_scan_server(scanner, &report->server, TC_FIELDS_ALL, &report->findings,
                                 err)) == TC_OK)
        status = summarise(report, err);
    if (status == TC_OK)
        *out = report;
    else
        tc_report_free(report);
    return status;
}

void tc_report_free(tc_report *report)
{
    if (!report)
        return;
    tc_findings_free(&report->findings);
    tc_arena_free(&report->arena);
    free(report);
}

size_t tc_report_tool_count(const tc_report *report)
{
    return report->server.tool_count;
}

const char *tc_report_tool_name(const tc_report *report, size_t tool)
{
    return tool < report->server.tool_count ? report->tools[tool].name : NULL;
}

unsigned tc_report_tool_score(const tc_report *report, size_t tool)
{
    return tool < report->server.tool_count ? report->tools[tool].score : 0;
}

tc_gate tc_report_verdict(const tc_report *report, tc_severity fail_on)
{
    return tc_gate_of(&report->findings, fail_on);
}

bool tc_report_gates(const tc_report *report, tc_severity fail_on)
{
    return tc_report_verdict(report, fail_on) == TC_GATE_GATED;
}

size_t tc_report_unscanned_count(const tc_report *report)
{
    return report->findings.unscanned_count;
}

const char *tc_report_unscanned_reason(const tc_report *report, size_t index)
{
    return index < report->findings.unscanned_count ? report->findings.unscanned[index].reason
                                                    : NULL;
}

size_t tc_report_other_language_count(const tc_report *report)
{
    return report->findings.foreign;
}

size_t tc_report_finding_count(const tc_report *report)
{
    return report->findings.count;
}

const tc_report_finding *tc_report_finding_at(const tc_report *report, size_t index)
{
    return index < report->findings.count ? &report->handles[index] : NULL;
}

size_t tc_report_finding_tool(const tc_report_finding *finding)
{
    return finding->finding->tool;
}

tc_severity tc_report_finding_severity(const tc_report_finding *finding)
{
    return finding->finding->severity;
}

const char *tc_report_finding_code(const tc_report_finding *finding)
{
    return finding->finding->code;
}

const char *tc_report_finding_message(const tc_report_finding *finding)
{
    return finding->finding->message;
}

const char *tc_report_finding_location(const tc_report_finding *finding)
{
    return finding->finding->location.ptr;
}

const char *tc_report_finding_fingerprint(const tc_report_finding *finding)
{
    return finding->fingerprint;
}

double tc_report_finding_score(const tc_report_finding *finding)
{
    return finding->finding->score;
}

const char *tc_report_finding_evidence(const tc_report_finding *finding, size_t *len)
{
    if (len)
        *len = finding->evidence.len;
    return finding->evidence.ptr;
}
