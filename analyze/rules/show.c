#include "analyze/rules/show.h"
#include "analyze/detect/show_hit.h"

#include "base/escape.h"
#include "base/json/json.h"
#include "base/version.h"
#include "output/table.h"
#include "scanner/definition/fields.h"

enum { SHOWN_DIGEST = 12 };

json_t *tc_pack_json(const tc_rules *rules)
{
    return json_pack("{so ss ss}", "pack", tc_json_text(tc_rules_name(rules)), "pack_digest",
                     tc_rules_digest(rules), "version", TC_VERSION);
}

json_t *tc_rule_info_json(const tc_rule_info *rule)
{
    return json_pack("{ss ss ss so so so ss}", "id", rule->id, "code", rule->code, "severity",
                     tc_severity_name(rule->severity), "message", tc_json_text(rule->message),
                     "reason", tc_json_text(rule->reason), "needs", tc_fields_to_json(rule->needs),
                     "digest", rule->digest);
}

json_t *tc_rule_json(const tc_rules *rules, size_t index)
{
    json_t *rule = tc_rule_info_json(tc_rules_at(rules, index));

    if (json_object_update_missing_new(rule, tc_rule_as_written(rules, index)) != 0) {
        json_decref(rule);
        return NULL;
    }
    return tc_json_with(rule, "words", tc_rule_word_lists(rules, index));
}

void tc_put_pack_heading(tc_buf *out, tc_style style, const tc_rules *rules)
{
    tc_str description = tc_str_trim(tc_str_of(tc_rules_description(rules)));

    tc_put_tinted(out, style, TC_TINT_BOLD, tc_str_of(tc_rules_name(rules)));
    tc_buf_printf(out, " (%.*s), ", SHOWN_DIGEST, tc_rules_digest(rules));
    tc_put_counted(out, tc_rules_count(rules), "rule");
    tc_buf_putc(out, '\n');
    if (description.len > 0)
        tc_put_wrapped(out, style, 0, description);
}

void tc_put_rule_table(tc_buf *out, tc_style style, const tc_rules *rules)
{
    tc_table table = {.columns = "id|code|severity|message"};

    tc_put_pack_heading(out, style, rules);
    tc_buf_putc(out, '\n');
    for (size_t i = 0; i < tc_rules_count(rules); i++) {
        const tc_rule_info *rule = tc_rules_at(rules, i);

        tc_table_text(&table, rule->id);
        tc_table_text(&table, rule->code);
        tc_buf_puts(tc_table_cell(&table, tc_severity_tint(rule->severity)),
                    tc_severity_name(rule->severity));
        tc_table_text(&table, rule->message);
    }
    tc_put_table(out, style, &table);
}

static void put_value(tc_buf *out, const json_t *value)
{
    if (tc_json_str(value).ptr)
        tc_put_visible(out, tc_str_trim(tc_json_str(value)));
    else
        tc_json_write(out, value, TC_JSON_INERT);
    tc_buf_putc(out, '\n');
}

static void put_members(tc_buf *out, tc_style style, size_t indent, const json_t *object)
{
    const char *key;
    json_t *value;

    json_object_foreach((json_t *)object, key, value) {
        if (!tc_json_has_content(value))
            continue;
        tc_buf_repeat(out, ' ', indent);
        tc_put_tinted(out, style, TC_TINT_DIM, tc_str_of(key));
        if (strcmp(key, "words") == 0 && json_is_object(value)) {
            tc_buf_puts(out, ":\n");
            put_members(out, style, indent + 2, value);
        } else if (json_is_array(value)) {
            tc_buf_puts(out, ":\n");
            for (size_t i = 0; i < json_array_size(value); i++) {
                tc_buf_printf(out, "%*s- ", (int)indent + 2, "");
                put_value(out, json_array_get(value, i));
            }
        } else {
            tc_buf_puts(out, ": ");
            put_value(out, value);
        }
    }
}

void tc_put_rule(tc_buf *out, tc_style style, const tc_rules *rules, size_t index)
{
    json_t *rule = tc_rule_json(rules, index);

    out->failed |= !rule;
    tc_buf_putc(out, '\n');
    tc_put_tinted(out, style, TC_TINT_BOLD, tc_str_of(tc_rules_at(rules, index)->id));
    tc_buf_putc(out, '\n');
    json_object_del(rule, "id");
    json_object_del(rule, "digest");
    put_members(out, style, 2, rule);
    json_decref(rule);
}

static const char *problem_of(const tc_example_failure *failure)
{
    if (failure->undecided)
        return "could not decide";
    return failure->example.must_flag ? "did not flag" : "did not pass";
}

static void put_failure(tc_buf *out, tc_style style, const tc_rules *rules,
                        const tc_example_failure *failure)
{
    const json_t *tool = json_array_get(failure->example.tools, 0);
    const json_t *description = json_object_get(tool, "description");

    tc_put_visible(out, tc_str_of(failure->example.file));
    tc_buf_printf(out, ":%zu: %s ", failure->example.line, tc_rules_at(rules, failure->rule)->id);
    tc_put_tinted(out, style, TC_TINT_RED, tc_str_of(problem_of(failure)));
    tc_buf_puts(out, ": ");
    put_value(out, description ? description : tool);
}

void tc_put_pack_test(tc_buf *out, tc_style style, const tc_rules *rules, const tc_pack_test *test)
{
    for (size_t i = 0; i < test->failure_count; i++)
        put_failure(out, style, rules, &test->failures[i]);
    for (size_t i = 0; i < tc_rules_count(rules); i++)
        if (tc_rule_example_count(rules, i) == 0)
            tc_buf_printf(out, "%s has no examples\n", tc_rules_at(rules, i)->id);
    tc_put_visible(out, tc_str_of(tc_rules_name(rules)));
    tc_buf_puts(out, ": ");
    tc_put_counted(out, tc_rules_count(rules), "rule");
    tc_buf_puts(out, ", ");
    tc_put_counted(out, test->example_count, "example");
    tc_buf_printf(out, ", %zu failed\n", test->failure_count);
}

json_t *tc_pack_test_json(const tc_rules *rules, const tc_pack_test *test)
{
    json_t *failures = json_array(), *untested = json_array();

    for (size_t i = 0; i < test->failure_count; i++) {
        const tc_example_failure *failure = &test->failures[i];

        failures = tc_json_push(failures, json_pack("{ss so so ss sO}", "id",
                                                    tc_rules_at(rules, failure->rule)->id, "file",
                                                    tc_json_text(failure->example.file), "line",
                                                    tc_json_count(failure->example.line), "problem",
                                                    problem_of(failure), "tool",
                                                    json_array_get(failure->example.tools, 0)));
    }
    for (size_t i = 0; i < tc_rules_count(rules); i++)
        if (tc_rule_example_count(rules, i) == 0)
            untested = tc_json_push(untested, json_string(tc_rules_at(rules, i)->id));

    json_t *document =
        tc_json_with(tc_pack_json(rules), "examples", tc_json_count(test->example_count));

    document = tc_json_with(document, "failures", failures);
    return tc_json_with(document, "without_examples", untested);
}
