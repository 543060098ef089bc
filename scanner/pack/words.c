#include "scanner/pack/words.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/json/json.h"
#include "scanner/pack/mangled.h"
#include "scanner/text/ascii.h"

#define NO_LIST SIZE_MAX

struct tc_word_list {
    const tc_yaml *node;
    size_t replaced; /* the list that had this name before */
    tc_str source;   /* once written out */
    bool open;       /* being written out */
};

/* The state of writing out one pattern. */
typedef struct {
    tc_words *words;
    const tc_yaml *node;
    size_t list; /* that the pattern is an item of */
    unsigned nesting;
    size_t depth, lookbehind_depth; /* open groups; those around the outermost lookbehind, plus 1 */
} expansion;

tc_status tc_words_define(tc_words *words, const tc_yaml *map, tc_error *err)
{
    if (tc_yaml_is_null(map))
        return TC_OK;
    if (tc_yaml_expect(map, TC_YAML_MAP, "'words'", err) != TC_OK)
        return TC_EINPUT;
    for (const tc_yaml *node = map->first; node; node = node->next) {
        bool added;
        tc_map_entry *entry = tc_map_put(&words->names, node->key->text, &added);

        if (!entry || !TC_RESERVE(words->lists, words->list_cap, words->list_count + 1))
            return tc_fail_memory(err);
        words->lists[words->list_count] =
            (tc_word_list){.node = node, .replaced = added ? NO_LIST : entry->value};
        entry->value = words->list_count++;
    }
    return TC_OK;
}

static size_t escape_length(tc_str text)
{
    if (tc_str_starts(text, "\\Q")) {
        const char *end = memmem(text.ptr, text.len, "\\E", 2);

        return end ? (size_t)(end - text.ptr) + 2 : text.len;
    }

    size_t len = tc_str_starts(text, "\\c") ? 3 : 2;

    return len < text.len ? len : text.len;
}

size_t tc_class_length(tc_str text)
{
    size_t at = tc_str_starts(text, "[^") ? 2 : 1;

    if (at < text.len && text.ptr[at] == ']')
        at++;
    while (at < text.len && text.ptr[at] != ']') {
        tc_str rest = tc_str_slice(text, at, text.len);
        size_t step = *rest.ptr == '\\' ? escape_length(rest) : 1;

        if (tc_str_starts(rest, "[:")) {
            size_t end = 2;

            while (end < rest.len && (tc_is_lower(rest.ptr[end]) || rest.ptr[end] == '^'))
                end++;
            if (tc_str_starts(tc_str_slice(rest, end, rest.len), ":]"))
                step = end + 2;
        }
        at += step;
    }
    return at < text.len ? at + 1 : text.len;
}

bool tc_is_anchored(tc_str source)
{
    size_t depth = 0, at = 0;

    for (; tc_str_starts(tc_str_slice(source, at, source.len), "(?:"); at += strlen("(?:"))
        depth++;
    if (at == source.len || source.ptr[at] != '^' || tc_str_contains(source, "(?#"))
        return false;
    /* No group around the ^ may have another choice, or be optional. */
    for (size_t around = depth; at < source.len; at++) {
        tc_str rest = tc_str_slice(source, at, source.len);

        if (*rest.ptr == '\\' || *rest.ptr == '[')
            at += (*rest.ptr == '[' ? tc_class_length(rest) : escape_length(rest)) - 1;
        if (*rest.ptr == '|' && depth == around)
            return false;
        depth += *rest.ptr == '(';
        if (*rest.ptr == ')' && depth-- == around) {
            around--;
            if (rest.len > 1 && strchr("?*{", rest.ptr[1]))
                return false;
        }
    }
    return true;
}

static tc_status expand(tc_buf *out, expansion *e, tc_error *err);

static tc_status add_item(tc_buf *out, expansion *e, tc_error *err)
{
    tc_words *words = e->words;
    size_t start = out->len;
    tc_status status = expand(out, e, err);

    if (status != TC_OK)
        return status;
    if (!TC_RESERVE(words->items, words->item_cap, words->item_count + 1))
        return tc_fail_memory(err);
    words->items[words->item_count++] = (tc_word){
        e->node, tc_arena_str(&words->arena, tc_str_slice(tc_buf_str(out), start, out->len))};
    return TC_OK;
}

