/* How Python turns values into text: repr, format specifications, json.dumps and templates. */
#include "base/text.h"
#include "harvest/extract/core/words.h"
#include "harvest/extract/python/python.h"

typedef struct {
    tc_eval *eval;
    tc_buf text;
    bool json, ascii;
    size_t indent; /* 0: on one line */
} printer;

static bool put_string(printer *p, tc_str text)
{
    char quote =
        p->json || (tc_str_contains(text, "'") && !tc_str_contains(text, "\"")) ? '"' : '\'';

    tc_buf_putc(&p->text, quote);
    for (size_t at = 0; at < text.len;) {
        uint32_t c = tc_utf8_next(text, &at);

        if (c == '\n' || c == '\\' || c == (uint32_t)quote)
            tc_buf_printf(&p->text, "\\%c", c == '\n' ? 'n' : (char)c);
        else if (c < ' ' || (p->ascii && c > 0xFFFF))
            return false;
        else if (p->ascii && c > 0x7F)
            tc_buf_printf(&p->text, "\\u%04x", (unsigned)c);
        else
            tc_utf8_put(&p->text, c);
    }
    tc_buf_putc(&p->text, quote);
    return true;
}

static void break_line(printer *p, size_t depth, const char *otherwise)
{
    tc_buf_puts(&p->text, p->indent ? "\n" : otherwise);
    tc_buf_repeat(&p->text, ' ', p->indent * depth);
}

static bool put_value(printer *p, const tc_value *value, size_t depth)
{
    enum { MAX_DEPTH = 32 };
    bool object = value->kind == TC_VALUE_OBJECT, fine = !value->open;
    bool tuple =
        !p->json && tc_node_is(value->node, TC_NODE_LIST) && (value->node->flags & TC_NODE_TUPLE);

    if (depth > MAX_DEPTH || p->text.len > TC_EVAL_MAX_TEXT ||
        !tc_eval_spend(p->eval, 1 + value->text.len / 16))
        return false;
    if (value->kind == TC_VALUE_STRING)
        return put_string(p, value->text);
    if (value->kind == TC_VALUE_NULL && p->json) {
        tc_buf_puts(&p->text, "null");
        return true;
    }
    if (!object && value->kind != TC_VALUE_LIST)
        return tc_value_print(&p->text, value,
                              p->json && value->kind == TC_VALUE_BOOLEAN ? TC_LANGUAGE_JAVASCRIPT
                                                                         : TC_LANGUAGE_PYTHON);
    tc_buf_puts(&p->text, object ? "{" : tuple ? "(" : "[");
    for (size_t i = 0; fine && i < value->count; i++) {
        tc_buf_puts(&p->text, i ? "," : "");
        break_line(p, depth + 1, i ? " " : "");
        /* A key that is given twice keeps its first place, which is not followed. */
        fine = !object ||
               (tc_value_find(p->eval, value, value->items[i].key) == value->items[i].value &&
                put_string(p, value->items[i].key));
        tc_buf_puts(&p->text, object ? ": " : "");
        fine = fine && put_value(p, value->items[i].value, depth + 1);
    }
    if (value->count)
        break_line(p, depth, "");
    tc_buf_puts(&p->text, object ? "}" : !tuple ? "]" : value->count == 1 ? ",)" : ")");
    return fine;
}

static const tc_value *printed(printer p, const tc_value *value)
{
    bool fine = put_value(&p, value, 0);
    const tc_value *text = tc_value_take(p.eval, &p.text);

    return fine ? text : tc_value_because(p.eval, value);
}

const tc_value *tc_python_dumps(const tc_builtin *call)
{
    const tc_value *indent = tc_value_find(call->eval, call->arguments, TC_STR("indent"));
    const tc_value *ascii = tc_value_find(call->eval, call->arguments, TC_STR("ensure_ascii"));

    if (call->arguments->count != 1U + !!indent + !!ascii ||
        (indent &&
         (indent->kind != TC_VALUE_NUMBER || !(indent->number >= 1 && indent->number <= 16))))
        return &tc_unknown;
    return printed((printer){call->eval, .json = true,
                             .ascii = !ascii || tc_value_true(ascii, TC_LANGUAGE_PYTHON),
                             .indent = indent ? (size_t)indent->number : 0},
                   tc_builtin_argument(call, 0));
}

