/*
 * The constant evaluator. It works on demand, from an expression back to the declarations that it
 * names, and follows calls to functions that only return a value. `frame` gives the parameters of
 * the calls being followed, and is NULL at a site. A parameter or loop element that neither a frame
 * nor an assumption gives is UNKNOWN, and `needs` names its scope.
 */
#ifndef TC_EXTRACT_EVALUATE_H
#define TC_EXTRACT_EVALUATE_H

#include "harvest/extract/core/evaluate/value.h"

/* evaluate.c. A NULL node is UNDEFINED. */
const tc_value *tc_evaluate(tc_eval *eval, const tc_node *node, const tc_frame *frame);

/* Brackets any recursion that the input drives; leave only after a true. */
bool tc_eval_enter(tc_eval *eval);
const tc_value *tc_eval_leave(tc_eval *eval, const tc_value *result);

/* A call's arguments, or a literal's items, as a LIST. */
const tc_value *tc_evaluate_items(tc_eval *eval, const tc_node *node, const tc_frame *frame);

/* The elements that a LOOP runs over, or that a callback such as forEach's gets, as a LIST. */
const tc_value *tc_evaluate_elements(tc_eval *eval, const tc_node *loop, const tc_frame *frame);

/* operators.c */
const tc_value *tc_evaluate_unary(tc_eval *eval, const tc_node *node, const tc_frame *frame);
const tc_value *tc_evaluate_binary(tc_eval *eval, const tc_node *node, const tc_frame *frame);

/* names.c */
const tc_value *tc_evaluate_name(tc_eval *eval, const tc_node *name, const tc_frame *frame);
const tc_value *tc_evaluate_binding(tc_eval *eval, tc_binding *binding, const tc_frame *frame);
const tc_value *tc_evaluate_import(tc_eval *eval, const tc_node *import);

/* These two give NULL when there is no such name. */
const tc_value *tc_module_member(tc_eval *eval, const tc_value *module, tc_str name);
const tc_value *tc_package_member(tc_eval *eval, const tc_module *from, tc_str name);

/* members.c */
const tc_value *tc_member(tc_eval *eval, const tc_value *object, tc_str key);

/* The method that `new` runs, or NULL. */
const tc_node *tc_constructor_of(const tc_node *class);

/* schema_zod.c: the OBJECT of a zod object's properties; NULL for any other value. */
const tc_value *tc_zod_shape(tc_eval *eval, const tc_value *schema);

/* calls.c. `site` may be NULL. */
const tc_value *tc_evaluate_call(tc_eval *eval, const tc_node *call, const tc_frame *frame);
const tc_value *tc_call(tc_eval *eval, const tc_value *callee, const tc_value *arguments,
                        const tc_node *site);
const tc_value *tc_evaluate_variable(tc_eval *eval, const tc_node *node, const tc_frame *frame);

/* The argument given by that keyword, else the one at that place; SIZE_MAX for none. */
const tc_value *tc_argument(tc_eval *eval, const tc_value *arguments, const char *keyword,
                            size_t place);

/* A frame in the arena, for values that outlive the call; NULL when there is no room. */
const tc_frame *tc_frame_keep(tc_eval *eval, tc_frame frame);

/* builtins.c, strings.c: a standard library's function or method; NULL if it is none that we know.
 */
typedef struct {
    tc_eval *eval;
    tc_language language;
    tc_str name;
    const tc_value *receiver; /* for a function, the symbol before the dot, or UNDEFINED */
    const tc_value *arguments;
} tc_builtin;

const tc_value *tc_builtin_function(const tc_builtin *call);
const tc_value *tc_builtin_method(const tc_builtin *call);
const tc_value *tc_string_function(const tc_builtin *call);
const tc_value *tc_string_method(const tc_builtin *call);

/* An object's "keys", "values" or "entries", as a LIST. A list's keys are its indexes. */
const tc_value *tc_entries(tc_eval *eval, const tc_value *object, tc_str part);
const tc_value *tc_join(tc_eval *eval, const tc_value *list, const tc_value *separator,
                        tc_language language);

/* Go's Sprintf and Python's %, for %s, %d, %v and %q. The values start at `first`. */
const tc_value *tc_printf(tc_eval *eval, const tc_value *format, const tc_value *values,
                          size_t first, tc_language language);

#endif
