/* TOML 1.0 through tree-sitter's grammar. Numbers that JSON cannot spell, and dates, stay text. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <tree_sitter/api.h>
#include <unistd.h>

#include "base/text.h"
#include "harvest/target/syntax/syntax.h"

enum { MAX_BYTES = 1 << 20, MAX_DEPTH = 64, CPU_SECONDS = 5 };

const TSLanguage *tree_sitter_toml(void);

typedef struct {
    tc_json_places *places;
    tc_str text;
    tc_buf string;
    tc_json_place place; /* of the last value */
    tc_error *err;
} reader;

static bool is(TSNode node, const char *type)
{
    return strcmp(ts_node_type(node), type) == 0;
}

static tc_str text_of(const reader *r, TSNode node)
{
    return tc_str_slice(r->text, ts_node_start_byte(node), ts_node_end_byte(node));
}

static tc_status fail(const reader *r, TSNode node, const char *cause)
{
    return tc_fail(r->err, TC_EINPUT, "line %u: %s", ts_node_start_point(node).row + 1, cause);
}

/* `at` is just past a backslash, whose escape the grammar has checked. Returns its end. */
static size_t put_escape(tc_buf *out, tc_str body, size_t at)
{
    static const char written[] = "btnfr\"\\", meant[] = "\b\t\n\f\r\"\\";
    const char *known = strchr(written, body.ptr[at]);
    const size_t digits = body.ptr[at] == 'u' ? 4 : 8;
    char hex[9] = {0};
    uint32_t c;

    if (known) {
        tc_buf_putc(out, meant[known - written]);
        return at + 1;
    }
    if (body.ptr[at] != 'u' && body.ptr[at] != 'U')
        return at + strspn(body.ptr + at, " \t\r\n");
    memcpy(hex, body.ptr + at + 1, digits);
    c = (uint32_t)strtoul(hex, NULL, 16);
    tc_utf8_put(out, c > 0x10FFFF || (c >= 0xD800 && c <= 0xDFFF) ? TC_REPLACEMENT_CHAR : c);
    return at + 1 + digits;
}

/* A string or a key without its quotes, lent until the next call. */
static tc_str unquote(reader *r, TSNode node)
{
    tc_str body = text_of(r, node);
    const bool basic = tc_str_starts(body, "\"");
    const size_t quotes = tc_str_starts(body, basic ? "\"\"\"" : "'''") ? 3 : 1;

    if (is(node, "bare_key"))
        return body;
    body = tc_str_slice(body, quotes, body.len - quotes);
    tc_buf_clear(&r->string);
    for (size_t at = tc_str_starts(body, "\n"); at < body.len;) {
        if (basic && body.ptr[at] == '\\')
            at = put_escape(&r->string, body, at + 1);
        else
            tc_buf_putc(&r->string, body.ptr[at++]);
    }
    return tc_buf_str(&r->string);
}

/* Takes over `value`, and puts it under `key`, or with a NULL ptr at the end of an array. */
static tc_status put(reader *r, json_t *container, tc_str key, json_t *value, TSNode node)
{
    if (key.ptr ? json_object_setn_new_nocheck(container, key.ptr, key.len, value)
                : json_array_append_new(container, value))
        return tc_fail_memory(r->err);
    tc_json_place_advance(&r->place, r->text, ts_node_start_byte(node));
    tc_json_places_add(r->places, value, r->place);
    return TC_OK;
}

static tc_status enter(json_t **table, size_t *depth, reader *r, TSNode key);

/* Enters all parts of a dotted key but the last, to which it then sets `key`. */
static tc_status enter_parents(json_t **table, size_t *depth, reader *r, TSNode *key)
{
    const TSNode whole = *key;

    if (++*depth > MAX_DEPTH)
        return fail(r, whole, "it is nested too deeply");
    if (!is(whole, "dotted_key"))
        return TC_OK;
    *key = ts_node_named_child(whole, ts_node_named_child_count(whole) - 1);
    return enter(table, depth, r, ts_node_named_child(whole, 0));
}

/* Moves to the table that a key names, which is made if need be; of an array, to the last. */
static tc_status enter(json_t **table, size_t *depth, reader *r, TSNode key)
{
    tc_status status = enter_parents(table, depth, r, &key);
    const tc_str name = status == TC_OK ? unquote(r, key) : TC_STR("");
    json_t *inner = json_object_getn(*table, name.ptr, name.len);

    if (status == TC_OK && !inner)
        status = put(r, *table, name, inner = json_object(), key);
    if (status != TC_OK)
        return status;
    *table = json_is_array(inner) ? json_array_get(inner, json_array_size(inner) - 1) : inner;
    return json_is_object(*table) ? TC_OK : fail(r, key, "this key already has a value");
}

static json_t *value_of(reader *r, TSNode node)
{
    json_t *value;

    if (is(node, "array"))
        return json_array();
    if (is(node, "inline_table"))
        return json_object();
    if (is(node, "string"))
        return tc_json_string(unquote(r, node));
    if (tc_json_parse(&value, text_of(r, node), 0, NULL, NULL) == TC_OK)
        return value;
    return tc_json_string(text_of(r, node));
}

static tc_status read_children(reader *r, json_t *container, TSNode parent, size_t depth);

static tc_status read_pair(reader *r, json_t *table, TSNode pair, size_t depth)
{
    const TSNode node = ts_node_named_child(pair, 1);
    TSNode key = ts_node_named_child(pair, 0);
    tc_status status = enter_parents(&table, &depth, r, &key);
    json_t *value;
    tc_str name;

    if (status != TC_OK)
        return status;
    value = value_of(r, node);
    name = unquote(r, key);
    if (json_object_getn(table, name.ptr, name.len)) {
        json_decref(value);
        return fail(r, key, "this key already has a value");
    }
    status = put(r, table, name, value, node);
    return status == TC_OK ? read_children(r, value, node, depth) : status;
}

