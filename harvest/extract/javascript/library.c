/* Functions of JavaScript's standard library, and of packages that shape text. */
#include "harvest/extract/core/words.h"
#include "harvest/extract/javascript/javascript.h"

/* The template tags of the common-tags package. */
static const tc_value *tagged(const tc_builtin *call, const tc_value *text)
{
    tc_builtin trim = {call->eval, call->language, TC_STR("trim"), NULL, &tc_empty_list};

    if (text->kind != TC_VALUE_STRING)
        return tc_value_because(call->eval, text);
    /* These two indent what is put into the template, so only plain text is read. */
    if (tc_word_in(call->name, "source codeBlock"))
        return tc_node_is(text->node, TC_NODE_STRING)
                   ? tc_dedent(call->eval, text, TC_DEDENT_TRIMMED)
                   : &tc_unknown;
    if (tc_str_is(call->name, "oneLine"))
        trim.receiver =
            tc_replace_pattern(call->eval, text->text, TC_STR("/\\n\\s*/g"), TC_STR(" "));
    else
        trim.receiver =
            tc_replace_pattern(call->eval, text->text, TC_STR("/^[ \\t]+/gm"), TC_STR(""));
    return tc_string_method(&trim);
}

static const tc_value *text_function(const tc_builtin *call)
{
    tc_str owner = tc_value_callee(call->receiver);

    if (tc_str_is(call->name, "String") && !owner.len)
        return tc_string_as_method(call, TC_STR("toString"));
    if (tc_str_is(owner, "common-tags") &&
        tc_word_in(call->name, "source codeBlock oneLine stripIndents"))
        return tagged(call, tc_builtin_argument(call, 0));
    if (tc_word_in(call->name, "dedent ts-dedent outdent stripIndent"))
        return tc_dedent(call->eval, tc_builtin_argument(call, 0), TC_DEDENT_TRIMMED);
    return NULL;
}

const tc_value *tc_javascript_function(const tc_builtin *call)
{
    tc_str owner = call->receiver->text;
    const tc_value *text = call->arguments->count == 1 ? text_function(call) : NULL;

    if (text)
        return text;
    if (tc_str_is(call->name, "Map") || tc_word_in(call->name, "__spreadValues __spreadProps"))
        return tc_builtin_merge(call);
    if (tc_word_in(call->name, "structuredClone __name") ||
        (tc_str_is(owner, "Promise") && tc_str_is(call->name, "resolve")) ||
        (tc_str_is(owner, "Array") && tc_str_is(call->name, "from") && call->arguments->count == 1))
        return tc_builtin_argument(call, 0);
    if (!tc_str_is(owner, "Object"))
        return NULL;
    if (tc_word_in(call->name, "keys values entries"))
        return tc_entries(call->eval, tc_builtin_argument(call, 0), call->name);
    if (tc_word_in(call->name, "assign fromEntries"))
        return tc_builtin_merge(call);
    return tc_word_in(call->name, "freeze seal") ? tc_builtin_argument(call, 0) : NULL;
}
