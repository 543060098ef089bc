#include "harvest/extract/result.h"

#include <stdlib.h>

#include "base/json/json.h"
#include "harvest/extract/paths.h"

json_t *tc_result_failed(tc_outcome outcome, const char *reason)
{
    return json_pack("{s:s, s:o}", "outcome", tc_outcome_name(outcome), "reason",
                     tc_json_string(tc_str_of(reason)));
}

/* A file with no tools is only said to have none if all of it was understood. */
static json_t *verdict_on(const tc_source_file *file)
{
    if (file->state != TC_FILE_READ)
        return tc_result_failed(file->state == TC_FILE_OVER_LIMIT ? TC_OUTCOME_SKIPPED
                                                                  : TC_OUTCOME_BAD_REPLY,
                                file->reason);
    if (file->tools)
        return tc_result_failed(TC_OUTCOME_OK, NULL);
    if (file->cut_short)
        return tc_result_failed(TC_OUTCOME_SKIPPED, "nested too deeply, or too costly to evaluate");
    if (file->syntax_errors)
        return tc_result_failed(TC_OUTCOME_BAD_REPLY, "syntax errors");
    if (file->unresolved)
        return tc_result_failed(TC_OUTCOME_NOT_LISTED, "the names of its tools are not constants");
    return tc_result_failed(TC_OUTCOME_NO_TOOLS, NULL);
}

static json_t *server_text_of(const tc_source_file *file)
{
    if (file->instructions.failed || file->gaps.failed)
        return NULL;
    return json_pack("{s:o, s:I, s:O*, s:O*, s:o, s:b}", "instructions",
                     tc_json_string(tc_buf_str(&file->instructions)), "line",
                     (json_int_t)file->instructions_line, "others", file->others, "strays",
                     file->strays, "gaps", tc_json_string(tc_buf_str(&file->gaps)), "imported",
                     file->imported);
}

static const char *set_aside(const json_t *result, const char *path)
{
    return json_is_true(json_object_get(result, "imported")) ? NULL : tc_path_set_aside(path);
}

static tc_outcome outcome_of(const json_t *result)
{
    tc_outcome outcome = TC_OUTCOME_BAD_REPLY;

    tc_outcome_parse(&outcome, tc_json_get_str(result, "outcome"));
    return outcome;
}

bool tc_result_is_empty(const json_t *result)
{
    return outcome_of(result) == TC_OUTCOME_NO_TOOLS && !json_object_get(result, "others") &&
           !json_object_get(result, "strays") && !tc_json_get_str(result, "instructions").len &&
           !tc_json_get_str(result, "gaps").len;
}

json_t *tc_result_of(const tc_source_file *file)
{
    json_t *result = verdict_on(file), *unknown = json_array(), *lines = json_array();
    int failed = 0;

    for (size_t i = 0; i < json_array_size(file->tools); i++)
        failed |= json_array_append_new(unknown, json_integer(file->unknown[i])) |
                  json_array_append_new(lines, json_integer(file->lines[i]));
    failed |= json_object_update_new(result, server_text_of(file));
    failed |= json_object_update_new(
        result,
        json_pack("{s:s*, s:O*, s:o, s:o, s:{s:I, s:b, s:b}}", "sha256",
                  *file->sha256 ? file->sha256 : NULL, "tools", file->tools, "unknown", unknown,
                  "lines", lines, "coverage", "sites_unresolved", (json_int_t)file->unresolved,
                  "syntax_errors", file->syntax_errors, "cut_short", file->cut_short));
    if (!failed)
        return result;
    json_decref(result);
    return NULL;
}

json_t *tc_coverage_new(void)
{
    return json_pack("{s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:i}", "files", 0, "files_set_aside", 0,
                     "files_failed", 0, "files_partly_read", 0, "sites_found", 0, "sites_resolved",
                     0, "sites_partly_resolved", 0, "sites_unresolved", 0);
}

bool tc_coverage_add(json_t *coverage, const char *key, size_t count)
{
    json_int_t sum = json_integer_value(json_object_get(coverage, key)) + (json_int_t)count;

    return json_object_set_new(coverage, key, json_integer(sum)) == 0;
}

bool tc_coverage_count(json_t *coverage, const json_t *result, const char *path)
{
    const json_t *unknown = json_object_get(result, "unknown");
    const json_t *gaps = json_object_get(result, "coverage");
    size_t unresolved = tc_json_get_count(gaps, "sites_unresolved");
    size_t tools = json_array_size(unknown), partly = 0;
    tc_outcome outcome = outcome_of(result);
    bool damaged = json_is_true(json_object_get(gaps, "syntax_errors")) ||
                   json_is_true(json_object_get(gaps, "cut_short"));

    if (!tc_coverage_add(coverage, "files", 1))
        return false;
    if (set_aside(result, path))
        return tc_coverage_add(coverage, "files_set_aside", 1);
    for (size_t i = 0; i < tools; i++)
        partly += json_integer_value(json_array_get(unknown, i)) != 0;
    return tc_coverage_add(coverage, "files_failed", outcome > TC_OUTCOME_NOT_LISTED) &&
           tc_coverage_add(coverage, "files_partly_read", tools && damaged) &&
           tc_coverage_add(coverage, "sites_found", tools + unresolved) &&
           tc_coverage_add(coverage, "sites_resolved", tools - partly) &&
           tc_coverage_add(coverage, "sites_partly_resolved", partly) &&
           tc_coverage_add(coverage, "sites_unresolved", unresolved);
}

tc_status tc_file_observation_of(tc_file_observation *out, const json_t *result,
                                 const char *repository, const char *path, tc_error *err)
{
    const json_t *unknown = json_object_get(result, "unknown");

    *out = (tc_file_observation){0};
    out->unknown = calloc(json_array_size(unknown) + 1, sizeof *out->unknown);
    out->provenance = json_pack("{s:O*, s:O*, s:O*}", "strays", json_object_get(result, "strays"),
                                "lines", json_object_get(result, "lines"), "coverage",
                                json_object_get(result, "coverage"));
    if (tc_json_get_str(result, "instructions").len)
        out->provenance =
            tc_json_with(out->provenance, "line", json_incref(json_object_get(result, "line")));
    tc_buf_printf(&out->name, "%s/%s", repository, path);
    if (!out->unknown || !out->provenance || out->name.failed)
        return tc_fail_memory(err);
    for (size_t i = 0; i < json_array_size(unknown); i++)
        out->unknown[i] = (tc_fields)json_integer_value(json_array_get(unknown, i));
    out->observation = (tc_observation){.name = tc_buf_text(&out->name),
                                        .reply_sha256 = tc_json_get_text(result, "sha256"),
                                        .outcome = outcome_of(result),
                                        .reason = tc_json_get_text(result, "reason"),
                                        .tools = json_object_get(result, "tools"),
                                        .unknown = out->unknown,
                                        .repository = repository,
                                        .path = path,
                                        .instructions = tc_json_get_str(result, "instructions"),
                                        .others = json_object_get(result, "others"),
                                        .gaps = tc_json_get_str(result, "gaps"),
                                        .set_aside = set_aside(result, path),
                                        .provenance = out->provenance};
    return TC_OK;
}

void tc_file_observation_free(tc_file_observation *file)
{
    tc_buf_free(&file->name);
    free(file->unknown);
    json_decref(file->provenance);
}
