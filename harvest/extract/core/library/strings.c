/* The parts of the standard libraries that build text. What cannot be done exactly is unknown. */
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/text.h"
#include "harvest/extract/core/library/library.h"
#include "harvest/extract/core/words.h"
#include "harvest/extract/python/python.h"

enum { BYTES_PER_STEP = 16, PATTERN_STEPS = 2000, PATTERN_MAX_TEXT = 16384 };

static const tc_value *give_up(tc_eval *eval, tc_buf *text, const tc_value *cause)
{
    tc_eval_spend(eval, text->len / BYTES_PER_STEP);
    tc_buf_free(text);
    return tc_value_because(eval, cause);
}

static const tc_value *shown(tc_eval *eval, const tc_value *value, tc_language language)
{
    bool container = value->kind == TC_VALUE_LIST || value->kind == TC_VALUE_OBJECT;

    return container && language == TC_LANGUAGE_PYTHON
               ? tc_python_formatted(eval, value, TC_STR("!r"))
               : value;
}

const tc_value *tc_join(tc_eval *eval, const tc_value *list, const tc_value *separator,
                        tc_language language)
{
    const tc_value *traced = &tc_unknown;
    tc_buf text = {0};

    if (list->kind != TC_VALUE_LIST || list->open || !tc_eval_spend(eval, list->count))
        return tc_value_because(eval, list);
    if (separator->kind != TC_VALUE_STRING)
        return tc_value_because(eval, separator);
    for (size_t i = 0; i < list->count; i++) {
        const tc_value *item = list->items[i].value;

        if (i)
            tc_buf_put(&text, separator->text);
        if (language == TC_LANGUAGE_GO && item->kind == TC_VALUE_UNDEFINED)
            continue; /* a string field that was left out */
        if (!tc_value_print(&text, shown(eval, item, language), language))
            return give_up(eval, &text, item);
        if (item->trail)
            traced = item;
    }
    return tc_value_from(eval, tc_value_take(eval, &text), traced);
}

/* Whether Go's %q puts only quotes around it. */
static bool quotes_plainly(const tc_value *value)
{
    for (size_t i = 0; i < value->text.len; i++)
        if (value->text.ptr[i] < ' ' || strchr("\"\\\x7f", value->text.ptr[i]))
            return false;
    return value->kind == TC_VALUE_STRING;
}

const tc_value *tc_printf(tc_eval *eval, const tc_value *format, const tc_value *values,
                          size_t first, tc_language language)
{
    const tc_value *traced = &tc_unknown;
    tc_str rest = format->text;
    tc_buf text = {0};

    if (format->kind != TC_VALUE_STRING)
        return tc_value_because(eval, format);
    for (size_t at = 0; at < rest.len; at++) {
        const tc_value *value;
        char verb;

        if (rest.ptr[at] != '%' || at + 1 == rest.len || (verb = rest.ptr[++at]) == '%') {
            tc_buf_putc(&text, rest.ptr[at]);
            continue;
        }
        value = tc_value_at(eval, values, first++);
        if (verb == 'q' && quotes_plainly(value) && text.len < TC_EVAL_MAX_TEXT)
            tc_buf_printf(&text, "\"%.*s\"", TC_STR_ARG(value->text));
        else if ((verb != 's' && verb != 'v' && !(verb == 'd' && !value->text.len)) ||
                 (verb == 's' && language == TC_LANGUAGE_GO && value->kind == TC_VALUE_NUMBER) ||
                 !tc_value_print(&text, value, language))
            return give_up(eval, &text, value);
        if (value->trail)
            traced = value;
    }
    return tc_value_from(eval, tc_value_take(eval, &text), traced);
}

