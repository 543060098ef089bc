/*
 * Turning a tree-sitter tree into the tree of syntax.h. A language is a table of rules, one for
 * each kind of node that matters. Nothing here returns NULL for lack of memory: that, like too
 * many nodes, leaves by longjmp, which is safe because rules allocate only from arenas.
 */
#ifndef TC_EXTRACT_LOWER_H
#define TC_EXTRACT_LOWER_H

#include <setjmp.h>
#include <tree_sitter/api.h>

#include "base/buf.h"
#include "harvest/extract/core/syntax/syntax.h"

typedef struct tc_lowering tc_lowering;
typedef tc_node *tc_lower_fn(tc_lowering *lowering, TSNode source);

typedef struct {
    const char *types; /* the grammar's names, with spaces between them */
    tc_lower_fn *lower;
    tc_node_kind leaf; /* with no function: the kind of node that takes the source's text */
} tc_lower_rule;

struct tc_lowering {
    tc_module *module;
    tc_scope *scope;
    tc_branch *branch; /* the conditional code that is being read, or NULL */
    uint32_t line;
    unsigned depth;
    size_t returns; /* met so far in this function */
    tc_buf text;    /* for the string literal that is being read */
    tc_arena scratch;
    const tc_lower_rule **rules; /* by the grammar's symbol */
    size_t rule_count;
    TSTreeCursor cursor;
    jmp_buf escape;
};

tc_status tc_source_parse(TSTree **out, tc_language language, tc_str text, tc_error *err);

/* Reading the source's tree. A null TSNode is accepted everywhere, and has no text or children. */

typedef struct {
    TSNode *items;
    uint32_t count;
} tc_children;

/* The named children, with syntax errors but without comments. */
tc_children tc_source_children(tc_lowering *lowering, TSNode source);
TSNode tc_source_first(tc_lowering *lowering, TSNode source);
TSNode tc_source_field(TSNode source, const char *name);
tc_str tc_source_text(const tc_lowering *lowering, TSNode source);
bool tc_source_is(TSNode source, const char *types);

/* Building ours. */

/* Goes one level deeper, unless that passes the limit. The caller lowers `depth` again. */
bool tc_lower_descend(tc_lowering *lowering);

tc_node *tc_lower(tc_lowering *lowering, TSNode source); /* OTHER for a null node */
tc_node *tc_lower_field(tc_lowering *lowering, TSNode source, const char *name);
tc_node *tc_lower_optional(tc_lowering *lowering, TSNode source, const char *name); /* or NULL */

tc_node *tc_node_leaf(tc_lowering *lowering, tc_node_kind kind, tc_str text);
tc_node *tc_node_new(tc_lowering *lowering, tc_node_kind kind, tc_node *left, tc_node *right);
tc_node *tc_node_member(tc_lowering *lowering, tc_node *object, tc_str name);
tc_node *tc_node_element(tc_lowering *lowering, tc_node *list, size_t index);
tc_node *tc_node_pair(tc_lowering *lowering, tc_str key, tc_node *value);
tc_node *tc_node_import(tc_lowering *lowering, tc_str specifier);
tc_node *tc_node_string(tc_lowering *lowering); /* takes what `text` holds, and clears it */
tc_node *tc_node_adopt(tc_node *parent, tc_node *child);
void tc_node_append(tc_lowering *lowering, tc_node *parent, tc_node *item);
void tc_nodes_add(tc_lowering *lowering, tc_nodes *nodes, tc_node *node);
tc_str tc_lower_join(tc_lowering *lowering, tc_str first, const char *between, tc_str second);

/* Appends the source's children. A syntax error spoils the item before it, and opens the list. */
tc_node *tc_lower_items(tc_lowering *lowering, tc_node *parent, TSNode source);

/* Rules that the languages share. */
tc_lower_fn tc_lower_other, tc_lower_skip, tc_lower_inner, tc_lower_member, tc_lower_statements,
    tc_lower_block, tc_lower_return, tc_lower_list, tc_lower_spread, tc_lower_binary, tc_lower_if,
    tc_lower_call;

/* Lowers code that may not run. */
tc_node *tc_lower_branch(tc_lowering *lowering, TSNode source, tc_branch_kind kind,
                         const tc_node *condition);
void tc_branch_enter(tc_lowering *lowering, tc_branch_kind kind, const tc_node *node);
void tc_branch_leave(tc_lowering *lowering);

/* Scopes and variables. */

/* What to go back to when a scope ends. */
typedef struct {
    tc_scope *scope;
    tc_branch *branch;
    size_t returns;
} tc_outer;

tc_outer tc_scope_enter(tc_lowering *lowering, tc_node *owner);
void tc_scope_leave(tc_lowering *lowering, tc_outer outer);

/* Gives a name a value, which may be NULL; a second value makes it no constant. */
tc_node *tc_declare(tc_lowering *lowering, tc_scope *scope, tc_str name, tc_node *value);

/* Notes an assignment, to be matched with its variable once the whole file is read. */
tc_write *tc_note_write(tc_lowering *lowering, tc_node *target, tc_node *value);

/* Notes `target += more` and its like. */
void tc_note_update(tc_lowering *lowering, tc_node *target, tc_str sign, tc_node *more);

/* Notes what a call such as `list.push(x)` does to its receiver. */
void tc_note_mutating_call(tc_lowering *lowering, tc_node *call);
void tc_match_writes(tc_lowering *lowering);

void *tc_lower_allocate(tc_lowering *lowering, tc_arena *arena, size_t size);
_Noreturn void tc_lower_abandon(tc_lowering *lowering, tc_status status);

/* Appends a string literal's body to `text`; false if an escape in it cannot be read. */
bool tc_lower_unescape(tc_lowering *lowering, tc_str body);

#endif
