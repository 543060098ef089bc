#include "base/io/yaml_tree.h"

#include <yaml.h>

#include "base/array.h"
#include "base/json/json.h"
#include "base/map.h"

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    tc_str text;
    const char *file;
    tc_arena *arena;
    tc_map anchor_names; /* to an index into anchors */
    tc_yaml *anchors;
    size_t anchor_count, anchor_cap;
    tc_error *err;
} reader;

void tc_yaml_place(tc_error *err, const tc_yaml *node)
{
    tc_error_prefix(err, "%s:%zu", node->file, node->line);
}

static size_t line_of_problem(const reader *r)
{
    size_t line = 1;

    if (r->parser.error != YAML_READER_ERROR)
        return r->parser.problem_mark.line + 1;
    for (size_t i = 0; i < r->parser.problem_offset && i < r->text.len; i++)
        line += r->text.ptr[i] == '\n';
    return line;
}

/* libyaml's own words for these two mistakes do not name them. */
static bool explain_wrong_blank(const reader *r)
{
    size_t last = line_of_problem(r), number = 1;
    tc_str rest = r->text, line;

    for (; number <= last && tc_str_split(&rest, '\n', &line); number++) {
        while (tc_str_starts(line, " "))
            line = tc_str_slice(line, 1, line.len);
        if (number == last && tc_str_starts(line, "\t")) {
            tc_error_set(r->err, "%s:%zu: YAML is indented with spaces, not tabs", r->file, number);
            return true;
        }
        if (tc_str_starts(line, "\u00a0") || tc_str_starts(line, "-\u00a0") ||
            tc_str_contains(line, ":\u00a0")) {
            tc_error_set(r->err, "%s:%zu: a no-break space (U+00A0) stands where a space should",
                         r->file, number);
            return true;
        }
    }
    return false;
}

static tc_status advance(reader *r)
{
    yaml_event_delete(&r->event);
    if (yaml_parser_parse(&r->parser, &r->event))
        return TC_OK;
    if (r->parser.error == YAML_MEMORY_ERROR)
        return tc_fail_memory(r->err);
    if (explain_wrong_blank(r))
        return TC_EINPUT;
    if (r->parser.context)
        return tc_fail(r->err, TC_EINPUT,
                       "%s:%zu: %s, %s from line %zu (a pattern is safest in single quotes)",
                       r->file, line_of_problem(r), r->parser.problem, r->parser.context,
                       r->parser.context_mark.line + 1);
    return tc_fail(r->err, TC_EINPUT, "%s:%zu: %s", r->file, line_of_problem(r), r->parser.problem);
}

static tc_status read_node(tc_yaml **out, reader *r, size_t depth);

static tc_status read_key(tc_yaml **out, reader *r, tc_map *seen, size_t depth)
{
    bool added;
    tc_status status = read_node(out, r, depth);

    if (status != TC_OK)
        return status;
    if ((*out)->kind != TC_YAML_TEXT)
        return tc_yaml_fail(r->err, *out,
                            "expected text; put a pattern that begins with { in quotes");
    if (!tc_map_put(seen, (*out)->text, &added))
        return tc_fail_memory(r->err);
    if (!added)
        return tc_yaml_fail(r->err, *out, "the key '%s' is given twice", (*out)->text.ptr);
    return advance(r);
}

static tc_status read_children(tc_yaml *node, reader *r, size_t depth)
{
    const tc_yaml **tail = &node->first;
    tc_map seen = {0};
    tc_status status;

    while ((status = advance(r)) == TC_OK && r->event.type != YAML_SEQUENCE_END_EVENT &&
           r->event.type != YAML_MAPPING_END_EVENT) {
        tc_yaml *key = NULL, *child;

        if (node->kind == TC_YAML_MAP && (status = read_key(&key, r, &seen, depth)) != TC_OK)
            break;
        if ((status = read_node(&child, r, depth)) != TC_OK)
            break;
        child->key = key;
        *tail = child;
        tail = &child->next;
        node->count++;
        node->weight += child->weight;
        if (node->height <= child->height)
            node->height = child->height + 1;
        if (node->weight > TC_YAML_MAX_NODES || node->height > TC_YAML_MAX_DEPTH) {
            status = tc_yaml_fail(r->err, child, "over the limit of %d values or %d levels",
                                  TC_YAML_MAX_NODES, TC_YAML_MAX_DEPTH);
            break;
        }
    }
    tc_map_free(&seen);
    return status;
}

