/* The names of tc_fields, as the protocol spells them. */
#ifndef TC_FIELDS_H
#define TC_FIELDS_H

#include <jansson.h>

#include "base/buf.h"
#include "scanner/toolcensus.h"

/* The name of one field, such as "inputSchema". */
const char *tc_field_name(tc_fields field);

/* The field of that name, or 0. */
tc_fields tc_field_named(tc_str name);

/* Reads names with commas between them; an unknown one is an error that lists the known ones. */
tc_status tc_fields_parse(tc_fields *out, tc_str names, tc_error *err);

/* Appends the names with `separator` between them. */
void tc_fields_put(tc_buf *out, tc_fields fields, const char *separator);

/* To and from an array of names. The first returns NULL when memory runs out. */
json_t *tc_fields_to_json(tc_fields fields);
tc_status tc_fields_from_json(tc_fields *out, const json_t *names, tc_error *err);

#endif
