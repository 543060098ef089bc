/*
 * One syntax tree for all the languages. It keeps what can decide a constant's value and calls the
 * rest OTHER. Sugar is gone: `const {a} = b` binds `a` to the MEMBER `b.a`, `from m import x` binds
 * `x` to a MEMBER of an IMPORT, and a Python decorator is a CALL on its function.
 */
#ifndef TC_EXTRACT_SYNTAX_H
#define TC_EXTRACT_SYNTAX_H

#include "base/error.h"
#include "base/map.h"
#include "harvest/extract/paths.h"

enum {
    TC_SOURCE_MAX_BYTES = 4 << 20,
    TC_SOURCE_MAX_DEPTH = 1000,
    TC_SOURCE_MAX_NODES = 600000,
};

typedef struct tc_node tc_node;
typedef struct tc_scope tc_scope;
typedef struct tc_module tc_module;
typedef struct tc_value tc_value;

typedef enum {
    TC_NODE_OTHER,   /* items */
    TC_NODE_NAME,    /* text */
    TC_NODE_STRING,  /* text, with its escapes read */
    TC_NODE_NUMBER,  /* text */
    TC_NODE_PATTERN, /* text: a regular expression, with its slashes */
    TC_NODE_TRUE,
    TC_NODE_FALSE,
    TC_NODE_NULL,
    TC_NODE_UNDEFINED,
    TC_NODE_THIS,
    TC_NODE_TEMPLATE,  /* items, each turned to text */
    TC_NODE_LIST,      /* items, type */
    TC_NODE_OBJECT,    /* items (PAIR or SPREAD), type */
    TC_NODE_PAIR,      /* left: right; also a keyword argument */
    TC_NODE_SPREAD,    /* left */
    TC_NODE_REST,      /* the object `left` without the keys in items */
    TC_NODE_MEMBER,    /* left.text */
    TC_NODE_INDEX,     /* left[right] */
    TC_NODE_CALL,      /* left(items) */
    TC_NODE_UNARY,     /* text left */
    TC_NODE_BINARY,    /* left text right */
    TC_NODE_CHOICE,    /* condition ? left : right, as an expression or a statement */
    TC_NODE_BLOCK,     /* items: only the statements that hold a return */
    TC_NODE_RETURN,    /* left; right is the return before it in its function */
    TC_NODE_TRY,       /* try left, except items, else right */
    TC_NODE_FUNCTION,  /* text(items) {left}; right is its docstring, type a LIST of decorators */
    TC_NODE_PARAMETER, /* text: type = left */
    TC_NODE_CLASS,     /* text(left: a LIST of bases) {items: VARIABLE}; right is its docstring */
    TC_NODE_VARIABLE,  /* text: type = left; right is a Go field's tag */
    TC_NODE_LOOP,      /* over left, running items; a comprehension yields right if condition */
    TC_NODE_ELEMENT,   /* the current element of the loop whose scope it is in */
    TC_NODE_IMPORT,    /* the module that text names */
} tc_node_kind;

enum {
    TC_NODE_NEW = 1 << 0,        /* CALL: with `new` */
    TC_NODE_DECORATOR = 1 << 1,  /* CALL */
    TC_NODE_VARIADIC = 1 << 2,   /* PARAMETER: takes the remaining positional arguments */
    TC_NODE_KEYWORDS = 1 << 3,   /* PARAMETER, SPREAD: Python's ** */
    TC_NODE_GETTER = 1 << 4,     /* FUNCTION: called when it is read */
    TC_NODE_METHOD = 1 << 5,     /* FUNCTION */
    TC_NODE_KEYED = 1 << 6,      /* LOOP: over (key, value) pairs; OBJECT: a Go map; LIST: a set */
    TC_NODE_JUMPS = TC_NODE_NEW, /* LOOP: it has a break or a continue */
    TC_NODE_TUPLE = TC_NODE_NEW, /* LIST */
    TC_NODE_ADDRESS = 1 << 7,    /* any: Go takes its address */
};

struct tc_node {
    uint8_t kind, flags;
    uint32_t line, count;
    uint32_t order; /* of its making, which is about that of the code's running */
    tc_str text;
    tc_node *left, *right;
    union {
        tc_node *condition;
        tc_node *type;
    };
    tc_node **items;
    tc_node *parent;
    tc_scope *scope; /* the one it is in; for a FUNCTION, CLASS or LOOP, its own */
};

