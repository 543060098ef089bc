/*
 * Source extraction: any file gives tools that have a name and a line, or none. The input's first
 * line names the language, so that a seed stays a file of its kind.
 */
#include "base/text.h"
#include "harvest/extract/extract.h"
#include "tests/fuzz/fuzz.h"

static const char *path_for(tc_str input)
{
    static const struct {
        const char *start, *path;
    } kinds[] = {{"#", "a.py"}, {"package", "a.go"}, {"// js", "a.js"}, {"// tsx", "a.tsx"}};

    for (size_t i = 0; i < TC_COUNT(kinds); i++)
        if (tc_str_starts(input, kinds[i].start))
            return kinds[i].path;
    return "a.ts";
}

static void require_utf8(const json_t *value)
{
    tc_str text = tc_json_str(value);
    const char *key;
    json_t *member;
    size_t i;

    REQUIRE(tc_text_is_utf8(text));
    json_array_foreach(value, i, member) {
        require_utf8(member);
    }
    json_object_foreach((json_t *)value, key, member) {
        require_utf8(member);
    }
}

void fuzz_one(tc_str input)
{
    tc_source_file file = {.path = path_for(input)};
    json_t *tool;
    size_t i;

    REQUIRE(tc_extract_text(&file, input, NULL) == TC_OK);
    REQUIRE(file.state == TC_FILE_READ || file.reason);
    json_array_foreach(file.tools, i, tool) {
        REQUIRE(tc_json_get_str(tool, "name").len > 0);
        REQUIRE(file.lines[i] >= (i ? file.lines[i - 1] : 1) && file.lines[i] <= input.len);
        REQUIRE(!(file.unknown[i] & TC_FIELD_NAME));
        require_utf8(tool);
    }
    tc_source_file_clear(&file);
}