static tc_status write_out_list(tc_words *words, size_t index, unsigned nesting, tc_error *err)
{
    tc_word_list *list = &words->lists[index];
    const tc_yaml *first = tc_yaml_items(list->node);
    tc_status status = TC_OK;
    tc_buf source = {0};

    if (list->source.ptr)
        return TC_OK;
    if (list->open || nesting > TC_MAX_LIST_NESTING)
        return tc_yaml_fail(err, list->node, "the word list '%s' %s", list->node->key->text.ptr,
                            list->open ? "contains itself" : "is nested too deep");
    list->open = true;
    /* A list with no items matches nothing, where an empty group would match everywhere. */
    tc_buf_puts(&source, first ? "(?:" : "(?!");
    for (const tc_yaml *item = first; item && status == TC_OK;
         item = tc_yaml_next(list->node, item)) {
        if (item != first)
            tc_buf_putc(&source, '|');
        status = add_item(&source, &(expansion){words, item, index, nesting + 1, 0, 0}, err);
    }
    tc_buf_putc(&source, ')');
    list->open = false;
    list->source = tc_arena_str(&words->arena, tc_buf_str(&source));
    if (status == TC_OK && (source.failed || words->arena.failed))
        status = tc_fail_memory(err);
    tc_buf_free(&source);
    return status;
}

static tc_status put_list(tc_buf *out, size_t *used, expansion *e, tc_str rest, tc_error *err)
{
    const char *end = memmem(rest.ptr, rest.len, "}}", 2);

    if (!end)
        return tc_yaml_fail(err, e->node, "{{ has no closing }}");
    *used = (size_t)(end - rest.ptr) + 2;

    tc_str name = tc_str_trim(tc_str_slice(rest, 2, *used - 2));
    const tc_map_entry *entry = tc_map_find(&e->words->names, name);

    if (!entry)
        return tc_yaml_fail(err, e->node, "no word list is named '%.*s'", TC_STR_ARG(name));

    const tc_word_list *own = e->list == NO_LIST ? NULL : &e->words->lists[e->list];
    bool means_old_self =
        own && own->replaced != NO_LIST && tc_str_equal(name, own->node->key->text);
    size_t index = means_old_self ? own->replaced : entry->value;
    tc_status status = write_out_list(e->words, index, e->nesting, err);

    tc_buf_put(out, e->words->lists[index].source);
    return status;
}

/* A lookbehind must have a fixed length, and a quantifier of the author's stands as written. */
static size_t put_space(tc_buf *out, const expansion *e, tc_str rest)
{
    size_t used = 1;

    while (used < rest.len && tc_is_space(rest.ptr[used]))
        used++;
    rest = tc_str_slice(rest, used, rest.len);
    if (tc_str_starts(rest, "?")) {
        tc_buf_puts(out, "\\s*");
        return used + 1;
    }

    bool quantified = tc_str_starts(rest, "*") || tc_str_starts(rest, "+") ||
                      (tc_str_starts(rest, "{") && !tc_str_starts(rest, "{{"));

    tc_buf_puts(out, quantified || e->lookbehind_depth ? "\\s" : "\\s+");
    return used;
}

/* Copies one piece of syntax and returns its length, or 0 for a ) that closes nothing. */
static size_t put_syntax(tc_buf *out, expansion *e, tc_str rest)
{
    size_t used = 1;

    switch (*rest.ptr) {
    case '\\':
        used = escape_length(rest);
        break;
    case '[':
        used = tc_class_length(rest);
        break;
    case '(':
        e->depth++;
        if (!e->lookbehind_depth && (tc_str_starts(rest, "(?<=") || tc_str_starts(rest, "(?<!")))
            e->lookbehind_depth = e->depth;
        break;
    case ')':
        if (e->depth == 0)
            return 0;
        if (e->lookbehind_depth == e->depth--)
            e->lookbehind_depth = 0;
        break;
    default:
        while (used < rest.len && tc_is_alnum(rest.ptr[used]))
            used++;
    }
    tc_buf_add(out, rest.ptr, used);
    return used;
}

