#include "harvest/extract/core/library/library.h"
#include "harvest/extract/core/words.h"
#include "harvest/extract/python/python.h"

static const tc_value *type_name(tc_eval *eval, const tc_value *value)
{
    static const char *const names[TC_VALUE_MODULE + 1] = {
        [TC_VALUE_UNDEFINED] = "undefined", [TC_VALUE_BOOLEAN] = "boolean",
        [TC_VALUE_NUMBER] = "number",       [TC_VALUE_STRING] = "string",
        [TC_VALUE_FUNCTION] = "function",   [TC_VALUE_CLASS] = "function",
    };

    return tc_value_string(eval, tc_str_of(names[value->kind] ? names[value->kind] : "object"));
}

/* Python's // and Go's / agree on whole numbers that are not negative. */
static bool divides_wholly(const tc_node *node, double a, double b)
{
    return a >= 0 && a < 1e15 && b >= 1 &&
           tc_str_is(node->text, tc_node_language(node) == TC_LANGUAGE_GO ? "/" : "//");
}

const tc_value *tc_evaluate_unary(tc_eval *eval, const tc_node *node, const tc_frame *frame)
{
    const tc_value *operand = tc_evaluate(eval, node->left, frame);
    tc_value negated = *operand;

    if (!tc_value_known(operand))
        return tc_value_because(eval, operand);
    if (tc_str_is(node->text, "!"))
        return tc_value_boolean(!tc_value_true(operand, tc_node_language(node)));
    if (tc_str_starts(node->text, ":") || tc_str_starts(node->text, "!"))
        return tc_python_formatted(eval, operand, node->text);
    if (tc_str_is(node->text, "typeof"))
        return type_name(eval, operand);
    if (!tc_str_is(node->text, "-") || operand->kind != TC_VALUE_NUMBER)
        return &tc_unknown;
    negated.number = -operand->number;
    return tc_value_keep(eval, negated);
}

/* Go leaves a field that a literal omits at its type's zero value. */
static bool is_zero(const tc_value *value)
{
    return !tc_value_true(value, TC_LANGUAGE_GO);
}

static const tc_value *compare(const tc_node *node, const tc_value *left, const tc_value *right)
{
    bool loose = tc_word_in(node->text, "== !=") && tc_node_language(node) != TC_LANGUAGE_PYTHON;
    bool same;

    if (tc_value_absent(left) || tc_value_absent(right)) {
        if (tc_node_language(node) == TC_LANGUAGE_GO)
            same = is_zero(left) && is_zero(right);
        else if (tc_word_in(node->text, "=== !=="))
            same = left->kind == right->kind;
        else
            same = tc_value_absent(left) && tc_value_absent(right);
    } else if (left->kind > TC_VALUE_STRING || (loose && left->kind != right->kind)) {
        return &tc_unknown;
    } else if (left->kind == TC_VALUE_STRING) {
        same = right->kind == TC_VALUE_STRING && tc_str_equal(left->text, right->text);
    } else {
        same = left->kind == right->kind && left->number == right->number;
    }
    return tc_value_boolean(same == tc_word_in(node->text, "== === is"));
}

static const tc_value *arithmetic(tc_eval *eval, const tc_node *node, const tc_value *left,
                                  const tc_value *right)
{
    tc_value result = {.kind = TC_VALUE_NUMBER};
    double a = left->number, b = right->number;

    if (tc_word_in(node->text, "< <= > >="))
        return tc_value_boolean(a == b ? node->text.len == 2
                                       : (a < b) == (node->text.ptr[0] == '<'));
    /* Past this, the languages differ on fractions and on division. */
    if (left->text.len || right->text.len)
        return &tc_unknown;
    if (tc_str_is(node->text, "+"))
        result.number = a + b;
    else if (tc_str_is(node->text, "-"))
        result.number = a - b;
    else if (tc_str_is(node->text, "*"))
        result.number = a * b;
    else if (tc_str_is(node->text, "/") && b != 0 && tc_node_language(node) < TC_LANGUAGE_PYTHON)
        result.number = a / b;
    else if (divides_wholly(node, a, b))
        result.number = (double)(int64_t)(a / b);
    else
        return &tc_unknown;
    return tc_value_keep(eval, result);
}

static const tc_value *combine(tc_eval *eval, tc_value_kind kind, const tc_value *left,
                               const tc_value *right)
{
    tc_builder both = {.value.kind = kind};

    tc_builder_spread(eval, &both, left, kind == TC_VALUE_OBJECT);
    tc_builder_spread(eval, &both, right, kind == TC_VALUE_OBJECT);
    return tc_value_keep(eval, both.value);
}

static const tc_value *pair_of(tc_eval *eval, tc_value shape, const tc_value *left,
                               const tc_value *right)
{
    tc_builder both = {.value = shape};

    tc_builder_add(eval, &both, left);
    tc_builder_add(eval, &both, right);
    return tc_value_keep(eval, both.value);
}

