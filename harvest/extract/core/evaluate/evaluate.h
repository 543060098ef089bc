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

const tc_value *tc_module_value(tc_eval *eval, tc_import import, const tc_node *node);

/* These give NULL when there is no such name: in a MODULE, or through a module's `*` imports. */
const tc_value *tc_module_member(tc_eval *eval, const tc_value *module, tc_str name);
const tc_value *tc_star_member(tc_eval *eval, const tc_module *module, tc_str name);

/* writes.c. How a write stands to the reading of its variable. */
typedef enum { TC_WRITTEN_MAYBE, TC_WRITTEN_SOMETIME, TC_WRITTEN_BEFORE } tc_timing;

const tc_value *tc_after_write(tc_eval *eval, const tc_write *write, tc_timing timing,
                               const tc_value *value, const tc_frame *frame);
const tc_value *tc_after_writes(tc_eval *eval, const tc_binding *binding, const tc_value *value,
                                const tc_frame *frame);

/* flow.c. `use` is the NAME that reads the variable, or NULL. */
bool tc_flow_decides(const tc_eval *eval, const tc_binding *binding);
const tc_value *tc_evaluate_flow(tc_eval *eval, tc_binding *binding, const tc_node *use,
                                 const tc_frame *frame);

/* A loop's elements if all its rounds can be followed, else NULL; and the frame of one round. */
const tc_value *tc_rounds_of(tc_eval *eval, const tc_node *loop, const tc_frame *frame);
const tc_frame *tc_round(tc_eval *eval, const tc_scope *loop, const tc_value *elements,
                         size_t index, const tc_frame *outer);

/* Notes what an `except` would have given. */
void tc_pass_over(tc_eval *eval, const tc_value *other);

/* members.c */
const tc_value *tc_member(tc_eval *eval, const tc_value *object, tc_str key);

/* Python's super().key, at a site in one of the classes of `self`. */
const tc_value *tc_inherited(tc_eval *eval, const tc_node *site, const tc_value *self, tc_str key);

/* The method that `new` runs, or NULL. */
const tc_node *tc_constructor_of(const tc_node *class);

/* The frame of a class's body and constructor, for one instance. `arguments` may be NULL. */
const tc_frame *tc_construction_frame(tc_eval *eval, const tc_value *class, const tc_value *self,
                                      const tc_value *arguments);
const tc_value *tc_received(tc_eval *eval, const tc_value *member, const tc_value *self);

/* calls.c. `site` may be NULL. */
const tc_value *tc_evaluate_call(tc_eval *eval, const tc_node *call, const tc_frame *frame);
const tc_value *tc_call(tc_eval *eval, const tc_value *callee, const tc_value *arguments,
                        const tc_node *site);
const tc_value *tc_evaluate_variable(tc_eval *eval, const tc_node *node, const tc_frame *frame);

/* The argument given by that keyword, else the one at that place; SIZE_MAX for none. */
const tc_value *tc_argument(tc_eval *eval, const tc_value *arguments, const char *keyword,
                            size_t place);

/* The frame of that scope, among this one and its parents; or NULL. */
const tc_frame *tc_frame_for(const tc_frame *frame, const tc_scope *scope);

/* A frame in the arena, for values that outlive the call; NULL when there is no room. */
const tc_frame *tc_frame_keep(tc_eval *eval, tc_frame frame);

#endif
