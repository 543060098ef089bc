/* The frontend for Python. */
#ifndef TC_EXTRACT_PYTHON_H
#define TC_EXTRACT_PYTHON_H

#include "harvest/extract/core/frontend.h"

extern const tc_lower_rule tc_python_rules[];
tc_resolve_fn tc_python_resolve;
tc_member_fn tc_python_member;
tc_function_fn tc_python_function;
tc_read_fn tc_python_read, tc_python_read_other;
tc_schema_fn tc_python_schema;

/* `__file__` or `__package__`; NULL for another name. */
const tc_value *tc_python_module_fact(tc_eval *eval, const tc_module *module, tc_str name);

/* A class's attribute as it is read: an enum's auto(), or the default of a Field(). */
const tc_value *tc_python_attribute(tc_eval *eval, const tc_node *class, tc_str key,
                                    const tc_value *value);

/* text.c. `how` is what follows a value in an f-string, such as "!r". */
const tc_value *tc_python_formatted(tc_eval *eval, const tc_value *value, tc_str how);
const tc_value *tc_python_repeated(tc_eval *eval, const tc_value *text, double times);

/* A template with each name between the two marks replaced by that member of `values`. */
const tc_value *tc_python_filled(tc_eval *eval, const tc_value *template, const tc_value *values,
                                 const char *opening, const char *closing);

/* json.dumps, and Template(text).substitute(...) or .render(...). */
tc_function_fn tc_python_dumps, tc_python_rendered;

/* files.c. The first joins a LIST into a Path, or into a plain string. */
const tc_value *tc_python_path(tc_eval *eval, const tc_value *parts, bool is_path);
const tc_value *tc_python_path_member(tc_eval *eval, const tc_value *path, tc_str key);
tc_function_fn tc_python_path_method, tc_python_file_function;

/* The module or package of that name in a directory. */
bool tc_python_submodule(tc_import *out, tc_project *project, tc_str directory, tc_str name);

/* The function whose name, docstring and signature an SDK sees. */
const tc_value *tc_python_served(tc_reading *reading, const tc_value *function);

/* `described` is NULL, or an object of descriptions for parameters that have none. */
json_t *tc_python_signature_schema(tc_reading *reading, const tc_value *function,
                                   const tc_value *described);

/* The outputSchema that an SDK makes of a return type, if that holds a class of the project. */
void tc_python_read_result(tc_reading *reading, const tc_value *function);

/* The __doc__ of a FUNCTION or CLASS. */
const tc_value *tc_docstring_of(tc_eval *eval, const tc_node *definition);

/* A cleaned docstring as fastmcp splits it from 3.2.4 on: its summary, and an object of parameters.
 */
const tc_value *tc_docstring_split(tc_eval *eval, const tc_value *docstring,
                                   const tc_value **parameters);

#endif
