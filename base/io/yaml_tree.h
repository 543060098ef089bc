/* A YAML document as a tree whose nodes know where they were written. */
#ifndef TC_YAML_TREE_H
#define TC_YAML_TREE_H

#include <jansson.h>

#include "base/arena.h"
#include "base/error.h"

enum { TC_YAML_MAX_DEPTH = 64, TC_YAML_MAX_NODES = 200000 };

typedef enum { TC_YAML_TEXT, TC_YAML_LIST, TC_YAML_MAP } tc_yaml_kind;

typedef struct tc_yaml tc_yaml;
struct tc_yaml {
    tc_yaml_kind kind;
    const char *file;
    size_t line;
    tc_str text;          /* terminated */
    bool plain;           /* not quoted, so it may stand for a boolean, a number or null */
    const tc_yaml *key;   /* in a map */
    const tc_yaml *first; /* of a list's or map's values */
    const tc_yaml *next;
    size_t count;
    size_t weight, height; /* with aliases written out */
};

/* Reads one document into the arena. `file` is for messages and must outlive the tree. */
tc_status tc_yaml_parse(const tc_yaml **out, tc_str text, const char *file, tc_arena *arena,
                        tc_error *err);

/* A map's value, or NULL. */
const tc_yaml *tc_yaml_get(const tc_yaml *map, const char *key);

/* Whether the node is missing, or written as nothing, `~` or `null`. */
bool tc_yaml_is_null(const tc_yaml *node);

/* The first of a list's items, or a lone value; go on with tc_yaml_next. NULL when there is none.
 */
const tc_yaml *tc_yaml_items(const tc_yaml *node);
const tc_yaml *tc_yaml_next(const tc_yaml *node, const tc_yaml *item);

/* These fail with file, line and cause. `names` ends with NULL, and `what` is for the message. */
tc_status tc_yaml_expect(const tc_yaml *node, tc_yaml_kind kind, const char *what, tc_error *err);
tc_status tc_yaml_choice(size_t *out, const tc_yaml *node, const char *const *names,
                         const char *what, tc_error *err);
tc_status tc_yaml_check_keys(const tc_yaml *map, const char *const *names, const char *what,
                             tc_error *err);
tc_status tc_yaml_bool(bool *out, const tc_yaml *node, tc_error *err);

/* A new JSON value, or NULL when memory runs out. */
json_t *tc_yaml_to_json(const tc_yaml *node);

#define tc_yaml_fail(err, node, ...) \
    (tc_error_set((err), __VA_ARGS__), tc_yaml_place((err), (node)), TC_EINPUT)

/* Puts the node's file and line in front of the message. */
void tc_yaml_place(tc_error *err, const tc_yaml *node);

#endif
