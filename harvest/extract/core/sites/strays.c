#include "harvest/extract/core/sites/strays.h"

#include <ctype.h>

#include "base/json/json.h"
#include "base/text.h"
#include "harvest/extract/core/sites/reading.h"
#include "harvest/extract/core/words.h"

#define REGISTERS "tool registerTool addTool add_tool Tool"

enum { MAX_LEVELS = 200, MAX_VISITS = 2000000 };

typedef struct {
    tc_project *project;
    tc_source_file *file;
    tc_map met; /* the addresses of nodes */
    size_t visits;
    bool in_calls; /* the text may be made by a call, from its arguments */
} gathering;

static bool is_new(gathering *g, const tc_node *node)
{
    const uintptr_t key = (uintptr_t)node + (g->in_calls && node->kind != TC_NODE_STRING ? 1U : 0U);
    bool added = false;

    g->project->out_of_memory |=
        !tc_map_put(&g->met, (tc_str){(const char *)&key, sizeof key}, &added);
    return added;
}

static void keep(gathering *g, const tc_node *string, tc_str label)
{
    if (!tc_text_is_prose(string->text))
        return;
    g->file->strays = tc_json_push(g->file->strays ? g->file->strays : json_array(),
                                   json_pack("{s:I, s:o, s:o}", "line", (json_int_t)string->line,
                                             "location", tc_json_string_or_empty(label), "text",
                                             tc_json_string(string->text)));
    g->project->out_of_memory |= !g->file->strays;
}

static void gather(gathering *g, const tc_node *node, tc_str label, int levels)
{
    const tc_binding *binding;

    if (!node || levels == 0 || ++g->visits > MAX_VISITS || !is_new(g, node))
        return;
    if (node->kind == TC_NODE_STRING) {
        keep(g, node, label);
    } else if (node->kind == TC_NODE_NAME) {
        if ((binding = tc_scope_find(node->scope, node->text)))
            gather(g, binding->value, label, levels - 1);
    } else if (node->kind == TC_NODE_FUNCTION) {
        gather(g, g->in_calls ? NULL : node->right, label, levels - 1); /* the docstring */
    } else if (node->kind == TC_NODE_PAIR) {
        gather(g, node->right, label, levels - 1);
    } else if (node->kind != TC_NODE_CLASS && (node->kind != TC_NODE_CALL || g->in_calls)) {
        gather(g, node->left, label, levels - 1);
        gather(g, node->right, label, levels - 1);
        for (uint32_t i = 0; i < node->count; i++)
            gather(g, node->items[i], label, levels - 1);
    }
}

static bool is_text_key(tc_str key)
{
    return tc_word_in(key, "description Description _description __doc__ modelDescription");
}

/* server.tool, but also server["tool"], server.tool.call, getattr(s, "tool")() and their aliases.
 */
static bool registers(const tc_node *callee)
{
    for (int level = 0; callee && level < MAX_LEVELS; level++) {
        const tc_binding *binding =
            callee->kind == TC_NODE_NAME ? tc_scope_find(callee->scope, callee->text) : NULL;

        if (tc_word_in(tc_node_name(callee), REGISTERS))
            return true;
        if (callee->kind == TC_NODE_INDEX)
            return tc_ends_in(tc_node_name(callee->left), "server mcp");
        if (callee->kind == TC_NODE_CALL && tc_str_is(tc_node_name(callee->left), "getattr"))
            return callee->count && tc_ends_in(tc_node_name(callee->items[0]), "server mcp");
        if (callee->kind == TC_NODE_MEMBER && !tc_word_in(callee->text, "call apply bind"))
            return false;
        callee = binding ? binding->value : callee->left;
    }
    return false;
}

/* Whether a decorator stands on a function that another one registers. */
static bool decorates_tool(const tc_node *call)
{
    const tc_node *applied = call->parent, *decorators;

    if (!tc_node_is(applied, TC_NODE_CALL) || !(applied->flags & TC_NODE_DECORATOR) ||
        applied->left != call || !applied->count || !(decorators = applied->items[0]->type))
        return false;
    for (uint32_t i = 0; i < decorators->count && i < MAX_LEVELS; i++)
        if (registers(decorators->items[i]->left))
            return true;
    return false;
}

/* Whether any text among a site's items may be served. */
static bool hands_over(const tc_node *site, tc_str name)
{
    if (site->kind != TC_NODE_CALL || site->count == 0)
        return tc_node_keyed(site, "inputSchema") != NULL;
    /* Of a docstring under @x.tool, what is in no definition is what the SDK cuts off. */
    if ((site->flags & TC_NODE_DECORATOR) &&
        tc_str_is(site->left->kind == TC_NODE_CALL ? tc_node_name(site->left->left) : name, "tool"))
        return false;
    if (tc_word_in(name, "loads parse"))
        return site->items[0]->kind == TC_NODE_STRING &&
               tc_str_contains(site->items[0]->text, "\"description\"");
    return registers(site->left) || decorates_tool(site) ||
           (tc_str_is(name, "map") && site->items[0]->kind == TC_NODE_MEMBER &&
            registers(site->items[0]));
}

