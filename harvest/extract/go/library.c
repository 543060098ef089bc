/* Functions of Go's standard library, and helpers that every project has. */
#include "harvest/extract/core/words.h"
#include "harvest/extract/go/go.h"

/* Go's heredoc.Doc. */
static const tc_value *here_document(tc_eval *eval, const tc_value *text)
{
    if (text->kind != TC_VALUE_STRING)
        return tc_value_because(eval, text);
    if (tc_str_starts(text->text, "\n"))
        return tc_dedent(eval, tc_value_string(eval, tc_str_slice(text->text, 1, text->text.len)),
                         TC_DEDENT_TEXTWRAP);
    return tc_str_contains(text->text, "\n ") || tc_str_contains(text->text, "\n\t") ? &tc_unknown
                                                                                     : text;
}

static const tc_value *appended(const tc_builtin *call)
{
    tc_builder list = {.value.kind = TC_VALUE_LIST};

    if (!tc_value_absent(tc_builtin_argument(call, 0)))
        tc_builder_spread(call->eval, &list, tc_builtin_argument(call, 0), false);
    for (size_t i = 1; i < call->arguments->count; i++)
        tc_builder_add(call->eval, &list, call->arguments->items[i].value);
    if (call->arguments->open)
        tc_builder_open(&list, call->arguments);
    return tc_value_keep(call->eval, list.value);
}

/* mcp.ToBoolPtr(true), jsonschema.Ptr(1.0), ptr.To(false), aws.String("x") and their like. */
static bool takes_address(const tc_builtin *call)
{
    return call->arguments->count == 1 &&
           (tc_mentions(call->name, "ptr pointer") ||
            tc_word_in(call->name, "new To Of Ref Bool String string bool int int64 float64 "
                                   "RawMessage"));
}

const tc_value *tc_go_function(const tc_builtin *call)
{
    const tc_value *first = tc_builtin_argument(call, 0);
    tc_str owner = tc_value_callee(call->receiver);

    if (tc_str_is(owner, "fmt") && tc_str_is(call->name, "Sprintf"))
        return tc_printf(call->eval, first, call->arguments, 1, call->language);
    if (tc_str_is(owner, "strings") && tc_str_is(call->name, "Join"))
        return tc_join(call->eval, first, tc_builtin_argument(call, 1), call->language);
    if (tc_str_is(owner, "strings"))
        return tc_string_as_method(call, call->name);
    if (tc_str_is(call->name, "Itoa"))
        return tc_string_as_method(call, TC_STR("toString"));
    if (tc_mentions(owner, "heredoc") && tc_str_is(call->name, "Doc"))
        return here_document(call->eval, first);
    if (tc_str_is(call->name, "append"))
        return appended(call);
    if (tc_str_is(call->name, "make") && call->arguments->node->count &&
        call->arguments->node->items[0]->kind == TC_NODE_UNARY) {
        bool map = tc_str_is(call->arguments->node->items[0]->text, "map");

        return tc_value_keep(call->eval, (tc_value){.kind = map ? TC_VALUE_OBJECT : TC_VALUE_LIST});
    }
    /* ToolName.String() is a method, and has no argument. */
    return takes_address(call) && (tc_value_known(first) || first->needs) ? first : NULL;
}
