/*
 * The prefilter never changes a finding, whatever pattern a user writes. The input's first line is
 * the pattern, and each later line a description.
 */
#include "tests/fuzz/fuzz.h"

static void compare(tc_rules *rules, tc_str pack, const json_t *tools)
{
    tc_scanner *plain, *filtered;
    tc_rules *twin;

    REQUIRE(tc_rules_load_text(&twin, "fuzz.yaml", pack.ptr, pack.len, NULL) == TC_OK);
    REQUIRE(tc_rules_build_prefilter(twin, NULL) == TC_OK);
    REQUIRE(tc_scanner_new(&plain, rules, NULL) == TC_OK);
    REQUIRE(tc_scanner_new(&filtered, twin, NULL) == TC_OK);
    fuzz_compare_scans(plain, filtered, tools);
    tc_scanner_free(plain);
    tc_scanner_free(filtered);
    tc_rules_free(twin);
}

/* Literal search works on blocks of 16 to 64 bytes, so each text is tried at several offsets. */
static json_t *tools_of(tc_str lines)
{
    json_t *tools = json_array();
    tc_buf text = {0};
    tc_str line;

    while (tc_str_split(&lines, '\n', &line)) {
        for (size_t offset = 0; offset < 200; offset += 61) {
            tc_buf_clear(&text);
            tc_buf_repeat(&text, '.', offset);
            tc_buf_put(&text, line);
            tools = tc_json_push(tools, tc_json_with(json_object(), "description",
                                                     tc_json_string(tc_buf_str(&text))));
        }
    }
    tc_buf_free(&text);
    return tools;
}

void fuzz_one(tc_str input)
{
    tc_rules *rules = NULL;
    tc_error err = {{0}};
    tc_buf pack = {0};
    tc_str pattern = {0};
    json_t *tools;

    tc_str_split(&input, '\n', &pattern);
    tools = tools_of(input);
    tc_buf_printf(&pack,
                  "name: fuzz\nrules:\n  - code: FUZZ.ONE\n    severity: high\n    message: m\n    "
                  "reads: [description]\n    whole_words: %s\n    any: ",
                  pattern.len % 2 ? "true" : "false");
    tc_json_write_str(&pack, pattern, TC_JSON_INERT);
    if (fuzz_accepted(tc_rules_load_text(&rules, "fuzz.yaml", pack.data, pack.len, &err), &err))
        compare(rules, tc_buf_str(&pack), tools);
    tc_rules_free(rules);
    tc_buf_free(&pack);
    json_decref(tools);
}