/* Python's str.format, for {}, {0} and {name}. */
static const tc_value *formatted(const tc_builtin *call)
{
    tc_str format = call->receiver->text;
    tc_buf text = {0};
    size_t next = 0;

    for (size_t at = 0; at < format.len; at++) {
        char c = format.ptr[at];
        const tc_value *value;
        tc_str rest, field = {0};

        if ((c != '{' && c != '}') || (at + 1 < format.len && format.ptr[at + 1] == c)) {
            at += c == '{' || c == '}';
            tc_buf_putc(&text, c);
            continue;
        }
        rest = tc_str_slice(format, at + 1, format.len);
        tc_str_split(&rest, '}', &field);
        at += field.len + 1;
        if (field.len == 0 || (field.len == 1 && field.ptr[0] >= '0' && field.ptr[0] <= '9'))
            value = tc_value_at(call->eval, call->arguments,
                                field.len ? (size_t)(field.ptr[0] - '0') : next++);
        else
            value = tc_value_find(call->eval, call->arguments, field);
        if (!value ||
            !tc_value_print(&text, shown(call->eval, value, call->language), call->language))
            return give_up(call->eval, &text, value ? value : call->arguments);
    }
    return tc_value_take(call->eval, &text);
}

const tc_value *tc_replace_pattern(tc_eval *eval, tc_str text, tc_str literal, tc_str with)
{
    const char *slash = memrchr(literal.ptr, '/', literal.len);
    size_t end = slash ? (size_t)(slash - literal.ptr) : 0;
    tc_str pattern = tc_str_slice(literal, 1, end), flags = tc_str_slice(literal, end, literal.len);
    uint32_t options = PCRE2_UTF | PCRE2_ALT_BSUX | PCRE2_DOLLAR_ENDONLY |
                       (tc_mentions(flags, "i") ? PCRE2_CASELESS : 0) |
                       (tc_mentions(flags, "m") ? PCRE2_MULTILINE : 0) |
                       (tc_mentions(flags, "s") ? PCRE2_DOTALL : 0);
    PCRE2_SIZE len = 2 * text.len + 256, offset;
    char *out = text.len < PATTERN_MAX_TEXT ? tc_eval_allocate(eval, len) : NULL;
    pcre2_match_context *limits = pcre2_match_context_create(NULL);
    pcre2_code *code = NULL;
    int result = -1;

    if (out && limits && tc_eval_spend(eval, PATTERN_STEPS + 8 * text.len + pattern.len))
        code = pcre2_compile((PCRE2_SPTR)pattern.ptr, pattern.len, options, &result, &offset, NULL);
    if (code) {
        pcre2_set_match_limit(limits, PATTERN_STEPS);
        result = pcre2_substitute(code, (PCRE2_SPTR)text.ptr, text.len, 0,
                                  tc_mentions(flags, "g") ? PCRE2_SUBSTITUTE_GLOBAL : 0, NULL,
                                  limits, (PCRE2_SPTR)with.ptr, with.len, (PCRE2_UCHAR *)out, &len);
    }
    pcre2_match_context_free(limits);
    pcre2_code_free(code);
    return code && result >= 0 ? tc_value_string(eval, (tc_str){out, len}) : &tc_unknown;
}

static const tc_value *replaced(const tc_builtin *call)
{
    const tc_value *old = tc_value_at(call->eval, call->arguments, 0);
    const tc_value *with = tc_value_at(call->eval, call->arguments, 1);
    bool script = call->language < TC_LANGUAGE_PYTHON;
    tc_str rest = call->receiver->text;
    tc_buf text = {0};

    if (with->kind != TC_VALUE_STRING || call->arguments->count != 2)
        return tc_value_because(call->eval, with);
    if (old->kind == TC_VALUE_PATTERN)
        return tc_replace_pattern(call->eval, rest, old->text, with->text);
    if (old->kind != TC_VALUE_STRING || !old->text.len || (script && tc_mentions(with->text, "$")))
        return tc_value_because(call->eval, old);
    for (const char *found; text.len <= TC_EVAL_MAX_TEXT &&
                            (found = memmem(rest.ptr, rest.len, old->text.ptr, old->text.len));) {
        size_t at = (size_t)(found - rest.ptr);

        tc_buf_add(&text, rest.ptr, at);
        tc_buf_put(&text, with->text);
        rest = tc_str_slice(rest, at + old->text.len, rest.len);
        if (script && tc_str_is(call->name, "replace"))
            break;
    }
    tc_buf_put(&text, rest);
    return tc_value_take(call->eval, &text);
}

