/* Variables as clients write them: $NAME, ${NAME}, ${NAME:-fallback}, ${env:NAME}, ${input:id}. */
#ifndef TC_VARIABLE_H
#define TC_VARIABLE_H

#include "base/buf.h"

typedef struct {
    size_t len;  /* of the whole reference */
    tc_str name; /* without "env:"; any other prefix, such as "input:", stays */
    bool has_fallback;
    tc_str fallback;
} tc_variable;

/* Whether the text starts with a variable. A bare $name in small letters is taken as plain text. */
bool tc_variable_at(tc_variable *out, tc_str text);

bool tc_variable_within(tc_str text);

/* Gives a variable's value, or NULL when it has none. */
typedef const char *tc_variable_lookup(tc_str name, void *context);

/* Appends the text with its variables filled in. False, naming it, when one has no value. */
bool tc_variables_expand(tc_buf *out, tc_str *missing, tc_str text, tc_variable_lookup *lookup,
                         void *context);

#endif
