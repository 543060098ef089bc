/*
 * The values that a call can carry, from a tool's inputSchema. Local references and the variants of
 * anyOf, oneOf and allOf are followed, so one pointer may come more than once.
 *
 *   {"properties":{"to":{"type":"array","items":{"properties":{"iban":{}}}}}}
 *
 * has one parameter, named "iban" within "to", whose pointer has a star for each item of the array.
 */
#ifndef TC_MONEY_PARAMETERS_H
#define TC_MONEY_PARAMETERS_H

#include "base/json/json.h"

enum { TC_MAX_SCHEMA_NODES = 10000, TC_MAX_SCHEMA_DEPTH = 32 };

typedef struct tc_parameter {
    tc_str name, description;
    const struct tc_parameter *parent; /* NULL at the top */
    const json_t *schema;
    bool required; /* as is every object around it */
} tc_parameter;

/* The parameter and its JSON Pointer last only for the call. */
typedef void tc_parameter_visit(const tc_parameter *parameter, tc_str pointer, void *context);

/* False if some of the schema could not be followed: it is too large, or refers elsewhere. */
bool tc_parameters_each(const json_t *schema, tc_parameter_visit *visit, void *context);

/* The first type other than null that it allows, or "". */
tc_str tc_parameter_type(const tc_parameter *parameter);

/* The values of its enum or const, and then NULL. */
const json_t *tc_parameter_value(const tc_parameter *parameter, size_t index);

/* Takes the next key off the front of a JSON Pointer, and puts it unescaped in `key`. */
bool tc_pointer_next(tc_str *rest, tc_buf *key);

#endif
