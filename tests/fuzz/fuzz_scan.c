/*
 * Splitting and scanning with the default pack: matches lie inside their text, and the prefilter
 * changes nothing. The input is a list of tools, one tool, or else a description.
 */
#include "tests/fuzz/fuzz.h"

static tc_scanner *new_scanner(bool with_prefilter)
{
    tc_scanner *scanner;
    tc_rules *rules;

    REQUIRE(tc_rules_load(&rules, "default", NULL) == TC_OK);
    REQUIRE(!with_prefilter || tc_rules_build_prefilter(rules, NULL) == TC_OK);
    REQUIRE(tc_scanner_new(&scanner, rules, NULL) == TC_OK);
    return scanner;
}

static json_t *tools_of(tc_str input)
{
    json_t *value, *tools;

    if (tc_json_parse(&value, input, 0, NULL, NULL) != TC_OK)
        value = tc_json_with(json_object(), "description", tc_json_string(input));
    tools = json_object_get(value, "tools");
    if (!json_is_array(tools))
        return tc_json_push(json_array(), value);
    json_incref(tools);
    json_decref(value);
    return tools;
}

void fuzz_one(tc_str input)
{
    static tc_scanner *plain, *filtered;
    json_t *tools = tools_of(input);
    tc_report *report = NULL;
    tc_error err = {{0}};

    if (!plain) {
        plain = new_scanner(false);
        filtered = new_scanner(true);
    }
    fuzz_compare_scans(plain, filtered, tools);
    fuzz_accepted(tc_scan_json(&report, filtered, input.ptr, input.len, &err), &err);
    tc_report_free(report);
    json_decref(tools);
}
