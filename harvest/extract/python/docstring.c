#include "harvest/extract/python/docstring.h"

#include "harvest/extract/core/evaluate/evaluate.h"
#include "harvest/extract/core/words.h"

enum { TAB_WIDTH = 8, PYTHON_3_13 = 3013000 };

/* Unlike tc_str_split, this also yields the empty line after a final newline. */
static bool next_line(tc_str text, size_t *at, tc_str *line)
{
    const char *end;

    if (*at > text.len)
        return false;
    end = memchr(text.ptr + *at, '\n', text.len - *at);
    *line = tc_str_slice(text, *at, end ? (size_t)(end - text.ptr) : text.len);
    *at += line->len + 1;
    return true;
}

static size_t indent_of(tc_str line)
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

    for (size_t at = 0; next_line(text, &at, &line);) {
        size_t indent = indent_of(line), shared = 0;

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

static tc_str without_newlines_around(tc_str text)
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
    for (size_t at = 0; next_line(text->text, &at, &line);) {
        size_t indent = indent_of(line), cut = indent < margin ? indent : margin;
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
                                                            : without_newlines_around(text->text));
}

const tc_value *tc_docstring_of(tc_eval *eval, const tc_node *definition)
{
    const tc_value *text =
        definition->right ? tc_evaluate(eval, definition->right, NULL) : &tc_null;

    return eval->project->pins.python >= PYTHON_3_13 ? tc_dedent(eval, text, TC_DEDENT_COMPILER)
                                                     : text;
}

/* "name (type): text", with any lines below it that are indented further. */
static void read_parameters(tc_eval *eval, tc_builder *parameters, tc_str text, size_t at)
{
    tc_str line = {0}, name = {0};
    tc_buf description = {0};
    size_t margin = 0;

    for (bool more = true; more;) {
        size_t indent;

        more = next_line(text, &at, &line);
        indent = indent_of(line);
        if (more && (indent == line.len || (name.ptr && indent > margin))) {
            tc_buf_putc(&description, '\n');
            tc_buf_put(&description,
                       tc_str_slice(line, indent < 2 * margin ? indent : 2 * margin, line.len));
            continue;
        }
        if (name.ptr) {
            const tc_value *value = tc_value_take(eval, &description);

            tc_builder_put(eval, parameters, name, tc_value_string(eval, tc_str_trim(value->text)));
        }
        more = more && indent > 0;
        margin = indent;
        line = tc_str_trim(line);
        if (more && tc_str_split(&line, ':', &name)) {
            tc_str head = name;

            tc_str_split(&head, ' ', &name);
            tc_buf_clear(&description);
            tc_buf_put(&description, line);
        }
    }
    tc_buf_free(&description);
}

const tc_value *tc_docstring_split(tc_eval *eval, const tc_value *docstring,
                                   const tc_value **parameters)
{
    tc_builder found = {.value.kind = TC_VALUE_OBJECT};
    tc_str text = docstring->text, line;
    size_t summary = SIZE_MAX;
    bool after_blank = false;

    for (size_t at = 0; docstring->kind == TC_VALUE_STRING && next_line(text, &at, &line);) {
        tc_str below = tc_str_slice(text, at, at + 1);

        /* NumPy's and Sphinx's styles are split too, by rules that are not followed here. */
        if (tc_str_starts(line, ":param ") || tc_str_starts(line, "---"))
            return &tc_unknown;
        if (after_blank && tc_str_ends(line, ":") && !indent_of(line) && tc_str_is(below, " ")) {
            if (summary == SIZE_MAX)
                summary = (size_t)(line.ptr - text.ptr);
            if (tc_word_in(line, "Args: Arguments: Params: Parameters:"))
                read_parameters(eval, &found, text, at);
        }
        after_blank = tc_str_trim(line).len == 0;
    }
    *parameters = tc_value_keep(eval, found.value);
    if (found.value.count == 0)
        return docstring;
    return tc_value_string(eval, without_newlines_around(tc_str_slice(text, 0, summary)));
}