/* [[name]] adds a table to an array. */
static tc_status enter_element(json_t **table, size_t *depth, reader *r, TSNode key)
{
    tc_status status = enter_parents(table, depth, r, &key);
    const tc_str name = status == TC_OK ? unquote(r, key) : TC_STR("");
    json_t *array = json_object_getn(*table, name.ptr, name.len);

    if (status == TC_OK && !array)
        status = put(r, *table, name, array = json_array(), key);
    if (status != TC_OK)
        return status;
    if (!json_is_array(array))
        return fail(r, key, "this key already has a value");
    return put(r, array, (tc_str){0}, *table = json_object(), key);
}

static tc_status read_child(reader *r, json_t *container, TSNode node, size_t depth)
{
    json_t *inner = container;
    tc_status status;

    if (is(node, "pair"))
        return read_pair(r, container, node, depth);
    if (is(node, "table"))
        status = enter(&inner, &depth, r, ts_node_named_child(node, 0));
    else if (is(node, "table_array_element"))
        status = enter_element(&inner, &depth, r, ts_node_named_child(node, 0));
    else if (!json_is_array(container) || is(node, "comment"))
        return TC_OK;
    else if (++depth > MAX_DEPTH)
        return fail(r, node, "it is nested too deeply");
    else
        status = put(r, container, (tc_str){0}, inner = value_of(r, node), node);
    return status == TC_OK ? read_children(r, inner, node, depth) : status;
}

static tc_status read_children(reader *r, json_t *container, TSNode parent, size_t depth)
{
    TSTreeCursor cursor;
    tc_status status = TC_OK;

    if (!json_is_object(container) && !json_is_array(container))
        return TC_OK;
    cursor = ts_tree_cursor_new(parent);
    for (bool more = ts_tree_cursor_goto_first_child(&cursor); more && status == TC_OK;
         more = ts_tree_cursor_goto_next_sibling(&cursor))
        if (ts_node_is_named(ts_tree_cursor_current_node(&cursor)))
            status = read_child(r, container, ts_tree_cursor_current_node(&cursor), depth);
    ts_tree_cursor_delete(&cursor);
    return status;
}

static TSNode first_error(TSNode root)
{
    TSTreeCursor cursor = ts_tree_cursor_new(root);
    TSNode found = root;

    for (bool more = ts_tree_cursor_goto_first_child(&cursor); more;) {
        if (ts_node_has_error(ts_tree_cursor_current_node(&cursor))) {
            found = ts_tree_cursor_current_node(&cursor);
            more = ts_tree_cursor_goto_first_child(&cursor);
        } else {
            more = ts_tree_cursor_goto_next_sibling(&cursor);
        }
    }
    ts_tree_cursor_delete(&cursor);
    return found;
}

static TSTree *parse(tc_str text)
{
    TSParser *parser = ts_parser_new();
    TSTree *tree = ts_parser_set_language(parser, tree_sitter_toml())
                       ? ts_parser_parse_string(parser, NULL, text.ptr, (uint32_t)text.len)
                       : NULL;

    ts_parser_delete(parser);
    return tree;
}

/* Writes the line of the first mistake, or 0 with none. */
static _Noreturn void check_in_child(tc_str text, int answer)
{
    TSTree *tree;
    uint32_t line = 0;

    close(STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    setrlimit(RLIMIT_CPU, &(struct rlimit){CPU_SECONDS, CPU_SECONDS});
    if ((tree = parse(text)) && ts_node_has_error(ts_tree_root_node(tree)))
        line = ts_node_start_point(first_error(ts_tree_root_node(tree))).row + 1;
    else
        ts_tree_delete(tree);
    _exit(!tree || write(answer, &line, sizeof line) < 0);
}

/* Recovering from many mistakes can take tree-sitter minutes or crash it, so a child looks first.
 */
static tc_status check(tc_str text, tc_error *err)
{
    uint32_t line = 0;
    ssize_t got = 0;
    int ends[2];
    pid_t child;

    if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0)
        return tc_fail_errno(err, "cannot start a process to parse it");
    if ((child = fork()) == 0)
        check_in_child(text, ends[1]);
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    if (child > 0)
        got = read(ends[0], &line, sizeof line);
    close(ends[0]);
    close(ends[1]);
    if (child < 0)
        return tc_fail_errno(err, "cannot start a process to parse it");
    if (got != sizeof line)
        return tc_fail(err, TC_EINPUT, "not valid TOML: the parser gave up on it");
    if (line > 0)
        return tc_fail(err, TC_EINPUT,
                       "line %u: not valid TOML; check its quotes and brackets, and put a Windows "
                       "path in single quotes",
                       line);
    return TC_OK;
}

tc_status tc_toml_parse(tc_json_places *out, tc_str text, tc_error *err)
{
    reader r = {out, text, .place = {0, 1, 1}, .err = err};
    TSTree *tree;
    tc_status status;

    if (text.len > MAX_BYTES)
        return tc_fail(err, TC_ELIMIT, "a TOML file may hold %d bytes at most", MAX_BYTES);
    if ((status = check(text, err)) != TC_OK)
        return status;
    tree = parse(text);
    status = read_children(&r, out->root = json_object(), ts_tree_root_node(tree), 0);
    out->failed |= r.string.failed;
    tc_buf_free(&r.string);
    ts_tree_delete(tree);
    return status == TC_OK ? tc_json_places_finish(out, err) : status;
}