static tc_status remember_anchor(reader *r, tc_str name, const tc_yaml *node)
{
    if (!tc_map_set(&r->anchor_names, name, r->anchor_count) ||
        !TC_APPEND(r->anchors, r->anchor_count, r->anchor_cap, *node))
        return tc_fail_memory(r->err);
    return TC_OK;
}

static tc_status read_alias(tc_yaml *node, reader *r)
{
    const char *name = (const char *)r->event.data.alias.anchor;
    const tc_map_entry *entry = tc_map_find(&r->anchor_names, tc_str_of(name));

    if (!entry) /* The name is not quoted: it may be a password that starts with a star. */
        return tc_yaml_fail(r->err, node,
                            "no anchor has the name after this *; put text in quotes");
    *node = r->anchors[entry->value];
    return TC_OK;
}

static tc_status read_node(tc_yaml **out, reader *r, size_t depth)
{
    const yaml_event_t *event = &r->event;
    tc_yaml *node = *out = tc_arena_alloc(r->arena, sizeof *node);
    const yaml_char_t *anchor;

    if (!node)
        return tc_fail_memory(r->err);
    *node = (tc_yaml){
        .file = r->file, .line = event->start_mark.line + 1, .text = TC_STR(""), .weight = 1};
    if (depth > TC_YAML_MAX_DEPTH)
        return tc_yaml_fail(r->err, node, "nested over %d deep", TC_YAML_MAX_DEPTH);
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(node, r);
    if (event->type == YAML_SCALAR_EVENT) {
        tc_str text = {(const char *)event->data.scalar.value, event->data.scalar.length};

        node->text = tc_arena_str(r->arena, text);
        node->plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
        anchor = event->data.scalar.anchor;
    } else if (event->type == YAML_SEQUENCE_START_EVENT) {
        node->kind = TC_YAML_LIST;
        anchor = event->data.sequence_start.anchor;
    } else {
        node->kind = TC_YAML_MAP;
        anchor = event->data.mapping_start.anchor;
    }

    const char *name = tc_arena_text(r->arena, (const char *)anchor);
    tc_status status = node->kind == TC_YAML_TEXT ? TC_OK : read_children(node, r, depth + 1);

    return status == TC_OK && name ? remember_anchor(r, tc_str_of(name), node) : status;
}

static tc_status advance_twice(reader *r)
{
    tc_status status = advance(r);

    return status == TC_OK ? advance(r) : status;
}

static tc_status read_document(const tc_yaml **out, reader *r)
{
    tc_yaml *root;
    tc_status status = advance_twice(r);

    if (status != TC_OK)
        return status;
    if (r->event.type != YAML_DOCUMENT_START_EVENT)
        return tc_fail(r->err, TC_EINPUT, "%s:1: the file is empty", r->file);
    if ((status = advance(r)) != TC_OK || (status = read_node(&root, r, 0)) != TC_OK ||
        (status = advance_twice(r)) != TC_OK)
        return status;
    if (r->event.type != YAML_STREAM_END_EVENT)
        return tc_fail(r->err, TC_EINPUT, "%s:%zu: a second document begins here", r->file,
                       r->event.start_mark.line + 1);
    if (r->arena->failed)
        return tc_fail_memory(r->err);
    *out = root;
    return TC_OK;
}

tc_status tc_yaml_parse(const tc_yaml **out, tc_str text, const char *file, tc_arena *arena,
                        tc_error *err)
{
    reader r = {.text = text, .file = file, .arena = arena, .err = err};

    if (!yaml_parser_initialize(&r.parser))
        return tc_fail_memory(err);
    yaml_parser_set_input_string(&r.parser, (const unsigned char *)(text.ptr ? text.ptr : ""),
                                 text.len);

    tc_status status = read_document(out, &r);

    yaml_event_delete(&r.event);
    yaml_parser_delete(&r.parser);
    tc_map_free(&r.anchor_names);
    free(r.anchors);
    return status;
}

