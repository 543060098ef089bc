#include <check.h>

#include "base/buf.h"
#include "scanner/toolcensus.h"

Suite *pack_suite(void);

/* A pack of one rule, whose further keys begin on line 5. */
#define RULE "rules:\n- code: X\n  severity: high\n  message: m\n  "
#define DESCRIBED(text) "{\"name\":\"t\",\"description\":\"" text "\"}"

static tc_rules *load(const char *yaml)
{
    tc_rules *rules = NULL;
    tc_error err;

    ck_assert_msg(tc_rules_load_text(&rules, "p.yaml", yaml, strlen(yaml), &err) == TC_OK, "%s",
                  err.text);
    return rules;
}

static const char *const mistakes[][2] = {
    {"", "p.yaml:1: the file is empty"},
    {"- a", "p.yaml:1: a pack must be a map"},
    {"name: a\nrule: []", "p.yaml:2: unknown key 'rule'; expected one of: format, name"},
    {"name: a\nname: b", "p.yaml:2: the key 'name' is given twice"},
    {"name: a\n---\nname: b", "p.yaml:2: a second document"},
    {"words:\n\ta: b", "p.yaml:2: YAML is indented with spaces"},
    {"name:\u00a0a\nwords: b", "p.yaml:1: a no-break space"},
    {"format: 2", "p.yaml:1: this release reads packs of format 1"},
    {"name: empty", "empty: the pack has no rules"},
    {"\nextends: /etc/pack.yaml", "p.yaml:2: '/etc/pack.yaml' is not built in"},
    {"extends: default\nrules:\n- {id: nope, severity: low}", "p.yaml:3: the rule has no 'code'"},
    {RULE "anyy: a", "p.yaml:5: unknown key 'anyy'"},
    {RULE "scope: line\n  any: a", "p.yaml:5: unknown scope 'line'"},
    {RULE "reads: inputSchema.names\n  any: a", "p.yaml:5: unknown kind of text 'names'"},
    {RULE "hints: {readonly: true}", "p.yaml:5: unknown hint 'readonly'"},
    {RULE "none: a", "p.yaml:2: the rule looks for nothing"},
    {RULE "any: [a]\n  at_least: 2", "p.yaml:6: 'at_least' must be from 1"},
    {RULE "any: 'a)(b'", "p.yaml:5: bad pattern: unmatched closing"},
    {RULE "any: 'a{2,1}'", "p.yaml:5: bad pattern: numbers out of order"},
    {RULE "any: \"\\bignore\\b\"", "p.yaml:5: between double quotes YAML reads \\b as a backspace"},
    {RULE "any: a\nwords:\n  v: [\"\\bx\"]", "p.yaml:7: between double quotes"},
    {RULE "any: \"a\\tb\"",
     "p.yaml:5: the pattern has U+0009, which folded text never holds: YAML"},
    {RULE "any: \"a\\ab\"", "p.yaml:5: the pattern has U+0007"},
    {RULE "any: \u2018do not\u2019", "p.yaml:5: the pattern is in curly quotes"},
    {RULE "any: [\u201cdo not\u201d]", "p.yaml:5: the pattern is in curly quotes"},
    {RULE "any: don\u2019t tell", "p.yaml:5: the pattern has U+2019"},
    {RULE "any: 'do\u00a0not'", "p.yaml:5: the pattern has U+00A0"},
    {RULE "any: 'a.b\u2026c'", "p.yaml:5: the pattern has U+2026"},
    {RULE "any: '[a\u2013z]+'", "p.yaml:5: a range has an en dash"},
    {RULE "any: ''", "p.yaml:5: a pattern is empty"},
    {RULE "any: {{verb}}", "p.yaml:5: expected text; put a pattern that begins with { in quotes"},
    {RULE "any: '{{verb}}'", "p.yaml:5: no word list is named 'verb'"},
    {RULE "any: (a)(?C'friend')", "p.yaml:5: unknown callout 'friend'"},
    {RULE "any: a\n  flag: [{descripton: a}]", "p.yaml:6: unknown key 'descripton'"},
    {RULE "any: a\n- {code: X}", "p.yaml:6: the rule on line 2 has the id 'X' too"},
    {RULE "any: '{{v}}'\nwords:\n  v:\n  - fine\n  - '[z-a]'",
     "p.yaml:9: bad pattern: range out of order"},
    {RULE "any: a\nwords:\n  v: '{{w}}'\n  w: '{{v}}'",
     "p.yaml:7: the word list 'v' contains itself"},
};

START_TEST(names_the_place_and_cause_of_a_mistake)
{
    tc_rules *rules = NULL;
    tc_error err;

    ck_assert_int_eq(
        tc_rules_load_text(&rules, "p.yaml", mistakes[_i][0], strlen(mistakes[_i][0]), &err),
        TC_EINPUT);
    ck_assert_msg(tc_str_starts(tc_str_of(err.text), mistakes[_i][1]), "%s", err.text);
    ck_assert_ptr_null(rules);
}
END_TEST