static void gather_site(gathering *g, const tc_node *site)
{
    const bool call = site->kind == TC_NODE_CALL;
    const tc_str name = call ? tc_node_name(site->left) : TC_STR("");
    const bool describes = tc_word_in(name, "describe Description WithDescription");
    const bool whole = hands_over(site, name);

    for (uint32_t i = 0; i < site->count; i++) {
        const tc_node *item = site->items[i];
        const tc_str key = item->kind == TC_NODE_PAIR ? item->left->text : TC_STR("");

        g->in_calls = describes || is_text_key(key);
        if (g->in_calls || whole || (call && tc_str_is(key, "tools")) ||
            (tc_str_is(key, "name") && tc_node_keyed(site, "uri")))
            gather(g, item, key.len ? key : TC_STR("description"), MAX_LEVELS);
    }
}

static bool imports_adk(const tc_module *module)
{
    for (size_t i = 0; i < module->imports.count; i++)
        if (tc_str_starts(module->imports.items[i]->text, "google.adk"))
            return true;
    return false;
}

void tc_strays_gather(tc_project *project, const tc_module *module)
{
    gathering g = {project, &project->files[module->file]};

    if (module->set_aside || !(g.file->tools || tc_affinity_of(module).mcp || imports_adk(module)))
        return;
    for (size_t i = 0; i < module->notable.count; i++)
        if (module->notable.items[i]->kind != TC_NODE_CLASS)
            gather_site(&g, module->notable.items[i]);
    g.in_calls = true;
    for (const tc_write *write = module->last_write; write; write = write->earlier) {
        const tc_node *target = write->target;
        const tc_node *key = tc_node_is(target, TC_NODE_INDEX) ? target->right : target;

        if ((tc_node_is(key, TC_NODE_MEMBER) || tc_node_is(key, TC_NODE_STRING)) &&
            is_text_key(key->text))
            gather(&g, write->value, key->text, MAX_LEVELS);
    }
    if (g.visits > MAX_VISITS)
        tc_gap_add(&g.file->gaps, "it has too many texts to look through");
    tc_map_free(&g.met);
}

/*
 * A definition holds a literal changed: dedented, joined or filled in. So it is enough that each
 * word and the one after it stand together in some text that is scanned.
 */
typedef struct {
    tc_map pairs;
    tc_buf key;
    bool failed;
} wording;

static bool is_word_byte(char c)
{
    return isalnum((unsigned char)c) || c == '_' || (unsigned char)c >= 0x80;
}

/* With `learn`, adds the text's words and pairs. Else tells whether all of them are known. */
static bool walk_words(wording *w, tc_str text, bool learn)
{
    tc_str before = {0};

    for (size_t at = 0, end; at < text.len; at = end + 1) {
        for (end = at; end < text.len && is_word_byte(text.ptr[end]);)
            end++;
        if (end == at)
            continue;
        if (!learn && at > 0 && (text.ptr[at - 1] == '{' || text.ptr[at - 1] == '%')) {
            before.len = 0; /* a placeholder */
            continue;
        }
        tc_buf_clear(&w->key);
        tc_buf_printf(&w->key, "%.*s %.*s", TC_STR_ARG(before), (int)(end - at), text.ptr + at);
        if (learn)
            w->failed |=
                !tc_map_put(&w->pairs, tc_buf_str(&w->key), NULL) ||
                !tc_map_put(&w->pairs, tc_str_slice(tc_buf_str(&w->key), before.len, w->key.len),
                            NULL);
        else if (!tc_map_find(&w->pairs, tc_buf_str(&w->key)))
            return false;
        before = tc_str_slice(text, at, end);
    }
    return true;
}

static void learn_value(wording *w, const json_t *value)
{
    walk_words(w, tc_json_str(value), true);
    tc_json_each(item, value)
        learn_value(w, item);
    tc_json_each_member(key, member, value)
        learn_value(w, member);
}

static void sift_file(wording *w, tc_source_file *file)
{
    json_t *kept = json_array();

    tc_json_each(stray, file->strays)
        if (!walk_words(w, tc_json_get_str(stray, "text"), false))
            kept = tc_json_push(kept, json_incref(stray));
    w->failed |= !kept;
    json_decref(file->strays);
    file->strays = json_array_size(kept) ? json_incref(kept) : NULL;
    json_decref(kept);
}

void tc_strays_sift(tc_project *project, const json_t *agents)
{
    wording w = {0};

    tc_json_each(agent, agents)
        if (!json_object_get(agent, "set_aside"))
            learn_value(&w, agent);
    for (size_t i = 0; i < project->file_count; i++) {
        const tc_source_file *file = &project->files[i];

        if (tc_source_file_set_aside(file))
            continue;
        learn_value(&w, file->tools);
        learn_value(&w, file->others);
        walk_words(&w, tc_buf_str(&file->instructions), true);
    }
    for (size_t i = 0; i < project->file_count; i++)
        if (project->files[i].strays)
            sift_file(&w, &project->files[i]);
    project->out_of_memory |= w.failed || w.key.failed;
    tc_map_free(&w.pairs);
    tc_buf_free(&w.key);
}