const tc_yaml *tc_yaml_get(const tc_yaml *map, const char *key)
{
    for (const tc_yaml *value = map ? map->first : NULL; value; value = value->next)
        if (value->key && tc_str_is(value->key->text, key))
            return value;
    return NULL;
}

bool tc_yaml_is_null(const tc_yaml *node)
{
    return !node || (node->plain && (node->text.len == 0 || tc_str_is(node->text, "~") ||
                                     tc_str_is(node->text, "null")));
}

const tc_yaml *tc_yaml_items(const tc_yaml *node)
{
    if (tc_yaml_is_null(node))
        return NULL;
    return node->kind == TC_YAML_LIST ? node->first : node;
}

const tc_yaml *tc_yaml_next(const tc_yaml *node, const tc_yaml *item)
{
    return item == node ? NULL : item->next;
}

tc_status tc_yaml_expect(const tc_yaml *node, tc_yaml_kind kind, const char *what, tc_error *err)
{
    static const char *const kinds[] = {"text", "a list", "a map of keys and values"};

    if (node->kind == kind)
        return TC_OK;
    return tc_yaml_fail(err, node, "%s must be %s, not %s%s", what, kinds[kind], kinds[node->kind],
                        kind == TC_YAML_TEXT ? "; put it in single quotes" : "");
}

tc_status tc_yaml_choice(size_t *out, const tc_yaml *node, const char *const *names,
                         const char *what, tc_error *err)
{
    tc_buf known = {0};

    for (size_t i = 0; names[i]; i++) {
        if (tc_str_is(node->text, names[i])) {
            *out = i;
            return TC_OK;
        }
    }
    for (size_t i = 0; names[i]; i++)
        tc_buf_printf(&known, "%s%s", i ? ", " : "", names[i]);
    tc_error_set(err, "unknown %s '%.60s'; expected one of: %s", what, node->text.ptr,
                 tc_buf_text(&known));
    tc_buf_free(&known);
    tc_yaml_place(err, node);
    return TC_EINPUT;
}

tc_status tc_yaml_check_keys(const tc_yaml *map, const char *const *names, const char *what,
                             tc_error *err)
{
    tc_status status = tc_yaml_expect(map, TC_YAML_MAP, what, err);
    size_t index;

    for (const tc_yaml *value = map->first; value && status == TC_OK; value = value->next)
        status = tc_yaml_choice(&index, value->key, names, "key", err);
    return status;
}

tc_status tc_yaml_bool(bool *out, const tc_yaml *node, tc_error *err)
{
    static const char *const no_and_yes[] = {"false", "true", "no", "yes", "off", "on"};

    for (size_t i = 0; i < TC_COUNT(no_and_yes); i++) {
        if (strcasecmp(node->text.ptr, no_and_yes[i]) == 0) {
            *out = i % 2;
            return TC_OK;
        }
    }
    return tc_yaml_fail(err, node, "expected true or false, not '%.60s'", node->text.ptr);
}

/* YAML spells each of its three words in three ways. */
static bool is_word(const tc_yaml *node, const char *small, const char *title, const char *capitals)
{
    return node->plain && (tc_str_is(node->text, small) || tc_str_is(node->text, title) ||
                           tc_str_is(node->text, capitals));
}

json_t *tc_yaml_to_json(const tc_yaml *node)
{
    json_t *value;

    if (node->kind == TC_YAML_TEXT) {
        if (tc_yaml_is_null(node) || is_word(node, "null", "Null", "NULL"))
            return json_null();
        if (is_word(node, "true", "True", "TRUE") || is_word(node, "false", "False", "FALSE"))
            return json_boolean(node->text.len == strlen("true"));
        if (node->plain && tc_json_parse(&value, node->text, 0, NULL, NULL) == TC_OK)
            return value;
        return tc_json_string(node->text);
    }
    value = node->kind == TC_YAML_LIST ? json_array() : json_object();
    for (const tc_yaml *child = node->first; child; child = child->next) {
        json_t *item = tc_yaml_to_json(child);

        if (child->key
                ? json_object_setn_new(value, child->key->text.ptr, child->key->text.len, item)
                : json_array_append_new(value, item)) {
            json_decref(value);
            return NULL;
        }
    }
    return value;
}