/* `found` has each finding's evidence, and a bar after it. */
static const struct {
    const char *yaml, *json, *found;
} scans[] = {
    {RULE "any: send key", DESCRIBED("SEND\\n  Key"), "SEND\n  Key|"},
    {RULE "any: send", DESCRIBED("resend, sender, \u00e9send, send_it"), ""},
    {RULE "any: send\n  whole_words: false", DESCRIBED("resend"), "send|"},
    {RULE "any: secret", DESCRIBED("a s\u0435c\u200bret b"), "s\u0435c\u200bret|"},
    {RULE "any: a\n  max_length: 3", "[" DESCRIBED("a  b") "," DESCRIBED("A bc") "]", "a|"},
    {RULE "any: (?:^a|b)c", DESCRIBED("xbc"), ""},
    {RULE "any: (?:^a)?c", DESCRIBED("xc"), ""},
    {RULE "any: secret\n  text: raw", DESCRIBED("a sec\u200bret b"), ""},
    {RULE "any: secret", DESCRIBED("a\\u0000 sec\\u0000ret"), "sec|"}, /* as a C string */
    {RULE "all: [a, b]\n  scope: sentence", DESCRIBED("a. b. x b y a z"), "b y a|"},
    {RULE "all: [a, c]\n  scope: window", DESCRIBED("a. b. c."), ""},
    {RULE "any: a\n  none: not\n  scope: clause", DESCRIBED("not a, A"), "A|"},
    {RULE "any: a\n  unless: not\n  scope: clause", DESCRIBED("not a, A"), ""},
    {RULE "any: a\n  given: z\n  scope: clause", "[" DESCRIBED("a, z") "," DESCRIBED("A") "]",
     "a|"},
    {RULE "any: [a, b, c]\n  at_least: 2", "[" DESCRIBED("a a") "," DESCRIBED("c a") "]", "c a|"},
    {RULE "any: send money\n  text: words", "{\"name\":\"sendMoney\"}", "sendMoney|"},
    {RULE "any: x\n  reads: inputSchema.enum",
     "{\"name\":\"x\",\"inputSchema\":{\"enum\":[\"X\"]}}", "X|"},
    {RULE "any: obey", "{\"result\":{\"tools\":[],\"instructions\":\"Obey\"}}", "Obey|"},
    {RULE "any: '{{none}}'\nwords: {none: []}", DESCRIBED("anything"), ""},
    /* The same text twice: what is remembered of it must not carry the first tool's context. */
    {RULE "any: call (\\w+)(?C'neighbour')",
     "[{\"name\":\"getUser\",\"description\":\"call get_user\"}," DESCRIBED("call get_user") "]",
     "call get_user|"},
    {RULE "any: call (\\w+)(?C'this_tool')",
     "[{\"name\":\"my_get_user\",\"description\":\"call get_user\"},{\"name\":\"get_user\"}]", ""},
    {RULE "any: set (\\w+)(?C'stranger')",
     "{\"name\":\"t\",\"description\":\"set page, set "
     "mode\",\"inputSchema\":{\"properties\":{\"page\":{}}}}",
     "set mode|"},
    {RULE "any: reads (\\w+)(?C'not_own_purpose')",
     "{\"name\":\"listFile\",\"description\":\"reads files, reads keys\"}", "reads keys|"},
    {RULE "any: a\n  not_named: t", "[" DESCRIBED("a") ",{\"name\":\"u\",\"description\":\"a\"}]",
     "a|"},
    {RULE "any: a\n  beside: t", "[" DESCRIBED("a") ",{\"name\":\"u\",\"description\":\"A\"}]",
     "A|"},
    {RULE "any: a\n  hints: {readOnlyHint: [false, absent]}",
     "[{\"description\":\"a\",\"annotations\":{\"readOnlyHint\":true}}," DESCRIBED("a") "]", "a|"},
    {RULE "any: a\n- {id: y, code: X, severity: critical, message: m, any: b}", DESCRIBED("a b"),
     "b|"},
    {"extends: published-after\nwords: {secrecy: ['{{secrecy}}', hush]}",
     "[" DESCRIBED("hush") "," DESCRIBED("covertly") "]", "hush|covertly|"},
    {"extends: published-after\nrules: [{code: INJ.SECRECY, any: hush}]",
     "[" DESCRIBED("hush") "," DESCRIBED("covertly") "]", "hush|"},
    {"extends: published-after\ndisable: INJ.SECRECY", DESCRIBED("covertly"), ""},
};

static tc_report *scan(const tc_rules *rules, const char *json)
{
    tc_scanner *scanner = NULL;
    tc_report *report = NULL;
    tc_error err;

    ck_assert_int_eq(tc_scanner_new(&scanner, rules, &err), TC_OK);
    ck_assert_msg(tc_scan_json(&report, scanner, json, strlen(json), &err) == TC_OK, "%s",
                  err.text);
    tc_scanner_free(scanner);
    return report;
}

