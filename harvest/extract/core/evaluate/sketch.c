#include "harvest/extract/core/evaluate/sketch.h"

#include "base/text.h"
#include "harvest/extract/core/library/files.h"
#include "harvest/extract/core/library/library.h"
#include "harvest/extract/core/words.h"

/* A sketch has a budget of its own, so that its cost takes nothing from what is known. */
enum { SKETCH_STEPS = 300000, SKETCH_BYTES = 8 << 20, BYTES_PER_STEP = 256 };

typedef struct {
    tc_eval *eval;
    tc_buf *ingredients; /* texts that something we cannot follow is made from, a line each */
    tc_buf text;
    bool found; /* some of it is not a hole */
} sketch;

static bool holds(tc_eval *eval, const tc_buf *whole, tc_str part)
{
    return !tc_eval_spend(eval, 1 + (whole->len + part.len) / BYTES_PER_STEP) || part.len == 0 ||
           memmem(tc_buf_text(whole), whole->len, part.ptr, part.len);
}

static void add_line(tc_eval *eval, tc_buf *lines, tc_str text)
{
    if (lines->len > TC_EVAL_MAX_TEXT || holds(eval, lines, text))
        return;
    tc_buf_puts(lines, lines->len ? "\n" : "");
    tc_buf_put(lines, text);
}

/* As against a key, an address or a date's format, which is no part of the text that results. */
static bool is_prose(tc_str text)
{
    size_t letters = 0;

    for (size_t i = 0; i < text.len && letters < 3; i++)
        letters = (text.ptr[i] | 0x20) >= 'a' && (text.ptr[i] | 0x20) <= 'z' ? letters + 1 : 0;
    return (letters == 3 && tc_str_contains(text, " ")) || !tc_text_is_ascii(text);
}

/* A loader that we cannot follow is taken to read the files that it is given the name of. */
static void add_named_files(sketch *s, tc_str name)
{
    tc_project *project = s->eval->project;

    if (!tc_ends_in(name, ".md .txt .j2 .jinja .jinja2 .prompt .tmpl .yaml .yml .toml .json") ||
        !tc_eval_spend(s->eval, project->file_count / 16))
        return;
    name = tc_path_name(name);
    for (size_t file = 0; file < project->file_count; file++)
        if (tc_str_equal(tc_path_name(tc_str_of(project->files[file].path)), name) &&
            !tc_path_set_aside(project->files[file].path) &&
            !tc_is_manifest(project->files[file].path))
            add_line(s->eval, s->ingredients, tc_file_text(s->eval, file)->text);
}

static void gather(sketch *s, const tc_value *value);
static void draw(sketch *s, const tc_value *value);

static void gather_node(sketch *s, const tc_node *node, const tc_frame *frame)
{
    if (!node || !tc_eval_enter(s->eval))
        return;
    if (node->kind == TC_NODE_PAIR || node->kind == TC_NODE_SPREAD)
        gather_node(s, node->kind == TC_NODE_PAIR ? node->right : node->left, frame);
    else
        gather(s, tc_evaluate(s->eval, node, frame));
    tc_eval_leave(s->eval, NULL);
}

/* Gathers what a value that has no alternatives is made from. */
static void gather_parts(sketch *s, const tc_value *value)
{
    const tc_node *node = value->origin;

    if (value->kind == TC_VALUE_FUNCTION)
        return;
    if (value->base && value->kind != TC_VALUE_OBJECT)
        gather(s, value->base);
    for (size_t i = 0; i < value->count; i++)
        gather(s, value->items[i].value);
    if (value->either[0] && value->kind != TC_VALUE_APPLIED)
        gather(s, value->either[0]);
    if (!node || node->kind == TC_NODE_PARAMETER)
        return;
    gather_node(s,
                node->kind == TC_NODE_CALL && node->left->kind == TC_NODE_MEMBER ? node->left->left
                                                                                 : node->left,
                value->frame);
    gather_node(s, node->right, value->frame);
    for (uint32_t i = 0; i < node->count; i++)
        gather_node(s, node->items[i], value->frame);
}

static void gather(sketch *s, const tc_value *value)
{
    sketch inner = {s->eval, s->ingredients};

    if (!tc_eval_enter(s->eval))
        return;
    /* A callback makes part of the text; a function with a name is more likely a handler. */
    if (value->kind == TC_VALUE_FUNCTION && value->node->text.len == 0)
        value = tc_call(s->eval, value, &tc_open_list, NULL);
    draw(&inner, value);
    if (inner.found && is_prose(tc_buf_str(&inner.text)))
        add_line(s->eval, s->ingredients, tc_buf_str(&inner.text));
    else if (inner.found)
        add_named_files(s, tc_buf_str(&inner.text));
    tc_buf_free(&inner.text);
    tc_eval_leave(s->eval, NULL);
}

static void draw_node(sketch *s, const tc_node *node, const tc_frame *frame)
{
    bool sum = node->kind == TC_NODE_BINARY && tc_str_is(node->text, "+");

    if (!sum && node->kind != TC_NODE_TEMPLATE) {
        draw(s, tc_evaluate(s->eval, node, frame));
    } else if (tc_eval_enter(s->eval)) {
        for (uint32_t i = 0; i < (sum ? 2 : node->count); i++)
            draw_node(s, !sum ? node->items[i] : i ? node->right : node->left, frame);
        tc_eval_leave(s->eval, NULL);
    }
}

