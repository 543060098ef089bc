#include "analyze/rules/show.h"

#include <strings.h>

#include "analyze/detect/show_hit.h"
#include "base/json/json.h"
#include "base/version.h"
#include "scanner/definition/fields.h"

#define RULE_COLUMNS "id,code,severity,message,reason"

enum { SHOWN_DIGEST = 12 };

static json_t *pack_json(const tc_rules *rules)
{
    return json_pack("{so ss ss}", "pack", tc_json_text(tc_rules_name(rules)), "pack_digest",
                     tc_rules_digest(rules), "version", TC_VERSION);
}

static json_t *info_json(const tc_rule_info *rule)
{
    return json_pack("{ss ss ss so so so ss}", "id", rule->id, "code", rule->code, "severity",
                     tc_severity_name(rule->severity), "message", tc_json_text(rule->message),
                     "reason", tc_json_text(rule->reason), "needs", tc_fields_to_json(rule->needs),
                     "digest", rule->digest);
}

static json_t *rule_json(const tc_rules *rules, size_t index)
{
    json_t *rule = info_json(tc_rules_at(rules, index));

    if (json_object_update_missing_new(rule, tc_rule_as_written(rules, index)) != 0) {
        json_decref(rule);
        return NULL;
    }
    return tc_json_with(rule, "words", tc_rule_word_lists(rules, index));
}

static void show_heading(tc_doc *doc, const tc_rules *rules)
{
    tc_str description = tc_str_trim(tc_str_of(tc_rules_description(rules)));
    tc_buf *words = tc_doc_heading(doc, 1);

    tc_buf_printf(words, "%s (%.*s), ", tc_rules_name(rules), SHOWN_DIGEST, tc_rules_digest(rules));
    tc_put_counted(words, tc_rules_count(rules), "rule");
    if (description.len > 0)
        tc_buf_put(tc_doc_say(doc, TC_TINT_NONE), description);
    tc_doc_gap(doc);
    tc_doc_stamp(doc, pack_json(rules));
}

void tc_show_rule_list(tc_doc *doc, const tc_rules *rules)
{
    const tc_rule_info *rule;

    show_heading(doc, rules);
    tc_doc_list(doc, "rules", RULE_COLUMNS);
    tc_doc_table(doc, "`id|`code|severity|message");
    for (size_t i = 0; (rule = tc_rules_at(rules, i)); i++) {
        tc_doc_row(doc, info_json(rule));
        tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), rule->id);
        tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), rule->code);
        tc_buf_puts(tc_doc_cell(doc, tc_severity_tint(rule->severity)),
                    tc_severity_name(rule->severity));
        tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), rule->message);
    }
    tc_doc_gap(doc);

    tc_buf *words = tc_doc_fact(doc, "Built-in packs");

    for (size_t i = 0; tc_rules_builtin(words, i); i++)
        tc_buf_puts(words, ", ");
    tc_buf_truncate(words, words->len - strlen(", "));
}

static void put_value(tc_buf *out, const json_t *value)
{
    if (tc_json_str(value).ptr)
        tc_buf_put(out, tc_str_trim(tc_json_str(value)));
    else
        tc_json_write(out, value, 0);
}

static void show_members(tc_doc *doc, size_t depth, json_t *object)
{
    tc_json_each_member(key, value, object) {
        if (!tc_json_has_content(value))
            continue;
        tc_doc_line(doc, depth);

        tc_buf *words = tc_doc_mark(doc, TC_TINT_DIM, tc_str_of(key.ptr));

        tc_buf_putc(words, ':');
        if (strcmp(key.ptr, "words") == 0 && json_is_object(value)) {
            show_members(doc, depth + 1, value);
        } else if (!json_is_array(value)) {
            tc_buf_putc(words, ' ');
            put_value(words, value);
        }
        tc_json_each(item, value) {
            tc_buf_puts(words = tc_doc_line(doc, depth + 1), "- ");
            put_value(words, item);
        }
    }
}

bool tc_rule_is_named(const tc_rule_info *rule, const char *name)
{
    return !name || strcasecmp(rule->id, name) == 0 || strcasecmp(rule->code, name) == 0;
}

void tc_show_rules(tc_doc *doc, const tc_rules *rules, const char *name)
{
    const tc_rule_info *rule;

    show_heading(doc, rules);
    tc_doc_list(doc, "rules", RULE_COLUMNS);
    for (size_t i = 0; (rule = tc_rules_at(rules, i)); i++) {
        if (!tc_rule_is_named(rule, name))
            continue;

        json_t *whole = rule_json(rules, i);

        tc_doc_row(doc, json_copy(whole));
        tc_buf_puts(tc_doc_heading(doc, 2), rule->id);
        json_object_del(whole, "id");
        json_object_del(whole, "digest");
        show_members(doc, 1, whole);
        json_decref(whole);
    }
}

static void show_failure(tc_doc *doc, const char *id, const tc_example_failure *failure)
{
    const tc_example *example = &failure->example;
    const char *problem = example->must_flag ? "did not flag" : "did not pass";
    json_t *tool = json_array_get(example->tools, 0);
    const json_t *description = json_object_get(tool, "description");
    tc_buf *words = tc_doc_line(doc, 0);

    if (failure->undecided)
        problem = "could not decide";
    tc_buf_printf(words, "%s:%zu: %s ", example->file, example->line, id);
    tc_buf_puts(tc_doc_mark(doc, TC_TINT_RED, tc_str_of(problem)), ": ");
    put_value(words, description ? description : tool);
    tc_doc_row(doc,
               json_pack("{ss so so ss sO}", "id", id, "file", tc_json_text(example->file), "line",
                         tc_json_count(example->line), "problem", problem, "tool", tool));
}

void tc_show_pack_test(tc_doc *doc, const tc_rules *rules, const tc_pack_test *test)
{
    const tc_rule_info *rule;

    tc_doc_stamp(doc, pack_json(rules));
    tc_doc_set(doc, "examples", tc_json_count(test->example_count));
    tc_doc_list(doc, "failures", NULL);
    for (size_t i = 0; i < test->failure_count; i++)
        show_failure(doc, tc_rules_at(rules, test->failures[i].rule)->id, &test->failures[i]);
    tc_doc_list(doc, "without_examples", NULL);
    for (size_t i = 0; (rule = tc_rules_at(rules, i)); i++) {
        if (tc_rule_example_count(rules, i) > 0)
            continue;
        tc_buf_printf(tc_doc_line(doc, 0), "%s has no examples", rule->id);
        tc_doc_row(doc, json_string(rule->id));
    }

    tc_put_words(tc_doc_line(doc, 0), "$s: $c, $c, $i failed", tc_rules_name(rules),
                 tc_rules_count(rules), "rule", test->example_count, "example",
                 test->failure_count);
}
