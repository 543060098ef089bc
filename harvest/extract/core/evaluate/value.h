/*
 * What an expression is worth. Values are immutable and live in the evaluator's arena. No function
 * here returns NULL or fails: when memory or the budget runs out, the result is UNKNOWN.
 *
 * Code from outside the project stays symbolic. `z.string().describe("x")` is
 * APPLIED(SYMBOL(APPLIED(SYMBOL(z, string)), describe), ["x"]), for the schema readers to take
 * apart.
 */
#ifndef TC_EXTRACT_VALUE_H
#define TC_EXTRACT_VALUE_H

#include "harvest/extract/core/project/project.h"

enum {
    TC_EVAL_FILE_STEPS = 20000000,
    TC_EVAL_SITE_STEPS = 1000000,
    TC_EVAL_FILE_BYTES = 64 << 20,
    TC_EVAL_SITE_BYTES = 16 << 20,
    TC_EVAL_SPARE_BYTES = 1 << 20,
    TC_EVAL_MAX_TEXT = 1 << 20,
    TC_EVAL_MAX_ITEMS = 10000, /* that spreading may gather in one list or object */
    TC_EVAL_MAX_DEPTH = 1200,
    TC_EVAL_MAX_CALLS = 16,
};

typedef enum {
    TC_VALUE_UNKNOWN,
    TC_VALUE_SYMBOL,      /* base.text, or with no base a free name or an imported module */
    TC_VALUE_APPLIED,     /* base(items) */
    TC_VALUE_SUBSCRIPTED, /* base[items] */
    TC_VALUE_UNDEFINED,
    TC_VALUE_NULL,
    TC_VALUE_BOOLEAN, /* number */
    TC_VALUE_NUMBER,  /* number; text is its literal, if that was not an integer's */
    TC_VALUE_STRING,
    TC_VALUE_PATTERN,
    TC_VALUE_LIST,     /* items; as a call's arguments, keyword ones have keys */
    TC_VALUE_OBJECT,   /* items, where a later key hides an earlier; base is a Go struct's type */
    TC_VALUE_FUNCTION, /* node, closed over frame; base is its receiver */
    TC_VALUE_CLASS,    /* node, closed over frame */
    TC_VALUE_INSTANCE, /* of the class `node`; base is the constructor's arguments, if known */
    TC_VALUE_MODULE,   /* node is the IMPORT; module, and text as its directory */
} tc_value_kind;

typedef struct {
    tc_str key; /* ptr is NULL in a list */
    const tc_value *value;
} tc_item;

/* The objects, calls and classes that a value was passed through, newest first. */
typedef struct tc_trail {
    const tc_node *node;
    const struct tc_trail *next;
} tc_trail;

/* What the parameters, `this` or the loop element of one scope stand for. */
typedef struct tc_frame {
    const tc_scope *scope;
    const tc_node *call;
    const tc_value *arguments;
    const tc_value *self;
    const tc_value *element;
    size_t index, of; /* an assumed element's place in its list */
    bool settled;     /* no further assumption can change the arguments or the element */
    const struct tc_frame *parent;
} tc_frame;

struct tc_value {
    tc_value_kind kind;
    bool open;     /* a list or object that holds more than we see */
    uint32_t sure; /* in an open list, the items before the first gap */
    bool unseen;   /* in an open list, some item is missing rather than only in doubt */
    bool is_map;   /* an object that is a JavaScript Map */
    bool is_path;  /* a string that is a Python Path, or a file opened by it */
    union {
        double number;
        const tc_module *module;
        const tc_frame *frame;
    };
    tc_str text;
    const tc_item *items;
    size_t count;
    const tc_value *base;
    const tc_node *node;
    const tc_scope *needs; /* a function, loop or class that, once assumed, might settle it */
    const tc_trail *trail;

    /* An UNKNOWN remembers one of these, so that what it may be can be found: see sketch.h. */
    const tc_node *origin;      /* the expression, in `frame` */
    const tc_binding *variable; /* whose assignments could not be chosen between, in `frame` */
    const tc_value *either[2];  /* also what an open list lacks, and the default after a call */
};

