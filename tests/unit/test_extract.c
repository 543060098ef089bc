#include <check.h>

#include "base/json/json.h"
#include "base/random.h"
#include "harvest/extract/extract.h"
#include "harvest/extract/paths.h"

Suite *extract_suite(void);

static const struct {
    const char *path;
    tc_language language;
    const char *set_aside;
} paths[] = {
    {"src/a.ts", TC_LANGUAGE_TYPESCRIPT, NULL},
    {"src/a.d.ts", TC_LANGUAGE_NONE, NULL},
    {"dist/a.mjs", TC_LANGUAGE_JAVASCRIPT, NULL},
    {"src/latest/contest.py", TC_LANGUAGE_PYTHON, NULL},
    {"src/run_tests.py", TC_LANGUAGE_PYTHON, NULL},
    {"test_a.py", TC_LANGUAGE_PYTHON, "test"},
    {"pkg/a_test.go", TC_LANGUAGE_GO, "test"},
    {"src/__tests__/a.tsx", TC_LANGUAGE_JAVASCRIPT, "test"},
    {"tests/testdata/a.go", TC_LANGUAGE_GO, "fixture"},
    {"tests/vendor/a.go", TC_LANGUAGE_GO, "vendored"},
    {"go", TC_LANGUAGE_NONE, NULL},
};

START_TEST(a_path_tells_language_and_standing)
{
    ck_assert_int_eq(tc_language_of(paths[_i].path), paths[_i].language);
    ck_assert_pstr_eq(tc_path_set_aside(paths[_i].path), paths[_i].set_aside);
}
END_TEST

#define WHOLE "One two three"

static const struct {
    const char *path, *text;
} samples[] = {
    {"mcp.ts", "const A = 'One ' + `two`;\n"
               "server.registerTool('find', {description: A + \" three\", inputSchema: {\n"
               "  q: z.string().describe('Words')}}, async ({q}) => { return [q]; });\n"},
    {"mcp.py", "A = 'One'\n"
               "@mcp.tool(description=(f'{A} two'\n    ' three'))\n"
               "def find(q: Annotated[str, Field(description='Words')] = ''):\n    return [q]\n"},
    {"mcp.go", "package a\nconst A = \"One \" + `two`\n"
               "var t = mcp.NewTool(\"find\", mcp.WithDescription(A + \" three\"),\n"
               "\tmcp.WithString(\"q\", mcp.Description(\"Words\")))\n"},
};

static tc_source_file extracted(const char *path, tc_str text)
{
    tc_source_file file = {.path = path};
    tc_error err;

    ck_assert_int_eq(tc_extract_text(&file, text, &err), TC_OK);
    return file;
}

START_TEST(a_file_cut_anywhere_gives_the_whole_text_or_none)
{
    tc_str text = tc_str_of(samples[_i].text);

    for (size_t len = 0; len <= text.len; len++) {
        tc_source_file file = extracted(samples[_i].path, tc_str_slice(text, 0, len));
        const char *description = tc_json_get_text(json_array_get(file.tools, 0), "description");

        if (description || len == text.len)
            ck_assert_pstr_eq(description, WHOLE);
        else if (file.tools)
            ck_assert_msg(file.unknown[0] & TC_FIELD_DESCRIPTION, "absent when cut at %zu", len);
        tc_source_file_clear(&file);
    }
}
END_TEST

START_TEST(spliced_files_give_only_named_tools)
{
    tc_str text = tc_str_of(samples[_i].text);
    tc_random random = {.state = 7};

    for (int round = 0; round < 300; round++) {
        tc_buf spliced = {0};
        tc_source_file file;

        tc_buf_put(&spliced, tc_str_slice(text, 0, tc_random_below(&random, text.len)));
        tc_buf_put(&spliced, tc_str_slice(text, tc_random_below(&random, text.len), text.len));
        file = extracted(samples[_i].path, tc_buf_str(&spliced));
        for (size_t i = 0; i < json_array_size(file.tools); i++)
            ck_assert(tc_json_get_str(json_array_get(file.tools, i), "name").len && file.lines[i]);
        tc_source_file_clear(&file);
        tc_buf_free(&spliced);
    }
}
END_TEST

Suite *extract_suite(void)
{
    Suite *suite = suite_create("extract");
    TCase *tests = tcase_create("extract");

    tcase_set_timeout(tests, 120);
    tcase_add_loop_test(tests, a_path_tells_language_and_standing, 0, TC_COUNT(paths));
    tcase_add_loop_test(tests, a_file_cut_anywhere_gives_the_whole_text_or_none, 0,
                        TC_COUNT(samples));
    tcase_add_loop_test(tests, spliced_files_give_only_named_tools, 0, TC_COUNT(samples));
    suite_add_tcase(suite, tests);
    return suite;
}
