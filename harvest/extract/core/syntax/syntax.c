#include "harvest/extract/core/syntax/syntax.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/hash.h"
#include "harvest/extract/core/words.h"

enum { NAME_BYTES_KEPT = 120 };

/* One map serves all of a module's scopes. A very long name is cut, and its hash tells it apart. */
typedef struct {
    const tc_scope *scope;
    uint64_t hash;
    char name[NAME_BYTES_KEPT];
} binding_key;

static tc_str key_of(binding_key *key, const tc_scope *scope, tc_str name)
{
    size_t kept = name.len < NAME_BYTES_KEPT ? name.len : NAME_BYTES_KEPT;

    key->scope = scope;
    key->hash = kept < name.len ? tc_hash64(name) : 0;
    if (kept)
        memcpy(key->name, name.ptr, kept);
    return (tc_str){(const char *)key, offsetof(binding_key, name) + kept};
}

tc_binding *tc_scope_add(tc_scope *scope, tc_str name)
{
    tc_module *module = scope->module;
    tc_binding *binding = tc_scope_own(scope, name);
    size_t place = module->names.count;
    binding_key key;

    if (binding)
        return binding;
    if (!TC_RESERVE(module->bindings, module->binding_cap, place + 1) ||
        !(binding = tc_arena_alloc(&module->arena, sizeof *binding)) ||
        !tc_map_set(&module->names, key_of(&key, scope, name), place))
        return NULL;
    binding->name = name;
    binding->scope = scope;
    return module->bindings[place] = binding;
}

tc_binding *tc_scope_own(const tc_scope *scope, tc_str name)
{
    binding_key key;
    const tc_map_entry *entry = tc_map_find(&scope->module->names, key_of(&key, scope, name));

    return entry ? scope->module->bindings[entry->value] : NULL;
}

tc_binding *tc_scope_find(const tc_scope *scope, tc_str name)
{
    /* Only code directly in a Python class's body sees its members as plain names. */
    bool members_visible = scope->module->language == TC_LANGUAGE_PYTHON;

    for (; scope; scope = scope->parent) {
        tc_binding *binding = NULL;

        if (members_visible || !tc_node_is(scope->owner, TC_NODE_CLASS))
            binding = tc_scope_own(scope, name);
        if (binding)
            return binding;
        if (tc_node_is(scope->owner, TC_NODE_FUNCTION))
            members_visible = false;
    }
    return NULL;
}

tc_scope *tc_scope_of_kind(tc_scope *scope, tc_node_kind kind)
{
    while (scope && !tc_node_is(scope->owner, kind))
        scope = scope->parent;
    return scope;
}

tc_str tc_node_name(const tc_node *node)
{
    if (tc_node_is(node, TC_NODE_INDEX))
        node = node->left;
    if (tc_node_is(node, TC_NODE_NAME) || tc_node_is(node, TC_NODE_MEMBER))
        return node->text;
    return TC_STR("");
}

const tc_node *tc_node_keyed(const tc_node *node, const char *keys)
{
    for (uint32_t i = 0; i < node->count; i++) {
        const tc_node *item = node->items[i];

        if (item->kind == TC_NODE_PAIR && item->left->kind == TC_NODE_STRING &&
            tc_word_in(item->left->text, keys))
            return item->right;
    }
    return NULL;
}

void tc_module_free(tc_module *module)
{
    if (!module)
        return;
    free(module->notable.items);
    free(module->imports.items);
    free(module->star_imports.items);
    free(module->bindings);
    tc_map_free(&module->names);
    tc_arena_free(&module->arena);
    free(module);
}
