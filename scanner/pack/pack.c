/* Reading a pack and those that it extends into one list of rules. */
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/array.h"
#include "base/io/assets.h"
#include "base/io/reader.h"
#include "base/json/json.h"
#include "base/text.h"
#include "scanner/pack/rules.h"

#define BUILTIN_FOLDER "data/rules/"
#define BUILTIN_SUFFIX ".yaml"

enum { MAX_PACK_BYTES = 4 << 20, MAX_EXTENDS_DEPTH = 16, MAX_PACK_FILES = 256 };

/* A file's state, in loader.files. */
enum { READING = 1, READ };

typedef struct {
    tc_rules *rules;
    const tc_pack_reader *reader; /* NULL when files may not be read */
    tc_map files;
    tc_map ids;     /* to an index into the rules */
    tc_map retired; /* ids and codes */
    bool trusted;   /* all of it is built in, and so has passed the tests */
    tc_error *err;
} loader;

typedef struct {
    const char *path;
    bool builtin;
    unsigned depth;
} source;

bool tc_rules_builtin(tc_buf *name, size_t index)
{
    for (const tc_asset *asset = tc_assets; asset->path; asset++) {
        tc_str path = tc_str_of(asset->path);

        if (!tc_str_starts(path, BUILTIN_FOLDER) || !tc_str_ends(path, BUILTIN_SUFFIX))
            continue;
        path = tc_str_slice(path, strlen(BUILTIN_FOLDER), path.len - strlen(BUILTIN_SUFFIX));
        if (!tc_str_contains(path, "/") && index-- == 0) {
            tc_buf_put(name, path);
            return true;
        }
    }
    return false;
}

bool tc_rules_is_builtin(const char *spec)
{
    tc_buf name = {0};
    bool found = false;

    for (size_t i = 0; !found && tc_rules_builtin(&name, i); i++, tc_buf_clear(&name))
        found = tc_str_is(tc_buf_str(&name), spec);
    tc_buf_free(&name);
    return found;
}

static tc_status read_from_disk(tc_buf *out, const char *path, void *context, tc_error *err)
{
    (void)context;
    return tc_read_text(out, path, err);
}

static bool find_builtin(tc_buf *path, const char *name, const char *suffix)
{
    tc_buf_clear(path);
    tc_buf_printf(path, BUILTIN_FOLDER "%s%s", name, suffix);
    return tc_asset_find(tc_buf_text(path)).ptr != NULL;
}

static void put_beside(tc_buf *path, const char *name, const source *from)
{
    const char *slash = from && *name != '/' ? strrchr(from->path, '/') : NULL;

    tc_buf_clear(path);
    if (slash)
        tc_buf_add(path, from->path, (size_t)(slash - from->path) + 1);
    tc_buf_puts(path, name);
}

/* A copy of a built-in pack goes on using the built-in parts that were not copied with it. */
static bool is_left_behind(const loader *l, const char *path, const source *from)
{
    if (!from || from->builtin || !l->reader)
        return from != NULL;
    return l->reader->read == read_from_disk && access(path, F_OK) != 0 && errno == ENOENT;
}

/* A name is a built-in pack if there is one, else a path from the file that has the name. */
static tc_status locate(source *out, loader *l, const char *name, const source *from)
{
    tc_buf path = {0};

    *out = (source){.depth = from ? from->depth + 1 : 0};
    put_beside(&path, name, from);
    out->builtin = (is_left_behind(l, tc_buf_text(&path), from) && strchr(name, '/') &&
                    find_builtin(&path, name, "")) ||
                   find_builtin(&path, name, BUILTIN_SUFFIX);
    if (!out->builtin)
        put_beside(&path, name, from);
    out->path = tc_arena_take(&l->rules->arena, &path).ptr;
    return l->rules->arena.failed ? tc_fail_memory(l->err) : TC_OK;
}

static tc_status name_builtins(loader *l, tc_status status)
{
    tc_buf names = {0};

    for (size_t i = 0; tc_rules_builtin(&names, i); i++)
        tc_buf_puts(&names, ", ");
    if (names.len >= 2 && l->err)
        tc_error_set(l->err, "%s (the built-in packs are %.*s)", l->err->text, (int)names.len - 2,
                     names.data);
    tc_buf_free(&names);
    return status;
}

