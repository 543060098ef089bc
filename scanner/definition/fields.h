/* The names of tc_fields, as the protocol spells them. */
#ifndef TC_FIELDS_H
#define TC_FIELDS_H

#include <jansson.h>

#include "base/buf.h"
#include "scanner/toolcensus.h"

/* A server's other lists. They follow the public bits, which keep the meaning of TC_FIELDS_ALL. */
enum {
    TC_FIELD_PROMPTS = 1 << 8,
    TC_FIELD_RESOURCES = 1 << 9,
    TC_FIELD_RESOURCE_TEMPLATES = 1 << 10,
    TC_FIELDS_OTHERS = TC_FIELD_PROMPTS | TC_FIELD_RESOURCES | TC_FIELD_RESOURCE_TEMPLATES,
    TC_FIELD_AGENTS = 1 << 11, /* from source code alone: no server can say that it is one */
    TC_FIELDS_KNOWN = TC_FIELDS_ALL | TC_FIELDS_OTHERS | TC_FIELD_AGENTS,
    TC_FIELDS_OF_SERVER = TC_FIELDS_KNOWN & ~(TC_FIELD_INSTRUCTIONS - 1), /* no tool has these */
    TC_OTHER_KINDS = 4,
};

/* The name of one field, such as "inputSchema". */
const char *tc_field_name(tc_fields field);

/* The field of that name, or 0. */
tc_fields tc_field_named(tc_str name);
/* The same for the field that a location such as inputSchema.enum[2] lies in. */
tc_fields tc_field_at(tc_str location);

/* Reads names with commas between them; an unknown one is an error that lists the known ones. */
tc_status tc_fields_parse(tc_fields *out, tc_str names, tc_error *err);

/* Appends the names with `separator` between them. */
void tc_fields_put(tc_buf *out, tc_fields fields, const char *separator);

/* To and from an array of names. The first returns NULL when memory runs out. */
json_t *tc_fields_to_json(tc_fields fields);
tc_status tc_fields_from_json(tc_fields *out, const json_t *names, tc_error *err);

#endif
