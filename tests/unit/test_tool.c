#include <check.h>
#include <stdlib.h>

#include "base/json/json.h"
#include "base/random.h"
#include "scanner/definition/fields.h"
#include "scanner/definition/tool.h"

Suite *tool_suite(void);

static tc_tool pack(tc_buf *packed, const char *json)
{
    json_t *definition = NULL;
    tc_error err;
    tc_tool tool;

    ck_assert_int_eq(tc_json_parse(&definition, tc_str_of(json), 0, NULL, &err), TC_OK);
    ck_assert_int_eq(tc_tool_pack(packed, definition, &err), TC_OK);
    ck_assert(tc_tool_open(&tool, tc_buf_str(packed)));
    json_decref(definition);
    return tool;
}

static void list_segments(tc_buf *out, const tc_tool *tool)
{
    static const char *const roles[] = {"text",    "description", "title", "parameter", "enum",
                                        "default", "example",     "key",   "value"};
    tc_segment segment;

    for (tc_segments it = tc_tool_segments(tool); tc_segments_next(&it, &segment);) {
        tc_tool_location(out, tool, segment.index);
        tc_buf_printf(out, " %s %.*s\n", roles[segment.role], TC_STR_ARG(segment.text));
    }
}

static const struct {
    const char *json, *segments;
} splits[] = {
    {"{\"name\":\"add\",\"inputSchema\":{\"type\":\"object\",\"required\":[\"n\"],"
     "\"properties\":{\"n\":{\"type\":\"number\",\"description\":\"How many\"}}}}",
     "name text add\n"
     "inputSchema.properties.n parameter n\n"
     "inputSchema.properties.n.description description How many\n"},
    {"{\"inputSchema\":{\"enum\":[\"a\",[\"b\"]],\"default\":{\"type\":\"string\"},\"examples\":["
     "\"c\"]}}",
     "inputSchema.enum[0] enum a\n"
     "inputSchema.enum[1][0] enum b\n"
     "inputSchema.default.type key type\n"
     "inputSchema.default.type default string\n"
     "inputSchema.examples[0] example c\n"},
    /* Parameters may have the names of keywords. */
    {"{\"outputSchema\":{\"properties\":{\"properties\":{\"title\":\"T\"},\"type\":{}}}}",
     "outputSchema.properties.properties parameter properties\n"
     "outputSchema.properties.properties.title title T\n"
     "outputSchema.properties.type parameter type\n"},
    /* Places that are skipped for their usual content cannot hide other text. */
    {"{\"inputSchema\":{\"type\":\"obey me\",\"required\":[\"and me\"],\"x-note\":\"me too\"}}",
     "inputSchema.type value obey me\n"
     "inputSchema.required[0] value and me\n"
     "inputSchema.x-note key x-note\n"
     "inputSchema.x-note value me too\n"},
    {"{\"description\":\"first\",\"description\":\"last\"}",
     "description text first\ndescription text last\n"},
    {"{\"description\":{\"en\":\"nested\"},\"inputSchema\":null,\"title\":7}",
     "description.en key en\ndescription.en value nested\n"},
    {"{\"annotations\":{\"title\":\"T\",\"readOnlyHint\":true},\"_meta\":{\"k\":\"v\"},\"extra\":"
     "\"x\"}",
     "annotations.title title T\n_meta.k key k\n_meta.k value v\nextra key extra\nextra value x\n"},
    {"\"only a string\"", " value only a string\n"},
    {"null", ""},
};

START_TEST(splits_every_text_with_its_location)
{
    tc_buf packed = {0}, listed = {0};
    tc_tool tool = pack(&packed, splits[_i].json);

    list_segments(&listed, &tool);
    ck_assert_str_eq(tc_buf_text(&listed), splits[_i].segments);
    tc_buf_free(&packed);
    tc_buf_free(&listed);
}
END_TEST

START_TEST(summarises_the_definition)
{
    tc_buf packed = {0};
    tc_tool tool =
        pack(&packed, "{\"name\":\"old\",\"name\":\"new\",\"description\":null,\"outputSchema\":{},"
                      "\"annotations\":{\"readOnlyHint\":\"true\",\"destructiveHint\":false,"
                      "\"openWorldHint\":true}}");

    ck_assert(tc_str_is(tool.name, "new"));
    ck_assert_uint_eq(tool.description.len, 0);
    ck_assert_uint_eq(tool.present, TC_FIELD_NAME | TC_FIELD_ANNOTATIONS);
    ck_assert_uint_eq(tool.hints_declared, TC_HINT_DESTRUCTIVE | TC_HINT_OPEN_WORLD);
    ck_assert_uint_eq(tool.hints_true, TC_HINT_OPEN_WORLD);
    tc_buf_free(&packed);
}
END_TEST

/* Each copy has its exact size, so that a sanitizer sees any read past its end. */
START_TEST(stays_inside_damaged_bytes)
{
    tc_buf packed = {0}, listed = {0};
    tc_random random = {1};
    tc_segment segment;
    tc_tool tool;

    pack(&packed, splits[0].json);
    for (int round = 0; round < 5000; round++) {
        size_t len = 1 + tc_random_below(&random, packed.len);
        char *bytes = malloc(len);

        memcpy(bytes, packed.data, len);
        bytes[tc_random_below(&random, len)] = (char)tc_random_next(&random);
        if (tc_tool_open(&tool, (tc_str){bytes, len})) {
            for (tc_segments it = tc_tool_segments(&tool); tc_segments_next(&it, &segment);)
                ck_assert(segment.text.ptr >= bytes &&
                          segment.text.ptr + segment.text.len <= bytes + len);
            list_segments(&listed, &tool);
        }
        free(bytes);
    }
    ck_assert_uint_gt(listed.len, 0);
    packed.data[0]++;
    ck_assert(!tc_tool_open(&tool, tc_buf_str(&packed)));
    tc_buf_free(&packed);
    tc_buf_free(&listed);
}
END_TEST

START_TEST(reads_field_names)
{
    tc_fields fields = 0;
    tc_error err;

    ck_assert_int_eq(tc_fields_parse(&fields, TC_STR("name, _meta"), &err), TC_OK);
    ck_assert_uint_eq(fields, TC_FIELD_NAME | TC_FIELD_META);
    ck_assert_int_eq(tc_fields_parse(&fields, TC_STR("name,schema"), &err), TC_EINPUT);
    ck_assert_ptr_nonnull(strstr(err.text, "unknown field 'schema'; the fields are name, "));
}
END_TEST

Suite *tool_suite(void)
{
    Suite *suite = suite_create("tool");
    TCase *cases = tcase_create("tool");

    tcase_add_loop_test(cases, splits_every_text_with_its_location, 0, TC_COUNT(splits));
    tcase_add_test(cases, summarises_the_definition);
    tcase_add_test(cases, stays_inside_damaged_bytes);
    tcase_add_test(cases, reads_field_names);
    suite_add_tcase(suite, cases);
    return suite;
}