/* Python's f"{n:,}", for a whole number that is not negative. */
static const tc_value *grouped(tc_eval *eval, const tc_value *number)
{
    tc_buf digits = {0}, text = {0};
    bool whole = number->kind == TC_VALUE_NUMBER && !number->text.len && number->number >= 0 &&
                 tc_value_print(&digits, number, TC_LANGUAGE_PYTHON) && !digits.failed;

    for (size_t i = 0; i < digits.len; i++) {
        tc_buf_puts(&text, i && (digits.len - i) % 3 == 0 ? "," : "");
        tc_buf_putc(&text, tc_buf_str(&digits).ptr[i]);
    }
    tc_buf_free(&digits);
    number = tc_value_take(eval, &text);
    return whole ? number : &tc_unknown;
}

const tc_value *tc_python_formatted(tc_eval *eval, const tc_value *value, tc_str how)
{
    tc_buf text = {0};

    if (tc_str_is(how, "!r") || (tc_str_is(how, "!s") && value->kind != TC_VALUE_STRING))
        return printed((printer){eval}, value);
    if (tc_str_is(how, "!s"))
        return value;
    if (tc_str_is(how, ":,"))
        return grouped(eval, value);
    if (value->kind != TC_VALUE_NUMBER || how.len != 4 || !tc_str_starts(how, ":.") ||
        how.ptr[2] < '0' || how.ptr[2] > '9' || how.ptr[3] != 'f')
        return &tc_unknown;
    tc_buf_printf(&text, "%.*f", how.ptr[2] - '0', value->number);
    return tc_value_take(eval, &text);
}

const tc_value *tc_python_repeated(tc_eval *eval, const tc_value *text, double times)
{
    tc_buf all = {0};

    if (!(times * (double)(text->text.len + 1) <= TC_EVAL_MAX_TEXT))
        return &tc_unknown;
    for (int i = 0; i < times && tc_eval_spend(eval, 1); i++)
        tc_buf_put(&all, text->text);
    return tc_value_take(eval, &all);
}

static bool is_name_part(char c)
{
    return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

/* The name in a field that starts `rest`, which is moved past it; empty if there is no plain one.
 */
static tc_str take_field(tc_str *rest, const char *closing)
{
    bool braced = !*closing && tc_str_starts(*rest, "{");
    size_t from = braced, to;
    tc_str name;

    closing = braced ? "}" : closing;
    while (*closing && from < rest->len && rest->ptr[from] == ' ')
        from++;
    for (to = from; to < rest->len && is_name_part(rest->ptr[to]);)
        to++;
    name = tc_str_slice(*rest, from, to);
    while (*closing && to < rest->len && rest->ptr[to] == ' ')
        to++;
    if (!tc_str_starts(tc_str_slice(*rest, to, rest->len), closing))
        return TC_STR("");
    *rest = tc_str_slice(*rest, to + strlen(closing), rest->len);
    return name;
}

const tc_value *tc_python_filled(tc_eval *eval, const tc_value *template, const tc_value *values,
                                 const char *opening, const char *closing)
{
    tc_builder parts = {.value.kind = TC_VALUE_LIST};
    tc_str rest = template->text;

    if (template->kind != TC_VALUE_STRING || values->open)
        return tc_value_because(eval, template->needs ? template : values);
    for (const char *found; (found = memmem(rest.ptr, rest.len, opening, strlen(opening)));) {
        size_t at = (size_t)(found - rest.ptr);
        const tc_value *value;

        tc_builder_add(eval, &parts, tc_value_string(eval, tc_str_slice(rest, 0, at)));
        rest = tc_str_slice(rest, at + strlen(opening), rest.len);
        if (!(value = tc_value_find(eval, values, take_field(&rest, closing))) || !eval->steps_left)
            return &tc_unknown;
        tc_builder_add(eval, &parts, value);
    }
    tc_builder_add(eval, &parts, tc_value_string(eval, rest));
    return tc_join(eval, &parts.value, tc_value_string(eval, TC_STR("")), TC_LANGUAGE_PYTHON);
}

const tc_value *tc_python_rendered(const tc_builtin *call)
{
    const tc_value *template = tc_value_at(call->eval, call->receiver, 0);

    if (!tc_str_is(call->name, "render"))
        return tc_python_filled(call->eval, template, tc_builtin_merge(call), "$", "");
    /* Jinja's statements and comments are not followed. It drops one newline at the end. */
    if (tc_mentions(template->text, "{% {#") || call->receiver->count != 1)
        return &tc_unknown;
    if (tc_str_ends(template->text, "\n"))
        template =
            tc_value_string(call->eval, tc_str_slice(template->text, 0, template->text.len - 1));
    return tc_python_filled(call->eval, template, tc_builtin_merge(call), "{{", "}}");
}
