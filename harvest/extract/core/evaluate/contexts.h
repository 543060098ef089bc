/*
 * The ways that control can reach a site. In
 *
 *   function add(name, text) { server.tool(name, text, run); }
 *   for (const t of table) add(t.id, t.help);
 *
 * the site's name needs add's parameters. So each call of add is assumed in turn; the name then
 * needs the loop's element, so each of those is assumed; and the site is read under both.
 */
#ifndef TC_EXTRACT_CONTEXTS_H
#define TC_EXTRACT_CONTEXTS_H

#include "harvest/extract/core/evaluate/evaluate.h"

/* Calls by their callee's name, classes by their bases', Go literals by their type's. Start it as
 * {0}. */
typedef struct tc_users {
    tc_map names; /* to places in `lists` */
    tc_nodes *lists;
    size_t cap;
} tc_users;

bool tc_users_add(tc_users *users, const tc_module *module); /* false when memory runs out */
void tc_users_free(tc_users *users);

const tc_nodes *tc_users_of(const tc_users *users, tc_str name);

/* Called under one more assumption. `place` is the call, element, class or function that was
 * assumed. */
typedef void tc_context_visit(const tc_node *place, void *context);

/* Visits each thing that the scope's parameters, element or `this` can stand for; gives how many.
 */
size_t tc_contexts_each(tc_eval *eval, const tc_scope *scope, tc_context_visit *visit,
                        void *context);

#endif
