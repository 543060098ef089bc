/* mcp-go's instructions, prompts and resources, which are given as options. */
#include "harvest/extract/core/words.h"
#include "harvest/extract/go/go.h"

static void apply_option(tc_reading *reading, json_t *schema, const tc_value *option)
{
    const tc_value *first = tc_value_at(reading->eval, option, 0);
    tc_str name = tc_value_callee(option);
    json_t *property;

    reading->field = TC_FIELD_DESCRIPTION;
    if (option->kind != TC_VALUE_APPLIED) {
        tc_reading_doubt(reading, option);
    } else if (tc_ends_in(name, "Description Title")) {
        tc_reading_field(reading, tc_ends_in(name, "Title") ? TC_FIELD_TITLE : TC_FIELD_DESCRIPTION,
                         first);
    } else if (tc_str_is(name, "WithArgument")) {
        reading->field = TC_FIELD_INPUT_SCHEMA;
        property = tc_schema_new(reading, NULL);
        for (size_t i = 1; i < option->count; i++)
            if (tc_ends_in(tc_value_callee(option->items[i].value), "Description"))
                tc_reading_put_value(reading, property, "description",
                                     tc_value_at(reading->eval, option->items[i].value, 0));
        if (first->kind != TC_VALUE_STRING || option->open)
            tc_reading_doubt(reading, first);
        tc_schema_add(reading, schema, first->text, property, false);
    }
}

void tc_go_read_other(tc_reading *reading)
{
    tc_str name = tc_node_name(reading->site->left);
    size_t at = !tc_str_is(name, "NewPrompt"); /* a resource's address comes before its name */
    tc_eval *eval = reading->eval;
    const tc_value *arguments;
    json_t *schema;

    if (!reading->affinity.mcp ||
        !tc_word_in(name, "WithInstructions NewPrompt NewResource NewResourceTemplate") ||
        !tc_mentions(tc_value_root(tc_evaluate(eval, reading->site->left, NULL)), "mcp"))
        return;
    arguments = tc_evaluate_items(eval, reading->site, NULL);
    if (tc_str_is(name, "WithInstructions")) {
        tc_read_instructions(reading, tc_value_at(eval, arguments, 0));
        return;
    }
    if (!tc_read_other(reading, at ? TC_FIELD_RESOURCES : TC_FIELD_PROMPTS,
                       tc_value_at(eval, arguments, at),
                       at ? tc_value_at(eval, arguments, 0) : NULL, &tc_empty_list))
        return;
    schema = tc_schema_new(reading, "object");
    for (size_t i = at + 1; i < arguments->count; i++)
        apply_option(reading, schema, arguments->items[i].value);
    if (arguments->unseen)
        apply_option(reading, schema, tc_value_because(eval, arguments));
    tc_reading_set(reading, TC_FIELD_INPUT_SCHEMA, schema);
    tc_reading_arguments(reading);
}
