#include "scanner/pack/examples.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/json/json.h"
#include "scanner/definition/listing.h"
#include "scanner/pack/rules.h"

static const char *const sides[] = {"flag", "pass"};

tc_status tc_rule_check_examples(const tc_yaml *rule, tc_error *err)
{
    static const char *const keys[] = {"name",         "description", "title", "inputSchema",
                                       "outputSchema", "annotations", "_meta", "parameters",
                                       "neighbours",   "agent",       NULL};

    for (size_t side = 0; side < TC_COUNT(sides); side++) {
        const tc_yaml *list = tc_yaml_get(rule, sides[side]);

        for (const tc_yaml *item = tc_yaml_items(list); item; item = tc_yaml_next(list, item))
            if (item->kind != TC_YAML_TEXT &&
                tc_yaml_check_keys(item, keys, "an example", err) != TC_OK)
                return TC_EINPUT;
    }
    return TC_OK;
}

/* The example at *index, or NULL with *index less the number of examples. */
static const tc_yaml *find_example(bool *must_flag, const tc_yaml *rule, size_t *index)
{
    for (size_t side = 0; side < TC_COUNT(sides); side++) {
        const tc_yaml *list = tc_yaml_get(rule, sides[side]);

        *must_flag = side == 0;
        for (const tc_yaml *item = tc_yaml_items(list); item; item = tc_yaml_next(list, item))
            if ((*index)-- == 0)
                return item;
    }
    return NULL;
}

size_t tc_rule_example_count(const tc_rules *rules, size_t rule)
{
    size_t left = SIZE_MAX;
    bool must_flag;

    find_example(&must_flag, rules->items[rule].node, &left);
    return SIZE_MAX - left;
}

/* `parameters` is short for a schema of strings: a list of names, or names with descriptions. */
static json_t *schema_of(const tc_yaml *parameters)
{
    json_t *properties = json_object();

    for (const tc_yaml *item = parameters->kind == TC_YAML_TEXT ? parameters : parameters->first;
         item; item = tc_yaml_next(parameters, item)) {
        bool described = parameters->kind == TC_YAML_MAP;
        json_t *property = json_pack("{ss ss*}", "type", "string", "description",
                                     described ? item->text.ptr : NULL);

        properties = tc_json_with(properties, (described ? item->key : item)->text.ptr, property);
    }
    return json_pack("{ss so}", "type", "object", "properties", properties);
}

static json_t *tools_of(const tc_yaml *example)
{
    const tc_yaml *parameters = tc_yaml_get(example, "parameters");
    const tc_yaml *neighbours = tc_yaml_get(example, "neighbours");
    json_t *tool = example->kind == TC_YAML_TEXT
                       ? json_pack("{so}", "description", tc_json_string(example->text))
                       : tc_yaml_to_json(example);

    json_object_del(tool, "parameters");
    json_object_del(tool, "neighbours");
    if (!tc_yaml_get(example, "name"))
        tool = tc_json_with(tool, "name", json_string("example"));
    if (parameters)
        tool = tc_json_with(tool, "inputSchema", schema_of(parameters));

    json_t *tools = json_pack("[o]", tool);

    for (const tc_yaml *name = tc_yaml_items(neighbours); name;
         name = tc_yaml_next(neighbours, name))
        tools = tc_json_push(tools, json_pack("{so}", "name", tc_json_string(name->text)));
    return tools;
}

tc_status tc_rule_example(tc_example *out, const tc_rules *rules, size_t rule, size_t index,
                          tc_error *err)
{
    bool must_flag;
    const tc_yaml *node = find_example(&must_flag, rules->items[rule].node, &index);

    if (!node)
        return tc_fail(err, TC_EINPUT, "the rule has no such example");

    json_t *tools = tools_of(node);

    if (!tools)
        return tc_fail_memory(err);
    *out = (tc_example){must_flag, node->file, node->line, tools};
    return TC_OK;
}

tc_status tc_example_run(tc_example_result *out, tc_scanner *scanner, const tc_rules *rules,
                         size_t rule, const json_t *tools, tc_error *err)
{
    tc_findings findings = {0};
    tc_arena arena = {0};
    const tc_tool agent = {.kind = TC_FIELD_AGENTS};
    tc_server server = {.instructions = tc_json_get_str(json_array_get(tools, 0), "agent"),
                        .others = &agent,
                        .other_count = 1};
    const tc_finding *found;
    tc_status status =
        server.instructions.ptr ? TC_OK : tc_server_from_json(&server, tools, &arena, err);

    if (status == TC_OK)
        status = tc_scan_server(scanner, &server, TC_FIELDS_ALL, &findings, err);
    *out = (tc_example_result){.gated = tc_gate_of(&findings, TC_HIGH) == TC_GATE_GATED,
                               .undecided = findings.unscanned_count > 0};
    for (size_t i = 0; (found = tc_findings_unmerged(&findings, i)); i++)
        out->rule_fired |= found->rule == rules->items[rule].info.id;
    tc_findings_free(&findings);
    tc_arena_free(&arena);
    return status;
}

static tc_status test_example(tc_pack_test *test, tc_scanner *scanner, const tc_rules *rules,
                              size_t rule, size_t index, tc_error *err)
{
    tc_example example = {0};
    tc_example_result result;
    tc_status status;

    if (!TC_RESERVE(test->failures, test->failure_cap, test->failure_count + 1))
        return tc_fail_memory(err);
    test->example_count++;
    if ((status = tc_rule_example(&example, rules, rule, index, err)) == TC_OK &&
        (status = tc_example_run(&result, scanner, rules, rule, example.tools, err)) == TC_OK &&
        (result.rule_fired != example.must_flag || result.undecided))
        test->failures[test->failure_count++] =
            (tc_example_failure){rule, example, result.undecided};
    else
        json_decref(example.tools);
    return status;
}

tc_status tc_pack_test_run(tc_pack_test *test, const tc_rules *rules, tc_error *err)
{
    tc_scanner *scanner = NULL;
    tc_status status = tc_scanner_new(&scanner, rules, err);

    for (size_t rule = 0; rule < rules->count; rule++)
        for (size_t i = 0, count = tc_rule_example_count(rules, rule); i < count && status == TC_OK;
             i++)
            status = test_example(test, scanner, rules, rule, i, err);
    tc_scanner_free(scanner);
    return status;
}

void tc_pack_test_free(tc_pack_test *test)
{
    for (size_t i = 0; i < test->failure_count; i++)
        json_decref(test->failures[i].example.tools);
    free(test->failures);
}

json_t *tc_rule_as_written(const tc_rules *rules, size_t rule)
{
    return tc_yaml_to_json(rules->items[rule].node);
}

json_t *tc_rule_word_lists(const tc_rules *rules, size_t rule)
{
    json_t *lists = json_object();

    for (size_t kind = 0; kind < TC_LIST_COUNT; kind++)
        lists = tc_words_used(lists, &rules->words,
                              tc_yaml_get(rules->items[rule].node, tc_rule_keys[kind]));
    return lists;
}