static const tc_value *split(const tc_builtin *call)
{
    const tc_value *separator = tc_value_at(call->eval, call->arguments, 0);
    bool words = call->arguments->count == 0 && call->language != TC_LANGUAGE_JAVASCRIPT &&
                 call->language != TC_LANGUAGE_TYPESCRIPT;
    tc_builder list = {.value.kind = TC_VALUE_LIST};
    const tc_value *most = call->language == TC_LANGUAGE_PYTHON
                               ? tc_argument(call->eval, call->arguments, "maxsplit", 1)
                               : &tc_undefined;
    bool limited = most->kind == TC_VALUE_NUMBER && most->number >= 0;
    tc_str text = call->receiver->text;

    if (!words && (separator->kind != TC_VALUE_STRING || !separator->text.len ||
                   call->arguments->count != 1U + limited))
        return &tc_unknown;
    for (size_t start = 0, at = 0; at <= text.len; at++) {
        tc_str here = tc_str_slice(text, at, at + (words ? 1 : separator->text.len));

        if (at < text.len && limited && (double)list.value.count >= most->number)
            continue;
        if (at < text.len && (words ? tc_str_trim(here).len : !tc_str_equal(here, separator->text)))
            continue;
        if (!words || at > start)
            tc_builder_add(call->eval, &list,
                           tc_value_string(call->eval, tc_str_slice(text, start, at)));
        start = at + here.len;
        at += here.len ? here.len - 1 : 0;
    }
    return tc_value_keep(call->eval, list.value);
}

static const tc_value *trimmed(const tc_builtin *call)
{
    const tc_value *given = tc_value_at(call->eval, call->arguments, 0);
    tc_str set = call->arguments->count ? given->text : TC_STR(" \t\n\r\f\v");
    tc_str text = call->receiver->text;
    size_t from = 0, to = text.len;

    if ((call->arguments->count && given->kind != TC_VALUE_STRING) || !tc_text_is_ascii(set))
        return &tc_unknown;
    while (!tc_word_in(call->name, "trimEnd trimRight rstrip TrimRight") && from < to &&
           memchr(set.ptr, text.ptr[from], set.len))
        from++;
    while (!tc_word_in(call->name, "trimStart trimLeft lstrip TrimLeft") && from < to &&
           memchr(set.ptr, text.ptr[to - 1], set.len))
        to--;
    return tc_value_string(call->eval, tc_str_slice(text, from, to));
}

static const tc_value *without_affix(const tc_builtin *call)
{
    const tc_value *affix = tc_value_at(call->eval, call->arguments, 0);
    tc_str text = call->receiver->text;
    bool prefix = tc_mentions(call->name, "prefix starts");
    size_t rest = text.len > affix->text.len ? text.len - affix->text.len : 0;
    tc_str end =
        prefix ? tc_str_slice(text, 0, affix->text.len) : tc_str_slice(text, rest, text.len);

    if (affix->kind != TC_VALUE_STRING)
        return tc_value_because(call->eval, affix);
    if (!tc_str_equal(end, affix->text))
        return call->receiver;
    return tc_value_string(call->eval, prefix ? tc_str_slice(text, end.len, text.len)
                                              : tc_str_slice(text, 0, rest));
}