/* The rule's own keys come first, so lookup finds them and not those that they replace. */
static const tc_yaml *overlay(tc_arena *arena, const tc_yaml *own, const tc_yaml *inherited)
{
    tc_yaml *copies = tc_arena_alloc(arena, (1 + own->count + inherited->count) * sizeof *copies);
    const tc_yaml *const layers[] = {own, inherited};
    size_t count = 0;

    if (!copies)
        return NULL;
    for (size_t i = 0; i < TC_COUNT(layers); i++) {
        for (const tc_yaml *value = layers[i]->first; value; value = value->next) {
            if (i > 0 && tc_yaml_get(own, value->key->text.ptr))
                continue;
            copies[++count] = *value;
            copies[count].next = NULL;
            copies[count - 1].next = &copies[count];
        }
    }
    copies[0] = *own;
    copies[0].first = &copies[1];
    copies[0].count = count;
    return copies;
}

static void warn(loader *l, const tc_yaml *name, const char *verb)
{
    tc_buf_printf(&l->rules->warnings, "%s:%zu: '%.200s' %s, so there is nothing to %s\n",
                  name->file, name->line, name->text.ptr,
                  tc_map_find(&l->retired, name->text) ? "has been retired"
                                                       : "is no rule's id or code",
                  verb);
}

static tc_status retire(loader *l, const tc_yaml *name)
{
    return tc_map_put(&l->retired, name->text, NULL) ? TC_OK : tc_fail_memory(l->err);
}

static tc_status note_tuning(loader *l, const tc_yaml *name)
{
    json_t **sources = &l->rules->tuned_on;

    if (tc_yaml_expect(name, TC_YAML_TEXT, "a source's name", l->err) != TC_OK)
        return TC_EINPUT;
    *sources = tc_json_push(*sources ? *sources : json_array(), tc_json_string(name->text));
    return *sources ? TC_OK : tc_fail_memory(l->err);
}

/* Whether the node only changes a rule that an inherited pack no longer has. */
static bool changes_retired(const loader *l, const tc_yaml *node, const tc_yaml *id)
{
    return tc_map_find(&l->retired, id->text) && !tc_map_find(&l->ids, id->text) &&
           !(tc_yaml_get(node, "code") && tc_yaml_get(node, "severity") &&
             tc_yaml_get(node, "message"));
}

static tc_status add_rule(loader *l, const tc_yaml *node)
{
    tc_rules *rules = l->rules;
    const tc_yaml *id = tc_yaml_get(node, "id");
    bool added;

    if (tc_yaml_check_keys(node, tc_rule_keys, "a rule", l->err) != TC_OK)
        return TC_EINPUT;
    if (!id && !(id = tc_yaml_get(node, "code")))
        return tc_yaml_fail(l->err, node, "a rule needs an 'id' or a 'code'");
    if (changes_retired(l, node, id)) {
        warn(l, id, "change");
        return TC_OK;
    }

    tc_map_entry *entry = tc_map_put(&l->ids, id->text, &added);

    if (!entry || !TC_RESERVE(rules->items, rules->cap, rules->count + 1))
        return tc_fail_memory(l->err);
    if (added && rules->count == TC_MAX_RULES)
        return tc_yaml_fail(l->err, node, "a pack may have %d rules at most", TC_MAX_RULES);
    if (added) {
        entry->value = rules->count;
        rules->items[rules->count++].node = node;
        return TC_OK;
    }

    tc_rule *rule = &rules->items[entry->value];

    if (rule->node->file == node->file)
        return tc_yaml_fail(l->err, id,
                            "the rule on line %zu has the id '%s' too; give each its own 'id'",
                            rule->node->line, id->text.ptr);
    rule->node = overlay(&rules->arena, node, rule->node);
    return rule->node ? TC_OK : tc_fail_memory(l->err);
}

