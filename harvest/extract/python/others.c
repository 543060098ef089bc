/* Functions that a decorator or from_function serves as a prompt or a resource. */
#include "harvest/extract/core/words.h"
#include "harvest/extract/python/python.h"

/* `first` is the place of the first option: a resource's address, or a prompt's name. */
static void read_function(tc_reading *reading, tc_fields kind, const tc_value *function,
                          const tc_value *options, size_t first)
{
    tc_eval *eval = reading->eval;
    bool prompt = kind == TC_FIELD_PROMPTS;
    const tc_value *name = tc_argument(eval, options, "name", prompt ? first : SIZE_MAX);
    const tc_value *description = tc_argument(eval, options, "description", SIZE_MAX);

    if (!tc_read_other(reading, kind,
                       tc_value_absent(name) ? tc_member(eval, function, TC_STR("__name__")) : name,
                       prompt ? NULL : tc_argument(eval, options, "uri", first), options))
        return;
    if (tc_value_absent(description))
        tc_reading_field(reading, TC_FIELD_DESCRIPTION,
                         tc_member(eval, function, TC_STR("__doc__")));
    if (!prompt)
        return;
    reading->field = TC_FIELD_INPUT_SCHEMA;
    reading->plain_notes = true;
    tc_reading_set(reading, TC_FIELD_INPUT_SCHEMA,
                   tc_python_signature_schema(reading, function, NULL));
    tc_reading_arguments(reading);
}

void tc_python_read_other(tc_reading *reading)
{
    const tc_node *call = reading->site,
                  *options = call->left->kind == TC_NODE_CALL ? call->left : NULL;
    const tc_node *callee = options ? options->left : call->left;
    bool converts = !options && tc_str_is(tc_node_name(callee), "from_function");
    tc_str name = tc_node_name(converts ? callee->left : callee);
    tc_eval *eval = reading->eval;
    const tc_value *arguments, *function;

    if (callee->kind != TC_NODE_MEMBER || !tc_reading_trusted(reading) ||
        !(converts ? tc_mentions(name, "Prompt Resource")
                   : tc_word_in(name, "prompt resource add_resource_fn")))
        return;
    arguments = tc_evaluate_items(eval, call, NULL);
    function = tc_argument(eval, arguments, "fn", 0);
    if (function->kind == TC_VALUE_FUNCTION || (options && function->needs))
        read_function(reading, tc_mentions(name, "prompt") ? TC_FIELD_PROMPTS : TC_FIELD_RESOURCES,
                      function, options ? tc_evaluate_items(eval, options, NULL) : arguments,
                      !options);
}
