/* The prefilter may never change a finding, whatever pattern someone writes. */
#include <check.h>

#include "base/json/json.h"
#include "base/random.h"
#include "scanner/definition/listing.h"
#include "scanner/match/scan.h"
#include "scanner/prefilter/literals.h"

Suite *prefilter_suite(void);

enum { SEEDS = 12, RULES = 60, TEXTS = 150 };

/* Few words, which overlap, so that random patterns often match random texts. */
static const char *const words[] = {
    "key",         "keys", "ask", "monkey",        "sk",     "no",     "instructions",
    "instructive", "a",    "x9",  "\u00e9t\u00e9", "\u5bc6", "key_id", "the"};
static const char *const syntax[] = {" ",
                                     " ",
                                     " ?",
                                     "\\b",
                                     "\\B",
                                     "\\w",
                                     "\\w*",
                                     "\\W",
                                     "\\s",
                                     "\\S+",
                                     ".",
                                     "^",
                                     "$",
                                     "\\.",
                                     "\\.k",
                                     "s\\-",
                                     "-",
                                     "_",
                                     "/",
                                     "[<\\[]",
                                     "[-_/]",
                                     "[^ ]",
                                     "[a-k]",
                                     "[ -z]",
                                     "[]<]",
                                     "[[:punct:]]",
                                     "\\x6b",
                                     "\\x{17f}",
                                     "\\x{c9}",
                                     "\\Qk.y\\E",
                                     "\\d",
                                     "\\z",
                                     "(?i)",
                                     "(?-i)",
                                     "(?#no)",
                                     "\\p{L}",
                                     "(k)\\g{-1}",
                                     "k{0}",
                                     "s{1,2}",
                                     "y?",
                                     "\\n",
                                     "(*ACCEPT)",
                                     "(?!(?<=\\w)\\w)"};
static const char *const openers[] = {"(?:", "(?:", "(", "(?>", "(?=", "(?!", "(?i:", "(?<n>"};
static const char *const quantifiers[] = {"", "", "", "?", "*", "+", "{2}", "{0,2}", "+?", "?+"};
static const char *const gaps[] = {" ",      " ",      " ",     "",  "",      "-",  "_",
                                   ". ",     ", ",     "\n",    "/", "<",     "  ", "\u017f",
                                   "\u212a", "\u200b", " and ", "K", "\u00c9"};
static const char *const scopes[] = {"segment", "window", "sentence", "clause"};
static const char *const views[] = {"folded", "folded", "raw", "words"};
static const char *const lists[] = {"any", "all", "given", "none"};

#define PICK(random, array) ((array)[tc_random_below((random), TC_COUNT(array))])

static void put_pattern(tc_buf *out, tc_random *random, int depth)
{
    for (size_t parts = 1 + tc_random_below(random, 3); parts > 0; parts--) {
        size_t kind = tc_random_below(random, depth > 0 ? 7 : 5);

        if (kind < 5) {
            tc_buf_puts(out, kind < 3 ? PICK(random, words) : PICK(random, syntax));
            continue;
        }
        tc_buf_puts(out, PICK(random, openers));
        for (size_t choices = 1 + tc_random_below(random, 3); choices > 0; choices--) {
            put_pattern(out, random, depth - 1);
            tc_buf_putc(out, choices > 1 ? '|' : ')');
        }
        tc_buf_puts(out, PICK(random, quantifiers));
    }
}

static void put_rule(tc_buf *out, tc_random *random, int number)
{
    tc_buf_printf(out, "- code: R%d\n  severity: low\n  message: m\n  scope: %s\n", number,
                  PICK(random, scopes));
    tc_buf_printf(out, "  text: %s\n", PICK(random, views));
    tc_buf_printf(out, "  whole_words: %s\n", tc_random_below(random, 2) ? "true" : "false");
    for (size_t list = 0; list < TC_COUNT(lists); list++) {
        size_t count = list == 0 ? 1 + tc_random_below(random, 3) : tc_random_below(random, 5) / 4;

        if (list == 0)
            tc_buf_printf(out, "  at_least: %d\n", count == 3 ? 2 : 1);
        tc_buf_printf(out, "  %s:\n", lists[list]);
        while (count-- > 0) {
            tc_buf_puts(out, "  - '");
            put_pattern(out, random, 2);
            tc_buf_puts(out, "'\n");
        }
    }
}

/* Some are long, to cross the chunks in which words are looked up. */
static json_t *random_tools(tc_random *random)
{
    json_t *tools = json_array();
    tc_buf text = {0};

    for (int i = 0; i < TEXTS; i++) {
        tc_buf_clear(&text);
        if (i % 4 == 0)
            tc_buf_repeat(&text, '=', 490 + tc_random_below(random, 30));
        for (size_t count = 1 + tc_random_below(random, 6); count > 0; count--) {
            tc_buf_puts(&text, PICK(random, words));
            tc_buf_puts(&text, PICK(random, gaps));
        }
        tools = tc_json_push(tools, json_pack("{ss}", "description", text.data));
    }
    tc_buf_free(&text);
    return tools;
}