static const tc_value *python_in(tc_eval *eval, const tc_value *part, const tc_value *whole,
                                 bool wanted)
{
    tc_builder arguments = {.value.kind = TC_VALUE_LIST};
    const tc_value *found;

    if (whole->kind == TC_VALUE_OBJECT)
        whole = tc_entries(eval, whole, TC_STR("keys"));
    tc_builder_add(eval, &arguments, part);
    found = tc_builtin_method(
        &(tc_builtin){eval, TC_LANGUAGE_PYTHON, TC_STR("includes"), whole, &arguments.value});
    return found && found->kind == TC_VALUE_BOOLEAN
               ? tc_value_boolean((found->number != 0) == wanted)
               : NULL;
}

static const tc_value *python_operator(tc_eval *eval, tc_str sign, const tc_value *left,
                                       const tc_value *right)
{
    static const tc_value union_type = {.kind = TC_VALUE_SYMBOL, .text = {"Union", 5}};
    tc_builder one = {.value.kind = TC_VALUE_LIST};

    if (tc_str_is(sign, "in") || tc_str_is(sign, "not in"))
        return python_in(eval, left, right, tc_str_is(sign, "in"));
    if (tc_str_is(sign, "/") && (left->is_path || right->is_path))
        return tc_python_path(eval, pair_of(eval, tc_empty_list, left, right), true);
    if (tc_str_is(sign, "+") && (left->kind == TC_VALUE_LIST || right->kind == TC_VALUE_LIST))
        return combine(eval, TC_VALUE_LIST, left, right);
    if (tc_str_is(sign, "|") && (left->kind == TC_VALUE_OBJECT || right->kind == TC_VALUE_OBJECT))
        return combine(eval, TC_VALUE_OBJECT, left, right);
    if (tc_str_is(sign, "|"))
        return pair_of(eval, (tc_value){.kind = TC_VALUE_SUBSCRIPTED, .base = &union_type}, left,
                       right);
    if (tc_str_is(sign, "*") && left->kind == TC_VALUE_STRING && right->kind == TC_VALUE_NUMBER)
        return tc_python_repeated(eval, left, right->number);
    if (!tc_str_is(sign, "%") || left->kind != TC_VALUE_STRING)
        return NULL;
    if (right->kind == TC_VALUE_OBJECT)
        return tc_python_filled(eval, left, right, "%(", ")s");
    tc_builder_add(eval, &one, right);
    return tc_printf(eval, left, right->kind == TC_VALUE_LIST ? right : &one.value, 0,
                     TC_LANGUAGE_PYTHON);
}

static const tc_value *with_default(tc_eval *eval, const tc_value *call, const tc_value *fallback)
{
    tc_value copy = *call;

    copy.either[0] = call->either[0] ? tc_value_either(eval, call->either[0], fallback) : fallback;
    return tc_value_keep(eval, copy);
}

const tc_value *tc_evaluate_binary(tc_eval *eval, const tc_node *node, const tc_frame *frame)
{
    const tc_value *left = tc_evaluate(eval, node->left, frame), *right, *result;
    tc_language language = tc_node_language(node);
    tc_str sign = node->text;

    if (tc_word_in(sign, "|| or && and ?? =")) {
        bool keeps_left = tc_value_true(left, language) == tc_word_in(sign, "|| or");

        /* "=" is a default in a pattern. What a library's call returns is taken to be something. */
        if (tc_word_in(sign, "?? ="))
            keeps_left =
                tc_str_is(sign, "=") ? left->kind != TC_VALUE_UNDEFINED : !tc_value_absent(left);
        if (keeps_left && left->kind == TC_VALUE_APPLIED)
            return with_default(eval, left, tc_evaluate(eval, node->right, frame));
        if (!tc_value_known(left))
            return tc_value_because(eval, left);
        return keeps_left ? left : tc_evaluate(eval, node->right, frame);
    }
    right = tc_evaluate(eval, node->right, frame);
    if (language == TC_LANGUAGE_PYTHON && (result = python_operator(eval, sign, left, right)))
        return result;
    if (!tc_value_known(left) || !tc_value_known(right))
        return tc_value_because(eval, !tc_value_known(left) ? left : right);
    if (tc_word_in(sign, "== === != !== is") || tc_str_is(sign, "is not"))
        return compare(node, left, right);
    if (left->kind == TC_VALUE_NUMBER && right->kind == TC_VALUE_NUMBER)
        return arithmetic(eval, node, left, right);
    if (tc_str_is(sign, "+") && (left->kind == TC_VALUE_STRING || right->kind == TC_VALUE_STRING))
        return tc_join(eval, pair_of(eval, (tc_value){.kind = TC_VALUE_LIST}, left, right),
                       tc_value_string(eval, TC_STR("")), language);
    return &tc_unknown;
}