static tc_status expand(tc_buf *out, expansion *e, tc_error *err)
{
    tc_status status = tc_yaml_expect(e->node, TC_YAML_TEXT, "a pattern", err);
    tc_str rest = e->node->text;

    /* A block scalar ends with a line break that its author did not mean. */
    while (rest.len > 0 && rest.ptr[rest.len - 1] == '\n')
        rest.len--;
    if (status == TC_OK && rest.len == 0)
        return tc_yaml_fail(err, e->node, "a pattern is empty");
    if (status == TC_OK)
        status = tc_check_quoting(e->node, err);
    for (size_t used = 0; status == TC_OK && rest.len > 0;
         rest = tc_str_slice(rest, used, rest.len)) {
        if (*rest.ptr == '{' && tc_str_starts(rest, "{{"))
            status = put_list(out, &used, e, rest, err);
        else if (*rest.ptr == ' ' || *rest.ptr == '\n')
            used = put_space(out, e, rest);
        else if ((used = put_syntax(out, e, rest)) == 0)
            return tc_yaml_fail(err, e->node, "bad pattern: unmatched closing parenthesis");
        if (out->len > TC_MAX_PATTERN_BYTES)
            return tc_yaml_fail(err, e->node, "the pattern is over %d bytes with its word lists",
                                TC_MAX_PATTERN_BYTES);
    }
    if (status == TC_OK && e->depth > 0)
        return tc_yaml_fail(err, e->node, "bad pattern: missing closing parenthesis or bracket");
    return status == TC_OK ? tc_buf_status(out, err) : status;
}

tc_status tc_words_expand(tc_buf *out, tc_words *words, const tc_yaml *pattern, tc_error *err)
{
    return expand(out, &(expansion){.words = words, .node = pattern, .list = NO_LIST}, err);
}

tc_status tc_words_check(tc_words *words, tc_error *err)
{
    tc_status status = TC_OK;

    for (size_t i = 0; i < words->names.count && status == TC_OK; i++)
        status = write_out_list(words, words->names.entries[i].value, 0, err);
    return status;
}

/* A list that names its old self is shown with the old items after its own. */
static json_t *add_used_list(json_t *lists, const tc_words *words, size_t index, json_t *items)
{
    const tc_word_list *list = &words->lists[index];

    for (const tc_yaml *item = tc_yaml_items(list->node); lists && item;
         item = tc_yaml_next(list->node, item)) {
        if (json_array_append_new(items, tc_json_string(item->text)) != 0) {
            json_decref(lists);
            return NULL;
        }
    }
    lists = tc_words_used(lists, words, list->node);
    if (lists && list->replaced != NO_LIST && words->lists[list->replaced].source.ptr)
        return add_used_list(lists, words, list->replaced, items);
    return lists;
}

json_t *tc_words_used(json_t *lists, const tc_words *words, const tc_yaml *patterns)
{
    for (const tc_yaml *item = tc_yaml_items(patterns); item; item = tc_yaml_next(patterns, item)) {
        const char *open = item->text.ptr, *close;

        while (lists && (open = strstr(open, "{{")) && (close = strstr(open += 2, "}}"))) {
            const tc_map_entry *entry =
                tc_map_find(&words->names, tc_str_trim((tc_str){open, (size_t)(close - open)}));

            if (!entry || json_object_get(lists, entry->key.ptr))
                continue;
            lists = tc_json_with(lists, entry->key.ptr, json_array());
            lists =
                add_used_list(lists, words, entry->value, json_object_get(lists, entry->key.ptr));
        }
    }
    return lists;
}

void tc_words_free(tc_words *words)
{
    tc_map_free(&words->names);
    free(words->lists);
    free(words->items);
    tc_arena_free(&words->arena);
}