typedef struct {
    tc_project *project;
    const struct tc_users *users;
    tc_arena arena;
    size_t bytes_left, steps_left;
    bool exhausted; /* some limit has been hit since this was cleared */
    unsigned depth, calls, expansions;
    unsigned generation; /* of the arena: bindings' cached values are from one */
    size_t variations;   /* counts reads of anything that depends on a frame */
    size_t open_reads;   /* counts those that no call's frame explains */
    const tc_frame *assumptions;
    size_t era;                           /* changes with them */
    const struct tc_unfolding *unfolding; /* the values whose alternatives are being visited */

    /* Whether to follow Python's statements in order, and take `try` to succeed: see flow.c. */
    bool follows_flow;
    const tc_value *passed_over; /* then, either of the texts that an `except` would have given */
} tc_eval;

extern const tc_value tc_unknown, tc_undefined, tc_null, tc_empty_list, tc_open_list;

/* Forgets every value, and grants the budget of one file. */
void tc_eval_restart(tc_eval *eval);

/* Spends part of the budget; false when there is not enough left. */
bool tc_eval_spend(tc_eval *eval, size_t steps);

/* Leaves at most `share` of a budget, and gives the rest, to be added back afterwards. */
size_t tc_eval_hold_back(size_t *budget, size_t share);
void *tc_eval_allocate(tc_eval *eval, size_t size); /* or NULL */

const tc_value *tc_value_keep(tc_eval *eval, tc_value value);
const tc_value *tc_value_string(tc_eval *eval, tc_str text); /* borrows the text */
const tc_value *tc_value_take(tc_eval *eval, tc_buf *text);  /* copies it, and frees the buffer */
const tc_value *tc_value_number(tc_eval *eval, double number);
const tc_value *tc_value_boolean(bool truth);

/* An UNKNOWN that waits for whatever `cause` waits for. */
const tc_value *tc_value_because(tc_eval *eval, const tc_value *cause);

/* An UNKNOWN that is one of the two; either may be NULL. */
const tc_value *tc_value_either(tc_eval *eval, const tc_value *one, const tc_value *other);

/* The value, or if it is UNKNOWN one that has this origin. */
const tc_value *tc_value_traced(tc_eval *eval, const tc_value *value, const tc_node *origin,
                                const tc_frame *frame);

/* The same value, with a node added to its trail if it is a string or a function. */
const tc_value *tc_value_through(tc_eval *eval, const tc_value *value, const tc_node *node);

/* `value`, made from `source`, with that one's trail. */
const tc_value *tc_value_from(tc_eval *eval, const tc_value *value, const tc_value *source);

static inline bool tc_value_known(const tc_value *value)
{
    return value->kind >= TC_VALUE_UNDEFINED;
}

static inline bool tc_value_absent(const tc_value *value)
{
    return value->kind == TC_VALUE_UNDEFINED || value->kind == TC_VALUE_NULL;
}

/* The truth of a known value. */
bool tc_value_true(const tc_value *value, tc_language language);

/* Appends a string, number or boolean as the language prints it; false for anything else. */
bool tc_value_print(tc_buf *out, const tc_value *value, tc_language language);

/* The item with that key, or NULL. */
const tc_value *tc_value_find(tc_eval *eval, const tc_value *value, tc_str key);

/* The nth item without a key. A missing one is UNDEFINED, or UNKNOWN if the list is open. */
const tc_value *tc_value_at(tc_eval *eval, const tc_value *list, size_t index);

/* The name that was called or subscripted, as in `x.name(...)`, or a symbol's own; else empty. */
tc_str tc_value_callee(const tc_value *value);

/* The free name or imported module that a symbolic value starts from; else empty. */
tc_str tc_value_root(const tc_value *value);

/* Collects a list or an object. Start it as {.value.kind = ...}, or from a value to extend. */
typedef struct {
    tc_value value;
    tc_item *room;
    size_t cap;
} tc_builder;

void tc_builder_put(tc_eval *eval, tc_builder *builder, tc_str key, const tc_value *value);
void tc_builder_add(tc_eval *eval, tc_builder *builder, const tc_value *value);

/* Adds another value's items. One that is not known opens the result. */
void tc_builder_spread(tc_eval *eval, tc_builder *builder, const tc_value *source, bool keyed);
void tc_builder_open(tc_builder *builder, const tc_value *cause);

#endif