struct tc_scope {
    tc_scope *parent;
    tc_module *module;
    tc_node *owner;       /* a FUNCTION, CLASS or LOOP; NULL for a block or a whole file */
    tc_node *super_call;  /* in a class: the constructor's call of its base's */
    tc_node *last_return; /* in a function */
    tc_node *result;      /* in a function: the declared type of its data, in Python and Go */
    bool has_globals;     /* in a Python function: it assigns to variables of the file */
    bool varies;          /* it is, or is inside, a function, class or loop */
};

typedef enum {
    TC_BRANCH_MAYBE,
    TC_BRANCH_IF,   /* `node` is the condition */
    TC_BRANCH_ELSE, /* the same */
    TC_BRANCH_EACH, /* `node` is the LOOP */
    TC_BRANCH_TRY,
    TC_BRANCH_EXCEPT,
} tc_branch_kind;

/* Code that may not run. */
typedef struct tc_branch {
    tc_branch_kind kind;
    uint32_t first, end; /* the order of its nodes */
    const tc_node *node;
    struct tc_branch *parent; /* within the same function */
} tc_branch;

/* An assignment to a variable, or a change to what it holds: `x.a = 1`, `x.push(2)`. */
typedef struct tc_write {
    tc_node *target; /* `x.a`, or `x`; NULL for a declaration */
    tc_node *value;  /* NULL when it is not simply given */
    tc_scope *scope;
    const tc_branch *branch; /* or NULL */
    uint32_t order;
    bool appends;
    struct tc_binding *declares;
    struct tc_write *next;    /* of its variable */
    struct tc_write *earlier; /* in its file */
} tc_write;

/* A binding's last value. One that varies holds only for that frame, under those assumptions. */
typedef struct {
    const tc_value *value;
    unsigned generation;
    bool varies, open;
    const struct tc_frame *frame;
    size_t era;
} tc_memo;

typedef struct tc_binding {
    tc_str name;
    tc_node *value; /* NULL when it was declared without one */
    tc_scope *scope;
    const tc_branch *branch;
    bool reassigned, exported;
    bool opaque;           /* filled by a bundler's helper, so only its name is known */
    tc_write *assignments; /* of the whole variable, last first */
    tc_write *writes;      /* to its parts, first first */

    /* The evaluator's notes. */
    unsigned evaluating;
    tc_memo memo;
} tc_binding;

typedef struct {
    tc_node **items;
    size_t count, cap;
} tc_nodes;

struct tc_module {
    const char *path;
    size_t file; /* its number in the project */
    tc_language language;
    tc_str text;
    bool has_errors, too_deep, set_aside;
    tc_scope *top;
    tc_scope *exports; /* JavaScript: "=" is module.exports. Go: other files' variables it sets */
    tc_nodes notable;  /* every CALL, OBJECT and CLASS */
    tc_write *last_write;
    tc_nodes imports;
    tc_nodes star_imports;
    size_t node_count;
    tc_map names; /* to places in `bindings` */
    tc_binding **bindings;
    size_t binding_cap;
    tc_arena arena;
};

/* Parses UTF-8 text, which is copied. A syntax error is no failure: it sets has_errors. */
tc_status tc_module_parse(tc_module **out, const char *path, tc_str text, tc_error *err);
void tc_module_free(tc_module *module);

/* Adds a binding, or finds the one that is there; NULL when memory runs out. */
tc_binding *tc_scope_add(tc_scope *scope, tc_str name);

/* The binding that this very scope has, or the nearest one that is visible from it; or NULL. */
tc_binding *tc_scope_own(const tc_scope *scope, tc_str name);
tc_binding *tc_scope_find(const tc_scope *scope, tc_str name);

/* The nearest scope, from this one outwards, that a node of this kind owns; or NULL. */
tc_scope *tc_scope_of_kind(tc_scope *scope, tc_node_kind kind);

/* The last word of `a`, `x.a` or `x.a[T]`; empty for anything else, and for NULL. */
tc_str tc_node_name(const tc_node *node);

/* The value that an OBJECT or a CALL spells out for one of the listed keys, or NULL. */
const tc_node *tc_node_keyed(const tc_node *node, const char *keys);

static inline bool tc_node_is(const tc_node *node, tc_node_kind kind)
{
    return node && node->kind == kind;
}

static inline tc_language tc_node_language(const tc_node *node)
{
    return node->scope->module->language;
}

#endif
