/* The SDK's calls that register a prompt or a resource. */
#include "harvest/extract/core/words.h"
#include "harvest/extract/javascript/javascript.h"

/* prompt(name, [description], [shape], handler), or registerPrompt(name, options, handler). */
static void read_prompt(tc_reading *reading, const tc_value *arguments, bool has_options)
{
    tc_eval *eval = reading->eval;
    const tc_value *second = arguments->count > 2 ? tc_value_at(eval, arguments, 1) : &tc_undefined;
    const tc_value *shape = second;

    if (!tc_read_other(reading, TC_FIELD_PROMPTS, tc_value_at(eval, arguments, 0), NULL,
                       has_options ? second : &tc_empty_list))
        return;
    if (has_options) {
        shape = tc_reading_member(reading, second, "argsSchema");
    } else if (second->kind != TC_VALUE_OBJECT) {
        tc_reading_field(reading, TC_FIELD_DESCRIPTION, second);
        shape = arguments->count > 3 ? tc_value_at(eval, arguments, 2) : &tc_undefined;
    }
    tc_reading_field(reading, TC_FIELD_INPUT_SCHEMA, shape);
    tc_reading_arguments(reading);
}

/* resource(name, address or template, [options], handler), and registerResource likewise. */
static void read_resource(tc_reading *reading, const tc_value *arguments)
{
    tc_eval *eval = reading->eval;
    const tc_value *uri = tc_value_at(eval, arguments, 1);

    tc_read_other(reading, TC_FIELD_RESOURCES, tc_value_at(eval, arguments, 0),
                  uri->kind == TC_VALUE_APPLIED ? tc_value_at(eval, uri, 0) : uri,
                  arguments->count > 3 ? tc_value_at(eval, arguments, 2) : &tc_empty_list);
}

void tc_javascript_read_other(tc_reading *reading)
{
    const tc_node *call = reading->site, *callee = call->left;
    bool registers = tc_word_in(callee->text, "registerPrompt registerResource");

    /* Other libraries have a prompt() too, so the shorter names need a server before them. */
    if (callee->kind != TC_NODE_MEMBER || call->count < 2 || !tc_reading_trusted(reading) ||
        !(registers ||
          (tc_word_in(callee->text, "prompt resource") &&
           (reading->affinity.mcp || tc_mentions(tc_node_name(callee->left), "server mcp")) &&
           !tc_mentions(tc_node_name(callee->left), "window inquirer"))) ||
        tc_evaluate(reading->eval, callee, NULL)->kind == TC_VALUE_FUNCTION ||
        (callee->left->kind == TC_NODE_THIS))
        return;
    if (tc_ends_in(callee->text, "prompt"))
        read_prompt(reading, tc_evaluate_items(reading->eval, call, NULL), registers);
    else
        read_resource(reading, tc_evaluate_items(reading->eval, call, NULL));
}
