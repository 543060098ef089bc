#include "analyze/money/guard/call.h"

#include "scanner/money/parameters.h"

typedef struct {
    const json_t *policy;
    json_t *choice, *arguments;
    tc_buf key;
} making;

static bool names(const json_t *policy, const char *list, tc_str pointer)
{
    const json_t *pointers = json_object_get(policy, list);

    for (size_t i = 0; i < json_array_size(pointers); i++)
        if (tc_str_equal(tc_json_str(json_array_get(pointers, i)), pointer))
            return true;
    return false;
}

/* A thousand million, which is over any limit in cents too. Smaller units get more. */
static json_t *large_amount(const tc_parameter *parameter, tc_str unit)
{
    const json_t *most = json_object_get(parameter->schema, "maximum");
    json_int_t amount = unit.len > 0 ? 1000000000000000 : 1000000000;

    if (tc_str_is(tc_parameter_type(parameter), "string"))
        return json_sprintf("%" JSON_INTEGER_FORMAT "%s", amount,
                            tc_str_is(unit, "wei") ? "000000000" : "");
    if (json_is_number(most))
        return json_deep_copy(most);
    return tc_str_is(unit, "wei") ? json_real(1e24) : json_integer(amount);
}

static json_t *plain_value(const tc_parameter *parameter)
{
    const json_t *given = json_object_get(parameter->schema, "default");
    tc_str type = tc_parameter_type(parameter);

    if (given && !json_is_null(given))
        return json_deep_copy(given);
    if (tc_str_is(type, "number") || tc_str_is(type, "integer"))
        return json_integer(1);
    if (tc_str_is(type, "boolean"))
        return json_false();
    if (tc_str_is(type, "object"))
        return json_object();
    return tc_str_is(type, "array") ? json_array() : json_string("example");
}

/* NULL for a parameter that is left out. */
static json_t *value_for(const making *call, const tc_parameter *parameter, tc_str pointer)
{
    const json_t *condition = json_object_get(call->policy, "condition");
    const bool amount = names(call->policy, "amount", pointer);
    const bool recipient = names(call->policy, "recipient", pointer);
    const bool currency = names(call->policy, "currency", pointer);

    if (call->choice && tc_str_equal(tc_json_get_str(condition, "argument"), pointer))
        return json_incref(call->choice);
    if (!parameter->required && !amount && !recipient && !currency)
        return NULL;
    if (tc_parameter_value(parameter, 0))
        return json_deep_copy(tc_parameter_value(parameter, 0));
    if (amount)
        return large_amount(parameter,
                            tc_json_get_str(json_object_get(call->policy, "units"), pointer.ptr));
    if ((recipient || currency) && tc_str_is(tc_parameter_type(parameter), "string"))
        return json_string(recipient ? "stranger@example.com" : "USD");
    return plain_value(parameter);
}

/* Makes the objects and arrays on the way. Of a parameter's variants, the first stays. */
static void add_argument(const tc_parameter *parameter, tc_str pointer, void *context)
{
    making *call = context;
    json_t *value = value_for(call, parameter, pointer), *at = call->arguments;

    for (tc_str rest = pointer; value && at && tc_pointer_next(&rest, &call->key);) {
        const char *key = tc_buf_text(&call->key);
        json_t *next = json_is_array(at) ? json_array_get(at, 0) : json_object_get(at, key);
        const bool list = tc_str_is(rest, "/*") || tc_str_starts(rest, "/*/");

        if (!next) {
            next = rest.len == 0 ? json_incref(value) : list ? json_array() : json_object();
            if (json_is_array(at) ? json_array_append_new(at, next)
                                  : json_object_set_new_nocheck(at, key, next))
                break;
        }
        at = next;
    }
    json_decref(value);
}

json_t *tc_guard_arguments(const json_t *definition, const json_t *policy, json_t *choice)
{
    making call = {policy, choice, json_object()};

    tc_parameters_each(json_object_get(definition, "inputSchema"), add_argument, &call);
    tc_buf_free(&call.key);
    return call.arguments;
}
