/* What a language brings to the extractor. ../frontends.c lists them. */
#ifndef TC_EXTRACT_FRONTEND_H
#define TC_EXTRACT_FRONTEND_H

#include "harvest/extract/core/library/library.h"
#include "harvest/extract/core/sites/reading.h"
#include "harvest/extract/core/syntax/lower.h"

/* Finds what an import in `directory` leads to, inside the project. `path` is scratch. */
typedef bool tc_resolve_fn(tc_import *out, tc_project *project, tc_buf *path, tc_str directory,
                           tc_str specifier);

/* A MODULE's member, or NULL. */
typedef const tc_value *tc_member_fn(tc_eval *eval, const tc_value *module, tc_str name);

/* The result of a library's function, or NULL if it is none that we know. */
typedef const tc_value *tc_function_fn(const tc_builtin *call);

/* Reads a site, and leaves the rank at NONE if it defines nothing. */
typedef void tc_read_fn(tc_reading *reading);

/* The JSON Schema that a value or type stands for. May be NULL. */
typedef json_t *tc_schema_fn(tc_reading *reading, const tc_value *value);

typedef struct {
    const TSLanguage *(*grammar)(void);
    const tc_lower_rule *rules; /* ends in a rule without types */
    tc_resolve_fn *resolve;
    tc_member_fn *member;
    tc_function_fn *function;
    tc_read_fn *read;
    tc_read_fn *read_other; /* a call that defines instructions, a prompt or a resource */
    tc_schema_fn *schema;
} tc_frontend;

extern const tc_frontend tc_frontends[]; /* by tc_language */

#endif