/* An argument of a string's method, with a sketch in place of whatever is not plain. */
static const tc_value *filled(sketch *s, const tc_value *value, int levels)
{
    tc_builder list = {.value = {.kind = TC_VALUE_LIST, .node = value->node}};
    sketch inner = {s->eval, s->ingredients};

    if (value->kind == TC_VALUE_LIST && levels > 0) {
        for (size_t i = 0; i < value->count; i++)
            tc_builder_put(s->eval, &list, value->items[i].key,
                           filled(s, value->items[i].value, levels - 1));
        if (value->either[0])
            gather(s, value->either[0]);
        return tc_value_keep(s->eval, list.value);
    }
    draw(&inner, value);
    s->found |= inner.found;
    return tc_value_take(s->eval, &inner.text);
}

/* A call that only arranges text is made on the sketches of its arguments. */
static bool draw_call(sketch *s, const tc_node *node, const tc_frame *frame)
{
    tc_builtin call = {s->eval, tc_node_language(node), tc_node_name(node->left), &tc_undefined};
    bool joins = tc_str_is(call.name, "join"), python = call.language == TC_LANGUAGE_PYTHON;
    sketch parts = {s->eval, s->ingredients};
    const tc_value *result;

    if (!tc_word_in(call.name, "format dedent cleandoc strip lstrip rstrip trim replace join str"))
        return false;
    if (node->left->kind == TC_NODE_MEMBER)
        call.receiver = tc_evaluate(s->eval, node->left->left, frame);
    if (joins && call.receiver->kind == TC_VALUE_SYMBOL)
        return false; /* of paths */
    call.arguments = filled(&parts, tc_evaluate_items(s->eval, node, frame), 1 + (joins && python));
    if (call.arguments->kind != TC_VALUE_LIST)
        return false;
    if (tc_word_in(call.name, "dedent cleandoc str")) {
        result = tc_builtin_function(&call);
    } else {
        call.receiver = filled(&parts, call.receiver, joins && !python);
        result = tc_builtin_method(&call);
    }
    if (!result || result->kind != TC_VALUE_STRING)
        return false;
    s->found |= parts.found;
    tc_buf_put(&s->text, result->text);
    return true;
}

static void draw_alternative(const tc_value *value, void *context)
{
    sketch *all = context, one = {all->eval, all->ingredients};
    const tc_node *node = value->origin;

    if (tc_value_print(&one.text, value, TC_LANGUAGE_JAVASCRIPT))
        one.found = one.text.len > 0;
    else if (tc_node_is(node, TC_NODE_TEMPLATE) ||
             (tc_node_is(node, TC_NODE_BINARY) && tc_str_is(node->text, "+")))
        draw_node(&one, node, value->frame);
    else if (!tc_node_is(node, TC_NODE_CALL) || !draw_call(&one, node, value->frame))
        gather_parts(&one, value);
    if (one.found && holds(all->eval, &one.text, tc_buf_str(&all->text)))
        tc_buf_clear(&all->text);
    if (one.found)
        add_line(all->eval, &all->text, tc_buf_str(&one.text));
    all->found |= one.found;
    tc_buf_free(&one.text);
}

static void draw(sketch *s, const tc_value *value)
{
    sketch all = {s->eval, s->ingredients};

    if (value->kind == TC_VALUE_STRING && s->text.len <= TC_EVAL_MAX_TEXT) {
        tc_buf_put(&s->text, value->text);
        s->found |= value->text.len > 0;
        return;
    }
    tc_alternatives_each(s->eval, value, draw_alternative, &all);
    if (s->text.len <= TC_EVAL_MAX_TEXT)
        tc_buf_put(&s->text, all.found ? tc_buf_str(&all.text) : TC_STR(TC_HOLE));
    s->found |= all.found;
    tc_buf_free(&all.text);
}

const tc_value *tc_sketch(tc_eval *eval, const tc_value *value)
{
    size_t steps_held = tc_eval_hold_back(&eval->steps_left, eval->steps_left / 2 < SKETCH_STEPS
                                                                 ? eval->steps_left / 2
                                                                 : SKETCH_STEPS);
    size_t bytes_held = tc_eval_hold_back(&eval->bytes_left, eval->bytes_left / 2 < SKETCH_BYTES
                                                                 ? eval->bytes_left / 2
                                                                 : SKETCH_BYTES);
    tc_buf ingredients = {0};
    sketch s = {eval, &ingredients};

    draw(&s, value);
    eval->steps_left += steps_held;
    eval->bytes_left += bytes_held;
    if (!s.found)
        tc_buf_clear(&s.text);
    add_line(eval, &s.text, tc_buf_str(&ingredients));
    tc_buf_free(&ingredients);
    tc_buf_truncate(&s.text, s.text.len > TC_EVAL_MAX_TEXT
                                 ? tc_utf8_floor(tc_buf_str(&s.text), TC_EVAL_MAX_TEXT)
                                 : s.text.len);
    value = tc_value_take(eval, &s.text);
    return value->text.len ? value : NULL;
}
