/* Indented text: Python's docstrings, and the functions that take indentation off. */
#ifndef TC_EXTRACT_DOCSTRING_H
#define TC_EXTRACT_DOCSTRING_H

#include "harvest/extract/core/evaluate/value.h"

typedef enum {
    TC_DEDENT_TEXTWRAP, /* textwrap.dedent */
    TC_DEDENT_CLEANDOC, /* inspect.cleandoc */
    TC_DEDENT_COMPILER, /* what Python does to every docstring from 3.13 on */
    TC_DEDENT_TRIMMED,  /* JavaScript's dedent packages */
} tc_dedent_style;

/* A value that is absent stays so. */
const tc_value *tc_dedent(tc_eval *eval, const tc_value *text, tc_dedent_style style);

/* The __doc__ of a FUNCTION or CLASS. */
const tc_value *tc_docstring_of(tc_eval *eval, const tc_node *definition);

/* A cleaned docstring as fastmcp splits it from 3.2.4 on: its summary, and an object of parameters.
 */
const tc_value *tc_docstring_split(tc_eval *eval, const tc_value *docstring,
                                   const tc_value **parameters);

#endif
