/* What the languages' standard libraries do to texts, lists and objects. */
#ifndef TC_EXTRACT_LIBRARY_H
#define TC_EXTRACT_LIBRARY_H

#include "harvest/extract/core/evaluate/evaluate.h"

typedef struct {
    tc_eval *eval;
    tc_language language;
    tc_str name;
    const tc_value *receiver; /* for a function, the symbol before the dot, or UNDEFINED */
    const tc_value *arguments;
} tc_builtin;

static inline const tc_value *tc_builtin_argument(const tc_builtin *call, size_t place)
{
    return tc_value_at(call->eval, call->arguments, place);
}

/* These give NULL for a function or method that we do not know. */
const tc_value *tc_builtin_function(const tc_builtin *call);
const tc_value *tc_builtin_method(const tc_builtin *call);
const tc_value *tc_string_method(const tc_builtin *call);

const tc_value *tc_string_as_method(const tc_builtin *call, tc_str name);
const tc_value *tc_builtin_merge(const tc_builtin *call);
const tc_value *tc_replace_pattern(tc_eval *eval, tc_str text, tc_str literal, tc_str with);

/* An object's "keys", "values" or "entries", as a LIST. A list's keys are its indexes. */
const tc_value *tc_entries(tc_eval *eval, const tc_value *object, tc_str part);
const tc_value *tc_join(tc_eval *eval, const tc_value *list, const tc_value *separator,
                        tc_language language);

/* Go's Sprintf and Python's %, for %s, %d, %v and %q. The values start at `first`. */
const tc_value *tc_printf(tc_eval *eval, const tc_value *format, const tc_value *values,
                          size_t first, tc_language language);

typedef enum {
    TC_DEDENT_TEXTWRAP, /* textwrap.dedent */
    TC_DEDENT_CLEANDOC, /* inspect.cleandoc */
    TC_DEDENT_COMPILER, /* what Python does to every docstring from 3.13 on */
    TC_DEDENT_TRIMMED,  /* JavaScript's dedent packages */
} tc_dedent_style;

/* A value that is absent stays so. */
const tc_value *tc_dedent(tc_eval *eval, const tc_value *text, tc_dedent_style style);

/* Unlike tc_str_split, this also yields the empty line after a final newline. */
bool tc_next_line(tc_str text, size_t *at, tc_str *line);
size_t tc_indent_of(tc_str line);
tc_str tc_trim_newlines(tc_str text);

#endif