static tc_status disable(loader *l, const tc_yaml *name)
{
    bool found = false;

    for (size_t i = 0; i < l->ids.count; i++) {
        tc_rule *rule = &l->rules->items[i];
        const tc_yaml *code = tc_yaml_get(rule->node, "code");

        if (tc_str_equal(l->ids.entries[i].key, name->text) ||
            (code && tc_str_equal(code->text, name->text)))
            found = rule->disabled = true;
    }
    if (!found)
        warn(l, name, "disable");
    return TC_OK;
}

static tc_status read_heading(loader *l, const tc_yaml *pack)
{
    static const char *const keys[] = {"format", "name",    "description", "extends",  "words",
                                       "rules",  "disable", "retired",     "tuned_on", NULL};
    static const char *const texts[] = {"format", "name", "description"};
    const tc_yaml *format = tc_yaml_get(pack, "format");

    if (format && !tc_str_is(format->text, "1"))
        return tc_yaml_fail(l->err, format, "this release reads packs of format 1, not '%s'",
                            format->text.ptr);
    if (tc_yaml_check_keys(pack, keys, "a pack", l->err) != TC_OK)
        return TC_EINPUT;
    for (size_t i = 0; i < TC_COUNT(texts); i++) {
        const tc_yaml *text = tc_yaml_get(pack, texts[i]);

        if (text && tc_yaml_expect(text, TC_YAML_TEXT, texts[i], l->err) != TC_OK)
            return TC_EINPUT;
    }
    return TC_OK;
}

static tc_status read_source(loader *l, const source *from, const tc_yaml *named_at);

static tc_status read_parents(loader *l, const tc_yaml *parents, const source *from)
{
    tc_status status = TC_OK;
    source parent;

    for (const tc_yaml *name = tc_yaml_items(parents); name && status == TC_OK;
         name = tc_yaml_next(parents, name)) {
        if (from->depth == MAX_EXTENDS_DEPTH || l->files.count >= MAX_PACK_FILES)
            return tc_yaml_fail(l->err, name, "'extends' goes over %d deep or %d files",
                                MAX_EXTENDS_DEPTH, MAX_PACK_FILES);
        if ((status = tc_yaml_expect(name, TC_YAML_TEXT, "a pack's name", l->err)) == TC_OK &&
            (status = locate(&parent, l, name->text.ptr, from)) == TC_OK)
            status = read_source(l, &parent, name);
    }
    return status;
}

static tc_status for_each(loader *l, const tc_yaml *list,
                          tc_status (*take)(loader *, const tc_yaml *))
{
    tc_status status = TC_OK;

    for (const tc_yaml *item = tc_yaml_items(list); item && status == TC_OK;
         item = tc_yaml_next(list, item))
        status = take(l, item);
    return status;
}

static tc_status read_pack(loader *l, tc_str text, const source *from)
{
    const tc_yaml *pack;
    tc_status status;

    l->trusted &= from->builtin;
    if (text.len > MAX_PACK_BYTES)
        return tc_fail(l->err, TC_ELIMIT, "%s: a pack may hold %d bytes at most", from->path,
                       MAX_PACK_BYTES);
    if ((status = tc_yaml_parse(&pack, text, from->path, &l->rules->arena, l->err)) != TC_OK ||
        (status = read_heading(l, pack)) != TC_OK ||
        (status = read_parents(l, tc_yaml_get(pack, "extends"), from)) != TC_OK ||
        (status = tc_words_define(&l->rules->words, tc_yaml_get(pack, "words"), l->err)) != TC_OK ||
        (status = for_each(l, tc_yaml_get(pack, "tuned_on"), note_tuning)) != TC_OK ||
        (status = for_each(l, tc_yaml_get(pack, "retired"), retire)) != TC_OK ||
        (status = for_each(l, tc_yaml_get(pack, "disable"), disable)) != TC_OK ||
        (status = for_each(l, tc_yaml_get(pack, "rules"), add_rule)) != TC_OK)
        return status;

    const tc_yaml *name = tc_yaml_get(pack, "name"),
                  *description = tc_yaml_get(pack, "description");
    const char *slash = strrchr(from->path, '/');

    l->rules->name = name ? name->text.ptr : slash ? slash + 1 : from->path;
    l->rules->description = description ? description->text.ptr : "";
    return TC_OK;
}

