/* Taking the indentation off a text. */
#include "harvest/extract/core/library/library.h"

enum { TAB_WIDTH = 8 };

bool tc_next_line(tc_str text, size_t *at, tc_str *line)
{
    const char *end;

    if (*at > text.len)
        return false;
    end = memchr(text.ptr + *at, '\n', text.len - *at);
    *line = tc_str_slice(text, *at, end ? (size_t)(end - text.ptr) : text.len);
    *at += line->len + 1;
    return true;
}

size_t tc_indent_of(tc_str line)
{
    size_t indent = 0;

    while (indent < line.len && (line.ptr[indent] == ' ' || line.ptr[indent] == '\t'))
        indent++;
    return indent;
}

static const tc_value *expand_tabs(tc_eval *eval, const tc_value *value)
{
    tc_buf text = {0};
    size_t column = 0;

    if (!tc_str_contains(value->text, "\t"))
        return value;
    for (size_t i = 0; i < value->text.len; i++) {
        char c = value->text.ptr[i];
        size_t width = c == '\t' ? TAB_WIDTH - column % TAB_WIDTH : 1;

        tc_buf_repeat(&text, (char)(c == '\t' ? ' ' : c), width);
        column = c == '\n' ? 0 : column + ((c & 0xC0) == 0x80 ? 0 : width);
    }
    return tc_value_take(eval, &text);
}

/* The indentation that all lines with text share. */
static size_t margin_of(tc_str text, tc_dedent_style style)
{
    tc_str line, margin = {0};

    for (size_t at = 0; tc_next_line(text, &at, &line);) {
        size_t indent = tc_indent_of(line), shared = 0;

        if (indent == line.len || (line.ptr == text.ptr && style != TC_DEDENT_TEXTWRAP) ||
            (indent == 0 && style == TC_DEDENT_TRIMMED))
            continue;
        if (!margin.ptr)
            margin = (tc_str){line.ptr, indent};
        while (shared < margin.len && shared < indent && line.ptr[shared] == margin.ptr[shared])
            shared++;
        margin.len = shared;
    }
    return margin.len;
}

tc_str tc_trim_newlines(tc_str text)
{
    while (tc_str_starts(text, "\n"))
        text = tc_str_slice(text, 1, text.len);
    while (tc_str_ends(text, "\n"))
        text.len--;
    return text;
}

const tc_value *tc_dedent(tc_eval *eval, const tc_value *text, tc_dedent_style style)
{
    bool docstring = style == TC_DEDENT_CLEANDOC || style == TC_DEDENT_COMPILER;
    tc_buf out = {0};
    size_t margin;
    tc_str line;

    if (docstring && text->kind == TC_VALUE_STRING)
        text = expand_tabs(eval, text);
    if (text->kind != TC_VALUE_STRING)
        return tc_value_absent(text) ? text : tc_value_because(eval, text);
    margin = margin_of(text->text, style);
    for (size_t at = 0; tc_next_line(text->text, &at, &line);) {
        size_t indent = tc_indent_of(line), cut = indent < margin ? indent : margin;
        bool first = line.ptr == text->text.ptr;

        if ((first && docstring) || (indent == line.len && style == TC_DEDENT_TEXTWRAP))
            cut = indent;
        tc_buf_puts(&out, first ? "" : "\n");
        tc_buf_put(&out, tc_str_slice(line, cut, line.len));
    }
    text = tc_value_take(eval, &out);
    if (text->kind != TC_VALUE_STRING || style == TC_DEDENT_TEXTWRAP || style == TC_DEDENT_COMPILER)
        return text;
    return tc_value_string(eval, style == TC_DEDENT_TRIMMED ? tc_str_trim(text->text)
                                                            : tc_trim_newlines(text->text));
}