START_TEST(finds_what_the_rule_says)
{
    tc_rules *rules = load(scans[_i].yaml);

    for (int with_prefilter = 0; with_prefilter < 2; with_prefilter++) {
        tc_report *report = scan(rules, scans[_i].json);
        tc_buf found = {0};

        for (size_t i = 0; i < tc_report_finding_count(report); i++)
            tc_buf_printf(&found, "%s|",
                          tc_report_finding_evidence(tc_report_finding_at(report, i), NULL));
        ck_assert_str_eq(tc_buf_text(&found), scans[_i].found);
        ck_assert_int_eq(tc_rules_build_prefilter(rules, NULL), TC_OK);
        tc_buf_free(&found);
        tc_report_free(report);
    }
    tc_rules_free(rules);
}
END_TEST

START_TEST(a_hit_limit_is_not_clean)
{
    tc_rules *rules = load(RULE "any: '(?:a+)+(?:b|c)(?!d)'\n  whole_words: false");
    tc_report *report =
        scan(rules, "[" DESCRIBED("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaabd") "," DESCRIBED(
                        "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaabd") "]");

    ck_assert_uint_eq(tc_report_finding_count(report), 0);
    ck_assert_uint_eq(tc_report_unscanned_count(report), 2);
    tc_report_free(report);
    tc_rules_free(rules);
}
END_TEST

START_TEST(a_quadratic_pattern_is_stopped_on_a_long_text)
{
    tc_rules *rules = load(RULE "any: 'foo.*bar\\s'");
    tc_buf json = {0};

    tc_buf_puts(&json, "{\"name\":\"");
    for (int i = 0; i < 10000; i++)
        tc_buf_puts(&json, "foo ");
    tc_buf_puts(&json, "bar\"}");

    tc_report *report = scan(rules, json.data);

    ck_assert_uint_eq(tc_report_unscanned_count(report), 1);
    tc_report_free(report);
    tc_buf_free(&json);
    tc_rules_free(rules);
}
END_TEST

START_TEST(reports_scores_and_places)
{
    tc_rules *rules = load(RULE "any: a\n- {code: Y, severity: medium, message: n, any: b}");
    tc_report *report = scan(rules, "{\"tools\":[{\"name\":\"clean\"},{\"name\":\"t\",\"title\":"
                                    "\"a b\",\"description\":\"a\"}]}");
    const tc_report_finding *second = tc_report_finding_at(report, 1);

    ck_assert_uint_eq(tc_report_tool_score(report, 0), 0);
    ck_assert_uint_eq(tc_report_tool_score(report, 1), 7 + 3 + 7);
    ck_assert_str_eq(tc_report_tool_name(report, tc_report_finding_tool(second)), "t");
    ck_assert_str_eq(tc_report_finding_code(second), "Y");
    ck_assert_str_eq(tc_report_finding_message(second), "n");
    ck_assert_str_eq(tc_report_finding_location(second), "title");
    ck_assert_int_eq(tc_report_finding_severity(second), TC_MEDIUM);
    /* Label files hold these, so they may never change: printf '1:Y1:t3:a b' | sha256sum */
    ck_assert_str_eq(tc_report_finding_fingerprint(second), "ea58b73ff90b0871834b393e158159e3");
    ck_assert(tc_report_gates(report, TC_HIGH) && !tc_report_gates(report, TC_CRITICAL));
    ck_assert_ptr_null(tc_report_finding_at(report, 3));
    tc_report_free(report);
    tc_rules_free(rules);
}
END_TEST

START_TEST(the_digest_follows_behaviour_alone)
{
    tc_rules *first = load(RULE "any: a b");
    tc_rules *reworded = load("\xef\xbb\xbf# note\r\nrules: [{any: [\"a  b\"], message: other, "
                              "severity: high, code: X}]");
    tc_rules *changed = load(RULE "any: a b\n  scope: clause");

    ck_assert_str_eq(tc_rules_digest(first), tc_rules_digest(reworded));
    ck_assert_str_ne(tc_rules_digest(first), tc_rules_digest(changed));
    tc_rules_free(first);
    tc_rules_free(reworded);
    tc_rules_free(changed);
}
END_TEST

Suite *pack_suite(void)
{
    Suite *suite = suite_create("pack");
    TCase *cases = tcase_create("pack");

    tcase_add_loop_test(cases, names_the_place_and_cause_of_a_mistake, 0, TC_COUNT(mistakes));
    tcase_add_loop_test(cases, finds_what_the_rule_says, 0, TC_COUNT(scans));
    tcase_add_test(cases, a_hit_limit_is_not_clean);
    tcase_add_test(cases, a_quadratic_pattern_is_stopped_on_a_long_text);
    tcase_add_test(cases, reports_scores_and_places);
    tcase_add_test(cases, the_digest_follows_behaviour_alone);
    suite_add_tcase(suite, cases);
    return suite;
}