static tc_status read_file(loader *l, const source *from, const tc_yaml *named_at)
{
    tc_buf text = {0};
    tc_status status;

    if (l->reader)
        status = l->reader->read(&text, from->path, l->reader->context, l->err);
    else
        status = tc_fail(l->err, TC_EINPUT, "'%s' is not built in", from->path);
    if (status == TC_OK) {
        status = read_pack(l, tc_buf_str(&text), from);
    } else {
        status = name_builtins(l, status);
        if (named_at)
            tc_yaml_place(l->err, named_at);
    }
    tc_buf_free(&text);
    return status;
}

/* A file that two parents share is read once. */
static tc_status read_source(loader *l, const source *from, const tc_yaml *named_at)
{
    tc_map_entry *entry = tc_map_put(&l->files, tc_str_of(from->path), NULL);

    if (!entry)
        return tc_fail_memory(l->err);
    if (entry->value == READ)
        return TC_OK;
    if (entry->value == READING && named_at)
        return tc_yaml_fail(l->err, named_at, "'%s' extends itself", from->path);
    entry->value = READING;

    size_t index = (size_t)(entry - l->files.entries);
    tc_status status = from->builtin ? read_pack(l, tc_asset_find(from->path), from)
                                     : read_file(l, from, named_at);

    l->files.entries[index].value = READ;
    return status;
}

static tc_status compile_rules(loader *l)
{
    tc_rules *rules = l->rules;
    tc_status status = l->trusted ? TC_OK : tc_words_check(&l->rules->words, l->err);
    size_t kept = 0;

    for (size_t i = 0; i < rules->count && status == TC_OK; i++) {
        if (rules->items[i].disabled)
            continue;
        rules->items[kept] = rules->items[i];
        status = tc_rule_compile(&rules->items[kept++], rules, l->trusted, l->err);
    }
    rules->count = kept;
    if (status == TC_OK && kept == 0)
        return tc_fail(l->err, TC_EINPUT, "%s: the pack has no rules, so it would pass everything",
                       rules->name);
    return status == TC_OK ? tc_rules_finish(rules, l->err) : status;
}

/* With `text`, the name is only for messages. */
static tc_status load(tc_rules **out, const char *name, const tc_buf *text,
                      const tc_pack_reader *reader, tc_error *err)
{
    loader l = {.rules = calloc(1, sizeof *l.rules), .reader = reader, .trusted = true, .err = err};
    source top = {0};
    tc_status status;

    if (!l.rules)
        return tc_fail_memory(err);
    if (text) {
        top.path = tc_arena_text(&l.rules->arena, name);
        status = text->failed ? tc_fail_memory(err) : read_pack(&l, tc_buf_str(text), &top);
    } else if ((status = locate(&top, &l, name, NULL)) == TC_OK) {
        status = read_source(&l, &top, NULL);
    }
    if (status == TC_OK)
        status = compile_rules(&l);
    tc_map_free(&l.files);
    tc_map_free(&l.ids);
    tc_map_free(&l.retired);
    if (status == TC_OK)
        *out = l.rules;
    else
        tc_rules_free(l.rules);
    return status;
}

tc_status tc_rules_load_with(tc_rules **out, const char *path, const tc_pack_reader *reader,
                             tc_error *err)
{
    return load(out, path, NULL, reader, err);
}

tc_status tc_rules_load(tc_rules **out, const char *name_or_path, tc_error *err)
{
    return load(out, name_or_path, NULL, &(tc_pack_reader){.read = read_from_disk}, err);
}

tc_status tc_rules_load_text(tc_rules **out, const char *name, const char *text, size_t len,
                             tc_error *err)
{
    tc_buf decoded = {0};

    tc_text_decode(&decoded, (tc_str){text, len});

    tc_status status = load(out, name ? name : "pack", &decoded, NULL, err);

    tc_buf_free(&decoded);
    return status;
}