static const tc_value *searched(const tc_builtin *call)
{
    const tc_value *part = tc_value_at(call->eval, call->arguments, 0), *rest;
    tc_str text = call->receiver->text;

    if (part->kind != TC_VALUE_STRING || call->arguments->count != 1)
        return tc_value_because(call->eval, part);
    if (tc_word_in(call->name, "includes Contains"))
        return tc_value_boolean(memmem(text.ptr, text.len, part->text.ptr, part->text.len) != NULL);
    rest = without_affix(call);
    return rest->kind == TC_VALUE_STRING
               ? tc_value_boolean(rest->text.len + part->text.len == text.len)
               : rest;
}

static const tc_value *recased(const tc_builtin *call)
{
    bool upper = tc_mentions(call->name, "upper"), capital = tc_str_is(call->name, "capitalize");
    bool title = tc_str_is(call->name, "title"), in_word = false;
    tc_str source = call->receiver->text;
    tc_buf text = {0};

    if (!tc_text_is_ascii(source))
        return &tc_unknown;
    for (size_t i = 0; i < source.len; i++) {
        char c = (char)(source.ptr[i] | 0x20);
        bool letter = c >= 'a' && c <= 'z';

        if (!letter)
            c = source.ptr[i];
        else if (upper || (capital && i == 0) || (title && !in_word))
            c = (char)(c - 'a' + 'A');
        in_word = letter;
        tc_buf_putc(&text, c);
    }
    return tc_value_take(call->eval, &text);
}

static const tc_value *concatenated(const tc_builtin *call)
{
    tc_builder parts = {.value.kind = TC_VALUE_LIST};

    tc_builder_add(call->eval, &parts, call->receiver);
    tc_builder_spread(call->eval, &parts, call->arguments, false);
    return tc_join(call->eval, &parts.value, tc_value_string(call->eval, TC_STR("")),
                   call->language);
}

static const tc_value *joined(const tc_builtin *call)
{
    return tc_join(call->eval, tc_value_at(call->eval, call->arguments, 0), call->receiver,
                   call->language);
}

const tc_value *tc_string_method(const tc_builtin *call)
{
    static const struct {
        const char *names;
        const tc_value *(*apply)(const tc_builtin *call);
    } methods[] = {
        {"trim trimStart trimEnd trimLeft trimRight strip lstrip rstrip TrimSpace Trim TrimLeft "
         "TrimRight",
         trimmed},
        {"toLowerCase toUpperCase lower upper capitalize title ToLower ToUpper", recased},
        {"replace replaceAll ReplaceAll", replaced},
        {"split Split Fields", split},
        {"removeprefix removesuffix TrimPrefix TrimSuffix", without_affix},
        {"includes Contains startsWith startswith HasPrefix endsWith endswith HasSuffix", searched},
        {"format", formatted},
        {"concat", concatenated},
        {"join", joined},
    };
    const tc_value *receiver = call->receiver;

    /* A number that has a String method in Go is an enum, which prints as a word. */
    if (call->arguments->count == 0 &&
        tc_word_in(call->name,
                   receiver->kind == TC_VALUE_STRING ? "toString String decode" : "toString"))
        return concatenated(call);
    if (receiver->kind != TC_VALUE_STRING || call->arguments->open ||
        !tc_eval_spend(call->eval, receiver->text.len / BYTES_PER_STEP))
        return tc_value_because(call->eval, receiver->needs ? receiver : call->arguments);
    for (size_t i = 0; i < TC_COUNT(methods); i++)
        if (tc_word_in(call->name, methods[i].names))
            return tc_value_from(call->eval, methods[i].apply(call), receiver);
    return &tc_unknown;
}

/* strings.TrimSpace(s) is s.TrimSpace(). */
const tc_value *tc_string_as_method(const tc_builtin *call, tc_str name)
{
    tc_value rest = *call->arguments;
    tc_builtin method = {call->eval, call->language, name, tc_value_at(call->eval, &rest, 0),
                         &rest};

    if (rest.count == 0)
        return &tc_unknown;
    rest.items++;
    rest.count--;
    return tc_string_method(&method);
}
