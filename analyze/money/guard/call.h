/* Making up a call to a tool from its schema. Nothing is ever called. */
#ifndef TC_MONEY_GUARD_CALL_H
#define TC_MONEY_GUARD_CALL_H

#include <jansson.h>

/*
 * A new object of arguments: what the schema requires and, with the tool's `policy`, an amount over
 * any likely limit and a stranger to receive it. `choice` is a value for the policy's condition.
 * Both may be NULL.
 */
json_t *tc_guard_arguments(const json_t *definition, const json_t *policy, json_t *choice);

#endif
