/*
 * The one reader of variables, as clients write them: $NAME, $name, ${NAME}, ${NAME:-fallback},
 * ${env:NAME}, {env:NAME}, ${{ secrets.NAME }}, and those that need more than the environment, such
 * as ${input:id} and {file:PATH}.
 */
#ifndef TC_VARIABLE_H
#define TC_VARIABLE_H

#include "base/buf.h"

typedef struct {
    size_t len;  /* of the whole reference */
    tc_str name; /* without "env:" or "secrets."; any other prefix, such as "input:", stays */
    bool has_fallback;
    tc_str fallback;
    bool bare;       /* it has no braces, so most clients leave it for a shell to fill in */
    bool lower_case; /* bare and not in capitals, which only some clients fill in */
} tc_variable;

/* Whether the text starts with a variable, and not with what reads as a password: $ecret123. */
bool tc_variable_at(tc_variable *out, tc_str text);

/* Takes the next variable, and what stands before it, off the front of *rest. */
bool tc_variable_next(tc_variable *out, tc_str *rest);

bool tc_variable_within(tc_str text);

/* Gives a variable's value, or NULL when it has none. */
typedef const char *tc_variable_lookup(tc_str name, void *context);

/* Appends the text with its variables filled in. False, naming it, when one has no value. */
bool tc_variables_expand(tc_buf *out, tc_str *missing, tc_str text, tc_variable_lookup *lookup,
                         void *context);

#endif