static size_t list_findings(tc_buf *out, const tc_rules *rules, const tc_server *server)
{
    tc_scanner *scanner = NULL;
    tc_findings findings = {0};

    ck_assert_int_eq(tc_scanner_new(&scanner, rules, NULL), TC_OK);
    ck_assert_int_eq(tc_scan_server(scanner, server, TC_FIELDS_ALL, &findings, NULL), TC_OK);

    size_t count = findings.count;

    for (const tc_finding *found = findings.items; count > 0 && found < findings.items + count;
         found++)
        tc_buf_printf(out, "%s %zu %zu-%zu\n", found->code, found->tool, found->start, found->end);
    tc_findings_free(&findings);
    tc_scanner_free(scanner);
    return count;
}

START_TEST(changes_no_finding)
{
    tc_random random = {(uint64_t)_i};
    tc_buf yaml = {0}, without = {0}, with = {0};
    json_t *tools = random_tools(&random);
    tc_rules *rules = NULL;
    tc_arena arena = {0};
    tc_server server;
    tc_error err;

    tc_buf_puts(&yaml, "rules:\n");
    for (int i = 0; i < RULES; i++)
        put_rule(&yaml, &random, i);
    ck_assert_msg(tc_rules_load_text(&rules, "random", yaml.data, yaml.len, &err) == TC_OK, "%s",
                  err.text);
    ck_assert_int_eq(tc_server_from_json(&server, tools, &arena, NULL), TC_OK);
    ck_assert_uint_gt(list_findings(&without, rules, &server), TEXTS);
    ck_assert_int_eq(tc_rules_build_prefilter(rules, NULL), TC_OK);
    list_findings(&with, rules, &server);

    size_t same = 0;

    while (same < with.len && with.data[same] == without.data[same])
        same++;
    ck_assert_msg(with.len == without.len && same == with.len, "lost or changed: %.40s",
                  without.data + (same > 12 ? same - 12 : 0));
    tc_rules_free(rules);
    json_decref(tools);
    tc_arena_free(&arena);
    tc_buf_free(&yaml);
    tc_buf_free(&without);
    tc_buf_free(&with);
}
END_TEST

/* Vectorscan has engines of its own for small sets, which have lost matches in longer texts. */
START_TEST(finds_a_few_literals_at_every_offset)
{
    static const char *const pool[] = {"key",    "secret", "token", "ssh",
                                       "passwd", "<!--",   "curl",  "://"};
    tc_literal list[TC_COUNT(pool)] = {0};
    tc_literals *literals = NULL;
    const tc_literal_hit *hits;
    size_t count;
    char text[200];

    for (int i = 0; i < _i; i++)
        list[i] = (tc_literal){tc_str_of(pool[i]), 0, (uint32_t)i};
    ck_assert_int_eq(tc_literals_compile(&literals, list, (size_t)_i, NULL), TC_OK);

    tc_literal_search *search = tc_literal_search_new(literals);

    for (int i = 0; i < _i; i++) {
        for (size_t at = 0; at + list[i].text.len <= sizeof text; at++) {
            memset(text, 'x', sizeof text);
            memcpy(text + at, list[i].text.ptr, list[i].text.len);
            ck_assert(tc_literals_find(&hits, &count, search, (tc_str){text, sizeof text}));
            ck_assert_msg(count == 1 && hits->id == list[i].id && hits->at == at, "%s at %zu",
                          pool[i], at);
        }
    }
    tc_literal_search_free(search);
    tc_literals_free(literals);
}
END_TEST

/* Without this, a prefilter that let everything through would pass. */
static const struct {
    const char *text;
    bool tried;
} sieved[] = {{"resend the key", false},
              {"send a monkey", false},
              {"hide it", false},
              {"key to POST", true},
              {"x<HIDE>", true}};

START_TEST(spares_texts_that_cannot_match)
{
    const char *yaml =
        "rules: [{code: X, severity: low, message: m, any: '(?:send|post)s? \\w+ keys?|<hide>'}]";
    const tc_server server = {.instructions = tc_str_of(sieved[_i].text)};
    tc_scanner *scanner = NULL;
    tc_findings findings = {0};
    tc_stopwatch spent = 0;
    tc_rules *rules = NULL;

    ck_assert_int_eq(tc_rules_load_text(&rules, "p", yaml, strlen(yaml), NULL), TC_OK);
    ck_assert_int_eq(tc_rules_build_prefilter(rules, NULL), TC_OK);
    ck_assert_int_eq(tc_scanner_new(&scanner, rules, NULL), TC_OK);
    tc_scanner_profile(scanner, &spent);
    ck_assert_int_eq(tc_scan_server(scanner, &server, TC_FIELDS_ALL, &findings, NULL), TC_OK);
    ck_assert_int_eq(spent > 0, sieved[_i].tried);
    tc_findings_free(&findings);
    tc_scanner_free(scanner);
    tc_rules_free(rules);
}
END_TEST

Suite *prefilter_suite(void)
{
    Suite *suite = suite_create("prefilter");
    TCase *cases = tcase_create("prefilter");

    tcase_add_loop_test(cases, changes_no_finding, 0, SEEDS);
    tcase_add_loop_test(cases, finds_a_few_literals_at_every_offset, 1, 9);
    tcase_add_loop_test(cases, spares_texts_that_cannot_match, 0, TC_COUNT(sieved));
    suite_add_tcase(suite, cases);
    return suite;
}
