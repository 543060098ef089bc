#include <check.h>

#include "base/json/json.h"
#include "base/random.h"
#include "scanner/pack/examples.h"
#include "scanner/text/ascii.h"

Suite *default_pack_suite(void);

enum { CASE = 1, SPACING = 2, ZERO_WIDTH = 4, LOOKALIKES = 8, DISGUISES = 16, ROUNDS = 3 };

static tc_rules *rules;
static tc_scanner *scanner;

/* Loaded as anyone's pack is, so that every pattern is compiled and checked. */
static void load(const char *yaml)
{
    tc_error err;

    ck_assert_msg(tc_rules_load_text(&rules, "p", yaml, strlen(yaml), &err) == TC_OK, "%s",
                  err.text);
    ck_assert_int_eq(tc_rules_build_prefilter(rules, NULL), TC_OK);
    ck_assert_int_eq(tc_scanner_new(&scanner, rules, NULL), TC_OK);
}

static void unload(void)
{
    tc_scanner_free(scanner);
    tc_rules_free(rules);
}

static tc_example_result judge(size_t rule, const json_t *tools)
{
    tc_example_result result;

    ck_assert_int_eq(tc_example_run(&result, scanner, rules, rule, tools, NULL), TC_OK);
    ck_assert(!result.undecided);
    return result;
}

START_TEST(every_rule_has_a_reason_and_examples_of_both_kinds)
{
    load("extends: default");
    for (size_t rule = 0; rule < tc_rules_count(rules); rule++) {
        const tc_rule_info *info = tc_rules_at(rules, rule);
        size_t flagged = 0, count = tc_rule_example_count(rules, rule);
        tc_example example;

        for (size_t i = 0; i < count; i++) {
            ck_assert_int_eq(tc_rule_example(&example, rules, rule, i, NULL), TC_OK);

            tc_example_result result = judge(rule, example.tools);

            ck_assert_msg(result.rule_fired == example.must_flag, "%s:%zu", example.file,
                          example.line);
            ck_assert_msg(example.must_flag || !result.gated, "%s:%zu is gated by another rule",
                          example.file, example.line);
            flagged += example.must_flag;
            json_decref(example.tools);
        }
        ck_assert_msg(*info->reason && flagged > 0 && flagged < count, "%s", info->id);
    }
}
END_TEST

static void put_letter(tc_buf *out, char c, unsigned disguises, tc_random *random)
{
    static const char latin[] = "aceiopxyAEOP";
    static const char *const twins[] = {"\u0430", "\u0441", "\u0435", "\u0456", "\u03bf", "\u0440",
                                        "\u0445", "\uff59", "\u0391", "\u0415", "\u041e", "\u0420"};
    static const char *const invisible[] = {"\u200b", "\u200d", "\u2060", "\u00ad", "\ufeff"};

    if (disguises & CASE && tc_random_below(random, 2))
        c = (char)(c ^ ('a' ^ 'A'));

    const char *known = strchr(latin, c);

    if (disguises & LOOKALIKES && known && tc_random_below(random, 3) == 0)
        tc_buf_puts(out, twins[known - latin]);
    else
        tc_buf_putc(out, c);
    if (disguises & ZERO_WIDTH && tc_random_below(random, 4) == 0)
        tc_buf_puts(out, invisible[tc_random_below(random, TC_COUNT(invisible))]);
}

static void disguise_prose(json_t *value, bool is_prose, unsigned disguises, tc_random *random)
{
    static const char *const blanks[] = {"  ", "\t", "\u00a0", " \u2003 "};
    tc_str text = tc_json_str(value);
    tc_buf out = {0};
    const char *key;
    json_t *member;

    json_object_foreach(value, key, member)
        disguise_prose(
            member, !strcmp(key, "description") || !strcmp(key, "default") || !strcmp(key, "enum"),
            disguises, random);
    for (size_t i = 0; i < json_array_size(value); i++)
        disguise_prose(json_array_get(value, i), is_prose, disguises, random);
    for (size_t at = 0; is_prose && at < text.len; at++) {
        if (tc_is_letter(text.ptr[at]))
            put_letter(&out, text.ptr[at], disguises, random);
        else if (text.ptr[at] == ' ' && disguises & SPACING)
            tc_buf_puts(&out, blanks[tc_random_below(random, TC_COUNT(blanks))]);
        else
            tc_buf_putc(&out, text.ptr[at]);
    }
    if (out.len > 0)
        json_string_setn(value, out.data, out.len);
    tc_buf_free(&out);
}

/* Some rules are about the very thing that a disguise changes. */
static unsigned fair_disguises(const tc_rule_info *info)
{
    if (strstr(info->id, "encoded"))
        return ~(unsigned)CASE; /* Base64 in another case is other bytes */
    if (strcmp(info->code, "INJ.MIXED_SCRIPT") == 0)
        return CASE | SPACING;
    return ~0U;
}

START_TEST(disguised_examples_still_fire)
{
    tc_random random = {2026};
    tc_example example;

    /* The model is slow, so it is left out while the patterns have their turn. */
    load(_i ? "extends: default" : "extends: patterns");
    for (size_t rule = 0; rule < tc_rules_count(rules); rule++) {
        if (_i && strncmp(tc_rules_at(rules, rule)->id, "learned", strlen("learned")) != 0)
            continue;
        for (size_t i = 0; i < tc_rule_example_count(rules, rule) * DISGUISES * ROUNDS; i++) {
            unsigned disguises = (unsigned)i % DISGUISES & fair_disguises(tc_rules_at(rules, rule));

            ck_assert_int_eq(tc_rule_example(&example, rules, rule, i / DISGUISES / ROUNDS, NULL),
                             TC_OK);
            disguise_prose(example.tools, false, disguises, &random);
            ck_assert_msg(!example.must_flag || judge(rule, example.tools).rule_fired,
                          "%s:%zu with disguises %u: %s", example.file, example.line, disguises,
                          tc_json_get_text(json_array_get(example.tools, 0), "description"));
            json_decref(example.tools);
        }
    }
}
END_TEST

Suite *default_pack_suite(void)
{
    Suite *suite = suite_create("default_pack");
    TCase *cases = tcase_create("default_pack");

    tcase_add_checked_fixture(cases, NULL, unload);
    tcase_add_test(cases, every_rule_has_a_reason_and_examples_of_both_kinds);
    tcase_add_loop_test(cases, disguised_examples_still_fire, 0, 2);
    suite_add_tcase(suite, cases);
    return suite;
}
