/* Docstrings, as Python and the SDKs serve them. */
#include "harvest/extract/core/words.h"
#include "harvest/extract/python/python.h"

enum { PYTHON_3_13 = 3013000 };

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

        more = tc_next_line(text, &at, &line);
        indent = tc_indent_of(line);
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

    for (size_t at = 0; docstring->kind == TC_VALUE_STRING && tc_next_line(text, &at, &line);) {
        tc_str below = tc_str_slice(text, at, at + 1);

        /* NumPy's and Sphinx's styles are split too, by rules that are not followed here. */
        if (tc_str_starts(line, ":param ") || tc_str_starts(line, "---"))
            return tc_value_either(eval, docstring, NULL);
        if (after_blank && tc_str_ends(line, ":") && !tc_indent_of(line) && tc_str_is(below, " ")) {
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
    return tc_value_string(eval, tc_trim_newlines(tc_str_slice(text, 0, summary)));
}
